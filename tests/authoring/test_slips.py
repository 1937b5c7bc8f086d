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
