"""Mechanisms, judged by their curves and by the ships' tracks."""

import csv
import random
import re
import shutil
from itertools import groupby

import numpy as np
import pytest
from typer.testing import CliRunner

from fgai.authoring.check import check
from fgai.bridge.missions import load_missions, start_mission
from fgai.cli.main import app
from fgai.files.definitions import DefinitionReader
from fgai.files.resources import EXAMPLES, PROPERTY_LISTS
from fgai.files.tiles import TileReader
from fgai.scenery.objects import Placement
from fgai.sim.simulation import Inputs
from fgai.tasks.runner import Runner
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose
from stg_tools.errors import FileError
from stg_tools.property_list import read_property_list
from stg_tools.stg import Record
from tests.support.play import GEOD, Play, point

HARBOUR = EXAMPLES / "harbour"
DOOR = """<animated-model>mechanisms/crane.ac</animated-model><mechanism>
<joint><name>bolt</name><property>door/bolt-norm</property><max>1</max><speed>0.5</speed></joint>
<joint><name>leaf</name><property>door/open-m</property><max>10</max><speed>1</speed><ramp-s>4</ramp-s></joint>
<pose><name>closed</name></pose>
<pose><name>open</name><step><bolt>1</bolt></step><step><leaf>10</leaf></step></pose>
<cycle><name>air</name><step><pose>open</pose><wait-s>9</wait-s></step><step><pose>closed</pose></step></cycle>
<trigger><pose>open</pose>%s</trigger>
</mechanism>"""
NEAR = "<near>user</near><within-m>50</within-m>"
LEAF, BOLT, LEAVES = "door/open-m", "door/bolt-norm", "bridge/leaves-deg"
HOOK = ("crane/slew-deg", "crane/trolley-m", "crane/hoist-m")
CARGO = ("cargo/slew-deg", "cargo/trolley-m", "cargo/hoist-m")


def at(east_m, north_m, alt_m=0.0, heading_deg=0.0, speed_mps=0.0):
    return Pose(*point(east_m / 1000, north_m / 1000).values(), alt_m, heading_deg, speed_mps=speed_mps)


def route(*places_m, name="Ship", type="FRIGATE", kt=10):
    first, *others = [(east / 1000, north / 1000) for east, north in places_m]
    return {
        "name": name,
        "type": type,
        "waypoint": [point(*first), *(point(*p, speed_kt=kt) for p in others)],
    }


def place(folder, body="", include=None, heading=0.0):
    attribute = f' include="mechanisms/{include}.xml"' if include else ""
    (folder / "It.xml").write_text(f"<PropertyList{attribute}>{body}</PropertyList>")
    record = Record(1, "OBJECT_AI", "It.xml", -20.0, 60.0, 0.0, heading, 0.0, 0.0)
    return DefinitionReader([folder], None).place(record, folder / "1.stg")


class Site(Play):
    """One object, `It`, with its animation properties at each second."""

    def __init__(self, folder, placement, *groups):
        self.rows = []
        super().__init__(folder, *groups or [route((9000, 0), (9000, 10), type="YACHT", kt=5)])
        self.run(1, tiles={1: [placement]})

    def _step(self, dt_s, inputs):
        super()._step(dt_s, inputs)
        if it := self.world.entities.get("It"):
            self.it = it
            self.rows.append({path: curve.at(self.world.now_s) for path, curve in it.curves.items()})

    def values(self, *paths):
        return np.array([[row[path] for path in paths] for row in self.rows]).squeeze()

    def now(self, path=LEAF):
        return self.rows[-1][path]

    def distances_m(self, name):
        poses = [pose for time_s, pose in self.samples[name].items() if time_s >= 1]
        return np.array([GEOD.inv(-20, 60, pose.lon_deg, pose.lat_deg)[2] for pose in poses])


@pytest.fixture
def door(tmp_path):
    return lambda trigger=NEAR, *groups: Site(tmp_path, place(tmp_path, DOOR % trigger), *groups)


def test_a_door_keeps_its_order_and_limits_under_any_orders(door):
    site, dice = door(), random.Random(1)
    for _ in range(120):
        site.send(dice.choice(["task It pose open", "task It pose closed", "stop It", "task It cycle"]))
        site.run(dice.randint(1, 14))
    leaf, bolt = site.values(LEAF), site.values(BOLT)
    assert (leaf.min(), leaf.max()) == pytest.approx((0, 10), abs=1e-6)
    assert np.abs(np.diff(leaf)).max() < 1.001 and np.abs(np.diff(leaf, 2)).max() < 0.251
    assert bolt[leaf > 1e-6].min() == pytest.approx(1)


def test_a_reversal_between_seconds_joins_the_old_curve(door):
    site = door()
    site.send("task It pose open")
    site.simulation.step(9.4, Inputs())
    old, now_s = site.it.curves[LEAF], site.world.now_s
    site.send("task It pose closed")
    site.simulation.step(0.1, Inputs())
    new = site.it.curves[LEAF]
    assert 0 < old.at(now_s) == pytest.approx(new.at(now_s)) and new.at(now_s + 1) > new.at(now_s)
    assert np.abs(np.diff([new.at(second) for second in range(10, 40)], 2)).max() < 0.251
    assert new.values[-1] == 0


def test_a_cycle_that_moves_nothing_does_not_spin(tmp_path):
    body = (DOOR % NEAR).replace("<pose>open</pose><wait-s>9</wait-s>", "<pose>closed</pose>")
    site = Site(
        tmp_path, place(tmp_path, body.replace("<trigger><pose>open</pose>", "<trigger><cycle>air</cycle>"))
    )
    assert 5 < len(site.run(30, user=at(0, 0)).seen("task-complete", task="cycle")) < 12


def test_a_file_that_is_read_again_keeps_its_object(tmp_path):
    site = Site(tmp_path, place(tmp_path, include="bridge"))
    first = site.it
    assert site.run(1, tiles={1: [place(tmp_path, include="bridge")]}).it is first


def test_an_order_holds_until_the_triggers_ask_for_the_same(door):
    site, near, far = door(), at(0, 30), at(0, 300)
    assert site.run(30, user=far).now() == 0 and site.run(30, user=near).now() == 10
    site.send("task It pose closed")
    assert site.run(90, user=near).now() == 0
    assert site.run(20, user=far).run(30, user=near).now() == 10
    site.run(40, user=far).send("task It pose open")
    assert site.run(90, user=far).now() == 10
    assert site.run(5, user=near).run(40, user=far).now() == 0
    site.send("task It pose open hold-s=20")
    assert site.run(35).now() == 10 and site.run(30).now() == 0
    site.send("task It pose open")
    site.run(30).send("task It auto")
    assert site.run(30).now() == 0
    site.run(10, user=near).send("stop It")
    assert 0 < site.run(60, user=near).now() < 10
    site.send("task It auto on=false")
    assert 0 < site.run(30, user=far).run(30, user=near).now() < 10
    assert 'Did you mean "open"' in site.refusal("task It pose opne")


def test_flags_properties_and_hours(door):
    site = door("<when><flag>go</flag></when><when><property>/a</property><above>3</above></when>")
    site.send("task It set-flag go")
    assert site.run(30).now() == 10
    site.send("task It set-flag go false")
    assert site.run(40, properties={"/a": 2.0}).now() == 0
    assert site.run(30, properties={"/a": 4.0}).now() == 10
    site = door("<from>22:00</from><until>06:00</until>")
    for hour, leaf in ((12, 0), (23, 10), (5, 10), (7, 0)):
        assert site.run(30, properties={"/sim/time/utc/day-seconds": hour * 3600.0}).now() == leaf
    site = door("<from>08:01</from><until>08:02</until>")  # with no simulator, by the mission's clock
    assert [site.run(seconds).now() for seconds in (55, 40, 60)] == [0, 10, 0]


@pytest.mark.parametrize(
    ("trigger", "opens"),
    [
        ("<near>vehicle</near><within-m>30</within-m>", True),
        ("<near>ship</near><within-m>30</within-m>", False),
        ("<when><of>Van</of><within-m>40</within-m></when>", True),
    ],
)
def test_who_is_near(door, trigger, opens):
    site = door(trigger, route((-150, 5), (300, 5), name="Van", type="VAN", kt=6)).run(120)
    assert (site.values(LEAF).max() == 10, site.values(LEAF)[:30].max(), site.now()) == (opens, 0, 0)


def test_the_switch_and_the_level_of_detail(door):
    site, near = door("<when><flag>go</flag></when>"), at(0, 30)
    assert not site.run(2, viewer=at(0, 5000)).it.animated
    site.send("task It set-flag go")
    assert site.run(8, viewer=at(0, 5000)).it.animated and site.now() > 0
    assert site.run(30, viewer=near, switch="static").now() == 0 and not site.it.animated
    assert "static" in site.refusal("task It pose open")
    assert site.run(30).now() == 10
    site.run(2, switch="off")
    assert site.simulation.tasks.lookout.next_s == float("inf")
    assert site.run(1).now() < 1 and site.run(30).now() == 10


def test_idle_mechanisms_take_no_turns(tmp_path, monkeypatch):
    kinds = [place(tmp_path, DOOR % NEAR), *(place(tmp_path, include=name) for name in ("crane", "bridge"))]
    many = [Placement(kinds[n % 3].definition, at(n * 20, 3000), "") for n in range(300)]
    site = Site(tmp_path, kinds[0], route((0, -2000), (3000, -2000))).run(5, tiles={2: many})
    stepped, step = set(), Runner._step
    monkeypatch.setattr(Runner, "_step", lambda runner, job: (stepped.add(job.entity.id), step(runner, job)))
    site.run(130, user=at(0, 900), viewer=at(0, 900))
    assert stepped == {"Ship"}


def assert_the_load_goes_only_with_the_hook(site):
    hook, cargo, grip = site.values(*HOOK), site.values(*CARGO), site.values("crane/grip-norm")
    moves = np.abs(np.diff(cargo, axis=0)) > 1e-9
    carried = np.flatnonzero(moves.any(axis=1))
    assert len(carried) and np.allclose(hook[carried], cargo[carried]) and grip[carried].min() > 0.999
    assert np.allclose(cargo[grip < 0.999, 2], 15)  # it is let go only on the ground
    assert (np.abs(np.diff(cargo, axis=0)) < np.array([4, 0.8, 1.2]) + 1e-6).all()
    assert hook[1:][np.abs(np.diff(hook[:, :2], axis=0)).max(axis=1) > 1e-9, 2].max() < 1e-6  # nothing drags


def test_the_crane_works_while_it_is_watched(tmp_path):
    site = Site(tmp_path, place(tmp_path, include="crane")).run(20, viewer=at(0, 2000))
    assert np.ptp(site.values(*HOOK), axis=0).max() == 0
    site.run(300, viewer=at(0, 200)).run(300, viewer=at(0, 2000))
    assert_the_load_goes_only_with_the_hook(site)
    assert np.count_nonzero(np.diff((site.values(CARGO[0]) == 100).astype(int)) == 1) == 2
    assert site.rows[-100] == site.rows[-1] == site.rows[0] and not site.it.animated


GANTRY = """<animated-model>mechanisms/crane.ac</animated-model><mechanism>
<joint><name>travel</name><property>travel-m</property><max>100</max><speed>1</speed></joint>
<joint><name>boom</name><property>boom-deg</property><max>30</max><speed>2</speed></joint>
<joint><name>rope</name><property>rope-m</property><max>20</max><speed>2</speed></joint>
<joint><name>grip</name><property>grip-norm</property><max>1</max><speed>1</speed></joint>
<pose><name>rest</name></pose>
<place><travel>0</travel><boom>5</boom><rope>18</rope></place>
<place><travel>40</travel><boom>25</boom><rope>12</rope></place>
</mechanism>"""


def test_an_empty_place_is_a_fault(tmp_path):
    with pytest.raises(FileError, match="<place> is empty"):
        place(tmp_path, re.sub("<place>.*</place>", "<place/>", GANTRY))


def test_any_chain_of_joints_carries_a_load_and_tells_where_it_is(tmp_path):
    site, paths = Site(tmp_path, place(tmp_path, GANTRY)), ("travel-m", "boom-deg", "rope-m")
    site.send("task It lift")
    hook, load = site.run(150).values(*paths), site.values(*(f"cargo/{each}" for each in paths))
    carried = np.flatnonzero(np.abs(np.diff(load, axis=0)).max(axis=1) > 1e-9)
    assert np.allclose(load[[0, -1]], [(0, 5, 18), (40, 25, 12)]) and np.allclose(
        hook[carried], load[carried]
    )
    assert hook[1:][np.diff(hook[:, 0]) > 0, 2].max() == 0  # it travels with the rope wound in
    raised = {"travel": 40, "boom": 25, "rope": 0, "grip": 0}
    assert site.seen("load-moved", place=1, joints=raised) and site.send("show It")["joints"] == raised
    site.send("task It pose rest")
    assert site.run(200).seen("pose", pose="rest") and site.send("show It")["state"] == "rest"


def test_simulate_writes_the_joints_while_they_move(tmp_path):
    words = ["simulate", HARBOUR / "mission.xml", "--scenery", HARBOUR / "scenery", "--out", tmp_path]
    assert CliRunner().invoke(app, [*map(str, words), "--for", "10m"]).exit_code == 0
    with (tmp_path / "joints.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["joint"] == "leaves"]
    assert [state for state, _ in groupby(row["state"] for row in rows)][:3] == ["closed", "moving", "open"]
    assert max(float(row["value"]) for row in rows) == 82 and len(rows) < 200


def test_the_crane_under_any_orders(tmp_path):
    site, dice = Site(tmp_path, place(tmp_path, include="crane")), random.Random(2)
    for _ in range(80):
        site.send(
            dice.choice(["stop It", *(f"task It {t}" for t in ("lift", "lift 1", "pose parked", "cycle"))])
        )
        site.run(dice.randint(1, 60))
    site.send("task It pose parked")
    assert site.run(200).rows[-1] == pytest.approx(site.rows[0]) and not site.seen("task-failed")
    assert_the_load_goes_only_with_the_hook(site)


@pytest.mark.parametrize(
    ("heading", "ships"),
    [
        (0, [route((0, 900), (0, -900))]),
        (0, [route((0, -1500), (0, 1500), type="FERRY", kt=22)]),
        (60, [route((-866, 500), (866, -500), type="CRUISE")]),
        (0, [route((900, 130), (0, 130), (0, -900), type="FERRY")]),  # it turns in at the last moment
        (0, [route((0, 500), (0, -900)), route((0, 1030), (0, -900), name="Second")]),
    ],
)
def test_the_bridge_is_open_from_bow_to_stern(tmp_path, heading, ships):
    site = Site(tmp_path, place(tmp_path, include="bridge", heading=heading), *ships).run(330)
    leaves = site.values(LEAVES)
    for ship in ships:
        under = site.distances_m(ship["name"]) < site.simulation.types[ship["type"]].length_m / 2 + 12
        assert under.any() and leaves[under].min() == 82
    assert leaves[0] == leaves[-1] == 0 and np.abs(np.diff(leaves)).sum() == pytest.approx(2 * 82)
    assert site.values("bridge/barriers-deg")[leaves > 0].min() == 90


@pytest.mark.parametrize(
    "ship",
    [
        route((-600, 30), (600, 30), type="FERRY"),
        route((120, 600), (120, -600)),
        route((0, 100), (0, 1500)),
        route((0, 900), (0, 130), (900, 130), type="FERRY"),
        route((0, 900), (0, 150), type="FERRY"),
    ],
    ids=["across", "beside", "away", "turning off", "stopping short"],
)
def test_the_bridge_stays_shut(tmp_path, ship):
    site = Site(tmp_path, place(tmp_path, include="bridge"), ship).run(220)
    assert site.values("bridge/barriers-deg").max() == 0


@pytest.mark.parametrize(("alt_m", "course", "opens"), [(1, 0, True), (40, 0, False), (3, 90, False)])
def test_the_bridge_and_the_user(tmp_path, alt_m, course, opens):
    site, along_m = Site(tmp_path, place(tmp_path, include="bridge")), np.arange(-600, 600, 6)
    for metres in along_m:
        site.run(1, user=at(*((metres, 0) if course else (0, metres)), alt_m, course, 6))
    leaves = site.values(LEAVES)[1:]
    assert leaves[np.abs(along_m) < 30].min() == leaves.max() == 82 * opens and leaves[-1] == 0


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ("<speed>1<", "<speed>0<", 3, "<speed> is .* greater than 0"),
        ("<max>10</max>", "", 3, "<joint> has no <max>. Add"),
        ("<speed>1</speed>", "<sped>1</sped>", 3, "<sped> is not known"),
        ("<max>10</max>", "<max>10</max><max>9</max>", 3, "more than once"),
        ("door/open-m", "position/x", 3, "Choose another property"),
        ("door/open-m", "door/bolt-norm", 3, "another joint has the property"),
        ("<leaf>10<", "<leaf>11<", 5, "outside its limits of 0 to 10"),
        ("<leaf>10<", "<leaf>far<", 5, "<leaf> is .* number"),
        ("<leaf>10</leaf>", "<laef>10</laef>", 5, 'Did you mean "leaf"'),
        ("<pose>closed<", "<pose>shut<", 6, "Use closed or open"),
        ("<trigger><pose>open<", "<trigger><pose>opn<", 7, 'Did you mean "open"'),
        ("<within-m>50</within-m>", "", 7, "needs a place"),
        (">user<", ">boat<", 7, "'ship'"),
        (NEAR, "<when><time>08:00</time></when>", 7, "Use <from> and <until>"),
        ("<pose><name>closed</name></pose>", "<pose/>", 4, "is empty"),
    ],
)
def test_mistakes(tmp_path, right, wrong, line, said):
    with pytest.raises(FileError, match=rf"It\.xml:{line}: .*{said}"):
        place(tmp_path, (DOOR % NEAR).replace(right, wrong))


@pytest.mark.parametrize("type_", ["crane", "bridge", "generic"])
def test_a_file_with_no_declaration_is_plain_scenery(tmp_path, type_):
    extras = "<mechanism><joint><angle>3</angle></joint></mechanism><pose>up</pose><id>7</id>"
    placement = place(tmp_path, f"<type>{type_}</type>{DOOR.partition('<mechanism>')[0]}{extras}")
    site = Site(tmp_path, placement)
    assert placement.definition.properties == {"mechanism/joint/angle": 3, "pose": "up", "id": 7}
    assert not site.it.curves and site.tasks("It") == {}


def test_the_harbour_example_with_a_broken_hangar(tmp_path):
    assert list(check([HARBOUR / "scenery"], [], None)) == []
    scenery = shutil.copytree(HARBOUR / "scenery", tmp_path / "scenery")
    (hangar,) = scenery.glob("Objects/*/*/hangar.xml")
    hangar.write_text(hangar.read_text().replace("<doors>5.8", "<doors>58"))
    (finding,) = check([scenery], [], None)
    found = TileReader([scenery], None).poll([LatLon(64.0005, -22.5385)])
    (problem,) = found.problems
    assert finding.severity == "error" and "hangar.xml:8: " in finding.message and "hangar.xml:8: " in problem
    play = Play(tmp_path, route((0, 0), (0, 99)))
    start_mission(play.simulation, *load_missions(play.simulation, [HARBOUR / "mission.xml"]), print)
    play.run(1, tiles=found.tiles).run(120)
    assert play.world.entities.keys() == {"Ship", "Frigate", "Bridge", "Crane"}
    assert play.world.find("Bridge").curves[LEAVES].at(121) == 82


def test_the_models_move_parts_that_exist_by_properties_that_are_driven(tmp_path):
    for name in ("crane", "bridge"):
        model = read_property_list(PROPERTY_LISTS / "mechanisms" / f"{name}-model.xml")
        parts = (model.file.parent / model.get("path").value).read_text()
        moved = model.all("animation")
        assert all(f'name "{part.value}"' in parts for each in moved for part in each.all("object-name"))
        driven = Site(tmp_path, place(tmp_path, include=name)).it.curves
        assert {each.get("property").value for each in moved} == driven.keys()
