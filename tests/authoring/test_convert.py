import json
import shutil

import numpy as np
import pytest
from matplotlib.image import imread
from pyproj import Geod
from typer.testing import CliRunner

from fgai.authoring.adopt import adopt
from fgai.authoring.convert import convert
from fgai.cli.main import app
from fgai.files.jetways_xml import read_jetways
from fgai.files.resources import EXAMPLES
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.retract import Retract
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from stg_tools.stg import read_stg
from stg_tools.tiles import tile_index
from tests.support import cab_gap, models
from tests.support.btg import STRIP, add_terrain, btg
from tests.support.jetway_scene import Scene, aircraft_node, jetway_node
from tests.support.paths import fg_root

GEOD = Geod(ellps="WGS84")
NONE = Installation(None, None)
STG = "Objects/e000n50/e000n52/2958242.stg"
LAT, LON_1, LON_2 = 52.5532624, 0.7484514, 0.7493360  # jetways for XMPL's stands 1 and 2
# How far each stock model's rotunda is from its origin.
MODELS = {"generic": 2.04, "glass": 2.04, "EHAM_gate": 24.892, "EHAM_gate_2": 15.257}


def entry(lon=LON_1, lat=LAT, model="generic", heading=0, elevation=40, rest=(0, 0, 0, 0), gate="77"):
    joints = ("jetway-extension-m", "jetway-heading-deg", "jetway-pitch-deg", "entrance-heading-deg")
    pose = "".join(f"<{name}>{value}</{name}>" for name, value in zip(joints, rest, strict=True))
    return (
        f'<jetway n="0"><model>{model}</model><gate>{gate}</gate><latitude-deg type="double">{lat}'
        f"</latitude-deg><longitude-deg>{lon}</longitude-deg><elevation-m>{elevation}</elevation-m>"
        f"<heading-deg>{heading}</heading-deg><initial-position>{pose}</initial-position></jetway>"
    )


@pytest.fixture
def listing(tmp_path):
    """Writes a file with one jetway to a line, from line 2, beside XMPL's ground network."""
    folder = tmp_path / "my files"
    folder.mkdir()
    shutil.copy(EXAMPLES / "scenery/Airports/X/M/P/XMPL.groundnet.xml", folder)

    def write(*entries, icao="XMPL", encoding="utf-8"):
        file = folder / f"{icao}.jetways.xml"
        file.write_text("\n".join(["<PropertyList>", *entries, "</PropertyList>"]), encoding)
        return file

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def scene(out, tmp_path):
    shutil.copytree(EXAMPLES / "scenery/Airports", tmp_path / "airport/Airports")
    return lambda: Scene("XMPL", [out, tmp_path / "airport"], fg_root())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def records(out):
    return [record for file in sorted(out.rglob("*.stg")) for record in read_stg(file).records]


def test_every_stock_animated_model_is_known():
    files = (fg_root() / "Models/Airport/Jetway").glob("*.xml")
    assert {file.stem for file in files if b"is-animated-jetway" in file.read_bytes()} == set(MODELS)


@pytest.mark.parametrize("model", MODELS)
def test_it_is_drawn_as_flightgears_module_draws_it(model, listing, out, scene, tmp_path):
    rest = {"extend-m": 3.217, "heading-deg": -21.333, "pitch-deg": -2.114, "entrance-heading-deg": 334}
    (written,) = convert(listing(entry(model=model, heading=37, rest=rest.values())), out, [], NONE).jetways
    ours = jetway_node(scene().jetways[written.name], 0)

    # What the module does: it fills in the model's property names, and turns it to 360 less the heading.
    stock, runtime = f"Models/Airport/Jetway/{model}", tmp_path / "runtime.xml"
    names = "".join(f"<{name}>{name}</{name}>" for name in rest)
    runtime.write_text(f'<PropertyList include="{stock}.xml"><path>{stock}.ac</path>{names}</PropertyList>')
    theirs = rest | {
        "path": runtime,
        "position/latitude-deg": LAT,
        "position/longitude-deg": LON_1,
        "position/altitude-ft": 40 / 0.3048,
        "orientation/true-heading-deg": 360 - 37,
    }

    def points(props):
        """Of a shape of our own, the middle of the floor's front edge."""
        if "EHAM" in model:
            return np.vstack([mesh.vertices for mesh in cab_gap.posed(props, fg_root())])
        return cab_gap.cab_edge(props, fg_root()).mean(axis=0, keepdims=True)

    a, b = (cab_gap.to_earth(props, points(props)) for props in (ours, theirs))
    assert np.linalg.norm(a - b, axis=1).max() < (0.01 if "EHAM" in model else 0.05)


@pytest.mark.parametrize("swing_deg", [-30, 0, 85])
@pytest.mark.parametrize("model", MODELS)
def test_each_model_docks_and_retracts(model, swing_deg, listing, out, scene):
    lon, lat, _ = GEOD.fwd(LON_1, LAT, 90, -6)
    lon, lat, _ = GEOD.fwd(lon, lat, -swing_deg, MODELS[model])
    text = entry(lon, lat, model, swing_deg, rest=(0, swing_deg, 0, 0))
    assert [each.name for each in convert(listing(text), out, [], NONE).jetways] == ["Gate 1"]
    world = scene()
    jetway, aircraft = world.jetways["Gate 1"], aircraft_node(world.park("1"))
    world.do(jetway, Dock())
    assert jetway.state == "docked"
    props = jetway_node(jetway, world.world.now_s)
    if model.startswith("EHAM"):  # these have no hood: the floor ends in the cab
        straight = models.vertices(cab_gap.posed({"path": props["path"]}, fg_root()), "Entrance")
        front = (straight[:, 0] > straight[:, 0].max() - 0.1) & (straight[:, 2] < straight[:, 2].min() + 0.1)
        edge = np.unique(models.vertices(cab_gap.posed(props, fg_root()), "Entrance")[front], axis=0)
    else:
        edge = cab_gap.cab_edge(props, fg_root())
    sill = cab_gap.to_earth(aircraft, cab_gap.door_sill(fg_root() / aircraft["path"], fg_root()))
    gap_m = np.linalg.norm(cab_gap.to_earth(props, edge.mean(axis=0)) - sill)
    print(f"{model}: {gap_m:.3f} m")
    assert gap_m < 0.1
    world.do(jetway, Retract())
    assert jetway.state == "parked"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_names_come_from_stands(listing, out, scene, encoding):
    file = listing(entry(LON_2), entry(), entry(0.76, gate="É9"), encoding=encoding)
    result = convert(file, out, [], NONE)
    assert [(each.name, each.stand, each.source) for each in result.jetways] == [
        ("Gate 2", "2", f"{file}:2"),
        ("Gate 1", "1", f"{file}:3"),
        ("Jetway 3", None, f"{file}:4"),
    ]
    assert any(note.startswith(f'{file}:4: "Jetway 3" reaches no stand: ') for note in result.notes)
    assert sorted(file.name for file in out.rglob("*.stg")) == ["2958242.stg", "2958243.stg"]
    assert [each.properties["jetway/sign"] for each in scene().jetways.values()] == ["2", "1", "É9"]


@pytest.mark.parametrize(
    "bad",
    [
        entry(lat="north"),
        entry(lat=""),
        entry(lat=95),
        entry(heading="nan"),
        entry(rest=(1e9, 0, 0, 0)),
        entry(LAT, LON_1),
        '<jetway include="other.xml"/>',
    ],
)
def test_a_bad_jetway_takes_out_only_itself(listing, out, bad):
    file = listing(entry(), bad, entry(LON_2))
    result = convert(file, out, [], NONE)
    assert [each.name for each in result.jetways] == ["Gate 1", "Gate 2"]
    assert result.notes[0].startswith(f"{file}:3: this jetway is left out")


def test_an_unknown_model_and_a_rest_pose_beyond_the_limits(listing, out, scene):
    result = convert(listing(entry(model="../marble", rest=(17, 0, 0, -120))), out, [], NONE)
    assert ':2: the model "../marble" is unknown' in result.notes[0]
    assert "max-extension-m becomes 17" in result.notes[1]
    (jetway,) = scene().jetways.values()
    assert jetway.placement.definition.animated_model.endswith("generic.xml")
    assert jetway.rest == (17, 0, 0, -120, 0)


def test_the_ground_network_is_beside_the_file_or_in_the_scenery_or_missing(listing, out):
    file = listing(entry())
    file.with_name("XMPL.groundnet.xml").write_text("<groundnet")
    assert "broken XML" in convert(file, out, [], NONE).notes[0]
    file.with_name("XMPL.groundnet.xml").unlink()
    assert convert(file, out, [EXAMPLES / "scenery"], NONE).jetways[0].name == "Gate 1"
    result = convert(file, out, [], NONE, picture=True)
    assert result.jetways[0].name == "Jetway 1" and len(records(out)) == 1
    assert any("elevation is unknown" in note for note in result.notes)


def test_heights_without_terrain(listing, out):
    file = listing(*(entry(elevation=value) for value in (-6.3, 0, 0.4, 300)), icao="LOAG")
    notes = convert(file, out, [], Installation(None, fg_root())).notes
    assert [record.elev for record in records(out)] == pytest.approx([311.506] * 3 + [300], abs=0.001)
    assert any("3 at the airport's 311.5 m" in note for note in notes)


def test_heights_come_from_the_terrain_under_the_wheels(listing, out, tmp_path):
    slope = [
        (LAT + north, LON_1 + east, 1000 * (LON_1 + east)) for north in (-1e-4, 1e-4) for east in (0, 5e-4)
    ]
    add_terrain(tmp_path / "land", tile_index(LAT, LON_1), btg(slope, [(STRIP, "Grass", [range(4)])]))
    file = listing(entry(heading=90), entry(0.76))  # the second is beyond the terrain
    notes = convert(file, out, [tmp_path / "land"], Installation(None, tmp_path / "data")).notes
    wheels_lon = GEOD.fwd(LON_1, LAT, 90, 12)[0]
    assert [record.elev for record in records(out)] == pytest.approx([1000 * wheels_lon, 40], abs=0.001)
    assert "Heights: 1 from the terrain under the wheels." in notes


def test_again_and_a_second_airport_in_the_same_tile(listing, out):
    convert(listing(entry(), entry(LON_2)), out, [], NONE)
    first = contents(out)
    convert(listing(entry(), entry(LON_2)), out, [out], NONE)
    assert contents(out) == first
    convert(listing(entry(0.74), icao="XTWO"), out, [], NONE)
    convert(listing(entry()), out, [], NONE, bare=True)
    names = ["XTWO-jetway-1.xml", "XMPL-gate-1.xml"]
    assert [line.split()[:2] for line in (out / STG).read_text().splitlines()] == [
        ["#!OBJECT_AI", names[0]],
        ["OBJECT_AI", names[1]],
    ]
    assert {file.name for file in out.rglob("*.xml")} == set(names)


def test_refusals_change_nothing(listing, out, tmp_path):
    def refused(message, file, folder):
        before = contents(tmp_path)
        with pytest.raises(FgaiError, match=message):
            convert(file, folder, [], NONE)
        assert contents(tmp_path) == before

    refused("no such file", tmp_path / "XMPL.jetways.xml", out)
    refused("no <jetway>", listing(), out)
    refused(r"xml:\d: broken XML", listing("<jetway>"), out)
    refused("no jetway in .* can be used", listing(entry(lat="")), out)
    refused("more than 1000", listing(*[entry()] * 1001), out)
    refused("does not tell the airport", listing(entry(), icao="my"), out)
    file = listing(entry())
    for name in ("sync/.dirindex", f"theirs/{STG}"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("# mine")
    refused("TerraSync", file, tmp_path / "sync" / "new")
    refused("TerraSync", file, tmp_path / "TerraSync")
    refused("would be overwritten", file, tmp_path / "theirs")
    convert(file, out, [], NONE).jetways[0].file.write_text("<PropertyList/>")
    convert(listing(entry(0.74), icao="XTWO"), out, [], NONE)
    refused("edited since", file, out)
    with pytest.raises(FgaiError, match="written by `fgai stg convert`"):
        adopt("BIKF", out, [], None)


def has_colour(picture, rgb):
    return (abs(imread(picture)[:-60, :, :3] * 255 - rgb).max(axis=2) < 2).any()  # less the key below


def test_the_commands_report_and_draw(listing, out, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(app, ["stg", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == 0
        return result.stdout

    blue, red = (31, 119, 180), (214, 39, 40)
    assert "1 of 1 jetways reach a stand" in run("convert", listing(entry()), "--out", out)
    assert has_colour(out / "plan.png", blue) and not has_colour(out / "plan.png", red)
    report = json.loads(run("convert", listing(entry(), entry(0.745)), "--out", out, "--json"))
    assert [each["stand"] for each in report["jetways"]] == ["1", None]
    assert has_colour(report["picture"], red)
    assert "10 of 11" in run("adopt", "BIKF", "--out", tmp_path / "bikf", "--scenery", fg_root() / "Scenery")
    assert has_colour(tmp_path / "bikf/plan.png", blue)


def test_the_key_fits_and_the_hint_names_the_scenery_with_the_stands(listing, out, tmp_path):
    folder = tmp_path / "my airport/Airports/X/M/P"
    shutil.copytree(listing(entry()).parent, folder)
    result = CliRunner().invoke(app, ["stg", "convert", str(folder / "XMPL.jetways.xml"), "--out", str(out)])
    assert f'fgai fly --scenery "{out}" --scenery "{tmp_path / "my airport"}" --' in result.stdout
    assert imread(out / "plan.png")[-60:, [0, 1, 2, -3, -2, -1]].min() == 1
    with pytest.raises(FgaiError, match="fgai stg convert"):
        adopt("XMPL", tmp_path / "overlay", [tmp_path / "my airport"], None)


@pytest.mark.parametrize(("right", "wrong"), [("heading-deg", "heading"), ("jetway-pitch-deg", "pitch-deg")])
def test_a_misspelt_element_is_pointed_out(listing, right, wrong):
    file = listing(entry(), entry().replace(f"<{right}>", f"<{wrong}>").replace(f"</{right}>", f"</{wrong}>"))
    jetways, (fault,) = read_jetways(file)
    assert len(jetways) == 2 and fault.line == 3 and f"Did you mean <{right}>?" in fault.message
