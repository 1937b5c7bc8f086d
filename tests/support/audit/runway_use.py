"""How much a runway carries, and whether the wake spacing is kept."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from tests.support.audit.run import Fault

SPANS_M = (18, 44, 75)
# Seconds behind a light, medium, heavy or super aircraft, for each of those: as the manual has them.
GAPS_S = {
    "landed": ((70, 70, 70, 70), (150, 75, 75, 75), (170, 120, 96, 96), (200, 170, 140, 96)),
    "took-off": ((60, 60, 60, 60), (120, 60, 60, 60), (120, 120, 90, 90), (180, 180, 120, 90)),
}
SLACK_S, ROLLING_MPS = 6, 15.0  # a roll is timed at that speed, which some reach sooner than others


def wake_faults(run):
    """Among timetabled flights. A touch-and-go's take-off has no roll of its own."""
    uses = defaultdict(list)
    for index, life in enumerate(run.lives):
        for event in life.events if life.timetabled and life.category == "aircraft" else ():
            if (kind := event["event"]) in GAPS_S:
                row = run.row(index, int(event["time_s"]))
                while kind == "took-off" and run.speed[row] > ROLLING_MPS and row > life.rows.start:
                    row -= 1
                if kind == "landed" or event["time_s"] - run.time[row] < 90:
                    size = int(np.searchsorted(SPANS_M, run.span[row], "right"))
                    uses[kind, event.get("runway")].append((int(run.time[row]), size, life.id))
    return sorted(
        Fault(then_s, (leader, follower), f"{kind} on {runway} {then_s - first_s} s apart")
        for (kind, runway), each in uses.items()
        for (first_s, a, leader), (then_s, b, follower) in pairwise(sorted(set(each)))
        if then_s - first_s < GAPS_S[kind][a][b] - SLACK_S * (kind == "took-off")
    )


def per_hour(events, from_s, until_s):
    """Landings and take-offs."""
    count = sum(each["event"] in GAPS_S and from_s <= each["time_s"] < until_s for each in events)
    return count * 3600 / (until_s - from_s)
