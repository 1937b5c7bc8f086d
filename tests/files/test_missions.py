import json

import pytest
from pyproj import Geod

from fgai.behaviours.underway.orbit import Orbit
from fgai.files.airport.finding import AirportFinder
from fgai.files.missions import load_mission, save_mission
from fgai.files.types import load_types
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from tests.support.paths import REPO

TYPES = load_types()
AIRPORTS = AirportFinder([REPO / "examples" / "scenery"])
WEST, EAST = (52.54999883, 0.73334148), (52.54999883, 0.76665852)  # the thresholds of runways 09 and 27

XML = """<PropertyList>
  <start-time>08:00:00</start-time>
  <group>
    <name>Víper</name> <type>B738</type> <options><formation>trail</formation></options>
    <waypoint><latitude-deg>64.0</latitude-deg> <longitude-deg>-22.6</longitude-deg>
      <altitude-ft>8000</altitude-ft></waypoint>
    <waypoint>
      <latitude-deg>64.3</latitude-deg> <longitude-deg>-22.0</longitude-deg>
      <speed-kt>250</speed-kt>
      <action><type>orbit</type></action>
    </waypoint>
  </group>
</PropertyList>"""
JSON = """{
  "start-time": "08:00:00",
  "groups": [{
    "name": "Víper", "type": "B738", "options": {"formation": "trail"},
    "waypoints": [{"latitude-deg": 64.0, "longitude-deg": -22.6,
      "altitude-ft": 8000},
    {
      "latitude-deg": 64.3, "longitude-deg": -22.0,
      "speed-kt": 250,
      "action": {"type": "orbit"}
    }]
  }]
}"""


def parse_task(data):
    if data["type"] != "orbit":
        raise FgaiError("there is no such task.")
    return Orbit()


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / ("a mission.json" if text.startswith(("{", "[")) else "a mission.xml")
        path.write_bytes(text.encode(encoding))
        return load_mission(path, TYPES, AIRPORTS, parse_task)

    return load


def mission(*routes):
    groups = [{"name": f"G{n}", "type": "b738", "waypoint": route} for n, route in enumerate(routes)]
    return json.dumps({"group": groups}, indent=1)


def aloft(lon_deg):
    return {"latitude-deg": 52.6, "longitude-deg": lon_deg, "altitude-ft": 5000}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_xml_and_json_say_the_same(load, encoding):
    xml, other = (load(text.replace("\n", "\r\n"), encoding) for text in (XML, JSON))
    assert xml.valid and xml.mission == other.mission and xml.groups[0].plan.name == "Víper"
    seconds = Geod(ellps="WGS84").inv(-22.6, 64, -22, 64.3)[2] / 1852 / 250 * 3600
    assert xml.groups[0].solution.waypoints[1].time_s == pytest.approx(seconds)


def test_the_digest_follows_the_content(load):
    assert load(XML).digest == load(XML + "<!-- note -->").digest != load(XML.replace("250", "251")).digest


@pytest.mark.parametrize("text", [XML, JSON], ids=["xml", "json"])
@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("64.3", "94.3", 8, "less than or equal to 90"),
        ("speed-kt", "sped-kt", 9, 'Did you mean "speed-kt"'),
        ("08:00:00", "8 am", 2, "like 08:30:00"),
        ("orbit", "dance", 10, "waypoint 1 action 0: there is no such task"),
        ("trail", "heap", 4, "options/formation"),
        ("speed-kt", "number", 9, "by its place this is waypoint 1"),
        ("250", "25<0", 9, "broken"),
    ],
)
def test_a_fault_of_form_is_told_at_its_line(load, text, old, new, line, words):
    with pytest.raises(FileError, match=words) as caught:
        load(text.replace(old, new))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (JSON.replace('"speed-kt": 250', '"latitude-deg": 1'), ':9: "latitude-deg" is given twice'),
        (JSON.replace('"speed-kt": 250', '"time-locked": true'), ":9: .*Add time"),
        (JSON.replace('"speed-kt": 250', '"speed-locked": true'), ":9: .*Add speed-kt"),
        (JSON.replace('"latitude-deg": 64.3,', ""), ":7: .*no position"),
        (JSON.replace("250", "NaN"), ":9: .*should be a number"),
        (mission([aloft(0)], [aloft(0)]).replace("G1", "g0"), ':15: .*called "g0" too'),
        ("[]", "not an object"),
        ("{}", "group is missing"),
        ('{"a":' * 200 + "1" + "}" * 200, "nested"),
        ("[" * 100_000, "nested"),
    ],
    ids=range(10),
)
def test_faults_of_json(load, text, words):
    with pytest.raises(FileError, match=words):
        load(text)


@pytest.mark.parametrize("text", [XML, JSON], ids=["xml", "json"])
def test_an_invalid_mission_names_every_fault_and_is_not_saved(load, tmp_path, text):
    checked = load(text.replace("250", "900").replace("8000", "80000"))
    with pytest.raises(FgaiError, match=r'(?s):5: group "Víper": .*ceiling.*:7: .*900 kt'):
        checked.require_valid()
    with pytest.raises(FgaiError, match="not saved"):
        save_mission(checked, tmp_path / "out.xml")
    assert not (tmp_path / "out.xml").exists()


@pytest.mark.parametrize("name", ["out.xml", "out.JSON"])
def test_a_saved_mission_reads_the_same(load, tmp_path, name):
    first = {"type": "takeoff-ramp", "airport": "XMPL", "stand": "2", "time-locked": False}
    last = {"latitude-deg": 52.7, "longitude-deg": 2, "time": "25:00:00.5", "speed-kt": 200}
    for text in (XML, mission([first, aloft(1) | {"speed-kt": 9, "speed-locked": False}, last])):
        checked = load(text)
        save_mission(checked, tmp_path / name)
        again = load_mission(tmp_path / name, TYPES, AIRPORTS, parse_task)
        assert (again.mission, again.groups) == (checked.mission, checked.groups)
    with pytest.raises(FileError, match="End it in"):
        save_mission(checked, tmp_path / "out.txt")


@pytest.mark.parametrize(
    ("lon_deg", "runway", "names", "ends"),
    [
        (2, None, ["09", "27"], [WEST, EAST]),
        (-1, None, ["27", "09"], [EAST, WEST]),
        (-1, 9, ["09"] * 2, [WEST] * 2),
    ],
)
def test_the_runway_is_the_named_one_or_the_best_aligned(load, lon_deg, runway, names, ends):
    at = {"airport": "xmpl", "runway": runway}
    (group,) = load(
        mission([at | {"type": "takeoff-runway"}, aloft(lon_deg), at | {"type": "landing"}])
    ).groups
    assert group.solution.valid and group.runways == {0: names[0], 2: names[1]}
    assert [each.position for each in group.solution.waypoints[::2]] == ends


def test_groups_start_from_different_stands(load):
    ramp = {"type": "takeoff-ramp", "airport": "XMPL"}
    chosen = load(mission([ramp, aloft(2)])).groups[0].stands[0]
    groups = load(mission([ramp, aloft(2)], [ramp, aloft(2)], [ramp | {"stand": chosen}, aloft(2)])).groups
    assert len({group.stands[0] for group in groups}) == 3
    assert groups[2].solution.waypoints[0].position == AIRPORTS("XMPL").stand(chosen).position


def test_only_a_helicopter_takes_off_with_no_airport(load):
    route = [aloft(0) | {"type": "takeoff-runway"}, aloft(2)]
    (group,) = load(mission(route)).groups
    assert [(error.code, error.waypoints) for error in group.solution.errors] == [("no-airport", (0,))]


@pytest.mark.parametrize("field", ["airport", "runway", "stand"])
def test_an_unknown_place_takes_out_its_group_alone(load, field):
    first = {"type": "takeoff-ramp", "airport": "XMPL", field: "ZZZZ"}
    bad, good = load(mission([first, aloft(2)], [aloft(0)])).groups
    assert [(error.code, error.waypoints) for error in bad.solution.errors] == [(f"unknown-{field}", (0,))]
    assert good.solution.valid


def test_an_unknown_type(load):
    (group,) = load(XML.replace("B738", "B738X")).groups
    assert [error.code for error in group.solution.errors] == ["unknown-type"]
    assert group.faults[0].line == 4 and 'Did you mean "B738"' in group.faults[0].message
