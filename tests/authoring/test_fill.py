"""New jetways, judged by the stock model's own vertices and by docking."""

import itertools
import shutil
from unittest.mock import Mock

import numpy as np
import pytest
from shapely import LineString, MultiPoint, box
from shapely.affinity import rotate, translate

from fgai.authoring.adopt import adopt
from fgai.authoring.object_set import ObjectSet
from fgai.bridge.offline import Offline
from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES, PROPERTY_LISTS
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from tests.support import models
from tests.support.ai_objects import report
from tests.support.paths import corpus, fg_root


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """The example airport without its jetways."""
    monkeypatch.setenv("FG_HOME", str(tmp_path / "home"))
    return shutil.copytree(EXAMPLES / "scenery" / "Airports", tmp_path / "bare" / "Airports").parent


def docked(roots, line, count=1):
    run = Offline(Installation(None, None), roots, Mock(), commands=[line])
    events = (event for outputs in run.steps(1200) for event in outputs.events if event.event == "docked")
    return {event.details["jetway"]: event.details["gap_m"] for event in itertools.islice(events, count)}


def outlines(out, airport):
    shapes = {}
    for each in ObjectSet(out, [], None).objects:
        meshes = models.load(PROPERTY_LISTS / "jetways" / "generic.xml", fg_root(), each.built.rest_pose)
        hull = MultiPoint(np.vstack([mesh.vertices[:, :2] for mesh in meshes])).convex_hull
        turned = rotate(hull, each.record.heading - 90, origin=(0, 0))  # at STG heading 0, +x is south
        shapes[each.name] = translate(turned, *airport.plane.to_xy(each.placement.pose.position))
    return shapes


def test_an_airport_with_no_jetways_gets_some_that_dock(bare, tmp_path):
    out = tmp_path / "out"
    with pytest.raises(FgaiError, match="--fill"):
        adopt("XMPL", out, [bare], None)
    result = report("adopt", "XMPL", "--fill", "--scenery", bare, "--out", out)
    assert [(each["name"], each["new"]) for each in result["jetways"]] == [
        (f"Gate {n}", True) for n in "1234"
    ]
    assert (out / "plan.png").is_file()
    assert docked([out, bare], "arrive XMPL stand=3") == {"Gate 3": pytest.approx(0, abs=0.1)}


def test_gates_that_have_a_jetway_are_left_alone_and_a_second_airport_keeps_the_first(bare, tmp_path):
    out = tmp_path / "out"
    result = adopt("XMPL", out, [EXAMPLES / "scenery"], None, fill=["4", "R1", "R2"])
    assert [each.stand for each in result.jetways] == ["R1", "R2"]
    for file in list(bare.rglob("XMPL.*")):
        file.rename(file.with_name(file.name.replace("XMPL", "XMPB")))
    adopt("XMPB", out, [bare], None, fill=["1"])
    assert sorted(each.name for each in ObjectSet(out, [], None).objects) == ["Gate 1", "Gate R1", "Gate R2"]


def test_a_gate_with_no_room_is_reported(bare, tmp_path):
    file = next(bare.rglob("*.groundnet.xml"))
    file.write_text(file.read_text().replace('radius="24"', 'radius="6"', 1))
    notes = adopt("XMPL", tmp_path / "out", [bare], None, fill=["1", "2"]).notes
    assert "Stand 1 gets no jetway: its radius of 6 m is too small for an airliner." in notes


@pytest.mark.audit
def test_wide_stands_get_two_and_all_keep_clear(bare, tmp_path):
    shutil.copytree(
        corpus() / "Airports/E/G/L", bare / "Airports/E/G/L", ignore=shutil.ignore_patterns("*jetw*")
    )
    airport, out = AirportFinder([bare])("EGLL"), tmp_path / "out"
    wide = next(each for each in airport.stands if each.type == "gate" and each.radius_m >= 33)
    xy = {each.name: np.array(airport.plane.to_xy(each.position)) for each in airport.stands}
    near = sorted(airport.stands, key=lambda each: np.linalg.norm(xy[each.name] - xy[wide.name]))
    result = adopt("EGLL", out, [bare], None, fill=[each.name for each in near[:6]])
    stands, shapes = {each.name: each.stand for each in result.jetways}, outlines(out, airport)
    assert len(set(stands.values())) >= 3 and len(stands) > len(set(stands.values()))
    assert all(a.distance(b) > 1 for a, b in itertools.combinations(shapes.values(), 2))
    network = airport.network
    lines = [
        LineString([(a.real, a.imag), (b.real, b.imag)])
        for a, b in zip(network.begins, network.ends, strict=True)
    ]
    for name, shape in shapes.items():
        assert min(line.distance(shape) for line in lines) > 3.5
        for other in (each for each in near[:20] if each.name != stands[name]):
            half_m = min(other.radius_m, 32.4)
            cross = box(-3, -half_m, 3, half_m).union(box(-half_m, -half_m / 2, half_m, 0))
            assert not shape.intersects(
                translate(rotate(cross, -other.heading_deg, origin=(0, 0)), *xy[other.name])
            )
    stand = next(stand for name, stand in stands.items() if name.endswith("(2)"))
    gaps_m = docked([out, bare], f"arrive EGLL type=B763 stand={stand}")
    assert [stands[name] for name in gaps_m] == [stand] and max(gaps_m.values()) < 0.1
