"""A mechanism's motion as a picture: its model at six moments, over a graph of its joints."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from fgai.authoring.model_files import ModelFiles
from fgai.authoring.posing import Face, Model
from fgai.behaviours.mechanisms.machines import Mechanism
from fgai.behaviours.mechanisms.orders import RunCycle, TakePose
from fgai.files.ac3d import brightness
from fgai.layout.model import AirportLayout
from fgai.tasks.job import State
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.errors import FgaiError
from fgai.world.world import World

FRAMES, LONGEST_S = 6, 7200
# From above and to one side; the rows are right, up and towards the viewer.
VIEW = np.array([[-0.57, 0.82, 0.0], [-0.35, -0.24, 0.91], [0.74, 0.52, 0.42]])
LIGHT = np.array([0.5, 0.2, 0.84])


def draw_motion(mechanism: Mechanism, files: ModelFiles, what: str | None, format_: str) -> bytes:
    """`what` is a cycle or a pose; by default the first cycle, or else each pose. Raises FgaiError."""
    model = Model(Path(mechanism.placement.definition.animated_model), files)
    rows, marks = _play(mechanism, _tasks(mechanism, what))
    table = np.array([list(row.values()) for row in rows])
    moved = np.cumsum(
        np.abs(np.diff(table / np.maximum(np.ptp(table, axis=0), 1e-9), axis=0, prepend=0)).sum(axis=1)
    )
    times_s = moved.searchsorted(np.linspace(moved[0], moved[-1], FRAMES + 1)[:-1]).tolist()
    frames = [model.faces(rows[each]) for each in times_s]
    if not frames[0]:
        raise FgaiError(f"{model.file} has no shape that can be drawn. Give it an AC3D file as its <path>.")
    figure = Figure(figsize=(13, 10), dpi=100, layout="constrained")
    figure.suptitle(mechanism.name, parse_math=False)
    grid = figure.add_gridspec(3, FRAMES // 2, height_ratios=(3, 3, 2))
    seen = np.vstack([face.corners for faces in frames for face in faces]) @ VIEW.T
    for number, (time_s, faces) in enumerate(zip(times_s, frames, strict=True)):
        axes = figure.add_subplot(grid[divmod(number, FRAMES // 2)], title=f"{time_s} s", aspect="equal")
        axes.set(xlim=(seen[:, 0].min(), seen[:, 0].max()), ylim=(seen[:, 1].min(), seen[:, 1].max()))
        _draw_model(axes, faces)
    graph = figure.add_subplot(grid[2, :], xlabel="seconds", ylabel="share of its range")
    for joint in mechanism.declaration.joint:
        shares = [(row[joint.property] - joint.min) / (joint.max - joint.min) for row in rows]
        graph.plot(shares, label=f"{joint.name} ({joint.min:g} to {joint.max:g})".replace("$", r"\$"))
    for time_s, name in marks:
        graph.axvline(time_s, color="0.7", lw=0.7)
        graph.text(time_s, 1.06, name[:20], ha="center", va="bottom", size=8, parse_math=False)
    graph.set_ylim(-0.05, 1.05)
    graph.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(stream, format=format_)
    return stream.getvalue()


def _tasks(mechanism: Mechanism, what: str | None) -> list[Task]:
    declaration = mechanism.declaration
    rest, *others = declaration.poses
    if what in declaration.cycles or (what is None and declaration.cycles):
        return [RunCycle(name=what)]
    return [TakePose(name=name) for name in (*([what] if what else others), rest)]


def _play(
    mechanism: Mechanism, tasks: Sequence[Task]
) -> tuple[list[dict[str, float]], list[tuple[float, str]]]:
    """Its properties at each second, and when it reaches which pose or place."""

    def no_airport(icao: str) -> AirportLayout:
        raise FgaiError("there is none here.")

    world = World()
    manager, rows = TaskManager(world, no_airport, [RunCycle, TakePose]), []
    mechanism.reset()
    world.add(mechanism)
    for task in tasks:
        job = manager.start(mechanism, task)
        while job.state is State.RUNNING and world.now_s < LONGEST_S:
            rows.append({path: curve.at(world.now_s) for path, curve in mechanism.curves.items()})
            manager.advance_to(world.now_s + 1)
    events = (each for each in world.take_events() if each.event in ("pose", "load-moved"))
    return rows, [
        (each.time_s, str(each.details.get("pose", f"place {each.details.get('place')}"))) for each in events
    ]


def _draw_model(axes: Axes, faces: Sequence[Face]) -> None:
    faces = sorted(faces, key=lambda face: float(face.corners.mean(axis=0) @ VIEW[2]))
    colours = [np.clip(face.colour * brightness(face.corners, LIGHT), 0.0, 1.0) for face in faces]
    axes.add_collection(
        PolyCollection([face.corners @ VIEW[:2].T for face in faces], fc=colours, ec=colours, lw=0.2)
    )
    axes.set_axis_off()
