"""Writes `joints.csv`: the joints of mechanisms and jetways, each second in which they move."""

import csv
from collections.abc import Iterable
from typing import TextIO

from fgai.files.output.recording import id_cell
from fgai.scenery.objects import SceneryObject
from fgai.world.entity import Entity
from fgai.world.world import World


class JointRecorder:
    """Call `record` once a simulated second."""

    def __init__(self, world: World, stream: TextIO) -> None:
        self._world, self._rows = world, csv.writer(stream, lineterminator="\n")
        self._rows.writerow(("time_s", "id", "state", "joint", "value"))
        self._last: dict[SceneryObject, tuple[str | None, dict[str, float]] | None] = {}  # of those that stir

    def record(self, changed: Iterable[Entity]) -> None:
        now_s = self._world.now_s
        self._last = {each: None for each in changed if isinstance(each, SceneryObject)} | self._last
        for each, last in list(self._last.items()):
            state, joints = self._last[each] = each.state, each.joint_values(now_s)
            if (state, joints) != last:
                for name, value in joints.items():
                    self._rows.writerow(
                        (f"{now_s:.0f}", id_cell(each.id), id_cell(state or ""), id_cell(name), value)
                    )
            if not self._world.holds(each) or all(curve.end_s <= now_s for curve in each.curves.values()):
                del self._last[each]
