import random

import pytest

from stg_tools.errors import FileError
from stg_tools.stg import Record, format_object_ai, mentions_object_ai, parse_stg, read_stg
from tests.support.paths import corpus, fg_root


def parse(text):
    return parse_stg(text.encode(), "1.stg")


@pytest.mark.parametrize("token", ["OBJECT_AI", "AI_OBJECT", "#!OBJECT_AI", " \t#! AI_OBJECT"])
@pytest.mark.parametrize(
    ("fields", "tilt", "flags"),
    [
        ("0 1 2 3 4", (0, 0), "0"),
        ("1 2 3 4", (0, 0), None),
        ("x,y 1 2 3 4 5 6", (5, 6), "x,y"),
        ("1\t2 3 4 5 6 # gate 7", (5, 6), None),
    ],
)
def test_every_form_of_object_ai(token, fields, tilt, flags):
    stg = parse(f"\n{token} a.xml {fields}\r\n")
    assert (stg.records, stg.problems) == ([Record(2, "OBJECT_AI", "a.xml", 1, 2, 3, 4, *tilt, flags)], [])


def test_comments():
    stg = parse("#OBJECT_AI a 0 1 2 3 4\n# #!OBJECT_AI a 0 1 2 3 4\n#!OBJECT_STATIC a 1 2 3 4\n#!\n")
    assert (stg.records, stg.problems) == ([], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("OBJECT_AI", "0 fields"),
        ("OBJECT_AI a.xml 1 2 3", "3 fields"),
        ("OBJECT_AI a.xml 0 1,5 2 3 4", 'longitude "1,5"'),
        ("OBJECT_AI a.xml 0 1 2 nan 4", 'elevation "nan"'),
        ("OBJECT_AI a.xml 0 1 2 3 1e999", 'heading "1e999"'),
        ("OBJECT_AI a.xml 0 1 2 1e30 4", "100 km"),
        ("OBJECT_AI a.xml 0 21 -158 3 4", "longitude first"),
        ("OBJECT_AI my gate.xml 0 1 2 3 4", "no space in the path"),
        ("#!object_ai a.xml 0 1 2 3 4", "Write OBJECT_AI"),
    ],
)
def test_a_bad_object_ai_line_places_nothing(line, cause):
    stg = parse(line)
    (problem,) = stg.problems
    assert (stg.records, problem.severity, problem.token) == ([], "error", "OBJECT_AI")
    assert cause in problem.message
    assert mentions_object_ai(line.encode())


@pytest.mark.parametrize(
    ("fields", "numbers", "severity"),
    [
        ("1 2 3 4", (1, 2, 3, 4, 0, 0), None),
        ("1 2 3 4 5", (1, 2, 3, 4, 5, 0), None),
        ("1 2 3 4 5 6#7", (1, 2, 3, 4, 5, 6), None),
        ("1 2 3", (1, 2, 3, 0, 0, 0), "warning"),
        ("1 2 3 4 --5 6", (1, 2, 3, 4, 0, 0), "error"),
        ("1 2.50.75 4 5", (1, 2.5, 0.75, 4, 5, 0), "error"),
        ("1 2 3 4 0.5-6", (1, 2, 3, 4, 0.5, -6), "error"),
        ("1 2 3_0 4", (1, 2, 3, 0, 0, 0), "error"),
        ("1 2 inf 4", (1, 2, 0, 0, 0, 0), "error"),
        ("1 2 3 -9OBJECT_STATIC b.ac 5 6 7 8", (1, 2, 3, -9, 0, 0), "error"),
    ],
)
def test_stock_lines_read_as_flightgear_reads_them(fields, numbers, severity):
    stg = parse(f"OBJECT_SHARED a.ac {fields}")
    assert stg.records == [Record(1, "OBJECT_SHARED", "a.ac", *numbers)]
    assert [problem.severity for problem in stg.problems] == ([severity] if severity else [])


def test_fields_that_do_not_apply_are_none():
    stg = parse(
        "OBJECT_BASE 1.btg\nOBJECT_SIGN {@L}A 1 2 3 4 2\nBUILDING_LIST a.txt OSM 1 2 3\nOBJECT_STATC a"
    )
    assert stg.records == [
        Record(1, "OBJECT_BASE", "1.btg"),
        Record(2, "OBJECT_SIGN", "{@L}A", 1, 2, 3, 4),
        Record(3, "BUILDING_LIST", "a.txt", 1, 2, 3),
    ]
    assert [problem.message for problem in stg.problems] == [
        '"OBJECT_STATC" is not an STG token. Write OBJECT_STATIC.'
    ]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1"])
def test_files_as_people_save_them(codec, end):
    lines = ["#!OBJECT_AI hlið.xml 0 1 2 3 4", "# \u010a\u0a01 \x0c", "OBJECT_STATIC a.ac 1 2 3 4"]
    data = end.join(lines).encode(codec, errors="replace")
    stg = parse_stg(data, "1.stg")
    assert [(record.line, record.path) for record in stg.records] == [(1, "hlið.xml"), (3, "a.ac")]
    assert (len(stg.lines), b"".join(stg.lines)) == (3, data)
    assert mentions_object_ai(data)
    assert bool(stg.problems) == (end == "\r" or codec not in ("utf-8", "latin-1"))


@pytest.mark.parametrize(
    ("data", "count", "cause"), [(b"x\n", 1_000_001, "lines"), (b"\x1f\x8b", 1, "gunzip")]
)
def test_files_that_are_refused_whole(data, count, cause):
    with pytest.raises(FileError, match=cause):
        parse_stg(data * count, "1.stg")


def test_format_object_ai():
    assert (
        format_object_ai("a\\b.xml", -22.5, 64, 3, 90)
        == "#!OBJECT_AI a/b.xml 0 -22.50000000 64.00000000 3.0 90.0"
    )
    line = format_object_ai("a.xml", 1.12345678, 2, 3.25, 4, roll=-6, bare=True)
    assert line.startswith("OBJECT_AI ")
    assert parse(line).records == [Record(1, "OBJECT_AI", "a.xml", 1.12345678, 2, 3.25, 4, 0, -6, "0")]
    for path, lat in [("a b.xml", 0), ("a#.xml", 0), ("", 0), ("a.xml", 91), ("a.xml", float("nan"))]:
        with pytest.raises(ValueError, match=r"STG line|globe"):
            format_object_ai(path, 0, lat, 0, 0)


def test_damaged_files_join_back():
    chance = random.Random(1)
    text = "OBJECT_BASE a\n#!OBJECT_AI a 0 1.5 2 3 4\r\nOBJECT_STATIC a 1 2 3 4 5 6\nBUILDING_LIST a b 1 2 3"
    for _ in range(3000):
        data = bytearray(text.encode(chance.choice(["utf-8", "utf-16"])))
        for at in chance.choices(range(len(data)), k=4):
            data[at : at + chance.randrange(6)] = chance.choices(b"\0\xff\r\n #-.e9", k=chance.randrange(3))
        stg = parse_stg(bytes(data), "1.stg")
        assert b"".join(stg.lines) == data
        assert all(1 <= item.line <= len(stg.lines) for item in [*stg.records, *stg.problems])


@pytest.mark.parametrize(("folder", "least"), [(corpus, 26), (fg_root, 972)])
def test_real_files_join_back_and_no_line_is_lost(folder, least):
    files = list(folder().rglob("*.stg"))
    assert len(files) >= least
    for file in files:
        data, stg = file.read_bytes(), read_stg(file)
        assert b"".join(stg.lines) == data
        filled = {number for number, line in enumerate(data.split(b"\n"), 1) if line.split(b"#")[0].strip()}
        assert {item.line for item in [*stg.records, *stg.problems]} == filled


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("2876378", 39, "heading is missing"),
        ("5168920", 84, '"--0.8" is not a number'),
        ("5168920", 57, "FlightGear reads 135.22504318 34.42128044 0.8374 39"),
        ("5086945", 33, "Join it"),
        ("5086945", 132, '"-" is not a number'),
        ("3220098", 29, "Start a comment"),
        ("3138264", 98, "two records"),
    ],
)
def test_oddities_of_real_files(name, line, cause):
    (file,) = corpus().rglob(f"{name}.stg")
    (message,) = [problem.message for problem in read_stg(file).problems if problem.line == line]
    assert cause in message
