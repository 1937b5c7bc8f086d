"""Reading STG lines beside splitting them, and paging in a large world beside a small one.

    python -m benchmarks.scenery

Each figure is the least CPU time of several rounds, in which the two cases take turns.
"""

import random
import time

from fgai.scenery.objects import Definition, Placement
from fgai.scenery.paging import Pager
from fgai.world.track import Pose
from fgai.world.world import World
from stg_tools.stg import parse_stg
from stg_tools.tiles import tile_index

LINES = 500_000
ROUNDS = 3
STEPS = 20_000


def least_s(*cases):
    times = [[] for _ in cases]
    for _ in range(ROUNDS):
        for case, taken in zip(cases, times, strict=True):
            start = time.process_time()
            case()
            taken.append(time.process_time() - start)
    return map(min, times)


def reading(name, forms):
    rng = random.Random(1)
    places = (
        f"{rng.uniform(-23, -22):.8f} {rng.uniform(63, 64):.8f} {rng.uniform(0, 99):.4f} {line % 360}.0"
        for line in range(LINES)
    )
    data = "".join(rng.choice(forms).format(place) + "\n" for place in places).encode()

    def split():
        for line in data.decode().splitlines():
            line.split()

    def read():
        stg = parse_stg(data, "2582136.stg")
        assert (len(stg.records), stg.problems) == (LINES, [])

    split_s, read_s = least_s(split, read)
    print(f"{LINES:,} lines, {name}: read in {read_s:.2f} s, split in {split_s:.2f} s: ", end="")
    print(f"{read_s / split_s:.1f} times.")


def flight_over(count):
    """The same 1,000 objects lie along the viewer's way. The rest fill the tiles around, all loaded."""
    rng, definition, tiles = random.Random(1), Definition("Mast", "mast.xml"), {}
    for number in range(count):
        north = rng.uniform(-0.001, 0.001) if number < 1000 else rng.choice([-1, 1]) * rng.uniform(0.01, 0.5)
        pose = Pose(50 + north, rng.uniform(8, 8.1), 0.0, 0.0)
        tiles.setdefault(tile_index(*pose.position), []).append(
            Placement(definition, pose, f"1.stg:{number}")
        )
    world = World()
    pager = Pager(world, {}, lambda entity, reason: None)
    pager.update_tiles(tiles)
    pager.step("animated", None)
    assert len(world.take_changed()) == count

    def fly():
        swaps = 0
        for step in range(STEPS):
            pager.step("animated", Pose(50.0, 8 + 0.1 * step / STEPS, 10.0, 90.0))
            swaps += len(world.take_changed())
        assert swaps > 1000

    return fly


def main():
    plain = ["OBJECT_SHARED Models/Airport/light.xml {}", "OBJECT_STATIC hangar.ac {} 0.0 -0.0"]
    others = ["OBJECT_SIGN {{@L}}A {} 2", "#!OBJECT_AI gate.xml 0 {}"]
    reading("models", plain)
    reading("a fifth of them signs and OBJECT_AI", 4 * plain + others)
    reading("all OBJECT_AI", others[1:])
    small_s, large_s = least_s(flight_over(1000), flight_over(100_000))
    print(f"A paging step: {small_s / STEPS * 1e6:.0f} microseconds among 1,000 objects, ", end="")
    print(f"{large_s / STEPS * 1e6:.0f} among 100,000: {large_s / small_s:.2f} times.")


if __name__ == "__main__":
    main()
