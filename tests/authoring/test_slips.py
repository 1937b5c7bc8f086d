"""Slips of an author's that would otherwise pass in silence, or get a misleading message."""

import pytest
from typer.testing import CliRunner

from fgai.authoring.check import check
from fgai.cli.main import app
from stg_tools import edit

JOINT = "<joint><name>door</name><property>open</property><max>1</max><speed>1</speed></joint>"
JETWAY = "<type>jetway</type>"


def place(folder, body):
    (change,) = changes = edit.add(folder, "OBJECT_AI", "thing.xml", lon=7.1, lat=50.9, elev=60)
    edit.apply(changes)
    (change.file.parent / "thing.xml").write_text(f"<PropertyList>{body}</PropertyList>")
    (change.file.parent / "thing.ac").touch()
    return change.file


def said(path):
    return [each.message for each in check([path], [], None) if "reaches no stand" not in each.message]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f"<mechanisms>{JOINT}</mechanisms>", "Did you mean <mechanism>?"),
        (f"{JETWAY}<mechanism>{JOINT}</mechanism>", "a jetway's <mechanism> moves nothing"),
        (f"{JETWAY}<jetway><extention-m>3</extention-m></jetway>", "Did you mean jetway/extension-m?"),
        (f"{JETWAY}<heading-deg>3</heading-deg>", "Did you mean jetway/heading-deg?"),
        (f"{JETWAY}<geometry><lip-z>3</lip-z></geometry>", "thing.xml:1: <lip-z> is not known"),
    ],
)
def test_what_would_move_nothing_is_reported(tmp_path, body, words):
    (message,) = said(place(tmp_path, f"<animated-model>thing.ac</animated-model>{body}"))
    assert words in message


def test_a_file_of_the_wrong_kind_is_called_so(tmp_path):
    stg = place(tmp_path, "<path>thing.ac</path>")
    assert "this is a model" in said(stg)[0]
    (message,) = said(stg.with_name("thing.xml"))
    assert "this is no STG file" in message


@pytest.mark.parametrize(("lat", "lon", "swapped"), [("7.1", "50.9", True), ("40", "7.1", False)])
def test_a_move_with_swapped_numbers_gets_a_hint(tmp_path, lat, lon, swapped):
    source = f"{place(tmp_path, '')}:1"
    result = CliRunner().invoke(app, ["stg", "move", source, "--lat", lat, "--lon", lon, "--dry-run"])
    assert result.exit_code == 0 and ("Are they swapped?" in result.stderr) == swapped


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("#!OBJECT_IA thing.xml 0 7.1 50.9 60 0", "Did you mean #!OBJECT_AI?"),
        ("#!OBJECT_AI thing.xml 0 7.1 50.9 60", "the heading is missing"),
        ("OBJECT_STATIC my hangar.ac 7.1 50.9 60 0", "A path may hold no space"),
        ("#!OBJECT_AI mechanisms/crain.xml 0 7.1 50.9 60 0", 'Did you mean "mechanisms/crane.xml"?'),
    ],
)
def test_a_slip_in_a_line_is_named(tmp_path, line, words):
    stg = place(tmp_path, "<animated-model>thing.ac</animated-model>")
    stg.write_text(f"{line}\n#!OBJECT_STATIC is only a comment\n")
    assert words in said(stg)[0]
    assert {each.line for each in check([stg], [], None)} == {1}


def test_an_stg_file_where_flightgear_does_not_look(tmp_path):
    stg = place(tmp_path, "<animated-model>thing.ac</animated-model>")
    (tmp_path / stg.name).write_text("")
    (tmp_path / "Objects").rename(tmp_path / "objects")
    output = CliRunner().invoke(app, ["stg", "check", str(tmp_path)]).output
    assert 'misses the folder "objects"' in output and "it goes in Objects/e000n50/e007n50" in output


@pytest.mark.parametrize(("read", "faults"), [("open", 0), ("opne", 1)])
def test_a_joint_that_the_model_never_reads(tmp_path, read, faults):
    pose = "<pose><name>open</name><door>1</door></pose>"
    stg = place(tmp_path, f"<animated-model>model.xml</animated-model><mechanism>{JOINT}{pose}</mechanism>")
    stg.with_name("model.xml").write_text("<PropertyList><model><path>door.xml</path></model></PropertyList>")
    animation = f"<animation><property>{read}</property></animation>"
    stg.with_name("door.xml").write_text(f"<PropertyList>{animation}</PropertyList>")
    assert ['never reads open. Did you mean "opne"?' in each for each in said(stg)] == [True] * faults


def test_an_object_added_with_swapped_numbers_gets_a_hint(tmp_path):
    place(tmp_path, "<animated-model>thing.ac</animated-model>")
    words = ["stg", "add", str(tmp_path), "mechanisms/crane.xml", "--elev", "0", "--dry-run"]
    assert "swapped" in CliRunner().invoke(app, [*words, "--lat", "7.1", "--lon", "50.9"]).output
    assert "swapped" not in CliRunner().invoke(app, [*words, "--lat", "40", "--lon", "7.1"]).output
