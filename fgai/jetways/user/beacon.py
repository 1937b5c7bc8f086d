"""Whether the user's aircraft says "keep clear"."""

from fgai.jetways.user.facts import Facts


class Beacon:
    """FlightGear's beacon property starts true, and stays so in an aircraft that has no switch for it.

    So until it has been seen off, engines that were stopped with the parking brake set count as off too.
    """

    def __init__(self) -> None:
        self.on = True
        self._has_switch = self._shut_down = False

    def update(self, facts: Facts, is_parked: bool) -> bool:
        """True if it has just come on."""
        self._has_switch |= facts.beacon is False
        self._shut_down = is_parked and facts.engines is False and (facts.brake or self._shut_down)
        was_on, self.on = self.on, bool(facts.beacon) if self._has_switch else not self._shut_down
        return self.on and not was_on
