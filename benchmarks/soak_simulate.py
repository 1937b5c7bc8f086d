"""A week as `fgai simulate` runs it, with a user at Heathrow and all London's airports awake.

python -m benchmarks.soak_simulate [DAYS [DENSITY]]

It fails unless memory and the live objects level off, and the last day's flights complete as the first's do.
No files are written. Memory is read from Linux's /proc. No
collection is forced, so garbage that the run leaves lying counts too.
"""

import os
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.survey import WORLD, unpack_world
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.link.installation import find_installation
from fgai.world.track import Pose
from tests.support.census import census
from tests.support.paths import corpus

DAY_S = 86_400
USER = Pose(51.482, -0.44, 25.0, 0.0)  # beside the northern runway
# From the first half of the run, in which the caches fill, to its end.
MOST_GROWTH = 0.05
MOST_A_DAY = 80  # of one class, day after day: one left behind by each aircraft makes twice that
FEWER_FLIGHTS = 0.02  # in the share that completes, as weekdays differ


class Sample(NamedTuple):
    megabytes: float
    objects: Counter
    events: Counter  # of that day

    @property
    def lost(self):
        return self.events["diverted"] + self.events["cancelled"]

    @property
    def completed_share(self):
        return 1 - self.lost / self.events["scheduled"]


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def samples(days, density):
    unpack_world()
    commands, events = [f"traffic auto wind=250/12 density={density}"], Counter()
    offline = Offline(find_installation(), [WORLD, corpus()], Silent(), 0, USER, commands=commands)
    for second, outputs in enumerate(offline.steps(days * DAY_S)):
        events.update(event.event for event in outputs.events)
        if second and not second % DAY_S:
            yield Sample(resident_megabytes(), census(), events)
            events = Counter()


def faults(days):
    early, first, last = days[: (len(days) + 1) // 2], days[0], days[-1]
    if last.megabytes > (1 + MOST_GROWTH) * (before := max(day.megabytes for day in early)):
        yield f"memory grows from {before:.0f} to {last.megabytes:.0f} MB"
    if last.objects.total() > (1 + MOST_GROWTH) * (before := max(day.objects.total() for day in early)):
        yield f"the objects grow from {before} to {last.objects.total()}"
    late = days[len(early) - 1 :]
    for name, count in last.objects.items():
        if all(new.objects[name] > old.objects[name] + MOST_A_DAY for old, new in pairwise(late)):
            yield f"{name} grows from {late[0].objects[name]} to {count}"
    if last.completed_share < first.completed_share - FEWER_FLIGHTS:
        yield f"the flights that complete fall from {first.completed_share:.1%} to {last.completed_share:.1%}"
    if not all(day.events["docked"] for day in days):
        yield "on some day no jetway docks"
    if failed := sum(day.events["task-failed"] for day in days):
        yield f"{failed} tasks fail"


def main(count="7", density="1"):
    print("| Day | MB | Objects | Scheduled | Lost | Dockings | CPU s |")
    days, began_s = [], time.process_time()
    for day in samples(max(int(count), 2), density):
        days.append(day)
        cells = (len(days), round(day.megabytes), day.objects.total(), day.events["scheduled"])
        cells += (day.lost, day.events["docked"], round(time.process_time() - began_s))
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        began_s = time.process_time()
    found = list(faults(days))
    print("\n".join(found) or "Memory and objects level off.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
