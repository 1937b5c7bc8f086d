"""The index of targets, against a search of them all."""

import math
import random

from fgai.files.types import load_types
from fgai.tasks.contacts import Contacts
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose, Track
from fgai.world.world import World


def test_it_finds_all_in_reach_nearest_first_as_they_move_over_the_date_line():
    world, draw, type_ = World(), random.Random(3), load_types()["F16"]
    contacts, units = Contacts(world), [world.add(Vehicle("F", type_)) for _ in range(150)]

    def anywhere():
        return Pose(*offset(LatLon(50, 180), draw.uniform(0, 360), draw.uniform(0, 20_000)), 900, 0)

    for unit in units:
        unit.set("country", "A")
        unit.move(Track((0, 100), (anywhere(), anywhere())))
        contacts.greet(unit)
    found = 0
    for world.now_s in range(60):
        if world.now_s % 25 == 24:
            contacts.forget(units.pop(0))
        (squad,) = contacts.squads()
        for reach_m in (3200, 6500):
            point = anywhere().point
            away_m = {unit: math.dist(point, unit.track.at(world.now_s).point) for unit in units}
            expected = sorted((unit for unit in units if away_m[unit] <= reach_m), key=away_m.get)
            assert [unit for _, unit in squad.near(point, reach_m)] == expected
            found += len(expected)
    assert found > 500
