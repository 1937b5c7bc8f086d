"""What ships know of each other, and of where the land is."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import cos, floor, inf, radians, sin
from typing import NamedTuple

from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.track import Track

RADIUS_M = 6.371e6
CELL_M = 12_000.0
REFRESH_S = 30.0
DRIFT_M = 1000.0  # the most that a ship has moved since it was filed


class Post(NamedTuple):
    """A follower's place."""

    leader: Entity
    place: complex  # metres forward + 1j * metres right


class Sea:
    def __init__(self) -> None:
        self.land: dict[tuple[float, int], dict[tuple[int, int], bool]] = {}  # the soundings of each chart
        self.watches: dict[Vehicle, object] = {}  # whose the claims below are
        self.berths: dict[Vehicle, LatLon] = {}  # where a ship is about to stop
        self.posts: dict[Vehicle, Post] = {}
        self.may_touch: dict[Vehicle, str] = {}
        self.evasions: dict[Vehicle, tuple[Track, float]] = {}  # and until when each is kept to
        self._cells: dict[tuple[int, ...], dict[Vehicle, tuple[float, ...]]] = {}
        self._filed: dict[Vehicle, tuple[int, ...]] = {}
        self._filed_s = -inf

    def refresh(self, vehicles: Callable[[], Iterable[Vehicle]], now_s: float) -> None:
        """Now and then, file every ship by its place."""
        if now_s >= self._filed_s + REFRESH_S:
            self._cells, self._filed, self._filed_s = {}, {}, now_s
            for vehicle in vehicles():
                if vehicle.type.category == "ship":
                    self.file(vehicle, now_s)
            self.evasions = {ship: each for ship, each in self.evasions.items() if ship in self._filed}

    def file(self, ship: Vehicle, now_s: float) -> None:
        if ship.track and ship not in self._filed:
            point = _in_space(ship.track.at(now_s).position)
            self._filed[ship] = cell = tuple(floor(each / CELL_M) for each in point)
            self._cells.setdefault(cell, {})[ship] = point

    def release(self, ship: Vehicle) -> None:
        for claims in (self.watches, self.may_touch, self.berths, self.posts):
            claims.pop(ship, None)

    def near(self, place: LatLon, reach_m: float) -> Iterator[Vehicle]:
        """All ships within reach, and some that are a little further off or have been removed."""
        x, y, z = point = _in_space(place)
        reach_m += DRIFT_M
        spans = (range(floor((at - reach_m) / CELL_M), floor((at + reach_m) / CELL_M) + 1) for at in point)
        for cell in product(*spans):
            for ship, (a, b, c) in self._cells.get(cell, {}).items():
                if (a - x) ** 2 + (b - y) ** 2 + (c - z) ** 2 < reach_m**2:
                    yield ship


def _in_space(place: LatLon) -> tuple[float, ...]:
    lat, lon = radians(place.lat_deg), radians(place.lon_deg)
    return RADIUS_M * cos(lat) * cos(lon), RADIUS_M * cos(lat) * sin(lon), RADIUS_M * sin(lat)
