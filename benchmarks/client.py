"""Setting 1,000 properties through fgai's client, and through flightgear-python's telnet client.

python -m benchmarks.client

Each time runs from the first call to the return of the last, when FlightGear has the values. Another
connection then reads them all back.
"""

import statistics
import sys
import time

from flightgear_python.fg_if import TelnetConnection

import fgai
from benchmarks.support.simulator import bridge
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen

PATHS = [f"/benchmark/value[{index}]" for index in range(1000)]
ROUNDS = 5
TARGET = 20


def timed(simulator, set_all, base):
    values = {path: base + index + 0.5 for index, path in enumerate(PATHS)}
    start_s = time.perf_counter()
    set_all(values)
    seconds = time.perf_counter() - start_s
    assert [float(text) for text in simulator.telnet.get_all(*PATHS[::-1])] == [*values.values()][::-1]
    return seconds


def compare(simulator):
    with fgai.connect(simulator.command_port) as sim:
        ours = [timed(simulator, sim.set_all, 1000 * turn) for turn in range(ROUNDS)]
    telnet = TelnetConnection("127.0.0.1", simulator.telnet_port, rx_timeout_s=30)
    telnet.connect()
    theirs_s = timed(simulator, lambda values: [telnet.set_prop(*pair) for pair in values.items()], -2000)
    ours_s = statistics.median(ours)
    print(f"fgai: {ours_s:.3f} s (median of {ROUNDS}, {min(ours):.3f} to {max(ours):.3f})")
    print(
        f"flightgear-python: {theirs_s:.2f} s, at {simulator.telnet.get('/sim/frame-rate')} frames a second"
    )
    print(f"{theirs_s / ours_s:.0f} times as fast; the target is {TARGET}")
    return theirs_s / ours_s


def main():
    with screen() as display, FlightGear(display, ADDON) as simulator, bridge(simulator):
        simulator.telnet.wait_for("/fgai/bridge/connected", "true", 60)
        time.sleep(5)  # both have just started
        return 0 if compare(simulator) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
