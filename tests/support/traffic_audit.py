"""Judges a run at an airport by its tracks.csv, its events.jsonl and the airport's files alone.

python -m tests.support.traffic_audit DIR GROUNDNET THRESHOLDS [LAT,LON,HEADING,LENGTH,SPAN]

THRESHOLDS may be apt.dat.gz. The five numbers are a parked user's.
"""

import sys
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tests.support.audit import apt_dat, conduct, jams, outlines, runway_use, taxi_times, terrain
from tests.support.audit.field import Field
from tests.support.audit.run import Fault, Run

LAST_S = 1800  # flights due this near the end need not complete
KINDS = (
    "contacts",
    "shared_runways",
    "wakes",
    "deadlocks",
    "jumps",
    "removals",
    "moves_while_docked",
    "terrain",
)
SHOWN = 4


class Flight(NamedTuple):
    """It counts from the time that it is due, on its stand or off it."""

    id: str
    kind: str
    due_s: float
    late_s: float | None  # None unless it got to its stand, or into the air
    had_stand: bool


@dataclass
class Report:
    contacts: list[Fault]
    shared_runways: list[Fault]
    wakes: list[Fault]
    deadlocks: list[Fault]
    jumps: list[Fault]
    removals: list[Fault]  # and appearances
    moves_while_docked: list[Fault]
    flights: list[Flight]
    go_arounds: int
    diversions: int
    cancellations: int
    taxis: list[taxi_times.Taxi]
    longest_wait_s: int  # off a stand
    least_gap_m: float  # on the ground, at whole seconds; infinite if none came within 15 m
    closest: Fault | None
    terrain: list[Fault]
    clearance: terrain.Clearance | None  # None if no ground was given
    vehicles_off_m: dict[str, list[float]]  # from the pavement, in each second that it drives on the airport
    rolled_m: tuple[float, float] | None  # all, and on apt.dat's pavement, if that was given

    @property
    def faults(self):
        return [fault for kind in KINDS for fault in getattr(self, kind)]

    @property
    def scheduled(self):
        return len(self.flights)

    @property
    def incomplete(self):
        """These lower the share, and are not among `faults`."""
        undone = (each for each in self.flights if each.late_s is None)
        return [Fault(each.due_s, (each.id,), f"the {each.kind} did not complete") for each in undone]

    @property
    def late_s(self):
        return [each.late_s for each in self.flights if each.late_s is not None]

    @property
    def completed_share(self):
        return self.share_of(None)

    def share_of(self, kind):
        done = [each.late_s is not None for each in self.flights if kind in (None, each.kind)]
        return float(np.mean(done)) if done else float("nan")

    def median_late_s(self, kind):
        """One that did not fly counts as later than any."""
        return _percentile(
            [1e9 if x.late_s is None else x.late_s for x in self.flights if x.kind == kind], 50
        )

    def taxi_ratio(self, percentile=50, kind=None):
        """Time taken over time alone on the same path."""
        return _percentile([x.took_s / x.alone_s for x in self.taxis if kind in (None, x.kind)], percentile)

    def detour(self, percentile=50):
        """Length taxied over the shortest way."""
        return _percentile([x.length_m / max(x.shortest_m, 1) for x in self.taxis], percentile)

    def off_pavement_m(self, percentile=100, name=None):
        """How far moving vehicles, or the one named, are from the taxi lines, stands and runways."""
        chosen = (metres for each, metres in self.vehicles_off_m.items() if name in (None, each))
        return _percentile([each for metres in chosen for each in metres], percentile)

    def __str__(self):
        lines = [
            f"{len(self.faults)} faults; {self.completed_share:.1%} of {self.scheduled} flights complete, "
            f"late by {_percentile(self.late_s, 50):.0f} s (90%: {_percentile(self.late_s, 90):.0f}); "
            f"{self.go_arounds} go-arounds, {self.diversions} diverted, {self.cancellations} cancelled",
            f"{len(self.taxis)} taxis: {self.taxi_ratio():.2f} times as long as alone "
            f"(90%: {self.taxi_ratio(90):.2f}; in {self.taxi_ratio(kind='arrival'):.2f}, "
            f"out {self.taxi_ratio(kind='departure'):.2f}), detour {self.detour():.2f} "
            f"(90%: {self.detour(90):.2f}), longest wait {self.longest_wait_s} s",
            f"smallest gap: {self.closest or 'over 15 m'}",
        ]
        if found := self.clearance:
            probes = f"{found.probes} probes, {found.unknown} with no answer"
            lines.append(f"least height away from the runways: {found.lowest or 'none is low'} ({probes})")
        if self.vehicles_off_m:
            lines.append(
                f"vehicles off the pavement: {self.off_pavement_m(50):.0f} m "
                f"(90%: {self.off_pavement_m(90):.0f}, most: {self.off_pavement_m():.0f})"
            )
        for kind in (*KINDS, "incomplete"):
            if found := getattr(self, kind):
                lines += [f"{kind}: {len(found)}", *(f"  {fault}" for fault in found[:SHOWN])]
        return "\n".join(lines)


def _percentile(values, percentile):
    return float(np.percentile(values, percentile)) if values else float("nan")


def _flights(run):
    """One with no stand has arrived when it lands, and leaves when it takes off."""
    for name, events in run.events_of.items():
        for at, event in enumerate(events):
            due_s = event.get("due_s", event["time_s"])
            if event["event"] != "scheduled" or due_s > run.end_s - LAST_S:
                continue
            first_s = {each["event"]: each["time_s"] for each in reversed(events[at:])}
            had_stand = any(each["event"] in ("on-stand", "pushback", "taxi") for each in events)
            if event["kind"] == "arrival":
                time_s = first_s.get("on-stand", first_s.get("no-stand")) if "landed" in first_s else None
            else:
                time_s = first_s.get("took-off") and first_s.get(
                    "pushback", first_s.get("taxi", first_s["took-off"])
                )
            yield Flight(name, event["kind"], due_s, None if time_s is None else time_s - due_s, had_stand)


def audit(
    out_dir, groundnet_path, threshold_path, user=None,
    *, ground=None, excused=(), tasked=(), groups=None, categories=None, icao=None, paving=None,
):  # fmt: skip
    """Judge the run that is in `out_dir`.

    user: (lat_deg, lon_deg, heading_deg, length_m, span_m) of an aircraft that stays parked.
    ground: gives heights in metres, or None where there is no terrain, for a list of (lat_deg, lon_deg).
    excused: (ID, from_s, until_s) of those that stand by an order which the events do not show.
    tasked: (ID, time_s) of orders to move. No event tells of those, so a silent stall after one is missed.
    groups: the names of the groups. Without them, all that are named NAME-1, NAME-2 and so on are units.
    categories: "helicopter", "vehicle" or "ship" by type name, for types that are not stock.
    icao: in place of a ground network. paving: an apt.dat. With either, stands are also learnt from the run.
    """
    airfield = Field(groundnet_path, threshold_path, icao)
    run = Run(out_dir, airfield, user, groups, categories)
    if not run.lives:
        raise ValueError(f"{out_dir} has no tracks to audit")
    if icao or paving:
        airfield.learn_stands(run)
    rolled_m = conduct.wheels_on(run, apt_dat.pavement(paving, icao, airfield.point)) if paving else None
    contacts, least_gap_m, closest = outlines.contacts(run)
    deadlocks, longest_wait_s = jams.deadlocks(run, airfield, excused, list(tasked))
    clearance = terrain.clearance(run, airfield, ground) if ground else None
    counts = Counter(event["event"] for event in run.events)
    return Report(
        contacts, outlines.shared_runways(run, airfield), runway_use.wake_faults(run), deadlocks,
        conduct.jumps(run),
        conduct.comings_and_goings(run, airfield), conduct.moves_while_docked(run), list(_flights(run)),
        counts["go-around"], counts["diverted"], counts["cancelled"],
        list(taxi_times.taxis(run, airfield)), longest_wait_s, least_gap_m, closest,
        clearance.faults if clearance else [], clearance, conduct.off_pavement(run, airfield), rolled_m,
    )  # fmt: skip


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    report = audit(*sys.argv[1:4], user=[float(x) for text in sys.argv[4:] for x in text.split(",")])
    print(report)
    sys.exit(bool(report.faults))
