import re

import pytest

from fgai.files.doors import DoorFiles
from fgai.files.resources import ADDON
from fgai.jetways.user.airframe import fit
from fgai.jetways.user.facts import Build, parse_facts
from fgai.jetways.user.recognition import recognise
from fgai.world.errors import FgaiError
from fgai.world.properties import ADDON_NAMES, RESERVED
from fgai.world.types import BodyPoint
from tests.sim.cockpit import DOOR, TYPES

WHEELS = "nose=-4.12 wheelbase=15.55"
GOOD = "<door>\n<forward-m>-5</forward-m>\n<right-m>-1.7</right-m>\n<up-m>2.7</up-m>\n</door>"


def airframe(names, facts, override=()):
    return fit(parse_facts(f"|{names}", facts).build, 3.0, override, TYPES)


def first_door(found):
    return tuple(found.doors[0].model_dump().values())


@pytest.mark.parametrize(
    ("aircraft", "description", "name", "exact"),
    [
        ("737-800YV", "", "B738", True),
        ("738", "Boeing 737-800", "B738", True),
        ("A320-200-CFM", "Airbus A320-214", "A320", True),
        ("A320neo-PW", "", "A320", True),
        ("A330-343", "", "A333", True),
        ("A350XWB-900", "", "A359", True),
        ("A380", "", "A388", True),
        ("777-300ER", "Boeing 777-300ER", "B77W", True),
        ("777-200LR", "", "B77L", True),
        ("787-9", "", "B789", True),
        ("B747-400", "", "B744", True),
        ("757-200-RB211", "", "B752", True),
        ("CRJ900ER", "", "CRJ9", True),
        ("Embraer190", "", "E190", True),
        ("MD-11-GE", "", "MD11", True),
        ("ATR-72-500", "", "AT72", True),
        ("c172p", "Cessna 172P Skyhawk (1982)", "C172", True),
        ("f-14b", "", "F14", False),
        ("757", "", "B75", False),
        ("ufo", "UFO", None, False),
        ("mine", "built in 1737", None, False),
    ],
)
def test_recognition(aircraft, description, name, exact):
    type_, is_exact = recognise(Build(aircraft, (description,)), TYPES) or (None, False)
    assert (type_ and type_.name[: len(name or "")], is_exact) == (name, exact)


def test_a_name_does_not_outweigh_the_wheels():
    assert recognise(Build("747-400-toy", wheelbase_m=1.0), TYPES) is None


def test_the_sources_in_their_order():
    own, mine = f"{WHEELS} door0=-5.5,-1.8,-0.2", BodyPoint(forward_m=-6, right_m=-2, up_m=3)
    found = [airframe("737-800", own, [mine]), airframe("737-800", own), airframe("737-800", WHEELS)]
    assert [each.source for each in found] == ["override", "aircraft", "type"]
    for each, door in zip(found, [(-6, -2, 3), (-5.5, -1.8, 2.8), DOOR], strict=True):
        assert first_door(each) == pytest.approx(door)


@pytest.mark.parametrize("door", ["0,0,0", "-5,1.7,0", "-5,-1.7,9", "-5,-1.7,-4", "-30,-1.7,0", "12,-1.7,0"])
def test_an_implausible_door_is_passed_over(door):
    found = airframe("737-800", f"{WHEELS} door0={door}")
    assert found.source == "type" and "not plausible" in found.described


def test_more_doors_come_front_first_and_once_each():
    doors = "door0=-17,-3,1.7 door1=-6,-2.8,1.7 door2=-6,-2.8,1.7 door3=-6,2.8,1.7"
    assert [round(door.forward_m) for door in airframe("big", doors).doors] == [-6, -17]


@pytest.mark.parametrize(
    ("names", "facts"), [("737-800", "eye=-2.4,0,0.8"), ("mystery", f"{WHEELS} eye=-2.4,0,0.8")]
)
def test_an_estimate_is_near_the_true_door(names, facts):
    found = airframe(names, facts)
    assert found.source == "estimate" and "estimate" in found.described
    assert first_door(found) == pytest.approx(DOOR, abs=1.0)


def test_a_small_aircraft_keeps_its_size():
    found = airframe("c172p", "nose=1.2 wheelbase=1.65")
    assert found.source == "estimate" and found.type.span_m < 12 and found.type.door.up_m < 1.2


def test_nonsense_from_the_simulator_is_left_out():
    facts = parse_facts("", "nose=nan wheelbase=1e9 eye=1,2 door0=a,b,c beacon= =3 height=inf")
    assert (facts.build, facts.beacon, facts.height_m) == (Build(), None, 0.0)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (GOOD.replace("2.7", "high"), ':4: up-m is "high"'),
        (GOOD.replace("2.7", "nan"), ":4: up-m"),
        (GOOD.replace("-1.7", "1.7"), ":3: right-m is 1.7. Jetways serve the left"),
        (GOOD.replace("<up-m>2.7</up-m>", ""), ":1: <up-m> is missing"),
        (GOOD.replace("up-m", "upp-m"), ":4: upp-m is not known"),
        (GOOD.replace("door", "dor"), ":1: <dor> is not known"),
        ("<door>5</door>", ":1: "),
        (GOOD * 5, "1 to 4"),
        ("", "1 to 4"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(tmp_path, text, says):
    (tmp_path / "a.xml").write_text(f"<PropertyList>{text}</PropertyList>")
    with pytest.raises(FgaiError, match=f"a.xml.*{says}"):
        DoorFiles(tmp_path).load("a")


def test_an_aircrafts_name_stays_in_the_folder(tmp_path):
    files, doors = DoorFiles(tmp_path / "doors"), [BodyPoint(forward_m=1, right_m=-2, up_m=3)]
    files.save("../é: x", doors)
    assert files.load("../é: x") == doors
    assert [file.parent.name for file in tmp_path.rglob("*.xml")] == ["doors"]


def test_the_add_on_reserves_the_same_names():
    table = re.search(r"var RESERVED = \{(.*?)\};", (ADDON / "util.nas").read_text(), re.DOTALL)[1]
    assert set(re.findall(r'"([\w-]+)": 1', table)) == ADDON_NAMES < RESERVED


def test_the_main_gear_is_where_the_aircraft_has_it_and_not_where_its_type_does():
    type_ = airframe("737-800", "nose=-4.12 wheelbase=17.3").type
    assert type_.name == "B738" and TYPES["B738"].wheelbase_m < 16
    assert type_.main_gear_forward_m - type_.model_origin.forward_m == pytest.approx(-4.12 - 17.3)
