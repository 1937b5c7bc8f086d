"""Whether the simulator answers this bridge, and telling the user when that changes."""

from fgai.bridge.reporter import Reporter

LOST_S = 5.0


class Presence:
    def __init__(self, reporter: Reporter) -> None:
        self.answering = False
        self._reporter = reporter
        self._greeted = False
        self._taken_since_s: float | None = None
        self._told_taken = False

    def connecting(self) -> None:
        self.answering = self._greeted = False

    def greeted(self, version: str) -> None:
        self.answering = self._greeted = True
        self._reporter.news(f"Connected to FlightGear {version}.")

    def served(self) -> None:
        self._taken_since_s, self._told_taken = None, False

    def taken(self, now_s: float) -> None:
        """Not told at once: the other bridge may be a dead one, which the add-on is about to give up."""
        if self._taken_since_s is None:
            self._taken_since_s = now_s
        if now_s - self._taken_since_s > LOST_S and not self._told_taken:
            self._told_taken = True
            self._reporter.problem(
                "That FlightGear is served by another bridge. This one takes over when it ends."
            )

    def silent_for(self, seconds: float) -> None:
        if self._greeted and self.answering != (seconds < LOST_S):
            self.answering = not self.answering
            self._reporter.news(
                "FlightGear answers again." if self.answering else "FlightGear is silent. Waiting for it."
            )
