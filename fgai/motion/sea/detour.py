"""Finds a way round land. It follows the coast both ways and pulls the shorter taut, so it sounds little."""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from math import ceil, cos, inf, radians

import numpy as np

from fgai.motion.sea.chart import SIGHT_M, Cell, Chart
from fgai.world.geodesy import LatLon, course_and_distance, distance_m, offset, wrap_deg

LONGEST_M = 1e6  # of a leg, the part that is looked at
CELLS_A_LEG = 300  # a longer leg is first tried with larger cells
COAST_STEPS = 2500
LONG_WAY, WORTH_IT = 2.5, 0.7  # a narrower berth is tried for a way so long, and taken if so much shorter
TRIES = 24  # of the far ends of a straight


def way_round(chart: Chart, start: LatLon, end: LatLon, radius_m: float) -> list[LatLon] | None:
    """The turning points between two places at sea, with the widest berth that has a way."""
    wanted_m = max(chart.size_m, radius_m / 2, min(distance_m(start, end), SIGHT_M) / CELLS_A_LEG)
    stride = 1 << (ceil(wanted_m / chart.cell_m) - 1).bit_length()
    best, best_m, narrowest = None, inf, max(stride // 4, 1)
    while stride >= (1 if best is None else narrowest) and best_m > LONG_WAY * distance_m(start, end):
        waters = _Waters(chart, stride)
        if (cells := waters.search(start, end)) is not None:
            points = [start, *map(waters.place, cells), end]
            # The first and last are needed only to get out from under the coast.
            if len(points) > 2 and chart.is_open(end, points[-3]):
                del points[-2]
            if len(points) > 2 and chart.is_open(start, points[2]):
                del points[1]
            if (metres := sum(map(distance_m, points, points[1:]))) < WORTH_IT * best_m:
                best, best_m = waters.widened(points, radius_m), metres
        stride //= 2
    return best


class _Waters:
    """Cells of `stride` soundings. One is free if it and its eight neighbours are water."""

    def __init__(self, chart: Chart, stride: int) -> None:
        self._chart, self._stride = chart, stride
        self._free: dict[Cell, bool] = {}

    def place(self, cell: Cell) -> LatLon:
        return self._chart.place(cell[0] * self._stride, cell[1] * self._stride)

    def search(self, start: LatLon, end: LatLon) -> list[Cell] | None:
        first, last = self._offing(start), self._offing(end)
        if first is None or last is None:
            return None
        line = self._line(first, last)
        order = {cell: index for index, cell in enumerate(line)}
        path, index, sight = [first], 0, SIGHT_M / (self._stride * self._chart.cell_m)
        while index + 1 < len(line) and index < 1.5 * sight:
            if self._is_free(line[index + 1]):
                path.append(line[index := index + 1])
                continue
            coasts = (self._coast(line[index], line[index + 1], hand) for hand in (1, -1))
            trails: tuple[list[Cell], list[Cell]] = [], []
            for pair in islice(zip(*coasts, strict=False), COAST_STEPS):
                for trail, cell in zip(trails, pair, strict=True):
                    trail.append(cell)
                if found := next((trail for trail in trails if order.get(trail[-1], -1) > index), None):
                    path += found
                    index = order[found[-1]]
                    break
            else:
                return None
        taut = self._taut(path)
        for _ in range(2):
            taut = self._taut([cell for a, b in pairwise(taut[::-1]) for cell in self._line(a, b)] or taut)
        return taut

    def widened(self, points: list[LatLon], radius_m: float) -> list[LatLon]:
        """A ship cuts a corner, towards the land: move each out by as much, where there is room."""
        for index in range(1, len(points) - 1):
            before, corner, after = points[index - 1 : index + 2]
            back_deg, on_deg = (course_and_distance(corner, each)[0] for each in (before, after))
            inner_deg = wrap_deg(on_deg - back_deg)
            cut_m = radius_m * (1 / max(cos(radians(90 - abs(inner_deg) / 2)), 0.5) - 1)
            moved = offset(corner, back_deg + inner_deg / 2 + 180, cut_m)
            if all(self._sees(self._cell(moved), self._cell(each)) for each in (before, after)):
                points[index] = moved
        return points[1:-1]

    def _cell(self, place: LatLon) -> Cell:
        row, column = self._chart.cell(place)
        return round(row / self._stride), round(column / self._stride)

    def _is_free(self, cell: Cell) -> bool:
        if (free := self._free.get(cell)) is None:
            step = self._stride
            row, column = cell[0] * step, cell[1] * step
            around = product((row, row - step, row + step), (column, column - step, column + step))
            free = self._free[cell] = not any(map(self._chart.is_barred, around))
            if not free:
                self._chart.ask_around((row, column), step)
        return free

    def _offing(self, place: LatLon) -> Cell | None:
        """The nearest free cell that can be reached in a straight line."""
        row, column = self._cell(place)
        for up, over in sorted(product(range(-4, 5), repeat=2), key=lambda step: abs(complex(*step))):
            cell = row + up, column + over
            if self._is_free(cell) and self._chart.is_open(place, self.place(cell)):
                return cell
        return None

    def _line(self, first: Cell, last: Cell) -> list[Cell]:
        """Along the geodesic. Each cell shares a side with the next."""
        start = self.place(first)
        course_deg, metres = course_and_distance(start, self.place(last))
        metres = min(metres, LONGEST_M)
        runs_m = np.linspace(0.0, metres, ceil(1.5 * metres / (self._stride * self._chart.cell_m)) + 2)
        line = [first]
        for row, column in zip(*self._chart.along(start, course_deg, runs_m), strict=True):
            cell = round(row / self._stride), round(column / self._stride)
            if cell != line[-1]:
                if cell[0] != line[-1][0] and cell[1] != line[-1][1]:
                    line.append((cell[0], line[-1][1]))
                line.append(cell)
        return line

    def _coast(self, cell: Cell, blocked: Cell, hand: int) -> Iterator[Cell]:
        """With the land on one hand, until it is back where it began."""
        up, over = blocked[0] - cell[0], blocked[1] - cell[1]
        began = cell, up, over
        while True:
            if self._is_free(ahead := (cell[0] + up, cell[1] + over)):
                yield (cell := ahead)
                up, over = hand * over, -hand * up
            else:
                up, over = -hand * over, hand * up
            if (cell, up, over) == began:
                return

    def _sees(self, first: Cell, last: Cell) -> bool:
        return all(map(self._is_free, self._line(first, last)))

    def _taut(self, path: list[Cell]) -> list[Cell]:
        kept, index = [path[0]], 0
        while index < len(path) - 1:
            last = len(path) - 1
            ends = range(last, index + 1, -ceil((last - index) / TRIES))
            seen = next((end for end in ends if self._sees(path[index], path[end])), index + 1)
            while seen < last and self._sees(path[index], path[seen + 1]):
                seen += 1
            kept.append(path[index := seen])
        return kept
