"""Seeded damage: a reader gives a result or a FileError, and an edit touches one line."""

import contextlib
import random

from stg_tools import edit
from stg_tools.check import Checker
from stg_tools.errors import FileError
from stg_tools.property_list import read_property_list
from stg_tools.stg import parse_stg

STG = """OBJECT_BASE 3072824.btg
#!OBJECT_AI a.xml 0 7.1 50.9 3 4\r
OBJECT_STATIC ../a.ac 7.1 50.9 3 4 5 6 # mast
OBJECT_SIGN {@L}A 7.1 50.9 3 4 2
OBJECT_INSTANCED a.ac b.txt default 7.1 50.9 3
BUILDING_LIST a b 7.1 50.9 3"""
XML = """<?xml version="1.0" encoding="UTF-8"?>
<PropertyList include="b.xml"><a n="1" type="int">12</a><b omit-node="y"><c type="bool">1</c></b>
<d alias="../a[1]"/><e type="double">1.5</e><!-- f --><g include="b.xml"><![CDATA[h]]></g></PropertyList>"""
PIECES = [
    *(bytes([byte]) for byte in b'\0\xff\r\n\x1a\x1c #!-.e9/\\<>&"[]'),
    *(b"1e999", b"9" * 400, b"nan", b"../", b"\xef\xbb\xbf", b"\xc2\xa0", b"&#0;", b"C:", b' n="0"'),
]


def damaged(text, count):
    chance = random.Random(1)
    for _ in range(count):
        data = bytearray(text.encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])))
        for at in chance.choices(range(len(data)), k=chance.randint(1, 4)):
            start = chance.randrange(len(data))
            data[at : at + chance.randrange(5)] = chance.choice([*PIECES, *5 * [data[start : start + 12]]])
        yield bytes(data)


def test_stg_files(tmp_path):
    file = tmp_path / "Objects" / "e000n50" / "e007n50" / "3072824.stg"
    file.parent.mkdir(parents=True)
    edits = 0
    for data in damaged(STG, 1000):
        file.write_bytes(data)
        stg = parse_stg(data, file)
        assert b"".join(stg.lines) == data
        assert all(1 <= problem.line <= len(stg.lines) for problem in Checker().check(stg))
        for record in stg.records:
            with contextlib.suppress(FileError, ValueError):
                (change,) = edit.move(file, record.line, elev=77.5)
                moved = [each._replace(elev=77.5) if each is record else each for each in stg.records]
                assert [each[3:] for each in parse_stg(change.after, file).records] == [m[3:] for m in moved]
                edits += 1
    assert edits > 1000


def test_the_short_way_reads_as_the_long_one_does():
    for data in damaged(STG, 3000):
        if data.isascii() and b"\0" not in data:
            long_way = b"\n".join(line + b" #" for line in data.rstrip(b"\x1a").split(b"\n"))
            assert parse_stg(data, "1.stg").records == parse_stg(long_way, "1.stg").records


def test_property_lists(tmp_path):
    (tmp_path / "b.xml").write_text("<PropertyList><z>1</z></PropertyList>")
    outcomes = set()
    for data in damaged(XML, 800):
        (tmp_path / "a.xml").write_bytes(data)
        try:
            outcomes.add(type(read_property_list(tmp_path / "a.xml").to_data()))
        except FileError as error:
            outcomes.add(type(error))
    assert outcomes == {dict, FileError}
