"""What the traffic makes of an airport."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from fgai.atc.aerodrome import Aerodrome
from fgai.authoring.airport_check.causes import stand_faults, why_refused
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.layout.model import AirportLayout, Fault, Stand
from fgai.layout.runways import RunwayDirection, why_unfit
from fgai.layout.stands import HELIPAD
from fgai.surface.trials import Trial, Trials
from fgai.traffic.opening import TrafficSettings, why_unsuited
from fgai.world.errors import FgaiError

SEVERITIES = ("error", "warning", "note")
HELICOPTER = "AS65"
NOTES_LISTED = 10  # of each kind
# These are mended in reading, or cost nothing in themselves: a stand that is lost has its own warning.
NOTES = {
    "duplicate-node", "gap", "spike", "stand-heading", "stand-name", "pushback-route", "no-lead-in",
    "island", "curve", "stand-limited", "stands-overlap", "completed", "derived", "stands-only",
    "stand-misplaced", "stand-radius",
}  # fmt: skip
TOO_SHORT = "runway-too-short"  # it is told first, as other faults follow from it
STOPPERS = {"no-runways", "no-traffic"}


class Finding(NamedTuple):
    number: int
    severity: str
    fault: Fault


class StandUse(NamedTuple):
    stand: Stand
    fitting: str | None = None  # the largest usual type that its radius allows
    largest: str | None = None  # that gets in and out
    reason: str | None = None  # why no larger one does


class RunwayEndUse(NamedTuple):
    strip: RunwayDirection
    exits: int
    entries: int
    stands: int  # that lines lead to after a landing
    why_short: str  # if the commonest light aircraft cannot land on it


@dataclass(frozen=True)
class Report:
    airport: AirportLayout
    stands: tuple[StandUse, ...]
    faults: tuple[Fault, ...]
    flights_a_week: int
    why_still: str = ""  # if nothing can move
    runways: tuple[RunwayEndUse, ...] = ()
    landing: str | None = None  # in a calm
    take_off: str | None = None

    @property
    def findings(self) -> list[Finding]:
        """The gravest first."""

        def rank(fault: Fault) -> int:
            return 0 if fault.code in STOPPERS and self.why_still else 2 if fault.code in NOTES else 1

        ordered = sorted(
            self.faults, key=lambda each: (rank(each), each.code != TOO_SHORT, each.code, each.line or 0)
        )
        return [Finding(number, SEVERITIES[rank(fault)], fault) for number, fault in enumerate(ordered, 1)]

    def by_kind(self) -> Iterator[tuple[list[Finding], list[Finding]]]:
        """The findings of each kind: those that people are shown, and the rest."""
        for _, group in groupby(self.findings, lambda each: each.fault.code):
            alike = list(group)
            shown = NOTES_LISTED if alike[0].severity == "note" else len(alike)
            yield alike[:shown], alike[shown:]


def check_airport(icao: str, airports: AirportFinder) -> Report:
    """Raises FgaiError if the airport is unknown, or its files are of no use at all."""
    airport, simulation = airports(icao), new_simulation(airports)
    traffic = simulation.traffic
    traffic.region.timetable = cache(traffic.region.timetable)
    week = traffic.region.timetable(airport.icao).fleet()
    flights = sum(bool(visit.arrival) + bool(visit.departure) for visit in week)
    uses = (StandUse(s, HELICOPTER, HELICOPTER) if s.type == HELIPAD else StandUse(s) for s in airport.stands)
    report = Report(airport, tuple(uses), airport.faults, flights)
    try:
        traffic.start(TrafficSettings(airport.icao))
    except FgaiError:
        why = why_unsuited(airport, simulation.types)
        return _stopped(report, why, "Check its runways in apt.dat and its threshold file.")
    assert traffic.dispatch
    aerodrome = traffic.dispatch.aerodrome
    trials = Trials(aerodrome.surface, simulation.types, aerodrome.runways.choices)
    report = replace(report, runways=tuple(_runway_uses(aerodrome, trials)))
    if not airport.runways:
        has_helipads = any(stand.type == HELIPAD for stand in airport.stands)
        return report if has_helipads else _stopped(report, "no runway is known", "Add its thresholds.")
    stands = [stand for stand in airport.stands if stand.type != HELIPAD]
    report = _with_trials(report, aerodrome, [trials.of(stand) for stand in stands])
    if not any(use.largest for use in report.stands if use.stand.type != HELIPAD):
        why = "no aircraft gets both to a stand and away from it"
        fault = Fault(
            "no-parking", f"{why}, so they land and leave. Draw an apron with stands.", airport.file
        )
        report = replace(report, faults=(*report.faults, fault))
    landing, take_off = (
        each.name if each else None for each in (aerodrome.runways.landing, aerodrome.runways.take_off)
    )
    return replace(report, landing=landing, take_off=take_off)


def _stopped(report: Report, why_still: str, cure: str) -> Report:
    fault = Fault("no-traffic", f"nothing can move, as {why_still}. {cure}", report.airport.file)
    told = any(each.code in STOPPERS for each in report.faults)
    stands = tuple(use._replace(largest=None, reason=why_still) for use in report.stands)
    return replace(report, why_still=why_still, stands=stands, faults=report.faults + (fault,) * (not told))


def _with_trials(report: Report, aerodrome: Aerodrome, trials: list[Trial]) -> Report:
    stands = tuple(
        StandUse(
            each.stand,
            each.fitting.name if each.fitting else None,
            each.type.name if each.type else None,
            why_refused(aerodrome.surface, each.stand, each.refusals[-1])[0] if each.refusals else None,
        )
        for each in trials
    )
    of_runways = (each for each in _runway_faults(report) if trials or each.code == TOO_SHORT)
    faults = (*report.faults, *of_runways, *stand_faults(aerodrome, trials))
    helipads = tuple(use for use in report.stands if use.stand.type == HELIPAD)
    return replace(report, stands=stands + helipads, faults=faults)


def _runway_uses(aerodrome: Aerodrome, trials: Trials) -> Iterator[RunwayEndUse]:
    """Counting what any of the usual types can use."""
    for strip, junctions in aerodrome.router.junctions.items():
        exits = {arc for type_ in trials.sizes for arc in junctions.exit_costs_m(type_)}
        entries = {arc for type_ in trials.sizes for arc in junctions.entry_costs_m(type_)}
        small = trials.sizes[-1]
        type_ = next((each for each in trials.sizes[::-1] if junctions.exit_costs_m(each)), small)
        stands = sum(trials.reaches(strip, stand, type_) for stand in aerodrome.layout.stands)
        why_short = why_unfit(strip, small, True, 1.5 * small.length_m)
        yield RunwayEndUse(strip, len(exits), len(entries), stands, why_short)


def _runway_faults(report: Report) -> Iterator[Fault]:
    for strip, exits, entries, stands, why_short in report.runways:
        cure = "Draw a taxi line between its centre line and the stands"
        if why_short:
            code, cause, cure = TOO_SHORT, why_short, "Check its length in apt.dat and its thresholds"
        elif not exits and not entries:
            code, cause = "runway-unused", "has no exit and no entry, so it is not used"
        elif not exits:
            code, cause = "runway-no-exit", "has no exit that can be used, so nothing lands on it"
        elif not entries:
            code, cause = "runway-no-entry", "has no entry that can be used, so nothing takes off from it"
        elif not stands:
            code, cause = "runway-no-exit", "has no exit that leads to a stand, so nothing lands on it"
        else:
            continue
        message = f"runway {strip.name} {cause}. {cure}."
        yield Fault(code, message, report.airport.file, position=strip.threshold.position)
