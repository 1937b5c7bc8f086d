"""An airport's pavement, painted lines, taxi routes and start places, from its rows in apt.dat."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from fgai.files.airport.apt_dat import Listing
from fgai.files.airport.groundnet.reader import MAX_RADIUS_M
from fgai.files.airport.runway_merge import UNPAVED
from fgai.files.numbers import parse_coordinate, parse_number
from fgai.geometry.path import Place
from fgai.geometry.points import Points
from fgai.geometry.shapes import polyline, strip
from fgai.layout.derive.chart import Chart, StartPlace, TaxiEdge
from fgai.layout.model import Fault
from fgai.world.geodesy import M_PER_FT, LatLon, LocalPlane
from stg_tools.files import decode

LIMIT_ROWS = 100_000  # of one airport; the largest that FlightGear has is a sixth of that
FAULTS_TOLD = 10
WATER = 13
CENTRE_LINES = {"1", "7", "51", "57", "101", "105"}  # painted, or lit
HOLD_LINES = {"4", "54"}
CLASS_WIDTHS_M = {"A": 7.5, "B": 10.5, "C": 15.0, "D": 18.0, "E": 23.0, "F": 25.0}  # ICAO's
STAND_KINDS = {"gate": "gate", "hangar": "ga", "tie-down": "ga", "tie_down": "ga"}
OPERATIONS = {"general_aviation": "ga", "airline": "gate", "cargo": "cargo", "military": "mil-cargo"}
_CURVE = np.linspace(0.0, 1.0, 11)[1:, None] ** np.arange(4) @ np.array(
    [[1, 0, 0, 0], [-3, 3, 0, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]
)


class _Corner(NamedTuple):
    point: complex
    pull: complex  # towards the next, if the line bends; the same the other way towards the one before
    marks: set[str]  # of the line from here to the next


def read_chart(listing: Listing | None, plane: LocalPlane, faults: list[Fault]) -> Chart:
    """A bad row is left out, and listed."""
    reader, rows = _Reader(plane), listing.all_rows() if listing else []
    bad = (
        []
        if len(rows) <= LIMIT_ROWS
        else [(rows[0][0], f"the airport has over {LIMIT_ROWS:,} rows. Remove some")]
    )
    for line, words in [] if bad else rows:
        try:
            reader.take(words)
        except ValueError as error:
            bad.append((line, str(error)))
        except IndexError:
            bad.append((line, "it is too short. Complete it"))
    reader.end_outline()
    path = str(listing.path) if listing else None
    faults += [
        Fault("left-out", f"this row is left out: {why}.", path, line) for line, why in bad[:FAULTS_TOLD]
    ]
    return reader.finish()


def first_helipad(listing: Listing) -> LatLon | None:
    for words in (words for _, words in listing.all_rows() if words[0] == "102"):
        with suppress(ValueError, IndexError):
            return LatLon(parse_coordinate(words[2], "NS"), parse_coordinate(words[3], "EW"))
    return None


class _Reader:
    def __init__(self, plane: LocalPlane) -> None:
        self._plane, self._chart = plane, Chart()
        self._surface: int | None = None  # of the pavement that is being outlined
        self._is_line = False
        self._rings: list[Points] = []
        self._corners: list[_Corner] = []
        self._nodes: dict[str, complex] = {}
        self._edges: list[list[str]] = []

    def take(self, words: list[str]) -> None:
        row, chart = words[0], self._chart
        if row in ("111", "112", "113", "114", "115", "116"):
            return self._add_corner(row, words)
        self.end_outline()
        if row == "110":
            self._surface = int(parse_number(words[1]))
        elif row == "120":
            self._is_line = True
        elif row == "100":
            begin, end = self._point(words, 9), self._point(words, 18)
            shape = polyline([begin, end]).buffer(parse_number(words[1]) / 2, cap_style="flat")
            self._add_surface(shape, int(parse_number(words[2])))
        elif row == "10" and words[3] == "xxx":
            half_m, half_width_m = (parse_number(words[at]) * M_PER_FT / 2 for at in (5, 8))
            shape = strip(self._place(words, 1, 4), -half_m, half_m, half_width_m)
            self._add_surface(shape, int(parse_number(words[10])))
        elif row == "102":
            chart.helipads.append(StartPlace(_name(words[1:2]), self._place(words, 2, 4), "helipad"))
        elif row == "15":
            chart.starts.append(StartPlace(_name(words[4:]), self._place(words, 1, 3), ""))
        elif row == "1300":
            start = StartPlace(_name(words[6:]), self._place(words, 1, 3), STAND_KINDS.get(words[4], ""))
            (chart.helipads if words[5] == "helos" else chart.starts).append(start)
        elif row == "1301" and chart.starts:
            kind = OPERATIONS.get(words[2], chart.starts[-1].kind)
            chart.starts[-1] = chart.starts[-1]._replace(kind=kind, airlines=tuple(map(str.upper, words[3:])))
        elif row == "1201":
            self._nodes[words[4]] = self._point(words, 1)
        elif row == "1202" and words[4] != "runway":
            self._edges.append(words)

    def end_outline(self) -> None:
        if self._surface is not None and self._rings:
            outer, *holes = (
                shapely.make_valid(shapely.Polygon(polyline(ring))).buffer(0) for ring in self._rings
            )
            self._add_surface(outer.difference(shapely.union_all(holes)) if holes else outer, self._surface)
        self._surface, self._is_line, self._rings, self._corners = None, False, [], []

    def finish(self) -> Chart:
        for _, begin, end, direction, kind, *_ in self._edges:
            if begin in self._nodes and end in self._nodes:
                width_m = CLASS_WIDTHS_M.get(kind.partition("_")[2])
                self._chart.routes.append(
                    TaxiEdge(self._nodes[begin], self._nodes[end], direction == "oneway", width_m)
                )
        return self._chart

    def _add_surface(self, shape: shapely.Geometry, surface: int) -> None:
        if surface != WATER and shape.area:
            (self._chart.soft if surface in UNPAVED else self._chart.hard).append(shape)

    def _add_corner(self, row: str, words: list[str]) -> None:
        if self._surface is None and not self._is_line:
            return
        point, bends = self._point(words, 1), row in ("112", "114", "116")
        pull = self._point(words, 3) - point if bends else 0j
        self._corners.append(_Corner(point, pull, set(words[5 if bends else 3 :])))
        if row < "113":
            return
        corners, self._corners = self._corners + self._corners[: row < "115"], []
        sides = list(_sides(corners))
        if (
            self._surface is not None
            and len(ring := np.concatenate([np.empty(0, complex), *(side for side, _ in sides)])) > 5
        ):
            self._rings.append(ring)
        for side, marks in sides:
            if marks & CENTRE_LINES:
                self._chart.centre_lines.append(polyline(side))
            elif marks & HOLD_LINES:
                self._chart.hold_lines.append(polyline(side))

    def _point(self, words: list[str], at: int) -> complex:
        lat_deg, lon_deg = parse_number(words[at]), parse_number(words[at + 1])
        point = complex(*self._plane.to_xy(LatLon(lat_deg, lon_deg)))
        if not abs(point) < MAX_RADIUS_M:
            raise ValueError("it is not at the airport. Correct its position")
        return point

    def _place(self, words: list[str], at: int, heading_at: int) -> Place:
        return Place(self._point(words, at), math.radians(90.0 - parse_number(words[heading_at])))


def _sides(corners: list[_Corner]) -> Iterator[tuple[Points, set[str]]]:
    """Between two corners that both bend it is a cubic Bézier curve, and next to one a quadratic."""
    for (begin, pull, marks), (end, end_pull, _) in pairwise(corners):
        if begin == end:
            continue
        if not (pull or end_pull):
            yield np.array([begin, end]), marks
            continue
        first, second = begin + pull, end - end_pull
        if not (pull and end_pull):
            control = first if pull else second
            first, second = (begin + 2 * control) / 3, (end + 2 * control) / 3
        yield np.concatenate(([begin], (_CURVE @ np.array([begin, first, second, end]))[:-1], [end])), marks


def _name(words: list[str]) -> str:
    return decode(" ".join(words).encode("latin-1"))[:40]
