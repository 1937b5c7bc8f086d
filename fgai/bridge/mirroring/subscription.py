"""A mirror's place in the bridge's stream of updates, and the bridge's clock as seen from here."""

import math
from collections import deque

from fgai import __version__
from fgai.bridge.mirroring.messages import COMMON, SILENCE_S, Note, Update
from fgai.bridge.mirroring.replica import Replica
from fgai.bridge.pace import Pace, clock_s
from fgai.bridge.reporter import OnceEach, Reporter

ECHOES = 60
NO_BRIDGE = "No bridge answers. Start one with --mqtt, on the same broker and /PREFIX."


class Subscription:
    def __init__(self, name: str, replica: Replica, reporter: Reporter, complain: OnceEach) -> None:
        self.wants_whole = True  # it has yet to get the world, or has missed an update
        self.pace: Pace | None = None  # the world's, by this machine's clock; None with no bridge
        self._name, self._replica, self._reporter, self._complain = name, replica, reporter, complain
        self._stream, self._number, self._heard_s = "", 0, clock_s()
        self._offsets: deque[tuple[float, float]] = deque(maxlen=ECHOES)  # a round trip, and the clock's lead

    def hear(self, data: bytes, received_s: float) -> Note | None:
        """Gives what the update says to this mirror."""
        try:
            update = Update.model_validate_json(data)
        except ValueError:
            self._complain("A malformed message from the broker is ignored. Is the bridge of this version?")
            return None
        is_ours = update.stream == self._stream
        if update.is_whole:
            if not is_ours:
                self._begin(update, received_s)
            if self.wants_whole or update.number != self._number:
                self._replica.replace(update.objects)
            self.wants_whole, self._number = False, update.number
        elif is_ours and not self.wants_whole and update.number == self._number + 1:
            self._replica.apply(update.objects)
            self._number = update.number
        else:
            self.wants_whole = True
            if not is_ours:
                return None
        note = update.notes.get(self._name) or Note()
        self._keep_time(update, note, received_s)
        return note.model_copy(update={"shown": dict.fromkeys(COMMON, "") | update.shown | note.shown})

    def has_lost_bridge(self, now_s: float) -> bool:
        """True once for each silence. The objects go then, as their plans are running out."""
        if now_s < self._heard_s + SILENCE_S:
            return False
        self._heard_s = math.inf
        if self.pace is None:
            self._complain(NO_BRIDGE)
            return False
        self._reporter.news("The bridge is silent, so its world is taken away. Waiting for it.")
        self._replica.replace([])
        self._stream, self.pace, self.wants_whole = "", None, True
        return True

    def _begin(self, update: Update, received_s: float) -> None:
        self._stream, self.wants_whole = update.stream, True
        self._offsets.clear()
        self._offsets.append((math.inf, update.sent_s - received_s))  # until the first echo
        self._reporter.news("Showing the bridge's world.")
        if update.version != __version__:
            self._complain(
                f"The bridge is fgai {update.version[:20]}, and this mirror {__version__}. Use one version."
            )

    def _keep_time(self, update: Update, note: Note, received_s: float) -> None:
        """The quickest round trip tells best how far the bridge's clock is ahead: each way took half."""
        if note.echo:
            there_s, back_s = note.echo[1] - note.echo[0], received_s - update.sent_s
            if there_s + back_s >= 0:
                self._offsets.append((there_s + back_s, (there_s - back_s) / 2))
        time_s, rate, at_s = update.pace
        self.pace, self._heard_s = Pace(time_s, rate, at_s - min(self._offsets)[1]), received_s
