"""The one XML reader: it expands no entities and opens nothing but the file."""

import re
from pathlib import Path

from lxml import etree

from stg_tools.errors import FileError
from stg_tools.files import Decoded, decode_exactly, read_bytes, with_plain_ends

LIMIT_BYTES = 16_000_000
LIMIT_TAGS = 1_000_000
LIMIT_DEPTH = 100
LIMIT_ATTRIBUTES = 1_000_000
LIMIT_ELEMENT_ATTRIBUTES = 100  # listing them takes the square of their number

_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*\?>")
_ENCODING = re.compile(rb"""<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)""")


def read_xml(path: Path | str, limit_bytes: int = LIMIT_BYTES) -> etree._Element:
    """The root element, without comments. Each element's `sourceline` is its line in the file."""
    return parse_xml(read_bytes(path, limit_bytes), path)


def parse_xml(data: bytes, path: Path | str) -> etree._Element:
    text = _text(data)
    if not text.strip():
        raise FileError(path, None, "the file is empty. It should hold XML.")
    if "<!DOCTYPE" in text and (at := text.find("<!ENTITY")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise FileError(path, line, "XML entities are not expanded. Write their text in place.")
    if text.count("<") > LIMIT_TAGS:
        raise FileError(path, None, f"the file is over the limit of {LIMIT_TAGS:,} tags. Split it.")
    if (attributes := text.count("=")) > LIMIT_ATTRIBUTES:
        raise FileError(
            path, None, f"the file is over the limit of {LIMIT_ATTRIBUTES:,} attributes. Split it."
        )
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    too_deep = f"elements are nested more than {LIMIT_DEPTH} deep. Flatten them."
    try:
        root = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(re.sub(r",? line \d+, column \d+$", "", error.msg).split())
        message = too_deep if "Excessive depth" in cause else f"broken XML ({cause}). Correct it there."
        raise FileError(path, error.lineno or None, message) from None
    level = [root]
    for _ in range(LIMIT_DEPTH):
        level = [child for element in level for child in element]
        for child in level:
            if not isinstance(child.tag, str):
                raise FileError(
                    path, line_of(child), f"{child.text} is not expanded. Write its text in place."
                )
    if level:
        raise FileError(path, line_of(level[0]), too_deep)
    for element in root.iter() if attributes > LIMIT_ELEMENT_ATTRIBUTES else ():
        if len(element.attrib) > LIMIT_ELEMENT_ATTRIBUTES:
            message = f"this element has more than {LIMIT_ELEMENT_ATTRIBUTES} attributes. Remove some."
            raise FileError(path, line_of(element), message)
    return root


def line_of(element: etree._Element) -> int | None:
    line: object = element.sourceline
    return line if isinstance(line, int) else None


def decode_xml(data: bytes) -> Decoded:
    declared = _ENCODING.search(data[:1000])
    codec = declared[1].decode().lower() if declared else "cp1252"
    return decode_exactly(data, "cp1252" if codec.startswith(("utf", "ucs")) else codec)


def _text(data: bytes) -> str:
    """The text without its declaration, which editors leave wrong when they change the encoding."""
    text = with_plain_ends(decode_xml(data).text.lstrip("\ufeff"))
    if declaration := _DECLARATION.match(text):
        return "\n" * declaration[0].count("\n") + text[declaration.end() :]
    return text
