"""The mirrors that a bridge hears, and their pilots as guests of its world."""

import math
from dataclasses import dataclass, field

from fgai.bridge.hub import Hub
from fgai.bridge.mirroring.messages import COCKPIT, SILENCE_S, Note, Report
from fgai.commands.registry import Reply
from fgai.sim.guests import Order
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.track import Pose

MAX_MIRRORS = 64
SAME_M = 5.0  # two simulators that are so close show one aircraft
LAG_S = 1.0  # by which one's position may be older than the other's
FASTEST_MPS = 700.0


@dataclass
class _Mirror:
    guest: str  # the name of its pilot in the world
    heard_s: float = 0.0
    flown_s: float = 0.0  # when it last told of an aircraft
    echo: tuple[float, float] | None = None
    told: dict[str, Value] = field(default_factory=dict)
    reply: tuple[int, str] | None = None  # to its last order
    awaits_reply: bool = False


class Attendance:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._world, self._guests = hub, hub.simulation.world, hub.simulation.guests
        self._mirrors: dict[str, _Mirror] = {}

    def __bool__(self) -> bool:
        return bool(self._mirrors)

    def hear(self, name: str, report: Report, received_s: float) -> None:
        """Raises FgaiError if there is no room. Whatever else it raises, the guest has been dropped."""
        if name not in self._mirrors:
            if len(self._mirrors) >= MAX_MIRRORS:
                raise FgaiError(f"a bridge takes at most {MAX_MIRRORS} mirrors. End one of the others.")
            self._mirrors[name] = _Mirror(f"mirror {name}")
            self._hub.reporter.news(f'The mirror "{name}" has joined.')
        mirror = self._mirrors[name]
        mirror.heard_s, mirror.echo = received_s, (report.sent_s, received_s)
        try:
            if report.aircraft:
                mirror.flown_s = received_s
                self._place(mirror.guest, Pose(*report.aircraft), report.properties)
            if report.order:
                number, order = report.order
                if not (mirror.reply and mirror.reply[0] == number):
                    mirror.reply = number, self._obey(mirror.guest, order).line
                mirror.awaits_reply = True
        except Exception:
            self._guests.drop(mirror.guest)
            raise

    def drop_silent(self, now_s: float) -> None:
        for name, mirror in list(self._mirrors.items()):
            if mirror.flown_s < now_s - SILENCE_S:
                self._guests.drop(mirror.guest)
            if mirror.heard_s < now_s - SILENCE_S:
                del self._mirrors[name]
                self._hub.reporter.news(f'The mirror "{name}" has gone.')

    def take_notes(self) -> dict[str, Note]:
        """For each mirror that has any news."""
        notes = {}
        for name, mirror in self._mirrors.items():
            pilot = self._world.guests.get(mirror.guest)
            shown = dict.fromkeys(mirror.told, "") | (pilot.properties.shown if pilot else {})
            changed = {path: value for path, value in shown.items() if mirror.told.get(path) != value}
            writes = pilot.properties.take_writes() if pilot else []
            reply = mirror.reply if mirror.awaits_reply else None
            if mirror.echo or changed or writes or reply:
                notes[name] = Note(echo=mirror.echo, shown=changed, writes=writes, reply=reply)
            mirror.echo, mirror.told, mirror.awaits_reply = None, shown, False
        return notes

    def whole_notes(self) -> dict[str, Note]:
        return {name: Note(shown=mirror.told) for name, mirror in self._mirrors.items()}

    def _place(self, guest: str, pose: Pose, properties: dict[str, str]) -> None:
        if self._is_second_screen(guest, pose):
            self._guests.drop(guest)
        else:
            self._guests.update(guest, pose, {path: properties.get(path, "") for path in COCKPIT})

    def _is_second_screen(self, guest: str, pose: Pose) -> bool:
        """Of a pilot who came earlier. One who has been seen apart is no screen for flying in formation."""
        lag_s = 0.0 if guest in self._world.guests else LAG_S * max(self._hub.pace_meter.pace.rate, 1.0)
        point = pose.point
        for pilot in self._world.pilots():
            if pilot.name == guest:
                break
            if other := pilot.pose:
                speed_mps = min(max(abs(pose.speed_mps), abs(other.speed_mps)), FASTEST_MPS)
                if math.dist(point, other.point) < SAME_M + speed_mps * lag_s:
                    return True
        return False

    def _obey(self, guest: str, order: Order) -> Reply:
        if guest not in self._world.guests:
            return Reply(False, "this FlightGear is a second screen. Ask in the one that flies the aircraft.")
        try:
            return Reply(True, self._guests.obey(guest, order))
        except FgaiError as error:
            return Reply(False, str(error))
