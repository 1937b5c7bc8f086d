import pytest

from stg_tools.errors import FileError
from stg_tools.xml import parse_xml, read_xml

TEXT = '<?xml version="1.0" encoding="UTF-8"?>\n<a>\n<b>Kefla<!-- note -->vík</b>\n</a>\n'


@pytest.mark.parametrize(
    ("data", "line"),
    [
        *[(TEXT.encode(codec), 3) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1")],
        *[(TEXT.replace("\n", end).encode(), 3) for end in ("\r\n", "\r", "\r\r\n")],
        (TEXT.replace("UTF-8", "UTF-16").encode(), 3),
        (TEXT.replace("UTF-8", "macintosh").encode("mac-roman"), 3),
        (TEXT.replace("UTF-8", "no-such-codec").encode("latin-1"), 3),
        (b"\n \n" + TEXT.encode(), 5),
    ],
)
def test_files_as_people_save_them(data, line):
    (element,) = parse_xml(data, "a.xml")
    assert (element.text, element.sourceline) == ("Keflavík", line)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (" \n", None, "empty"),
        ("<a>\n<b>\n</a>", 3, "broken XML"),
        ("<a>\n<b>half", 2, "broken XML"),
        ('<!DOCTYPE a [\n<!ENTITY x "y"><!ENTITY z "&x;&x;">]><a>&z;</a>', 2, "entities"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "other.txt">]><a>&x;</a>', 1, "entities"),
        ('<!DOCTYPE a SYSTEM "other.dtd"><a>&x;</a>', 1, "not expanded"),
        ("<a/>" * 1_000_001, None, "over the limit"),
        ("<a>" * 101 + "</a>" * 101, 1, "nested"),
        ("<a>" * 5000 + "</a>" * 5000, 1, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_give_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        parse_xml(text.encode(), "a.xml")
    assert caught.value.line == line


def test_size_limit(tmp_path):
    (tmp_path / "a.xml").write_text("<a>123</a>")
    assert read_xml(tmp_path / "a.xml").text == "123"
    with pytest.raises(FileError, match="over the limit"):
        read_xml(tmp_path / "a.xml", limit_bytes=9)
