"""Arrows on the ground that show the user's taxi route, and a bar where they are to hold."""

import numpy as np

from fgai.atc.aerodrome import Aerodrome
from fgai.surface.route import TaxiRoute
from fgai.world.entity import Entity, Look
from fgai.world.track import Pose, Track
from fgai.world.world import World

ARROW, BAR = Look("guidance/arrow.xml"), Look("guidance/bar.xml")
APART_M, COUNT, ABOVE_M = 18.0, 14, 0.1


class Marker(Entity):
    pass


class Markers:
    def __init__(self, world: World) -> None:
        self._world = world
        self._shown: dict[tuple[float, Look], Marker] = {}  # by the distance along the route

    def show(self, aerodrome: Aerodrome, route: TaxiRoute, from_m: float, limit_m: float) -> None:
        """Those that the user has passed are moved ahead, which spares FlightGear the loading."""
        from_m, limit_m = (each + route.type.wheelbase_m for each in (max(from_m, route.pushed_m), limit_m))
        places_m = (from_m // APART_M + 1 + np.arange(COUNT)) * APART_M
        wanted = [(each, ARROW) for each in places_m.tolist() if each < min(limit_m, route.length_m)]
        wanted += [(round(limit_m + route.type.length_m / 8), BAR)] * bool(limit_m < places_m[-1])
        spare = [self._shown.pop(key) for key in list(self._shown) if key not in wanted]
        for along_m, look in (each for each in wanted if each not in self._shown):
            place, plane = route.place(along_m), aerodrome.layout.plane
            point = place.ahead(max(along_m - route.length_m, 0.0))
            (ground_m,) = self._world.ground.known_m([position := plane.to_latlon(point.real, point.imag)])
            if ground_m is not None:
                marker = next((each for each in spare if each.look == look), None)
                spare = [each for each in spare if each is not marker]
                marker = self._shown[along_m, look] = marker or self._world.add(Marker("Taxi route"))
                marker.show(look)
                marker.move(
                    Track.at_rest(Pose(*position, ground_m + ABOVE_M, place.locate(plane, route.type)[1]))
                )
        self._remove(spare)

    def clear(self) -> None:
        shown, self._shown = self._shown, {}
        self._remove(list(shown.values()))

    def _remove(self, markers: list[Marker]) -> None:
        for marker in filter(self._world.holds, markers):
            self._world.remove(marker)
