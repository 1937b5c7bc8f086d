"""A report as text and as JSON."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from fgai.authoring.airport_check.report import HELICOPTER, SEVERITIES, Finding, Report
from fgai.surface.trials import SIZES

WIDTH = 110
SOURCES = {
    "groundnet": "its ground network's",
    "completed": "its ground network's, completed from the pavement in apt.dat",
    "derived": "worked out from apt.dat and the scenery",
    "runway-only": "the runway alone",
}


def verdict(report: Report) -> str:
    icao, used = report.airport.icao, sum(use.largest is not None for use in report.stands)
    if report.why_still:
        return f"{icao}: nothing can move, as {report.why_still}."
    if not used:
        return f"{icao}: aircraft can land and leave, but have nowhere to park."
    return f"{icao}: traffic can run, and uses {used} of {len(report.stands)} stands."


def lines(report: Report) -> Iterator[str]:
    """The verdict comes last, where a terminal leaves it in view."""
    findings = report.findings
    for shown, rest in report.by_kind():
        yield from (f"{number:3} {severity}: {fault}" for number, severity, fault in shown)
        if rest:
            yield f"    and {len(rest)} more like that, which --json lists"
    if findings:
        yield ""
    yield f"Its layout is {SOURCES[report.airport.source]}."
    if report.runways:
        yield "Runway  Length  Exits  Entries  Stands in reach"
        for strip, exits, entries, stands, _ in report.runways:
            yield f"{strip.name:6} {strip.length_m:5.0f} m {exits:6} {entries:8} {stands:16}"
        yield ""
    if report.stands:
        yield from _stand_lines(report)
    if jetways := report.airport.jetways:
        yield f"Jetways: {sum(bool(each.stand) for each in jetways)} of {len(jetways)} dock."
        yield from (f'  "{each.name}" does not: {each.reason}.' for each in jetways if not each.stand)
    if report.landing:
        yield f"In a calm, aircraft land on {report.landing} and take off from {report.take_off}."
    if report.flights_a_week:
        yield f"The timetables have {report.flights_a_week:,} movements a week here."
    else:
        yield "It is in no timetable" + ("." if report.why_still else ", so a schedule is made up.")
    counts = Counter(each.severity for each in findings)
    yield (
        "Faults: "
        + ", ".join(f"{counts[each]} {each}{'s' * (counts[each] != 1)}" for each in SEVERITIES)
        + "."
    )
    yield verdict(report)


def _stand_lines(report: Report) -> Iterator[str]:
    names = defaultdict(list)
    for use in report.stands:
        names[use.largest].append(use.stand.name)
    yield "Stands, by the largest usual type that gets in and out:"
    for size in (*SIZES, HELICOPTER, None):
        head = f"  {size or 'none'} {len(names[size]):4}  "
        yield from wrap(", ".join(names[size]), WIDTH, initial_indent=head, subsequent_indent=" " * len(head))
    yield ""


def record(report: Report) -> dict[str, Any]:
    runways = [
        {
            "name": strip.name,
            "length-m": round(strip.length_m),
            "exits": exits,
            "entries": entries,
            "stands": stands,
        }
        for strip, exits, entries, stands, _ in report.runways
    ]
    stands = [
        {
            "name": stand.name,
            "usable": bool(largest),
            "largest-type": largest,
            "room-for": fitting,
            "reason": reason,
        }
        for stand, fitting, largest, reason in report.stands
    ]
    return {
        "icao": report.airport.icao,
        "network": report.airport.source,
        "valid": not report.why_still,
        "reason": report.why_still or None,
        "movements-per-week": report.flights_a_week,
        "landing-runway": report.landing,
        "take-off-runway": report.take_off,
        "runways": runways,
        "stands": stands,
        "jetways": [
            {"name": each.name, "stand": each.stand, "type": each.type, "reason": each.reason}
            for each in report.airport.jetways
        ],
        "faults": [finding_record(each) for each in report.findings],
    }


def finding_record(finding: Finding) -> dict[str, Any]:
    number, severity, fault = finding
    return {
        "number": number,
        "severity": severity,
        "code": fault.code,
        "file": fault.file,
        "line": fault.line,
        "cause": fault.cause,
        "cure": fault.cure,
        "latitude-deg": fault.position and round(fault.position.lat_deg, 7),
        "longitude-deg": fault.position and round(fault.position.lon_deg, 7),
    }
