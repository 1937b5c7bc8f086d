"""CPU time for two minutes of ships that cross each other's ways, at one ship to 100 square km."""

import math
import random
import time

from tests.support.fleet import Fleet

SECONDS, APART_M = 120, 10_000


def cpu_s(count: int) -> float:
    fleet, chance, side = Fleet(home=(50.0, -30.0)), random.Random(0), math.ceil(math.sqrt(count))
    began_s = time.process_time()
    for number in range(count):
        x, y = ((each + chance.random()) * APART_M for each in divmod(number, side))
        course = chance.uniform(0, math.tau)
        end = x + 20_000 * math.sin(course), y + 20_000 * math.cos(course)
        fleet.sail(chance.choice(["FRIGATE", "CARGO", "FERRY"]), (x, y), end)
    for second in range(SECONDS):
        fleet.manager.advance_to(second + 1.0)
    return time.process_time() - began_s


if __name__ == "__main__":
    few_s, many_s = cpu_s(200), cpu_s(2000)
    print(f"200 ships: {few_s:.1f} s; 2,000: {many_s:.1f} s, {many_s / few_s:.1f} times as long")
