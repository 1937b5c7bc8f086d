"""Terrain heights. The core asks, and whoever runs it answers: FlightGear's probe, or the scenery's files."""

from collections.abc import Callable, Iterable, Mapping

from fgai.world.geodesy import LatLon

CACHE_POINTS = 20_000
AROUND_DIGITS = 3, 2  # of a degree


class Water(float):
    """The height of a surface that bears no vehicle."""


class Ground:
    def __init__(self) -> None:
        self.oracle: Callable[[LatLon], float] | None = None  # answers at once, where there is no simulator
        self.soundings: dict[object, dict[tuple[int, int], bool]] = {}  # what is barred, by chart and cell
        self.answers = 0  # how many have come
        self._known: dict[LatLon, float] = {}
        self._older: dict[LatLon, float] = {}
        self._wanted: dict[LatLon, None] = {}

    def elevations_m(self, points: Iterable[LatLon]) -> list[float] | None:
        """Heights above sea level, or None while some are unknown: those are now asked for, so try again."""
        heights = self.known_m(points)
        return None if None in heights else [height for height in heights if height is not None]

    def known_m(self, points: Iterable[LatLon]) -> list[float | None]:
        """The same, with None for each height that is not known yet."""
        heights_m, found = [], dict[LatLon, float]()
        for lat_deg, lon_deg in points:
            key = LatLon(round(lat_deg * 1e6) / 1e6, round(lon_deg * 1e6) / 1e6)
            if (metres := self._known.get(key)) is None and (metres := self._older.get(key)) is None:
                metres = (found[key] if key in found else self.oracle(key)) if self.oracle else None
            if metres is None:
                self._wanted[key] = None
            else:
                found[key] = metres
            heights_m.append(metres)
        self._keep(found)
        return heights_m

    def around_m(self, point: LatLon) -> float | None:
        """For what moves on before its own place is answered: the nearest known one of a lattice."""
        points = [point, *(LatLon(*(round(each, digits) for each in point)) for digits in AROUND_DIGITS)]
        return next((each for each in self.known_m(points[not self.oracle :]) if each is not None), None)

    def take_questions(self) -> list[LatLon]:
        questions, self._wanted = list(self._wanted), {}
        return questions

    def learn(self, answers: Mapping[LatLon, float]) -> None:
        self.answers += len(answers)
        self._keep(answers)

    def _keep(self, answers: Mapping[LatLon, float]) -> None:
        """What has not been asked for again is forgotten, once as much more has been learnt."""
        if len(self._known) > CACHE_POINTS:
            self._older, self._known = self._known, {}
        self._known.update(answers)
