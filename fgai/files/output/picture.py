"""Draws `map.png` from `tracks.csv`: the tracks over the airport or route, and the first docking."""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from fgai.files.output.recording import id_cell
from fgai.files.output.thinning import Row, read_tracks
from fgai.layout.model import AirportLayout
from fgai.world.geodesy import LatLon, LocalPlane, offset, wrap_deg

MOST_NAMED = 12
KILOMETRES_FROM_M = 10_000.0
OUTLINE_EVERY_M = 45.0
CLOSE_UP_M = 75.0

# The right half of an airliner from nose to tail, in lengths forward and spans to the right.
_HALF_OUTLINE = (
    (0.5, 0.0), (0.46, 0.035), (0.4, 0.05), (0.13, 0.05), (-0.09, 0.5), (-0.13, 0.5), (-0.06, 0.05),
    (-0.35, 0.045), (-0.47, 0.19), (-0.5, 0.19), (-0.47, 0.02), (-0.5, 0.0),
)  # fmt: skip


@dataclass(frozen=True)
class Docking:
    time_s: float
    aircraft: str
    jetway: str
    line: list[LatLon]


def draw_map(
    file: Path,
    tracks_csv: Path,
    airports: Sequence[AirportLayout],
    jetways: Sequence[list[LatLon]],
    docking: Docking | None,
    routes: Sequence[Sequence[LatLon]] = (),
) -> None:
    tracks = read_tracks(tracks_csv)
    origins = [airport.position for airport in airports] + [rows[0].position for rows in tracks.values()]
    plane = LocalPlane(origins[0] if origins else LatLon(0.0, 0.0))
    figure = Figure(figsize=(15 if docking else 10, 8), dpi=100, layout="constrained")
    panels = [figure.add_subplot(1, 2 if docking else 1, number) for number in ((1, 2) if docking else (1,))]
    for axes in panels:
        axes.set(xlabel="metres east", ylabel="metres north", facecolor="#f3f5ee")
        for airport in airports:
            _draw_airport(axes, plane, airport)
        for line in jetways:
            axes.plot(*_xy(plane, line), color="#555555", linewidth=2)
        drawn = [
            axes.plot(*_xy(plane, (row.position for row in rows)), linewidth=1.5)[0]
            for rows in tracks.values()
        ]

    overview = panels[0]
    if docking:
        overview.plot(*_xy(plane, docking.line), color="#d62728", linewidth=2)
    for route in routes if len(routes) <= MOST_NAMED else ():
        overview.plot(*_xy(plane, route), "o--", color="#888888", linewidth=0.7, markersize=4, zorder=1)
        for number, point in enumerate(route):
            overview.annotate(str(number), plane.to_xy(point), (4, 4), textcoords="offset points")
    if len(airports) == 1 and len(tracks) > MOST_NAMED and not routes:
        # Traffic: the ground matters, not the approaches.
        ends = [end.position for runway in airports[0].runways for end in runway]
        points = [plane.to_xy(each) for each in ends + [stand.position for stand in airports[0].stands]]
        overview.ignore_existing_data_limits = True
        overview.update_datalim(points)
        overview.autoscale_view()
    if max(overview.dataLim.width, overview.dataLim.height) > KILOMETRES_FROM_M:
        for axis, way in ((overview.xaxis, "east"), (overview.yaxis, "north")):
            axis.set_major_formatter(lambda metres, _: f"{metres / 1000:g}")
            axis.set_label_text(f"kilometres {way}")
    overview.set_aspect("equal", adjustable="datalim")
    overview.set_title(
        ", ".join(airport.icao for airport in airports) or ("Tracks" if tracks else "Nothing moved")
    )
    if 0 < len(tracks) <= MOST_NAMED:
        # Named afterwards, since matplotlib reads meaning into a label's _ and $.
        legend = overview.legend(drawn, ["name"] * len(drawn))
        for text, name in zip(legend.get_texts(), tracks, strict=True):
            text.set(text=name, parse_math=False)
    if docking and id_cell(docking.aircraft) in tracks:
        _draw_docking(panels[1], plane, airports, tracks[id_cell(docking.aircraft)], docking)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(file, format="png", metadata={"Software": None})


def _xy(plane: LocalPlane, points: Iterable[LatLon]) -> tuple[list[float], list[float]]:
    pairs = [plane.to_xy(point) for point in points]
    return [x for x, _ in pairs], [y for _, y in pairs]


def _draw_airport(axes: Axes, plane: LocalPlane, airport: AirportLayout) -> None:
    for runway in airport.runways:
        axes.plot(
            *_xy(plane, (end.position for end in runway)), color="#b5b5b5", linewidth=7, solid_capstyle="butt"
        )
        for end in runway:
            axes.text(
                *plane.to_xy(end.position), end.name, ha="center", va="center", clip_on=True, parse_math=False
            )
    nodes = {
        index: plane.to_xy(airport.plane.to_latlon(node.point.real, node.point.imag))
        for index, node in airport.network.nodes.items()
    }
    lines = [(nodes[arc.begin], nodes[arc.end]) for arc in airport.network.arcs]
    axes.add_collection(LineCollection(lines, colors="#d9c36a", linewidths=1))
    axes.plot(*_xy(plane, (stand.position for stand in airport.stands)), ".", color="#a08a30", markersize=4)


def _draw_outline(axes: Axes, plane: LocalPlane, row: Row, alpha: float) -> None:
    shape = [*_HALF_OUTLINE, *((forward, -right) for forward, right in reversed(_HALF_OUTLINE))]
    points = (
        offset(row.position, row.heading_deg, along * row.length_m, across * row.span_m)
        for along, across in shape
    )
    axes.fill(*_xy(plane, points), color="#1f77b4", alpha=alpha, linewidth=0, zorder=3)


def _draw_docking(
    axes: Axes, plane: LocalPlane, airports: Sequence[AirportLayout], rows: list[Row], docking: Docking
) -> None:
    docked = [row for row in rows if row.time_s <= docking.time_s][-1]
    last = docked
    for row in rows:
        moved_m = math.dist(plane.to_xy(row.position), plane.to_xy(last.position))
        if (
            moved_m > OUTLINE_EVERY_M
            or abs(wrap_deg(row.heading_deg - last.heading_deg)) > 45
            or row is rows[-1]
        ):
            _draw_outline(axes, plane, last := row, 0.12)
    _draw_outline(axes, plane, docked, 0.9)
    axes.plot(*_xy(plane, docking.line), color="#d62728", linewidth=5, solid_capstyle="butt", zorder=4)
    for stand in (stand for airport in airports for stand in airport.stands):
        axes.text(*plane.to_xy(stand.position), f" {stand.name}", clip_on=True, parse_math=False, zorder=5)
    x_m, y_m = plane.to_xy(offset(docked.position, docked.heading_deg, -CLOSE_UP_M / 3))
    axes.set(
        xlim=(x_m - CLOSE_UP_M, x_m + CLOSE_UP_M), ylim=(y_m - CLOSE_UP_M, y_m + CLOSE_UP_M), aspect="equal"
    )
    axes.set_title(
        f"{docking.jetway} docked at {docking.aircraft}, after {docking.time_s:.0f} s", parse_math=False
    )
