"""The bridge's end: one stream of updates for any number of mirrors, and no work while there is none."""

import math
import re
import secrets
from collections.abc import Iterator

from pydantic import ValidationError

from fgai import __version__
from fgai.bridge.hub import Hub
from fgai.bridge.mirroring.attendance import Attendance
from fgai.bridge.mirroring.messages import COMMON, NAME, Note, Report, Update
from fgai.bridge.mirroring.models import portable_name
from fgai.bridge.pace import clock_s
from fgai.bridge.reporter import OnceEach
from fgai.bridge.simulator.fittings import fittings
from fgai.bridge.simulator.mirror import Mirror
from fgai.link.stand_ins import HIDDEN
from fgai.sim.simulation import Outputs
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.schema import explain
from fgai.world.types import VehicleType

HEARTBEAT_S = 0.5
WHOLE_S = 1.0  # the least time between two whole worlds, however many mirrors ask
REVIEW_S = 2.0  # for changes that no step has told of, as while a mission catches up


class Feed:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._world = hub, hub.simulation.world
        self._attendance = Attendance(hub)
        self._complain = OnceEach(hub.reporter.problem)
        self._view: Mirror | None = None  # what the mirrors have been told; None while there are none
        self._objects: list[str] = []
        self._stream, self._number, self._rate = "", 0, 0.0
        self._whole_is_wanted = False
        self._sent_s = self._whole_s = self._review_s = -math.inf

    def note(self, outputs: Outputs) -> None:
        if self._view:
            self._view.note(outputs.changed)

    def hear(self, name: str, data: bytes, received_s: float) -> None:
        """A faulty report harms nothing else."""
        try:
            if not re.fullmatch(NAME, name):
                raise FgaiError("its name is not one that `fgai mirror` takes.")
            report = Report.model_validate_json(data)
            self._attendance.hear(name, report, received_s)
            self._whole_is_wanted |= report.wants_whole
        except Exception as error:
            cause = (
                f"{explain(error)} Is it of this version?" if isinstance(error, ValidationError) else error
            )
            self._complain(f'A report of the mirror "{name[:40]}" is ignored: {cause}', key=name[:40])

    def updates(self) -> Iterator[str]:
        """Those that are due. Ask about ten times a second."""
        now_s, rate = clock_s(), self._hub.pace_meter.pace.rate
        self._attendance.drop_silent(now_s)
        if not self._attendance:
            self._view = None
            return
        if is_new := self._view is None:
            self._view = Mirror(
                self._world, self._objects.append, self._model_name, self._complain, self._fit
            )
            self._stream, self._number = secrets.token_hex(6), 0
        assert self._view
        whole_is_due = self._whole_is_wanted and now_s >= self._whole_s + WHOLE_S
        if whole_is_due or now_s >= self._review_s + REVIEW_S:
            self._review_s = now_s
            self._view.review()
        self._view.update(0.0, rate)
        objects, notes = [] if is_new else self._objects.copy(), self._attendance.take_notes()
        self._objects.clear()
        if objects or notes or rate != self._rate or now_s >= self._sent_s + HEARTBEAT_S:
            self._number, self._rate, self._sent_s = self._number + 1, rate, now_s
            yield self._update(False, objects, notes)
        if whole_is_due:
            self._whole_is_wanted, self._whole_s = False, now_s
            yield self._update(True, self._view.retold(0.0), self._attendance.whole_notes())

    def _update(self, is_whole: bool, objects: list[str], notes: dict[str, Note]) -> str:
        shown = {HIDDEN: True} | self._world.properties.shown  # an offline world stands in for them all
        return Update(
            stream=self._stream,
            number=self._number,
            is_whole=is_whole,
            version=__version__,
            sent_s=clock_s(),
            pace=self._hub.pace_meter.pace,
            objects=objects,
            shown={path: shown[path] for path in COMMON if path in shown},
            notes=notes,
        ).model_dump_json(by_alias=True, exclude_defaults=True)

    def _model_name(self, model: str) -> str:
        airports = self._hub.playing.airports
        return portable_name(model, [*airports.scenery_roots, *airports.data_folders])

    def _fit(self, type_: VehicleType) -> dict[str, Value]:
        """A machine that lacks a livery shows the type's usual model."""
        usual = self._hub.simulation.types.get(type_.name, type_)
        return {"stand-in": self._model_name(usual.model)} | fittings(type_)
