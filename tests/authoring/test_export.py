import shutil
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from pyproj import Geod

from fgai.authoring.convert import convert
from fgai.authoring.object_set import ObjectSet
from fgai.files.resources import PROPERTY_LISTS
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from stg_tools.stg import read_stg
from tests.support import models, sceneryweb
from tests.support.ai_objects import put, put_board, report, run, snapshot
from tests.support.jetway_lists import write_list
from tests.support.paths import corpus, fg_root

GEOD = Geod(ellps="WGS84")
REST = {"extension-m": 5, "heading-deg": 20, "pitch-deg": -2, "cab-heading-deg": -40}
REST_TEXT = "<jetway>" + "".join(f"<{name}>{value}</{name}>" for name, value in REST.items()) + "</jetway>"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_HOME", str(tmp_path / "home"))
    return tmp_path / "my scenery"


def points(file, values=None):
    return np.vstack([mesh.vertices for mesh in models.load(file, fg_root(), values)])


@pytest.mark.parametrize("model", ["generic", "glass", "EHAM_gate", "EHAM_gate_2"])
def test_a_static_jetway_has_the_shape_of_the_animated_one_at_rest(source, tmp_path, model):
    put(source, "Gate 1", heading=77, text=REST_TEXT, include=f"jetways/{model}-jetway.xml")
    fg_root()
    assert run("export", source, "--out", tmp_path / "out").exit_code == 0
    (stg,) = (tmp_path / "out").rglob("*.stg")
    (record,) = read_stg(stg).records
    assert (record.token, *record[3:7]) == ("OBJECT_STATIC", 7.1, 50.9, 60, 77)
    values = {f"jetway/{k}": v for k, v in REST.items()} | {"jetway/lift-m": 13.052 * np.tan(np.radians(-2))}
    animated = points(PROPERTY_LISTS / "jetways" / f"{model}.xml", values)
    assert points(stg.parent / record.path) == pytest.approx(animated, abs=1e-4)
    assert len(snapshot(tmp_path / "out")) == (3 if "EHAM" in model else 5)  # FlightGear's shapes stay
    assert report("check", tmp_path / "out") == []


def test_a_model_of_ones_own_is_written_out_and_a_stock_one_is_named(source, tmp_path):
    put_board(source, "Board")
    put(
        source,
        "Stock",
        50.91,
        text="<animated-model>Models/Airport/Jetway/jetway.xml</animated-model>",
        include=None,
    )
    put(source, "Lost", 50.92, text="<animated-model>lost.ac</animated-model>", include=None)
    expected = points(source / "Models" / "board.xml", {"arm-deg": 15})
    result = run("export", source, "--out", tmp_path / "out")
    assert result.exit_code == 1 and '"lost.ac"' in result.stderr
    shutil.rmtree(source)
    (stg,) = (tmp_path / "out").rglob("*.stg")
    board, stock = read_stg(stg).records
    assert stock[1:3] == ("OBJECT_SHARED", "Models/Airport/Jetway/jetway.xml")
    (mesh,) = models.load(stg.parent / board.path, fg_root())
    assert mesh.vertices == pytest.approx(expected)
    assert Image.open((stg.parent / board.path).with_name(mesh.texture)).size == (100, 30)


def test_a_tile_with_terrain_is_exported_whole(source, tmp_path):
    fg_root()
    stg = put(source, "Gate 1")
    stg.write_text(f"OBJECT_BASE 1.btg\nOBJECT_STATIC hall.ac 7.1 50.91 60 0\n{stg.read_text()}")
    for name in ("1.btg.gz", "hall.ac"):
        stg.with_name(name).write_text(name)
    run("export", source, "--out", tmp_path / "out")
    copy = tmp_path / "out" / stg.relative_to(source)
    assert [each.token for each in read_stg(copy).records] == [
        "OBJECT_BASE",
        "OBJECT_STATIC",
        "OBJECT_STATIC",
    ]
    assert report("check", tmp_path / "out") == []
    for out, words in ((source / "in", "must stay as it is"), (source, "one of the scenery folders")):
        with pytest.raises(FgaiError, match=words):
            run("export", source, "--out", out)


def entries(file):
    def row(node):
        numbers = ["latitude-deg", "longitude-deg", "heading-deg"]
        numbers += [f"initial-position/jetway-{name}" for name in ("extension-m", "heading-deg", "pitch-deg")]
        numbers += ["initial-position/entrance-heading-deg", "door"]
        return [round(float(node.findtext(name) or 0), 7) for name in numbers], node.findtext("model").strip()

    return sorted(map(row, ElementTree.parse(file).getroot().iter("jetway")))


@pytest.mark.parametrize("icao", ["XMPL", "EGPH", "EHAM"])
def test_convert_export_convert(source, tmp_path, icao):
    if icao == "XMPL":
        original = write_list(
            source, icao, [(52.55, 0.75, 359.97, {"jetway-heading-deg": 120}), (52.56, 0.7, -20)]
        )
    else:  # without its ground network, whose stands take long to match
        original = shutil.copy(next(corpus().rglob(f"{icao}.jetways.xml")), tmp_path)
    nothing = Installation(None, None)
    convert(original, tmp_path / "one", [], nothing)
    assert run("export", tmp_path / "one", "--out", tmp_path / "list", "--format", "jetways").exit_code == 0
    exported = tmp_path.joinpath("list", "Airports", *icao[:3], f"{icao}.jetways.xml")
    for (before, model), (after, same_model) in zip(entries(original), entries(exported), strict=True):
        assert GEOD.inv(*before[1::-1], *after[1::-1])[2] < 0.05 and model == same_model
        assert all(abs((a - b + 180) % 360 - 180) < 0.05 for a, b in zip(before[2:], after[2:], strict=True))
    convert(exported, tmp_path / "two", [], nothing)
    one, two = (
        sorted(
            (*each.placement.pose[:4], *each.built.rest)
            for each in ObjectSet(tmp_path / name, [], None).objects
        )
        for name in ("one", "two")
    )
    assert np.array(two) == pytest.approx(np.array(one), abs=1e-7)


def test_a_list_needs_an_airport_and_stock_jetways(source, tmp_path):
    put(source, "Gate 1")
    put_board(source, "Board", 50.91)
    put(source, "Gate 2", 50.92, text="<animated-model>Models/board.xml</animated-model>")
    words = "export", source, "--out", tmp_path / "out", "--format", "jetways"
    with pytest.raises(FgaiError, match="--airport"):
        run(*words)
    result = report(*words, "--airport", "eddk")
    assert result["objects"] == ["Gate 1"] and "only its stock models" in result["faults"][0]
    assert len(entries(tmp_path / "out/Airports/E/D/D/EDDK.jetways.xml")) == 1


def test_a_submission_passes_scenerywebs_rules(source, tmp_path):
    known = {file.name for file in (fg_root() / "Scenery" / "Models" / "Airport").rglob("*")}
    for number in range(101):
        put(source, "Gate", 50.9 + number / 3000, heading=-0.01)
    put(source, "Swung", 50.95, heading=90, text=REST_TEXT)
    put(
        source,
        "Beacon",
        50.96,
        text="<animated-model>Models/Airport/beacon.xml</animated-model>",
        include=None,
    )
    put_board(source, "Große Tafel", 50.97, heading=-90)
    put_board(source, "Second", 50.98)
    out = tmp_path / "out"
    assert run("export", source, "--out", out, "--format", "sceneryweb").exit_code == 0
    first, second = (sceneryweb.check_import(file, known) for file in sorted(out.glob("import-*.txt")))
    assert (len(first), len(second)) == (100, 3)
    _, lon, lat, heading, _ = second[1]
    rotundas = [
        GEOD.fwd(*at, 180 - stg_deg, 2.04)[:2] for *at, stg_deg in ((7.1, 50.95, 90), (lon, lat, heading))
    ]
    assert heading == 70 and GEOD.inv(*rotundas[0], *rotundas[1])[2] < 0.05
    (folder,) = (out / "models").iterdir()
    sceneryweb.check_model(folder)
    assert points(folder / f"{folder.name}.xml") == pytest.approx(
        points(source / "Models/board.xml", {"arm-deg": 15})
    )
    red, green, _ = np.asarray(Image.open(next(folder.glob("*.jpg"))), int).T
    assert (red > green + 80).mean() > 0.1
    (later,) = out.glob("after-*.txt")
    assert len(sceneryweb.check_import(later, {f"{folder.name}.xml"})) == 1
    assert "latitude 50.9700000, elevation offset 0.00, STG heading 270.0" in (out / "README.txt").read_text()


def test_what_sceneryweb_cannot_take_is_left_out_with_its_cause(source, tmp_path):
    fg_root()
    put(source, "Gate 1")
    put_board(source, "Board", 50.91)
    put(source, "Twin", 63.0, text="")
    static = put(tmp_path / "world", "Other", 63.0)
    static.write_text("OBJECT_SHARED Models/Airport/Jetway/jetway.xml 7.1 63.0 60 0\n")
    words = (
        "export",
        source,
        "--out",
        tmp_path / "out",
        "--format",
        "sceneryweb",
        "--scenery",
        tmp_path / "world",
    )
    (source / "Models" / "paint" / "red paint.jpg").write_text("no picture")
    result = report(*words)
    assert result["objects"] == ["Gate 1"] and "cannot be read as a picture" in result["faults"][0]
    assert '"Twin" is not sent' in result["notes"][0]
    (source / "Models" / "board.xml").write_text(
        "<PropertyList><model><path>board.ac</path></model></PropertyList>"
    )
    assert "one .ac file" in report(*words)["faults"][0]
