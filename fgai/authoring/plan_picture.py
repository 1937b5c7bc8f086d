"""Draws `plan.png`: an airport's stands, its jetways at rest, and where their cabs can go."""

import io
import warnings
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Wedge

from fgai.files.new_jetways import NewJetway
from fgai.files.types import built_in_types
from fgai.jetways.fitting.verdict import TRIAL_TYPES
from fgai.jetways.jetway import Jetway
from fgai.jetways.stops import MAX_SHIFT_M
from fgai.jetways.top_view import jetway_line
from fgai.layout.model import AirportLayout
from fgai.layout.stands import parked_pose
from fgai.world.geodesy import offset

TRIAL_TYPE = TRIAL_TYPES[0]
MARGIN_M = 90.0
M_PER_INCH = 70.0  # names fit between neighbouring stands
LEAST_INCHES, MOST_INCHES = 9.0, 40.0
SERVES, ADDED, IDLE, STAND, TAXI_LINE = "#1f77b4", "#1a9641", "#d62728", "#7a6515", "#e3d9a8"


class Drawn(NamedTuple):
    jetway: Jetway
    name: str
    serves: bool
    is_added: bool = False

    @classmethod
    def of(cls, new: NewJetway) -> Self:
        return cls(new.jetway, new.name, new.stand is not None, new.is_added)


def draw_plan(airport: AirportLayout, jetways: Sequence[Drawn]) -> bytes:
    """The part of the airport that has the jetways, as a PNG file."""
    rotundas = np.array([airport.plane.to_xy(jetway_line(each.jetway, 0.0)[0]) for each in jetways])
    low, high = rotundas.min(axis=0) - MARGIN_M, rotundas.max(axis=0) + MARGIN_M
    size_m = high - low
    width, height = np.maximum(size_m / max(M_PER_INCH, size_m.max() / MOST_INCHES), LEAST_INCHES)
    figure = Figure(figsize=(width, height), dpi=100, layout="constrained")
    axes = figure.add_subplot(facecolor="#f8f9f4", xlabel="metres east", ylabel="metres north")
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    served = sum(each.serves for each in jetways)
    axes.set_title(f"{airport.icao}: {served} of {len(jetways)} jetways reach a stand")
    _draw_stands(axes, airport)
    for each in jetways:
        _draw_jetway(axes, airport, each)
    key = [
        Patch(color=SERVES, alpha=0.4, label="jetway and its reach"),
        Patch(color=ADDED, alpha=0.4, label="new"),
        Patch(color=IDLE, alpha=0.4, label="reaches no stand"),
        Line2D([], [], color=STAND, marker="o", label="stand, towards the nose"),
        Line2D([], [], color=STAND, linestyle=":", label=f"where a {TRIAL_TYPE}'s door may stop"),
    ]
    figure.legend(handles=key, loc="outside lower center", ncols=3, frameon=False)
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(stream, format="png", metadata={"Software": None})
    return stream.getvalue()


def _draw_stands(axes: Axes, airport: AirportLayout) -> None:
    points = {index: (node.point.real, node.point.imag) for index, node in airport.network.nodes.items()}
    taxi_lines = [(points[arc.begin], points[arc.end]) for arc in airport.network.arcs]
    axes.add_collection(LineCollection(taxi_lines, colors=TAXI_LINE, linewidths=1, zorder=0))
    type_, to_xy = built_in_types()[TRIAL_TYPE], airport.plane.to_xy
    assert type_.door
    places, centre_lines, door_lines = [], [], []
    for stand in airport.stands:
        places.append(place := to_xy(stand.position))
        centre_lines.append((place, to_xy(offset(stand.position, stand.heading_deg, type_.length_m / 2))))
        stops = (parked_pose(stand, type_, stop_m) for stop_m in (-MAX_SHIFT_M, MAX_SHIFT_M))
        door = type_.door.forward_m, type_.door.right_m
        door_lines.append([to_xy(offset(pose.position, pose.heading_deg, *door)) for pose in stops])
        _label(axes, place, 270.0 - stand.heading_deg, stand.name, STAND)
    axes.add_collection(LineCollection(centre_lines, colors=STAND, linewidths=1.2))
    axes.add_collection(LineCollection(door_lines, colors=STAND, linewidths=0.8, linestyles=":"))
    axes.plot([x for x, _ in places], [y for _, y in places], "o", color=STAND, markersize=3)


def _draw_jetway(axes: Axes, airport: AirportLayout, drawn: Drawn) -> None:
    shape, colour = drawn.jetway.geometry, IDLE if not drawn.serves else ADDED if drawn.is_added else SERVES
    line = [airport.plane.to_xy(point) for point in jetway_line(drawn.jetway, 0.0)]
    tunnel_deg = 270.0 - drawn.jetway.placement.pose.heading_deg  # counter-clockwise from east; x points aft
    outer_m = shape.lip_x_m - shape.rotunda_x_m + shape.max_extension_m
    inner_m = shape.cab_x_m - shape.rotunda_x_m + shape.min_extension_m
    sweep_deg = tunnel_deg - shape.max_heading_deg, tunnel_deg - shape.min_heading_deg
    axes.add_artist(Wedge(line[0], outer_m, *sweep_deg, width=outer_m - inner_m, color=colour, alpha=0.15))
    axes.plot(*zip(*line, strict=True), "o-", color=colour, linewidth=2, markersize=4, markevery=[0])
    _label(axes, line[0], tunnel_deg + 180.0, drawn.name.removeprefix("Gate "), colour)


def _label(axes: Axes, place: tuple[float, float], away_deg: float, text: str, colour: str) -> None:
    """It runs out behind what it names, so that the names of neighbours lie side by side."""
    leftwards = 90.0 < away_deg % 360.0 < 270.0
    label = axes.text(*place, f"  {text[:20]}  ", color=colour, size=7, clip_on=True, parse_math=False)
    label.set(rotation=away_deg + 180.0 * leftwards, rotation_mode="anchor")
    label.set(ha="right" if leftwards else "left", va="center")
