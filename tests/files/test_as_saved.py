"""Files as other systems, failed exports and hasty hands leave them."""

import pytest

from fgai.authoring.model_files import ModelFiles
from fgai.files.airport import apt_dat, dat_index
from fgai.files.missions import read_mission
from fgai.files.timetables import read_timetable
from stg_tools.errors import FileError
from tests.limits.inputs import objects, read_tile, write

APT = [
    "I",
    "1 100 0 0 XMPL Example",
    "100 60 1 0 0 1 3 1 09 0.06 0.06 0 0 3 8 1 0 27 0.06 0.08 0 0 3 8 1 0",
    "100 cut short",
]
line_ends = pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])


@line_ends
def test_an_apt_dat_is_read_with_any_line_end(tmp_path, monkeypatch, end):
    monkeypatch.setattr(dat_index, "PIECE_BYTES", 80)
    (folder := tmp_path / "NavData" / "apt").mkdir(parents=True)
    (folder / "a.dat").write_bytes(end.join(APT).encode())
    listing = apt_dat.find_listing("XMPL", [folder / "a.dat"], [])
    assert listing.elevation_m == pytest.approx(30.48)
    assert [[each.name for each in runway.ends] for runway in listing.runways] == [["09", "27"]]
    assert [fault.line for fault in listing.faults] == [4]


@line_ends
def test_a_model_keeps_its_textures_with_any_line_end(tmp_path, end):
    (model := tmp_path / "m.ac").write_bytes(end.join(["AC3Db", 'texture "t.png"', "kids 0"]).encode())
    (texture := tmp_path / "t.png").touch()
    assert ModelFiles([], None).needs(model) == [model, texture]


def test_an_empty_file_is_called_that(tmp_path):
    (folder := tmp_path / "AI" / "Traffic" / "A").mkdir(parents=True)
    (folder / "a.xml").touch()
    assert "the file is empty" in read_timetable("XMPL", [tmp_path], None).problems[0]
    (tmp_path / "m.json").touch()
    with pytest.raises(FileError, match="the file is empty"):
        read_mission(tmp_path / "m.json")


JETWAY, JOINT = "<type>jetway</type>", "<mechanism><joint><name>a</name><max>1</max>{}</joint></mechanism>"


@pytest.mark.parametrize(
    ("inside", "words"),
    [
        (JOINT.format("<property>a</property>\n<speed>0,4</speed>"), 'is "0,4". Write a decimal point'),
        (JOINT.format("<speed>1</speed>\n<property>/a</property>"), "Remove the leading slash"),
        (JETWAY + "\n<geometery><cab-x-m>9</cab-x-m></geometery>", "Did you mean <geometry>?"),
        (JETWAY + "\n<geometry><cab-x-m>900</cab-x-m></geometry>", "must rise in that order."),
        (JETWAY + "<geometry>\n<cab-m>9</cab-m></geometry>", "<cab-m> is not known here"),
    ],
)
def test_a_slip_in_a_property_file_is_told_with_its_line_and_cure(tmp_path, inside, words):
    write(tmp_path, objects(1, inside))
    _, problem = read_tile(tmp_path)
    assert "o.xml:2: " in problem and words in problem
