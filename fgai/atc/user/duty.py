"""What each part of the user's service has in common."""

from fgai.atc import calls
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.radar.plots import Plot
from fgai.geometry.path import Place
from fgai.world.entity import Vehicle


class Duty:
    """It looks after the user until it is over, and tells each thing once."""

    def __init__(self, aerodrome: Aerodrome, user: Vehicle, request: str = "") -> None:
        self.aerodrome, self.user = aerodrome, user
        self.is_over = False
        self.role, self.said = "tower", ""  # who last spoke, and what
        self._request, self._told = request, ""

    def watch(self, plot: Plot) -> None:
        raise NotImplementedError

    def end(self) -> None:
        self.is_over = True

    def tell(self, what: str, role: str, instruction: str, read_back: str = "") -> None:
        """Unless `what` was the last thing that it told."""
        if what != self._told:
            self.said = calls.say(
                self.aerodrome, self.user, role, instruction, read_back, request=self._request
            )
            self.role, self._told, self._request = role, what, ""

    def place(self, plot: Plot) -> Place:
        return Place.of(
            self.aerodrome.layout.plane, plot.pose.position, plot.pose.heading_deg, self.user.type
        )
