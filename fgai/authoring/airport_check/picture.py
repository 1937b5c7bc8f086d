"""Draws a report over the pavement: runways, taxi lines, stands by their use, and numbered faults."""

import cmath
import io
import math
import warnings
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, PathPatch, Polygon
from matplotlib.path import Path as Outline
from shapely.geometry.polygon import orient

from fgai.authoring.airport_check.report import Report, StandUse
from fgai.authoring.airport_check.wording import verdict
from fgai.geometry.points import Points
from fgai.geometry.shapes import rings
from fgai.layout.model import AirportLayout
from fgai.layout.network import Arc
from fgai.layout.runways import HALF_WIDTH_M, strips

LEAST_INCHES, MOST_INCHES = 11.0, 40.0
CLOSE_UP_INCHES, CLOSE_UP_M, CLOSE_UP_STANDS = 6.0, 160.0, 30
STAND_INCHES = 0.36  # between neighbouring stands, so that their names fit
BADGE_INCHES, ARROWS_APART_INCHES = 0.2, 0.35
PAVEMENT = "#e2e2e2"
RUNWAY, LINE, ONE_WAY, ISLAND, ADDED = "#c9c9c9", "#8a7a3a", "#1f5fb4", "#c51b8a", "#f07c00"
USED, LIMITED, UNUSED = "#a6dba0", "#fee08b", "#f4978e"
BADGES = {"error": "#b2182b", "warning": "#b2182b", "note": "#707070"}


class _View(NamedTuple):
    middle: complex
    inches: complex  # its width plus i times its height
    inch_m: float


def draw_report(report: Report, format_: str) -> bytes:
    views = _views(report.airport)
    width, height = sum(view.inches.real for view in views), views[0].inches.imag
    scale = max(width / 16.0, 1.0)  # of the title and the key, which are read with the whole in view
    band, left = 0.55 * scale, 0.0
    height += 2 * band
    figure = Figure(figsize=(width, height), dpi=100)
    figure.suptitle(verdict(report), y=1 - band / 2 / height, va="center", size=13 * scale, parse_math=False)
    for view in views:
        box = left / width, band / height, view.inches.real / width, view.inches.imag / height
        _draw_map(figure.add_axes(box, xticks=[], yticks=[], facecolor="#fafbf7"), report, view, scale)
        left += view.inches.real
    _draw_key(figure, scale)
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(stream, format=format_)
    return stream.getvalue()


def _views(airport: AirportLayout) -> list[_View]:
    """The whole airport and, where its stands are a small part of that, a close-up of them."""
    ends = [strip.start.point for strip in strips(airport)]
    middle, size_m = _extent(
        np.array([*ends, *(node.point for node in airport.network.nodes.values())] or [0j])
    )
    longest_m, stands = max(size_m.real, size_m.imag, CLOSE_UP_M), _stand_points(airport)
    if len(stands):
        apron, apron_m = _extent(stands)
        if (close_m := max(apron_m.real, apron_m.imag) + CLOSE_UP_M) < longest_m / 3 and len(
            stands
        ) < CLOSE_UP_STANDS:
            side = CLOSE_UP_INCHES * (1 + 1j)
            return [
                _View(middle, side, 1.25 * longest_m / side.real),
                _View(apron, side, close_m / side.real),
            ]
    apart_m = [np.partition(np.abs(stands - point), 1)[1] for point in stands] if len(stands) > 1 else []
    inches = STAND_INCHES * longest_m / max(float(np.median(apart_m or [longest_m])), 10.0)
    inch_m = longest_m / min(max(inches, LEAST_INCHES), MOST_INCHES)
    size = size_m / inch_m + (1.6 + 1.6j)
    return [_View(middle, complex(max(size.real, LEAST_INCHES), max(size.imag, 3.0)), inch_m)]


def _extent(points: Points) -> tuple[complex, complex]:
    """Their middle and their size."""
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    return (low + high) / 2, high - low


def _draw_map(axes: Axes, report: Report, view: _View, scale: float) -> None:
    airport, inch_m = report.airport, view.inch_m
    low, high = (view.middle + side * view.inches * inch_m / 2 for side in (-1, 1))
    axes.set(xlim=(low.real, high.real), ylim=(low.imag, high.imag))
    _draw_pavement(axes, airport)
    _draw_runways(axes, airport, inch_m, scale)
    _draw_lines(axes, airport, inch_m)
    for use in report.stands:
        _draw_stand(axes, airport, use, inch_m)
    _draw_faults(axes, report, inch_m)
    _draw_scale(axes, low + (0.3 + 0.2j) * inch_m, 1.5 * scale * inch_m, scale)


def _stand_points(airport: AirportLayout) -> Points:
    return np.array([airport.network.nodes[stand.node].point for stand in airport.stands], complex)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _pairs(points: Iterable[complex]) -> list[tuple[float, float]]:
    return list(map(_xy, points))


def _text(axes: Axes, point: complex, text: str, size: float, **style: object) -> None:
    label = axes.text(*_xy(point), text[:30], size=size, ha="center", va="center", parse_math=False)
    label.set(clip_on=True, zorder=5, **style)


def _draw_pavement(axes: Axes, airport: AirportLayout) -> None:
    for part in shapely.get_parts(airport.pavement):
        if part.area:
            outlines = (Outline(np.array(ring.coords), closed=True) for ring in rings(orient(part)))
            axes.add_artist(PathPatch(Outline.make_compound_path(*outlines), fc=PAVEMENT, lw=0, zorder=-1))


def _draw_runways(axes: Axes, airport: AirportLayout, inch_m: float, scale: float) -> None:
    for strip in strips(airport):
        side = 1j * strip.start.direction * min(strip.length_m / 70, HALF_WIDTH_M)
        near, far = strip.start.point, strip.start.ahead(strip.length_m)
        axes.add_artist(
            Polygon(_pairs([near - side, near + side, far + side, far - side]), color=RUNWAY, zorder=0)
        )
        _text(axes, strip.start.ahead(-0.4 * inch_m), strip.name, min(11 * scale, 16), weight="bold")


def _draw_lines(axes: Axes, airport: AirportLayout, inch_m: float) -> None:
    network = airport.network

    def colour(arc: Arc) -> str:
        if not all(node in airport.lines for node in arc):
            return ADDED
        if arc.begin not in network.mainland:
            return ISLAND
        return LINE if arc.begin in network.successors[arc.end] else ONE_WAY

    colours = list(map(colour, network.arcs))
    segments = [_pairs(ends) for ends in zip(network.begins, network.ends, strict=True)]
    axes.add_collection(LineCollection(segments, colors=colours, linewidths=1.0, zorder=2))
    arrows: dict[tuple[int, int], list[tuple[float, float]]] = {}  # one to a cell, on its longest arc
    for index in np.argsort(np.abs(network.ends - network.begins)):
        begin, end = network.begins[index], network.ends[index]
        if colours[index] == ONE_WAY and begin != end:
            middle, step = (begin + end) / 2, 0.05 * inch_m * (end - begin) / abs(end - begin)
            cell = middle / (ARROWS_APART_INCHES * inch_m)
            arrows[round(cell.real), round(cell.imag)] = _pairs(
                middle + step * np.array([-1 + 0.7j, 1, -1 - 0.7j])
            )
    axes.add_collection(LineCollection(list(arrows.values()), colors=ONE_WAY, linewidths=1.2, zorder=3))


def _draw_stand(axes: Axes, airport: AirportLayout, use: StandUse, inch_m: float) -> None:
    stand = use.stand
    point, angle_deg = airport.network.nodes[stand.node].point, 90.0 - stand.heading_deg
    colour = UNUSED if not use.largest else USED if use.largest == use.fitting else LIMITED
    axes.add_artist(Circle(_xy(point), stand.radius_m, fc=colour, ec="#555555", lw=0.4, alpha=0.75, zorder=1))
    nose = cmath.rect(stand.radius_m, math.radians(angle_deg)) * np.array([1, 0.7 + 0.2j, 0.7 - 0.2j])
    axes.add_artist(Polygon(_pairs(point + nose), fc="#333333", lw=0, zorder=4))
    inches = 2 * stand.radius_m / inch_m
    most = max(int(16 * inches), 9) // 2  # letters from each end
    name = stand.name if len(stand.name) <= 2 * most + 1 else f"{stand.name[:most]}…{stand.name[-most:]}"
    _text(axes, point, name, 8 if inches > 0.7 else 6, rotation=(angle_deg + 90.0) % 180.0 - 90.0)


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
        Patch(color=PAVEMENT, label="pavement"),
        Patch(color=USED, label="stand in use"),
        Patch(color=LIMITED, label="for smaller types only"),
        Patch(color=UNUSED, label="not used"),
        Line2D([], [], color=LINE, label="taxi line"),
        Line2D([], [], color=ONE_WAY, marker="4", markersize=10 * scale, label="one-way"),
        Line2D([], [], color=ISLAND, label="island"),
        Line2D([], [], color=ADDED, label="worked out"),
        Line2D([], [], color=BADGES["warning"], marker="o", markersize=8 * scale, ls="", label="warning"),
        Line2D(
            [], [], color=BADGES["note"], marker="o", markersize=7 * scale, mfc="white", ls="", label="note"
        ),
    ]
    figure.legend(
        handles=key,
        loc="lower center",
        ncols=len(key),
        frameon=False,
        fontsize=8.5 * scale,
        columnspacing=1.0,
    )
