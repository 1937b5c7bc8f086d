"""Reads ICAO.rwyuse.xml: the runways that an airport prefers for airline traffic, by the time of day."""

import re
from itertools import zip_longest
from pathlib import Path

from lxml import etree

from fgai.files.airport.faults import fault_of
from fgai.files.numbers import parse_number
from fgai.layout.model import Fault, RunwayUse
from stg_tools.errors import FileError
from stg_tools.xml import line_of, read_xml

LIMIT_USES = 1000


def read_runway_use(path: Path | None, faults: list[Fault]) -> tuple[RunwayUse, ...]:
    """The best first. A schedule's rows are runways in use at once, and its columns the choices."""
    uses: list[RunwayUse] = []
    try:
        root = read_xml(path) if path else etree.Element("rwyuse")
    except FileError as error:
        faults.append(fault_of("unreadable", error))
        return ()
    schedules = {each.get("name"): each for each in root.iterfind("schedule")}
    wind = next(root.iterfind("com/wind"), etree.Element("wind"))
    for time in root.iterfind("com/time"):
        try:
            if (schedule := schedules.get(time.get("schedule"))) is None:
                raise ValueError("no <schedule> has its name. Add one")
            limits_kt = parse_number(wind.get("tail", "7")), parse_number(wind.get("cross", "20"))
            times_s = _time_s(time.get("start", "")), _time_s(time.get("end", ""))
        except ValueError as error:
            faults.append(Fault("left-out", f"this time is left out: {error}.", str(path), line_of(time)))
            continue
        columns = (_columns(schedule, kind) for kind in ("landing", "takeoff"))
        uses += (RunwayUse(*times_s, *limits_kt, *pair) for pair in zip(*columns, strict=False))
        if len(uses) > LIMIT_USES:
            message = f"it has over {LIMIT_USES} choices of runways. Remove some."
            faults.append(Fault("unreadable", message, str(path)))
            return ()
    return tuple(uses)


def _columns(schedule: etree._Element, kind: str) -> list[tuple[str, ...]]:
    rows = [re.findall(r"\w+", each.text or "")[:LIMIT_USES] for each in schedule.findall(kind)[:10]]
    return [tuple(dict.fromkeys(filter(None, column))) for column in zip_longest(*rows)]


def _time_s(text: str) -> float:
    if not (found := re.fullmatch(r"\s*([0-9]{1,2}):([0-9]{2})\s*", text)):
        raise ValueError(f'"{text[:40]}" is not a time. Write it like 06:30')
    return int(found[1]) * 3600 + int(found[2]) * 60
