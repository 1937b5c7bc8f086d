"""Saving an edited mission changes only what was edited."""

import copy
import json
import random

import pytest

from fgai.files.mission_edits import write_edited
from fgai.files.missions import load_mission, mission_data, read_mission, save_mission
from fgai.files.resources import EXAMPLES
from fgai.routes.mission import Mission
from stg_tools.comparing import is_same
from tests.support.home import write
from tests.support.jetway_scene import TYPES

MAIN = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!-- Þór's -->
<PropertyList>
  <!-- the leader -->
  <group>
    <name>Lead</name> <!-- as on the radio -->
    <type>C172</type>
    <!-- out -->
    <waypoint><latitude-deg>52.5</latitude-deg><longitude-deg>0.7</longitude-deg><altitude-ft>FL30</altitude-ft></waypoint>
    <waypoint>
      <!-- the turn -->
      <latitude-deg>52.6</latitude-deg>
      <longitude-deg>0.8</longitude-deg>
    </waypoint>
  </group>
  <group include="parts/van.xml"><name>Van</name></group>
  <more include="parts/more.xml" omit-node="y"/>
</PropertyList>
<!-- the end -->
"""
ROUTE = "".join(
    f"<waypoint><latitude-deg>5{n}</latitude-deg><longitude-deg>1</longitude-deg></waypoint>"
    for n in range(3)
)
PARTS = {
    "van.xml": f"<PropertyList><name>Any</name><type>VAN</type>{ROUTE}</PropertyList>",
    "more.xml": f"<PropertyList><group><name>Car</name><type>CAR</type>{ROUTE}</group></PropertyList>",
}


@pytest.fixture
def original(tmp_path):
    write(tmp_path / "a b" / "parts", PARTS)
    (path := tmp_path / "a b" / "main.xml").write_bytes(MAIN.replace("\n", "\r\n").encode("latin-1"))
    return path


def saved(original, change, path=None):
    data, path = json.loads(json.dumps(mission_data(read_mission(original)))), path or original
    change(data)
    wanted = Mission.model_validate(data)
    notes = write_edited(original, path, mission_data(wanted))
    assert is_same(read_mission(path).model_dump(), wanted.model_dump())
    return path.read_text("latin-1"), notes


def test_under_another_name_and_over_another_file_it_is_the_same_file(original, tmp_path):
    (other := tmp_path / "other.xml").write_text("<!-- another's --><PropertyList/>")
    saved(original, lambda data: None, other)
    assert other.read_bytes() == original.read_bytes()


def test_a_value_changes_in_its_place_and_an_included_one_is_overridden(original):
    def change(data):
        data["group"][0]["name"] = "Æsir"
        data["group"][1]["waypoint"][2]["latitude-deg"] = 53.5

    override = '<waypoint n="2"><latitude-deg n="0">53.5</latitude-deg></waypoint>'
    assert saved(original, change) == (
        MAIN.replace("Lead", "Æsir").replace("Van</name>", f"Van</name>{override}"),
        [],
    )
    assert original.read_bytes().count(b"\r\n") == MAIN.count("\n")


def test_what_a_later_waypoint_inherited_is_written_when_it_no_longer_does(original):
    text, _ = saved(original, lambda data: data["group"][0]["waypoint"][0].update({"altitude-ft": 4000}))
    line = "0.8</longitude-deg>\n"
    assert text == MAIN.replace("FL30", "4000").replace(
        line, f"{line}      <altitude-ft>3000</altitude-ft>\n"
    )


def test_only_the_include_that_is_rearranged_is_written_out(original):
    text, notes = saved(original, lambda data: data["group"][1]["waypoint"].pop(1))
    assert len(notes) == 1 and "parts/van.xml" in notes[0] and "van.xml" not in text and "more.xml" in text
    assert text.startswith(MAIN[: MAIN.index("<group include")])
    assert (original.parent / "parts" / "van.xml").read_text() == PARTS["van.xml"]


def test_json_keeps_its_notation(tmp_path):
    place = {"latitude-deg": 52, "longitude-deg": 1, "altitude-ft": "FL125"}
    (path := tmp_path / "a.json").write_text(
        json.dumps(data := {"groups": {"name": "A", "type": "C172", "waypoint": place}})
    )
    assert json.loads(saved(path, lambda data: data.update(name="B"))[0]) == data | {"name": "B"}


JSON = """{ "group": [
\t{"name":"A, [b]: \\"c\\"", "type": "C172",
\t "waypoint": [ {"latitude-deg": 52.50, "longitude-deg": 1, "altitude-ft": 900} ,
\t               {"latitude-deg": 52.60, "longitude-deg": 1} ] }
] }
""".replace("\n", "\r\n")


def test_json_keeps_its_layout(tmp_path):
    (path := tmp_path / "a.json").write_bytes(JSON.encode())
    saved(path, lambda data: data["group"][0]["waypoint"][1].update({"longitude-deg": 2}))
    wanted = JSON.replace('"longitude-deg": 1}', '"longitude-deg": 2}').replace("} ,", "},")
    assert path.read_bytes().decode() == wanted
    saved(path, lambda data: data["group"][0]["waypoint"].append({"latitude-deg": 3, "longitude-deg": 4}))
    added = '2},\r\n\t               {"latitude-deg": 3, "longitude-deg": 4'
    assert path.read_bytes().decode().startswith(wanted.partition("2}")[0] + added)


def test_a_mission_that_is_saved_elsewhere_takes_its_own_types(tmp_path):
    own = "<PropertyList><name>MINE</name><based-on>VAN</based-on><model>mine.ac</model></PropertyList>"
    group = f"<PropertyList><group><name>A</name><type>MINE</type>{ROUTE}</group></PropertyList>"
    write(tmp_path / "a", {"m.xml": group, "Types/mine.xml": own, "Types/mine.ac": "AC3Db"})
    save_mission(load_mission(tmp_path / "a" / "m.xml", TYPES, None, None), copy := tmp_path / "b" / "m.xml")
    assert load_mission(copy, TYPES, None, None).groups[0].type.model == str(
        copy.parent / "Types" / "mine.ac"
    )


@pytest.mark.parametrize("seed", range(40))
def test_any_edits_are_saved_and_the_comments_of_what_stays_stay(original, seed):
    chance = random.Random(seed)
    if seed % 4 == 0:
        original.write_bytes(chance.choice(sorted((EXAMPLES / "missions").glob("*.xml"))).read_bytes())
    before = original.read_text("latin-1")

    def change(data):
        for _ in range(chance.randint(1, 3)):
            route = (group := chance.choice(data["group"]))["waypoint"]
            at, kind = chance.randrange(len(route)), chance.randrange(6)
            if kind == 0:
                route.insert(at + 1, {"latitude-deg": chance.random(), "longitude-deg": 3})
            elif kind == 1 and at:
                del route[at]
            elif kind == 2:
                route[at]["action"] = [{"type": "wait", "seconds": 5}, *route[at].get("action", ())][::-1]
            elif kind == 3:
                data["group"].append(copy.deepcopy(group) | {"name": f"<{chance.random()}>"})
            elif kind == 4 and len(data["group"]) > 1 and "commander" not in data:
                data["group"].remove(group)
            else:
                route[at]["name"] = chance.choice(["007", "a & b", "€"])

    for _ in range(2):
        text, _ = saved(original, change)
    assert text.startswith(before[: before.index("<PropertyList")])
    assert seed % 4 == 0 or "<!-- the leader -->" in text
