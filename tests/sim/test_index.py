"""The spatial index, against measuring every distance."""

import math
import random

from fgai.geometry.index import SpatialIndex


def test_the_nearest_come_first_while_things_come_move_and_go():
    chance, index, points = random.Random(1), SpatialIndex(), {}
    for _ in range(600):
        item, point = chance.randrange(150), tuple(chance.uniform(0, 100) for _ in range(3))
        if item in points and chance.random() < 0.4:
            index.remove(item)
            del points[item]
        else:
            index.add(item, point)
            points[item] = point
        found = sorted((math.dist(point, there), each) for each, there in points.items())
        assert [each for _, each in index.nearest_first(point, 60)] == [each for m, each in found if m < 60]
