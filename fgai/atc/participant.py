"""An aircraft or a vehicle that an aerodrome has under its control."""

import math
from dataclasses import dataclass, field

from fgai.layout.model import Stand
from fgai.layout.stands import kind_for
from fgai.motion.terminal.flight_path import FlightPath
from fgai.motion.terminal.manoeuvres import Departure
from fgai.surface.driver import Driver
from fgai.surface.route import TaxiRoute
from fgai.surface.stand_book import Booking, StandNeeds
from fgai.world.entity import Vehicle
from fgai.world.signal import Signal
from fgai.world.track import Track
from fgai.world.world import World

WAITING = "traffic/waiting"  # why, in words; empty while it is not
IN_LINE = "it is in line to"
TUG = "tug"  # among the services


@dataclass(eq=False)
class Errand:
    """A vehicle's call at an aircraft, which does not move until that has its way out."""

    service: str
    vehicle: Vehicle
    called_s: float
    until_s: float
    is_urgent: bool = False  # the aircraft waits for it
    is_there: bool = False  # for a tug: it is attached
    changed: Signal = field(default_factory=Signal)

    def end_at(self, time_s: float) -> None:
        if time_s != self.until_s:
            self.until_s = time_s
            self.changed.fire()

    def end_by(self, time_s: float) -> None:
        """Unless it ends sooner."""
        self.end_at(min(self.until_s, time_s))


class Participant:
    def __init__(self, world: World, vehicle: Vehicle) -> None:
        self.vehicle, self.type = vehicle, vehicle.type
        self.needs = StandNeeds(
            vehicle.stand_kind or kind_for(vehicle.type), vehicle.airline, vehicle.scheduled
        )
        self.booking: Booking | None = None
        self.on_stand = False  # at rest on the stand that it has booked
        self.has_called_jetways = False  # unasked, so any task that moves it sends them away
        self.driver: Driver | None = None  # while it has a route, and a place in the order
        self.flight: FlightPath | None = None  # while it is in the air, or about to appear there
        self.departures: list[Departure] = []  # the climb-outs from its route's end that clear the terrain
        self.track = vehicle.track  # the last that the aerodrome gave it; any other is a task's own
        self.evaded_s = self.escapes_until_s = -math.inf  # when the radar last turned it away, and until when
        self.broke_off_for, self.go_arounds = "", 0
        self.told: set[str] = set()  # on the radio, of its present route
        self.errands: dict[str, Errand] = {}  # by service
        self.turnaround: object = None  # stands for the services that are planned for it
        self.has_no_tug = False  # and so backs off by itself
        self.holds_tug = False  # which then stays attached after the push
        self.is_towed = False  # its task is to have a tug move it all the way
        self.way_back: TaxiRoute | None = None  # its next route begins with this push
        self.is_crew = False  # an apron vehicle: it gives way to all, and rests only where it may
        self.serves = ""  # the name of the aircraft that such a one drives up to, or off from
        self.tasked = False  # a task is waiting for it to do something
        self.handed_off_s = math.inf  # when it was left to its own tasks, in the air
        self.news = Signal()  # fires when it lands, lifts off, ends its route, or is held up for long
        self._world, self._waits_for = world, ("", "")

    @property
    def name(self) -> str:
        return self.vehicle.id

    @property
    def waits_for(self) -> str:
        return self._waits_for[1]

    @property
    def is_in_line(self) -> bool:
        return self._waits_for[0].startswith(IN_LINE)

    @property
    def keeps_to_plan(self) -> bool:
        """If not, the others must look out for it as they do for the user."""
        if self.driver:
            return not self.driver.has_stopped(self._world.now_s)
        return self.on_stand or self.is_crew or self.flight is not None or self.handed_off_s < math.inf

    @property
    def is_pushing(self) -> bool:
        """It has left its stand backwards, and has yet to get to the taxi line."""
        driver = self.driver
        if driver is None or self.on_stand:
            return False
        return driver.state(math.ceil(self._world.now_s))[0] < driver.route.pushed_m - 0.1

    @property
    def formation(self) -> object:
        return None if self.vehicle.independent else self.vehicle.group

    def want(self, stand: Stand | None = None, stop_m: float | None = None, preferred: str = "") -> None:
        """What its present task asks of a stand."""
        self.needs = self.needs._replace(named=stand, stop_m=stop_m, preferred=preferred)

    def dismiss(self, but: str = "") -> None:
        """Sends the vehicles away, but for that service's."""
        self.turnaround = None
        for errand in self.errands.values():
            if errand.service != but:
                errand.end_by(self._world.now_s)

    def publish(self, track: Track) -> None:
        self.track, self.vehicle.guided = track, True
        self.vehicle.move(track)

    def come_to_rest(self) -> None:
        """A track that has ended holds a whole route in memory, so only its last pose is kept."""
        if self.track and self.track is self.vehicle.track:
            self.track = self.vehicle.track = Track.at_rest(self.track.poses[-1], self.track.end_s)

    def wait(self, reason: str = "", blocker: str = "") -> None:
        """Say why it waits and for whom, if that is news. With no reason it waits no more."""
        if (reason, blocker) != self._waits_for:
            self._waits_for = reason, blocker
            self.vehicle.set(WAITING, reason)
            if reason and not self.is_crew:
                self._world.emit(
                    self.vehicle, "waiting", reason=reason, **({"for": blocker} if blocker else {})
                )
