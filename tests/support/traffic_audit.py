"""Judges a traffic run by its tracks.csv, its events.jsonl and the airport's files alone.

python -m tests.support.traffic_audit DIR GROUNDNET THRESHOLDS [LAT,LON,HEADING,LENGTH,SPAN]

THRESHOLDS may be apt.dat.gz. The five numbers are a parked user's.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from tests.support.audit import conduct, outlines, taxi_times
from tests.support.audit.field import Field
from tests.support.audit.run import Fault, Run

LAST_S = 1800  # flights due this near the end need not complete
KINDS = ("contacts", "shared_runways", "deadlocks", "jumps", "removals", "moves_while_docked")
SHOWN = 4


@dataclass
class Report:
    contacts: list[Fault]
    shared_runways: list[Fault]
    deadlocks: list[Fault]
    jumps: list[Fault]
    removals: list[Fault]  # and appearances
    moves_while_docked: list[Fault]
    scheduled: int
    incomplete: list[Fault]  # these lower the share, and are not among `faults`
    late_s: list[float]  # `on-stand` or `took-off` after `due_s`
    go_arounds: int
    diversions: int
    cancellations: int
    taxis: list[taxi_times.Taxi]
    longest_wait_s: int  # off a stand
    least_gap_m: float  # on the ground, at whole seconds; infinite if none came within 15 m
    closest: Fault | None

    @property
    def faults(self):
        return [fault for kind in KINDS for fault in getattr(self, kind)]

    @property
    def completed_share(self):
        return 1 - len(self.incomplete) / self.scheduled if self.scheduled else float("nan")

    def taxi_ratio(self, percentile=50, kind=None):
        """Time taken over time alone on the same path."""
        return _percentile([x.took_s / x.alone_s for x in self.taxis if kind in (None, x.kind)], percentile)

    def detour(self, percentile=50):
        """Length taxied over the shortest way."""
        return _percentile([x.length_m / max(x.shortest_m, 1) for x in self.taxis], percentile)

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
        for kind in (*KINDS, "incomplete"):
            if found := getattr(self, kind):
                lines += [f"{kind}: {len(found)}", *(f"  {fault}" for fault in found[:SHOWN])]
        return "\n".join(lines)


def _percentile(values, percentile):
    return float(np.percentile(values, percentile)) if values else float("nan")


def _flights(run):
    """How many count, those of them that did not complete, and how late the others were."""
    done, landed = defaultdict(list), set()
    for event in run.events:
        name = event["id"]
        if event["event"] == "landed":
            landed.add(name)
        elif event["event"] == "on-stand" and name in landed:
            landed.remove(name)
            done[name, "arrival"].append(event["time_s"])
        elif event["event"] == "took-off":
            done[name, "departure"].append(event["time_s"])
    incomplete, late_s = [], []
    for event in (event for event in run.events if event["event"] == "scheduled"):
        due_s = event.get("due_s", event["time_s"])
        if due_s <= run.end_s - LAST_S:
            if times := done[event["id"], event["kind"]]:
                late_s.append(times.pop(0) - due_s)
            else:
                incomplete.append(Fault(due_s, (event["id"],), f"the {event['kind']} did not complete"))
    return len(incomplete) + len(late_s), incomplete, late_s


def audit(out_dir, groundnet_path, threshold_path, user=None):
    """`user` is (lat_deg, lon_deg, heading_deg, length_m, span_m) of an aircraft that stays parked."""
    airfield = Field(groundnet_path, threshold_path)
    run = Run(out_dir, airfield, user)
    if not run.lives:
        raise ValueError(f"{out_dir} has no tracks to audit")
    contacts, least_gap_m, closest = outlines.contacts(run)
    deadlocks, longest_wait_s = conduct.deadlocks(run, airfield)
    counts = Counter(event["event"] for event in run.events)
    return Report(
        contacts, outlines.shared_runways(run, airfield), deadlocks, conduct.jumps(run),
        conduct.comings_and_goings(run, airfield), conduct.moves_while_docked(run), *_flights(run),
        counts["go-around"], counts["diverted"], counts["cancelled"],
        list(taxi_times.taxis(run, airfield)), longest_wait_s, least_gap_m, closest,
    )  # fmt: skip


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    report = audit(*sys.argv[1:4], user=[float(x) for text in sys.argv[4:] for x in text.split(",")])
    print(report)
    sys.exit(bool(report.faults))
