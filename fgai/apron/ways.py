"""A vehicle's way across an apron: it backs off, follows the cheapest line, and ends straight."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise, product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from fgai.apron.ground import BARRED, CELL_M, ApronGround
from fgai.geometry.footprint import CLEARANCE_M, Footprints, Size
from fgai.geometry.path import Path, Place, bridge, resample, smoothed, straight
from fgai.geometry.points import Floats, Points
from fgai.geometry.turns import Turns
from fgai.surface.route import TaxiLeg
from fgai.surface.router import NoRoute
from fgai.world.types import VehicleType

SHY_M, SHY = 3.5, 5.0  # beyond what it needs, it keeps so far off if it can; and the cost of not doing so
BACKS_M, RETRACES_M, LEADS_M = (3.0, 7.0, 11.0, 17.0), (8.0, 16.0, 28.0), (1.5, 4.0, 8.0, 13.0)
JOINS_M, FAR_JOINS_M = (5, 13, 24), (40, 60)
SMOOTHINGS = (2.2, 9.0), (2.2, 3.5), (1.2, 3.0)  # how far a line may be straightened, and its corners rounded
BATCHES, ENDS_TRIED = (0, 2, 8, 40), 3
NEAR_M, EASINGS = 55.0, (1.4, 0.5)
TIGHT_M = -CLEARANCE_M / 2  # a way that has been smoothed may use up so much of its room
TIGHTEST_M = -0.8 * CLEARANCE_M
_STEPS = np.array([1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])


class _Join(NamedTuple):
    cost_m: float
    turns: Turns
    lead_m: float  # straight on after them
    step: int  # of the guide
    back: Path | None = None

    def path(self) -> Path:
        length_m = self.turns.length_m + self.lead_m
        return Path(*self.turns.at(np.linspace(0.0, length_m, math.ceil(length_m) + 2)))


class WayFinder(NamedTuple):
    ground: ApronGround
    type: VehicleType
    obstacles: Footprints
    heeds_walls: bool = True
    # After a failure: more room on each side, so that it goes round a gap which it could not steer through.
    # It then also tries wider manoeuvres at both ends.
    spare_m: float = 0.0
    slack_m: float = 0.0  # less room all the way, for one that has been stopped in a tight place

    def find(
        self, start: Place, came: Path | None, ends: Sequence[Place], margin_m: float
    ) -> tuple[TaxiLeg, ...]:
        """To any of `ends`, within that margin of the straight way. Raises NoRoute."""
        here = straight(start, 0.0)
        if self.slack_m > TIGHTEST_M and self._touched(here).any():
            return self._replace(slack_m=self.slack_m + TIGHTEST_M / 2).find(start, came, ends, margin_m)
        leads = {each: self._clear_behind(each, LEADS_M) for each in ends}
        if not (ends := [each for each in ends if leads[each]]):
            raise NoRoute("there is no room for it there")
        backs_m = self._clear_behind(start, BACKS_M)
        origin, backs = start.ahead(-max(backs_m[:3], default=0.0)), self._backs(start, came, backs_m)
        if abs(start.point - ends[0].point) < NEAR_M and (legs := self._direct(start, backs, leads)):
            return legs
        for index, line in self._lines(origin, [each.ahead(-leads[each][-1]) for each in ends], margin_m):
            end, guides = ends[index], (_smooth(line, *each) for each in SMOOTHINGS)
            for guide in (
                each for each in guides if not self._touched(each.part(JOINS_M[-1]), TIGHT_M).any()
            ):
                if legs := self._along(start, backs, guide, end, leads[end]):
                    return legs
        raise NoRoute("no way leads there")

    def _along(
        self, start: Place, backs: list[Path], guide: Path, end: Place, leads_m: list[float]
    ) -> tuple[TaxiLeg, ...]:
        """The shortest way in may clip a corner once it is eased. Then it takes the longest straight."""
        if head := self._head(start, backs, guide):
            back, first, leaves = head
            for last, enters in filter(
                None, (self._tail(guide, end, each) for each in (leads_m, leads_m[-1:]))
            ):
                points = np.concatenate((first.points, guide.points[leaves + 1 : enters], last.points))
                if legs := self._legs(back, points, first.place(0), end):
                    return legs
        return ()

    def _legs(self, back: Path | None, points: Points, start: Place, end: Place) -> tuple[TaxiLeg, ...]:
        for steps in EASINGS:
            if not self._touched(path := _eased(points, start, end, steps), TIGHT_M).any():
                return (TaxiLeg(back, "push"), TaxiLeg(path)) if back else (TaxiLeg(path),)
        return ()

    def _direct(
        self, start: Place, backs: list[Path], leads: dict[Place, list[float]]
    ) -> tuple[TaxiLeg, ...]:
        """With no line between the two manoeuvres."""
        options, ends = [], list(leads)
        for (back, place), (index, end) in product(_after(start, backs), enumerate(ends)):
            if leads[end] and (path := bridge(place, end, self.type)) and not self._touched(path).any():
                return self._legs(back, path.points, place, end)
            for lead_m in leads[end][1:]:
                turns = Turns.between(place, Place(end.ahead(-lead_m), end.angle), self.type.turn_radius_m)
                options.append(_Join(_cost_m(turns, 0) + lead_m + _back_m(back), turns, lead_m, index, back))
        found = self._best(options)
        return (
            self._legs(found[0].back, found[1].points, found[0].turns.start, ends[found[0].step])
            if found
            else ()
        )

    def _clear_behind(self, place: Place, lengths_m: Sequence[float]) -> list[float]:
        """Those that are clear. They rise."""
        path = straight(place, -lengths_m[-1])
        blocked_m = path.along_m[self._touched(path)].min(initial=math.inf)
        return [each for each in lengths_m if each < blocked_m]

    def _backs(self, start: Place, came: Path | None, straights_m: list[float]) -> list[Path]:
        """Straight, with a turn to either side, and the way that it came."""
        radii_m = (self.type.turn_radius_m * 1.2,) * 2
        turns = product(straights_m[:3], (math.pi / 2, -math.pi / 2))
        backs = [Turns(start.about(), radii_m, 0.0, *each).path() for each in turns]
        backs += [came.retraced(came.length_m, metres) for metres in RETRACES_M] if came else []
        are_clear = self._are_clear([Path(each.points, each.angles + math.pi) for each in backs], TIGHT_M)
        backs = [*(straight(start.about(), metres) for metres in straights_m), *compress(backs, are_clear)]
        return [Path(each.points, each.angles, backwards=True) for each in backs]

    def _head(self, start: Place, backs: list[Path], guide: Path) -> tuple[Path | None, Path, int] | None:
        """The way back, if it needs one; the way on from there; and the step where it joins the guide."""
        options = []
        for (back, place), (step, join) in product(_after(start, backs), self._joins(guide, 1)):
            if place.sees(join.point).real > -self.type.turn_radius_m or len(backs) < 5 or self.spare_m:
                turns = Turns.between(place, join, self.type.turn_radius_m)
                options.append(_Join(_cost_m(turns, step) + _back_m(back), turns, 0.0, step, back))
        found = self._best(options)
        return found and (found[0].back, found[1], found[0].step)

    def _tail(self, guide: Path, end: Place, leads_m: list[float]) -> tuple[Path, int] | None:
        options = []
        for lead_m, (step, join) in product(leads_m, self._joins(guide, -1)):
            turns = Turns.between(join, Place(end.ahead(-lead_m), end.angle), self.type.turn_radius_m)
            options.append(_Join(_cost_m(turns, step) + lead_m + 6.0 * (lead_m < 3.0), turns, lead_m, step))
        found = self._best(options)
        return found and (found[1], len(guide.points) - 1 - found[0].step)

    def _joins(self, guide: Path, way: int) -> list[tuple[int, Place]]:
        """So many steps from its start, or with -1 from its end."""
        steps = {
            min(each, (len(guide.points) - 2) // 2) for each in JOINS_M + FAR_JOINS_M * bool(self.spare_m)
        }
        return [(step, guide.place(step if way > 0 else -1 - step)) for step in sorted(steps)]

    def _best(self, options: list[_Join]) -> tuple[_Join, Path] | None:
        options.sort(key=lambda each: each.cost_m)
        for first, end in pairwise((*BATCHES, len(options)) if self.spare_m else BATCHES):
            paths = [each.path() for each in options[first:end]]
            for found in compress(zip(options[first:end], paths, strict=True), self._are_clear(paths)):
                return found
        return None

    def _are_clear(self, paths: list[Path], slack_m: float = 0.0) -> list[bool]:
        if not paths:
            return []
        whole = Path(
            np.concatenate([each.points for each in paths]), np.concatenate([each.angles for each in paths])
        )
        firsts = np.cumsum([0, *(len(each.points) for each in paths[:-1])])
        return list(~np.logical_or.reduceat(self._touched(whole, slack_m), firsts))

    def _touched(self, path: Path, slack_m: float = 0.0) -> NDArray[np.bool_]:
        """At which steps it would touch something. The path has the angles of its nose."""
        directions, touched = np.exp(1j * path.angles), np.zeros(len(path.points), bool)
        middles = path.points - directions * self.type.main_gear_forward_m
        footprints = Footprints.of(
            middles, directions, Size.of(self.type), min(slack_m, self.slack_m) * (1 + 1j)
        )
        touched[footprints.touching(self.obstacles)[0]] = True
        if self.heeds_walls:
            ends = middles + directions * np.array([[0.5], [-0.5]]) * (self.type.length_m - self.type.span_m)
            touched |= self.ground.is_at_wall(ends).any(axis=0)
        return touched

    def _lines(self, origin: complex, goals: list[complex], margin_m: float) -> Iterator[tuple[int, Points]]:
        """To the goals that cost least to reach, each with its index."""
        cells = np.round(np.array([origin, *goals]) / CELL_M)
        margin = round(margin_m / CELL_M)
        west, south = int(cells.real.min()) - margin, int(cells.imag.min()) - margin
        costs = self.ground.costs(west, south, int(cells.real.max()) + margin, int(cells.imag.max()) + margin)
        corner, width = complex(west, south), costs.shape[1]
        self._bar(costs, corner)
        costs[[0, -1]] = costs[:, [0, -1]] = math.inf
        nodes = ((cells - corner).imag * width + (cells - corner).real).astype(int).tolist()
        steps = (_STEPS.imag * width + _STEPS.real).astype(np.int32)
        onward = np.clip(np.arange(costs.size, dtype=np.int32)[:, None] + steps, 0, costs.size - 1)
        weights = costs.ravel()[onward] * np.abs(_STEPS)
        rows = np.arange(0, onward.size + 1, len(steps), dtype=np.int32)
        graph = csr_matrix((weights.ravel(), onward.ravel(), rows), (costs.size, costs.size))
        totals, before = dijkstra(graph, indices=nodes[0], return_predecessors=True)
        for index in np.argsort(totals[nodes[1:]], kind="stable")[:ENDS_TRIED].tolist():
            chain = [nodes[index + 1]]
            while before[chain[-1]] >= 0:
                chain.append(int(before[chain[-1]]))
            north, east = np.divmod(chain[::-1], width)
            points = np.concatenate(([origin], (corner + east + 1j * north)[1:-1] * CELL_M, [goals[index]]))
            if len(points) > 7:
                yield index, points

    def _bar(self, costs: Floats, corner: complex) -> None:
        """Adds what it costs to pass near the obstacles, or through them."""
        needs_m, boxes = self.type.span_m / 2 + CLEARANCE_M + 0.2 + self.spare_m, self.obstacles
        gaps_m = np.full(costs.shape, math.inf)
        parts = zip(
            boxes.centres.ravel().tolist(),
            [*boxes.directions.tolist()] * 2,
            boxes.halves.ravel().tolist(),
            strict=True,
        )
        for centre, direction, half in dict.fromkeys(parts):
            at, cos, sin = centre / CELL_M - corner, abs(direction.real), abs(direction.imag)
            east, north = (
                np.arange(max(int(middle - reach), 0), min(int(middle + reach) + 1, size))
                for middle, reach, size in (
                    (at.real, (half.real * cos + half.imag * sin + needs_m + SHY_M) / CELL_M, costs.shape[1]),
                    (at.imag, (half.real * sin + half.imag * cos + needs_m + SHY_M) / CELL_M, costs.shape[0]),
                )
            )
            if len(east) and len(north):
                seen = (east - at + 1j * north[:, None]) * (CELL_M / direction)
                window = gaps_m[north[0] : north[-1] + 1, east[0] : east[-1] + 1]
                np.minimum(
                    window,
                    np.maximum(np.abs(seen.real) - half.real, np.abs(seen.imag) - half.imag),
                    out=window,
                )
        costs += SHY * np.clip(1.0 - (gaps_m - needs_m) / SHY_M, 0.0, 1.0) + BARRED * np.clip(
            needs_m - gaps_m, 0.0, 2.0
        )


def _after(start: Place, backs: list[Path]) -> list[tuple[Path | None, Place]]:
    return [(None, start), *((each, each.place(-1).about()) for each in backs)]


def _back_m(back: Path | None) -> float:
    return 1.5 * back.length_m if back else 0.0


def _cost_m(turns: Turns, step: int) -> float:
    """Beyond that of following the guide for so many steps."""
    return turns.length_m - 0.9 * step + (turns.first_m + turns.last_m) / 2


def _smooth(points: Points, strays_m: float, steps: float) -> Path:
    line = shapely.simplify(shapely.linestrings(points.view(float).reshape(-1, 2)), strays_m)
    return _drawn(smoothed(resample(shapely.get_coordinates(line).ravel().view(complex)), steps))


def _drawn(points: Points) -> Path:
    return Path(points, np.unwrap(np.angle(np.gradient(points))))


def _eased(points: Points, start: Place, end: Place, width: float) -> Path:
    """With no sudden steering, and exact at both ends."""
    points = resample(points)
    steps = np.arange(len(points))
    share = np.clip((np.minimum(steps, steps[::-1]) - 1) / 5, 0.0, 1.0)
    path = _drawn(points + share * (smoothed(points, width) - points))
    for index, place in (0, start), (-1, end):
        path.angles[index] += math.remainder(place.angle - path.angles[index], math.tau)
    return path
