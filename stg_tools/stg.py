"""STG files: one record to a line, each placing something in a tile."""

import difflib
import gc
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from stg_tools.errors import FileError
from stg_tools.files import decode_exactly, read_bytes

LIMIT_BYTES = 128_000_000
LIMIT_LINES = 1_000_000
LIMIT_LINE_LENGTH = 2000
LIMIT_PROBLEMS = 20_000
GUESSES = 100  # past so many faults this is no STG file, and guessing at each line would take minutes
OBJECT_AI = "OBJECT_AI"

Severity = Literal["error", "warning"]


class Record(NamedTuple):
    """What FlightGear makes of a line. Angles are in degrees, and the heading runs counter-clockwise."""

    line: int
    token: str
    path: str | None = None  # a sign's text, or a light's name
    lon: float | None = None
    lat: float | None = None
    elev: float | None = None
    heading: float | None = None
    pitch: float | None = None
    roll: float | None = None
    flags: str | None = None


class Problem(NamedTuple):
    line: int
    severity: Severity
    message: str
    token: str | None = None  # of the line, where it is a known one


@dataclass
class StgFile:
    path: Path
    lines: list[bytes]  # with their ends: joined, they are the file
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


class _Layout(NamedTuple):
    words: int  # before the numbers; the first is the path
    numbers: int  # how many of _FIELDS follow
    spare: int = 0  # further fields that a record does not hold


_FIELDS = ("longitude", "latitude", "elevation", "heading", "pitch", "roll")
_MODELS = frozenset(
    [f"OBJECT_{kind}{base}" for kind in ("STATIC", "SHARED") for base in ("", "_AGL")]
    + [
        f"OBJECT_{kind}_{lod}"
        for kind in ("BUILDING_MESH", "ROAD", "RAILWAY")
        for lod in ("ROUGH", "DETAILED")
    ]
)
_TERRAIN = ("OBJECT_BASE", "OBJECT")
_LAYOUTS = {
    **dict.fromkeys(_MODELS, _Layout(1, 6, spare=1)),
    **dict.fromkeys(_TERRAIN, _Layout(1, 0)),
    "OBJECT_SIGN": _Layout(1, 4, spare=1),
    "OBJECT_SIGN_AGL": _Layout(1, 4, spare=1),
    "BUILDING_LIST": _Layout(2, 3),
    # From FlightGear 2024.1.
    "TREE_LIST": _Layout(2, 3),
    "LINE_FEATURE_LIST": _Layout(2, 0),
    "COASTLINE_LIST": _Layout(1, 0),
    "LIGHT_LIST": _Layout(1, 3),
    "OBJECT_LIGHT": _Layout(1, 3, spare=16),
    "OBJECT_INSTANCED": _Layout(3, 3),  # a model, a list of its places, and an effect
}
NAMES_NO_FILE = ("OBJECT_SIGN", "OBJECT_SIGN_AGL", "OBJECT_LIGHT")
JOINED = "two records share the line, and the second is dropped. Split them."
WRAPPED = "the line starts with a number, so FlightGear skips it. Join it to the record above."
_AI_SPELLINGS = (OBJECT_AI, "AI_OBJECT")
# By first word and number of words: the token, the longitude's index, whether pitch and roll are given,
# and what they are otherwise.
_COMMON_FORMS: dict[str, dict[int, tuple[str, int, bool, float | None]]] = {
    **{token: {count: (token, 2, count == 8, 0.0) for count in (6, 8)} for token in _MODELS},
    **{token: dict.fromkeys((6, 7), (token, 2, False, None)) for token in ("OBJECT_SIGN", "OBJECT_SIGN_AGL")},
    **{
        word: {count: (OBJECT_AI, 2 + count % 2, count >= 8, 0.0) for count in (6, 7, 8, 9)}
        for word in (OBJECT_AI, "#!" + OBJECT_AI)
    },
}
_AI_FORM = "OBJECT_AI <properties.xml> 0 <lon> <lat> <elev-m> <heading> [<pitch> <roll>]"
_NUMBER = re.compile(r"\s*([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)")
_TOKEN = re.compile(r"OBJECT_|_OBJECT|_LIST")
_FILE_NAME = re.compile(r"\.(ac|xml)$", re.IGNORECASE)
_REMARK = re.compile(r"[^-+.0-9][^0-9]*")
_ODD_SPACE = re.compile(r"[^\S \t\r\n\f\v]")  # Python splits at these, and FlightGear does not


def read_stg(path: Path | str) -> StgFile:
    """A bad line is a problem in the result. Only a file that cannot be read raises FileError."""
    return parse_stg(read_bytes(path, LIMIT_BYTES), path)


def word_count(token: str) -> int:
    """How many words stand between one of FlightGear's tokens and its numbers."""
    return _LAYOUTS[token].words


def mentions_object_ai(data: bytes) -> bool:
    """A quick test that is false only for a file with no OBJECT_AI line."""
    upper = data.replace(b"\0", b"").upper()
    return b"OBJECT_AI" in upper or b"AI_OBJECT" in upper


def parse_stg(data: bytes, path: Path | str) -> StgFile:
    if data.startswith(b"\x1f\x8b"):
        raise FileError(path, None, "the file is compressed. Unpack it with gunzip.")
    stg = StgFile(Path(path), [])
    texts = _split_lines(data, stg)
    # Records hold no cycles, and the collector's passes over a long list of them take a third of the time.
    pause = len(texts) > 20_000 and gc.isenabled()
    if pause:
        gc.disable()
    try:
        _read_lines(stg, texts)
    finally:
        if pause:
            gc.enable()
    return stg


def _read_lines(stg: StgFile, texts: list[str]) -> None:
    append, new, forms = stg.records.append, tuple.__new__, _COMMON_FORMS
    for line, text in enumerate(texts, 1):
        # Nearly every line is a clean one of a common form, and takes a short way.
        if len(text) > LIMIT_LINE_LENGTH:
            _read_line(stg, line, text)
            continue
        if not (words := text.split()):
            continue
        try:
            token, at, tilted, pitch = forms[words[0]][len(words)]
            lon, lat = float(words[at]), float(words[at + 1])
            elev, heading, roll = float(words[at + 2]), float(words[at + 3]), pitch
            total = heading
            if tilted:
                pitch, roll = float(words[at + 4]), float(words[at + 5])
                total += pitch + roll
        except (KeyError, ValueError):
            pass
        else:
            # float() also takes "nan", "inf", "1_0" and digits of other scripts; FlightGear does not.
            after_path = text.partition(words[1])[2]
            if (
                -180.0 <= lon <= 180.0
                and -90.0 <= lat <= 90.0
                and -1e5 <= elev <= 1e5
                and -1e9 < total < 1e9
                and "_" not in after_path
                and "#" not in text[1:]
                and text.isascii()
                and (pitch is not None or len(words) == 6 or words[6].isdigit())  # a sign's size
            ):
                flags = words[2] if at == 3 else None
                append(new(Record, (line, token, words[1], lon, lat, elev, heading, pitch, roll, flags)))
                continue
        if len(words) == 2 and words[0] in _TERRAIN and "#" not in text and text.isascii():
            append(Record(line, words[0], words[1]))
        else:
            _read_line(stg, line, text)


def _split_lines(data: bytes, stg: StgFile) -> list[str]:
    """Fill `stg.lines`, and return the same lines as text."""

    def warn(cause: str, cure: str) -> None:
        stg.problems.append(Problem(1, "warning", f"FlightGear misreads {cause}. Save the file {cure}."))

    text, codec, mark = saved = decode_exactly(data)
    end = "\r" if "\n" not in text and "\r" in text.rstrip() else "\n"
    if text.count(end) > LIMIT_LINES:
        raise FileError(stg.path, None, f"the file is over the limit of {LIMIT_LINES:,} lines. Split it.")
    if end == "\r":
        warn("lines that end in CR alone", "with LF or CR LF line ends")
    if saved.is_wide:
        warn("UTF-16 and UTF-32", "as UTF-8 without a BOM")
    elif mark:
        warn("the line after a byte order mark", "as UTF-8 without a BOM")
    stg.lines = [line.encode(codec) for line in re.findall(f"[^{end}]*{end}|[^{end}]+", text)]
    if mark:
        stg.lines[:1] = [mark + b"".join(stg.lines[:1])]
    return text.lstrip("\ufeff").rstrip("\x1a").split(end)


def _read_line(stg: StgFile, line: int, text: str) -> None:
    whole, text = text, text.lstrip()
    hidden = text.startswith("#!")
    content, _, comment = text.removeprefix("#!").partition("#")
    words = (content := content.strip())[:LIMIT_LINE_LENGTH].split()
    if not words:
        return
    token = OBJECT_AI if words[0].upper().startswith(_AI_SPELLINGS) else words[0]
    if hidden and token != OBJECT_AI:
        if len(stg.problems) < GUESSES and token not in _LAYOUTS and _closest(token, [OBJECT_AI]):
            message = f'"#!{token[:40]}" makes the line a comment. Did you mean #!{OBJECT_AI}?'
            stg.problems.append(Problem(line, "warning", message, OBJECT_AI))
        return
    faults: list[tuple[Severity, str]] = []
    record = None
    if token != OBJECT_AI and token not in _LAYOUTS:
        stg.problems.append(Problem(line, "error", _unknown(token, guess=len(stg.problems) < GUESSES)))
    elif len(content) > LIMIT_LINE_LENGTH:
        faults.append(
            ("error", f"the record is over the limit of {LIMIT_LINE_LENGTH:,} characters. Shorten it.")
        )
    elif token == OBJECT_AI:
        record = _read_object_ai(line, words, faults)
    else:
        record = _read_stock(line, words, faults)
        if odd := _ODD_SPACE.search(whole.partition("#")[0].rstrip()):
            faults.append(("error", f"FlightGear does not take U+{ord(odd[0]):04X} for a space. Retype it."))
    if comment.startswith("!" + OBJECT_AI):
        faults.append(("error", JOINED))
    if record:
        stg.records.append(record)
    stg.problems += [Problem(line, severity, message, token) for severity, message in faults]
    if len(stg.problems) > LIMIT_PROBLEMS:
        first = stg.problems[0]
        message = f"the file has more than {LIMIT_PROBLEMS:,} faults, and this is the first: {first.message}"
        raise FileError(stg.path, first.line, message)


def _unknown(token: str, guess: bool) -> str:
    if _NUMBER.match(token):
        return WRAPPED
    close = _closest(token, [*_LAYOUTS, OBJECT_AI]) if guess else None
    cure = f"Write {close}." if close else "Start a comment with #."
    return f'"{token[:40]}" is not an STG token. {cure}'


def _closest(word: str, tokens: list[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:40].upper(), tokens, 1, 0.8)), None)


def _read_object_ai(line: int, words: list[str], faults: list[tuple[Severity, str]]) -> Record | None:
    """Unlike FlightGear's own tokens, a line with any fault places nothing."""
    fields = words[2:]
    flags = fields.pop(0) if len(fields) in (5, 7) else None
    wrong = [(name, word) for name, word in zip(_FIELDS, fields, strict=False) if not _is_number(word)]
    if words[0] not in _AI_SPELLINGS:
        fault = f'"{words[0][:40]}" is not an STG token. Write OBJECT_AI, then a space.'
    elif _TOKEN.search(" ".join(words[3:])):
        fault = JOINED
    elif len(fields) not in (4, 6):
        fault = f"OBJECT_AI has {len(fields)} fields after its path. Write {_AI_FORM}."
    elif wrong:
        name, word = wrong[0]
        fault = f'the {name} "{word[:40]}" is not a number. Write {_AI_FORM}, with decimal points'
        fault += " and no space in the path."
    else:
        numbers = [*map(float, fields), 0.0, 0.0][:6]
        fault = _off_the_globe(numbers[0], numbers[1])
        if abs(numbers[2]) > 100_000:
            fault = f"the elevation {numbers[2]:g} is over 100 km from sea level. Give metres."
        if not fault:
            return Record._make([line, OBJECT_AI, words[1], *numbers, flags])
    faults.append(("error", fault))
    return None


def _read_stock(line: int, words: list[str], faults: list[tuple[Severity, str]]) -> Record | None:
    """Read as a C++ stream does: a number ends where it can, and from the first failure on all are 0."""
    token, layout = words[0], _LAYOUTS[words[0]]
    if len(words) <= layout.words:
        faults.append(("error", f"{token} is cut short. Complete the line or remove it."))
        return None
    fields = words[1 + layout.words :]
    rest, at = " ".join(fields[: layout.numbers]), 0
    numbers: list[float] = []
    while len(numbers) < layout.numbers and (match := _NUMBER.match(rest, at)) and _is_number(match[1]):
        numbers.append(float(match[1]))
        at = match.end()
    given = len(numbers)
    numbers += [0.0] * (layout.numbers - given)
    wrong = [word for word in fields[: layout.numbers] if not _is_number(word)]
    # Words with no digit after a whole record are a remark, and do no harm.
    remark = (
        given >= 4 and wrong == fields[given : layout.numbers] and _REMARK.fullmatch("".join(fields[given:]))
    )
    if _TOKEN.search(" ".join(fields)):
        faults.append(("error", JOINED))
    elif wrong and not remark:
        reading = " ".join(f"{number:.12g}" for number in numbers)
        cure = "A path may hold no space: rename it." if _FILE_NAME.search(wrong[0]) else "Correct it."
        faults.append(("error", f'"{wrong[0][:40]}" is not a number: FlightGear reads {reading}. {cure}'))
    elif given < min(layout.numbers, 4):
        severity: Severity = "warning" if given == 3 else "error"
        faults.append((severity, f"the {_FIELDS[given]} is missing, and FlightGear takes 0. Add it."))
    elif numbers and (fault := _off_the_globe(numbers[0], numbers[1])):
        faults.append(("error", fault))
    elif token == "OBJECT_LIGHT" and sum(map(_is_number, fields)) < layout.numbers + layout.spare:
        faults.append(
            ("error", "a light takes a name and 19 numbers, and some are missing or broken. Add them.")
        )
    elif len(fields) > layout.numbers + layout.spare or not all(map(_is_number, fields)):
        faults.append(("warning", "FlightGear ignores the end of the line. Remove it, or put # before it."))
    return Record._make([line, token, words[1], *numbers, *[None] * (7 - len(numbers))])


def _is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None and math.isfinite(float(word))


def _off_the_globe(lon: float, lat: float) -> str:
    if abs(lon) <= 180 and abs(lat) <= 90:
        return ""
    cause = "they look swapped" if abs(lon) <= 90 and abs(lat) <= 180 else "it is out of range"
    return f"longitude {lon:g}, latitude {lat:g} is not on the globe: {cause}. Give degrees, longitude first."


def format_object_ai(
    path: str,
    lon: float,
    lat: float,
    elev: float,
    heading: float,
    pitch: float = 0,
    roll: float = 0,
    bare: bool = False,
) -> str:
    """The line, without its end. Unless `bare` it starts with `#!`, which stock FlightGear skips."""
    if path.split() != [path] or "#" in path:
        raise ValueError(f'"{path}" cannot stand in an STG line. Use a name with no space and no #.')
    if not all(map(math.isfinite, (lon, lat, elev, heading, pitch, roll))):
        raise ValueError("an STG line takes finite numbers only.")
    if fault := _off_the_globe(lon, lat):
        raise ValueError(fault)
    rest = (elev, heading, pitch, roll) if pitch or roll else (elev, heading)
    numbers = " ".join([f"{lon:.8f}", f"{lat:.8f}", *(str(round(float(number), 4)) for number in rest)])
    portable = path.replace("\\", "/")
    return f"{'' if bare else '#!'}{OBJECT_AI} {portable} 0 {numbers}"
