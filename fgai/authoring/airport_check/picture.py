"""Draws a report: runways, taxi lines, stands by their use, and the faults by their numbers."""

import cmath
import io
import math
import warnings
from collections.abc import Iterable
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon

from fgai.airport.model import Airport
from fgai.airport.network import Points
from fgai.airport.runways import HALF_WIDTH_M, strips
from fgai.authoring.airport_check.report import Report, StandUse
from fgai.authoring.airport_check.wording import verdict

LEAST_INCHES, MOST_INCHES = 11.0, 40.0
STAND_INCHES = 0.36  # between neighbouring stands, so that their names fit
BADGE_INCHES, ARROWS_APART_INCHES = 0.2, 0.35
RUNWAY, LINE, ONE_WAY, ISLAND = "#c9c9c9", "#8a7a3a", "#1f5fb4", "#c51b8a"
USED, LIMITED, UNUSED = "#a6dba0", "#fee08b", "#f4978e"
BADGES = {"error": "#b2182b", "warning": "#b2182b", "note": "#707070"}


def draw_report(report: Report, format_: str) -> bytes:
    airport = report.airport
    ends = [strip.start.point for strip in strips(airport)]
    points = np.array([*ends, *(node.point for node in airport.network.nodes.values())] or [0j])
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    longest_m = max((high - low).real, (high - low).imag, 200.0)
    stands = _stand_points(airport)
    apart_m = [np.partition(np.abs(stands - point), 1)[1] for point in stands] if len(stands) > 1 else []
    across_m = max(float(np.median(apart_m or [longest_m])), 10.0)
    inch_m = longest_m / min(max(longest_m / across_m * STAND_INCHES, LEAST_INCHES), MOST_INCHES)
    size = (high - low) / inch_m + (1.6 + 1.6j)
    width, height = max(size.real, LEAST_INCHES), max(size.imag, 3.0)
    middle, half = (low + high) / 2, complex(width, height) * inch_m / 2
    scale = max(width / 16.0, 1.0)  # of the title and the key, which are read with the whole in view
    band = 0.55 * scale
    figure = Figure(figsize=(width, height + 2 * band), dpi=100)
    share = band / (height + 2 * band)
    axes = figure.add_axes((0.0, share, 1.0, 1.0 - 2 * share), xticks=[], yticks=[], facecolor="#fafbf7")
    axes.set_xlim((middle - half).real, (middle + half).real)
    axes.set_ylim((middle - half).imag, (middle + half).imag)
    axes.set_title(verdict(report), size=13 * scale, pad=12 * scale, parse_math=False)
    _draw_runways(axes, airport, inch_m, scale)
    _draw_lines(axes, airport, inch_m)
    for use in report.stands:
        _draw_stand(axes, airport, use)
    _draw_faults(axes, report, inch_m)
    _draw_scale(axes, middle - half + (0.3 + 0.2j) * inch_m, 1.5 * scale * inch_m, scale)
    _draw_key(figure, scale)
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(stream, format=format_)
    return stream.getvalue()


def _stand_points(airport: Airport) -> Points:
    return np.array([airport.network.nodes[stand.node].point for stand in airport.stands], complex)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _pairs(points: Iterable[complex]) -> list[tuple[float, float]]:
    return list(map(_xy, points))


def _text(axes: Axes, point: complex, text: str, size: float, **style: object) -> None:
    label = axes.text(*_xy(point), text[:20], size=size, ha="center", va="center", parse_math=False)
    label.set(clip_on=True, zorder=5, **style)


def _draw_runways(axes: Axes, airport: Airport, inch_m: float, scale: float) -> None:
    for strip in strips(airport):
        side = 1j * strip.start.direction * min(strip.length_m / 70, HALF_WIDTH_M)
        near, far = strip.start.point, strip.start.ahead(strip.length_m)
        axes.add_artist(
            Polygon(_pairs([near - side, near + side, far + side, far - side]), color=RUNWAY, zorder=0)
        )
        _text(axes, strip.start.ahead(-0.4 * inch_m), strip.name, min(11 * scale, 16), weight="bold")


def _draw_lines(axes: Axes, airport: Airport, inch_m: float) -> None:
    network = airport.network
    colours = [
        ISLAND
        if arc.begin not in network.mainland
        else LINE
        if arc.begin in network.successors[arc.end]
        else ONE_WAY
        for arc in network.arcs
    ]
    segments = [_pairs(ends) for ends in zip(network.begins, network.ends, strict=True)]
    axes.add_collection(LineCollection(segments, colors=colours, linewidths=1.0, zorder=2))
    arrows: dict[tuple[int, int], list[tuple[float, float]]] = {}  # one to a cell, on its longest arc
    for index in np.argsort(np.abs(network.ends - network.begins)):
        arc, begin, end = network.arcs[index], network.begins[index], network.ends[index]
        if arc.begin not in network.successors[arc.end] and begin != end:
            middle, step = (begin + end) / 2, 0.05 * inch_m * (end - begin) / abs(end - begin)
            cell = middle / (ARROWS_APART_INCHES * inch_m)
            arrows[round(cell.real), round(cell.imag)] = _pairs(
                middle + step * np.array([-1 + 0.7j, 1, -1 - 0.7j])
            )
    axes.add_collection(LineCollection(list(arrows.values()), colors=ONE_WAY, linewidths=1.2, zorder=3))


def _draw_stand(axes: Axes, airport: Airport, use: StandUse) -> None:
    stand = use.stand
    point, angle_deg = airport.network.nodes[stand.node].point, 90.0 - stand.heading_deg
    colour = UNUSED if not use.largest else USED if use.largest == use.fitting else LIMITED
    axes.add_artist(Circle(_xy(point), stand.radius_m, fc=colour, ec="#555555", lw=0.4, alpha=0.75, zorder=1))
    nose = cmath.rect(stand.radius_m, math.radians(angle_deg)) * np.array([1, 0.7 + 0.2j, 0.7 - 0.2j])
    axes.add_artist(Polygon(_pairs(point + nose), fc="#333333", lw=0, zorder=4))
    name = stand.name if len(stand.name) <= 10 else f"{stand.name[:4]}…{stand.name[-5:]}"
    _text(axes, point, name, 6, rotation=(angle_deg + 90.0) % 180.0 - 90.0)


def _draw_faults(axes: Axes, report: Report, inch_m: float) -> None:
    """Each number goes in the nearest place that no other number and no stand's name has."""
    airport, apart_m = report.airport, BADGE_INCHES * inch_m
    taken = _stand_points(airport)
    around = np.array(
        [cmath.rect(ring, 0.8 + step * math.pi / 6) for ring, step in product(range(1, 6), range(12))]
    )
    unlisted = [each.fault.position for _, rest in report.by_kind() for each in rest]
    for position in filter(None, unlisted):
        axes.plot(*airport.plane.to_xy(position), ".", c=BADGES["note"], ms=3, zorder=4)
    for number, severity, fault in (each for shown, _ in report.by_kind() for each in shown):
        if fault.position:
            point, colour = complex(*airport.plane.to_xy(fault.position)), BADGES[severity]
            places = point + 1.3 * apart_m * around
            room_m = np.abs(places[:, None] - taken).min(axis=1, initial=1.2 * apart_m)
            taken = np.append(taken, place := complex(places[room_m.argmax()]))
            axes.plot(*zip(_xy(point), _xy(place), strict=True), ".-", c=colour, lw=0.6, ms=3, zorder=4)
            filled = severity != "note"
            box = {
                "boxstyle": "circle,pad=0.15",
                "fc": colour if filled else "white",
                "ec": colour,
                "lw": 0.6,
            }
            _text(axes, place, str(number), 8 if filled else 6, color="white" if filled else colour, bbox=box)


def _draw_scale(axes: Axes, start: complex, most_m: float, scale: float) -> None:
    power = 10 ** math.floor(math.log10(most_m))
    length_m = max(step * power for step in (1, 2, 5) if step * power <= most_m)
    axes.plot([start.real, start.real + length_m], [start.imag] * 2, "|-", color="black", lw=1)
    axes.text(
        start.real + length_m, start.imag, f"  {length_m:g} m; north is up", size=8 * scale, va="center"
    )


def _draw_key(figure: Figure, scale: float) -> None:
    key = [
        Patch(color=USED, label="stand in use"),
        Patch(color=LIMITED, label="for smaller types only"),
        Patch(color=UNUSED, label="not used"),
        Line2D([], [], color=LINE, label="taxi line"),
        Line2D([], [], color=ONE_WAY, marker="4", markersize=10 * scale, label="one-way"),
        Line2D([], [], color=ISLAND, label="island"),
        Line2D([], [], color=BADGES["warning"], marker="o", markersize=8 * scale, ls="", label="warning"),
        Line2D(
            [], [], color=BADGES["note"], marker="o", markersize=7 * scale, mfc="white", ls="", label="note"
        ),
    ]
    figure.legend(handles=key, loc="lower center", ncols=len(key), frameon=False, fontsize=9 * scale)
