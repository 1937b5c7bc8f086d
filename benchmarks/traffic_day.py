"""How much faster than real time a day at Heathrow simulates, in CPU time and writing no files.

python -m benchmarks.traffic_day [HOURS]
"""

import os
import sys
import time
from collections import Counter

from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.link.installation import Installation
from tests.support.paths import corpus, fg_root

PER_HOUR = 1300 / 24


def main(hours):
    began_s, events = time.process_time(), Counter()
    command = f"traffic EGLL movements-per-hour={PER_HOUR}"
    offline = Offline(Installation(None, fg_root()), [corpus()], Silent(), commands=[command])
    for outputs in offline.steps(round(hours * 3600)):
        events.update(event.event for event in outputs.events)
    cpu_s = time.process_time() - began_s
    print(f"{events['landed']} landed, {events['took-off']} took off, {events['diverted']} diverted")
    print(f"{hours:g} h in {cpu_s:.0f} s: {hours * 3600 / cpu_s:.0f} times real time")
    print(f"load {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 24.0)
