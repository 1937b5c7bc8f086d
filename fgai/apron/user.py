"""The apron's services for the user: a tug and each vehicle when they call, and stairs at a remote stand."""

import math
from contextlib import suppress

from fgai.apron.handling import Handling
from fgai.apron.user_push import Double, PushUser, Way
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.participant import Errand, Participant
from fgai.jetways.user.facts import read_facts
from fgai.jetways.user.service import UserService
from fgai.layout.stands import stand_under
from fgai.tasks.job import Job
from fgai.tasks.manager import TaskManager
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.loading import Pending
from fgai.world.track import Track
from fgai.world.world import USER

NOTICE = "/fgai/apron/notice"
AT_AIRPORT_M, MOVED_M = 8000.0, 1.0
STAIRS_AFTER_S, STAIRS_FROM_M = 6.0, 2.0  # parked with the beacon off; and the sill's height
STRAIGHT_ONLY, OWN_TUG = 1, 3  # among the ways in which nasal/Pushback.nas can move the aircraft


class UserApron:
    def __init__(self, manager: TaskManager, handling: Handling, user: UserService) -> None:
        self._manager, self._world, self._handling, self._user = manager, manager.world, handling, user
        self._double: Double | None = None
        self._job: Job | None = None
        self._coming: list[Errand] = []
        self._stairs_s = math.inf  # when they come unasked
        self._was_shut_down, self._told = False, ""

    @property
    def can_be_pushed(self) -> bool:
        return bool(read_facts(self._world.properties).push)

    @property
    def is_pushed(self) -> bool:
        return bool(self._job and not self._job.is_over)

    def push(self, way: Way, callsign: str) -> Job:
        """Raises FgaiError, or Pending."""
        if self.is_pushed:
            raise FgaiError("you have a tug already. To call it off: tug stop")
        means = read_facts(self._world.properties).push
        if not means:
            raise FgaiError("your aircraft's flight model cannot be pushed. Use one of JSBSim's or YASim's.")
        if means == STRAIGHT_ONLY and way in ("left", "right"):
            raise FgaiError(
                "a YASim aircraft with no pushback of its own cannot be turned. Use: tug straight"
            )
        _, aircraft = self._join()
        assert self._double
        self._double.has_own_tug, self._double.is_told_to_stop = means == OWN_TUG, False
        aircraft.vehicle.properties["callsign"] = callsign
        self._user.retract()
        task = PushUser(way="straight" if means == STRAIGHT_ONLY else way)
        self._job, self._told = self._manager.start(self._double, task), ""
        return self._job

    def stop(self) -> None:
        if self._double:
            self._double.is_told_to_stop = True

    def call(self, service: str, minutes: float | None) -> Errand:
        """With no `minutes` it stays until it is sent away. Raises FgaiError, or Pending."""
        if self.is_pushed:
            raise FgaiError("you are being pushed back. To call that off: tug stop")
        if service == "stairs" and self._user.vehicle.attached:
            raise FgaiError("a jetway is at your door. Retract it first.")
        until_s = self._world.now_s + 60 * minutes if minutes else math.inf
        self._coming.append(errand := self._handling.send(*self._join(), service, until_s, is_urgent=True))
        return errand

    def send_away(self, service: str | None = None) -> None:
        at = self._double and self._manager.aerodromes.of(self._double)
        for errand in at[1].errands.values() if at and not self.is_pushed else ():
            if service in (None, errand.service):
                errand.end_by(self._world.now_s)

    def step(self) -> None:
        world, double = self._world, self._double
        if not (world.user_middle and world.user_aircraft):
            return
        is_shut_down = bool(self._user.aircraft.parked) and not self._user.beacon.on
        if is_shut_down != self._was_shut_down:
            self._was_shut_down = is_shut_down
            self._stairs_s = world.now_s + STAIRS_AFTER_S if is_shut_down else math.inf
            if not is_shut_down:
                self.send_away()
        if world.now_s >= self._stairs_s:
            self._offer_stairs()
        self._tell_of_arrivals()
        if double and double.track and (at := self._manager.aerodromes.of(double)):
            double.brake_is_set = read_facts(world.properties).brake
            if not self.is_pushed:
                if distance_m(world.user_middle.position, double.track.poses[-1].position) > MOVED_M:
                    self.send_away()
                if not at[1].errands:
                    self._manager.aerodromes.leave(double)

    def _tell_of_arrivals(self) -> None:
        for errand in [each for each in self._coming if each.is_there or self._world.now_s >= each.until_s]:
            self._coming.remove(errand)
            self._tell(f'"{errand.vehicle.id}" {"is at your aircraft" if errand.is_there else "turns back"}.')

    def _offer_stairs(self) -> None:
        self._stairs_s, type_ = math.inf, self._user.vehicle.type
        if not (
            read_facts(self._world.properties).automatic and type_.door and type_.door.up_m > STAIRS_FROM_M
        ):
            return
        with suppress(FgaiError):
            try:
                aerodrome, aircraft = self._join()
                stand = stand_under(aerodrome.layout, aerodrome.place_of(aircraft), type_)
                if (
                    stand
                    and not aerodrome.stands.place(
                        USER, type_, aircraft.needs._replace(named=stand), stand
                    ).jetways
                ):
                    self.call("stairs", None)
            except Pending:
                self._stairs_s = self._world.now_s + 1.0

    def _join(self) -> tuple[Aerodrome, Participant]:
        """Its double stands where the aircraft does."""
        manager, pose, vehicle = self._manager, self._user.aircraft.parked, self._world.user_aircraft
        if not (pose and vehicle):
            raise FgaiError("your aircraft is not parked. Stop on the apron first.")
        if self._double and (at := manager.aerodromes.of(self._double)) and at[1].errands:
            return at
        for icao in manager.airports_near(pose.position):
            aerodrome = manager.aerodromes.get(icao)
            if distance_m(aerodrome.layout.position, pose.position) < AT_AIRPORT_M:
                break
        else:
            raise FgaiError("you are at no airport that has vehicles. Start at one.")
        double = self._double = self._double or Double(vehicle.type)
        manager.aerodromes.leave(double)
        double.type, double.attached, double.tell, double.track = (
            vehicle.type,
            vehicle.attached,
            self._tell,
            None,
        )
        aircraft = manager.aerodromes.join(aerodrome, double)
        aircraft.publish(Track.at_rest(pose, self._world.now_s))
        return aerodrome, aircraft

    def _tell(self, text: str) -> None:
        if text != self._told:
            self._told = text
            self._world.properties.write(NOTICE, text)
