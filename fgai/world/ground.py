"""Terrain heights. The core asks, and whoever runs it answers: FlightGear's probe, or fgelev."""

from collections.abc import Iterable, Mapping

from fgai.world.geodesy import LatLon

CACHE_POINTS = 200_000


class Ground:
    def __init__(self) -> None:
        self._known: dict[LatLon, float] = {}
        self._wanted: dict[LatLon, None] = {}

    def elevations_m(self, points: Iterable[LatLon]) -> list[float] | None:
        """Heights above sea level, or None while some are unknown: those are now asked for, so try again."""
        keys = [LatLon(round(point.lat_deg, 6), round(point.lon_deg, 6)) for point in points]
        missing = [key for key in keys if key not in self._known]
        self._wanted.update(dict.fromkeys(missing))
        return None if missing else [self._known[key] for key in keys]

    def take_questions(self) -> list[LatLon]:
        questions, self._wanted = list(self._wanted), {}
        return questions

    def learn(self, answers: Mapping[LatLon, float]) -> None:
        if len(self._known) > CACHE_POINTS:
            self._known.clear()
        self._known.update(answers)
