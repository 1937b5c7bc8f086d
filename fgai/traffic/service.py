"""Runs the traffic at the airport that is asked for, or near the user, by the simulator's clock and wind."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from fgai.layout.model import AirportLayout
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.traffic import surroundings
from fgai.traffic.dispatch import ISSUER, Dispatch
from fgai.traffic.movement.driver import TICK_S
from fgai.traffic.opening import TrafficSettings, open_airport
from fgai.traffic.schedule.timetable import Timetable
from fgai.world.entity import Entity, Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.loading import Pending
from fgai.world.types import VehicleType

AUTO = "auto"
SETTLE_S = 10.0  # between looks at the clock, the wind, the jetways and the nearest airport
JUMP_S = 600.0
PER_TICK = 8  # aircraft brought in, where a simulator is to stay smooth
MORNING_S = 4 * 86_400 + 8 * 3600  # a Monday, 08:00 by the sun: the time where no simulator tells it
WORTH_A_STAND_M, MOST_WORTH_M, STICKS_M = 200.0, 12_000.0, 4000.0  # in choosing the user's airport


class Traffic:
    def __init__(
        self, manager: TaskManager, types: Mapping[str, VehicleType], timetables: Callable[[str], Timetable]
    ) -> None:
        self.wishes: TrafficSettings | None = None
        self.dispatch: Dispatch | None = None
        self.live = False  # a simulator tells the time, and its frames are to be spared
        self.is_coming: Callable[[], bool] = lambda: False  # a line that starts it waits for the simulator
        self.timetables = timetables
        self.taken_stands: Callable[[AirportLayout], set[str]] = lambda airport: (
            set()
        )  # by the scenery's aircraft
        self.notes: list[str] = []  # for whoever runs the world to tell and clear
        self._manager, self._world, self._types = manager, manager.world, types
        self._around = surroundings.Surroundings(manager.world)
        self._control: Entity | None = None
        self._offset_s: float | None = None  # from the world's time to UTC
        self._settle_s = 0.0
        self._refused: set[str] = set()

    def start(self, wishes: TrafficSettings) -> None:
        """Raises FgaiError if the airport is of no use."""
        if wishes.airport == AUTO and not self.live:
            raise FgaiError("auto follows a user in FlightGear. Name the airport, like BIKF.")
        dispatch = (
            None if wishes.airport == AUTO else self._prepare(self._manager.airports(wishes.airport), wishes)
        )
        self.stop("the traffic was started anew")
        self.wishes, self.dispatch, self._settle_s = wishes, dispatch, 0.0
        self._control = self._world.add(Control(self))
        self._manager.start(self._control, RunTraffic(), ISSUER)
        self._around.watch()
        self.show()

    def stop(self, reason: str = "the traffic was switched off") -> None:
        self.close(reason)
        control, self._control, self.wishes = self._control, None, None
        if control and self._world.holds(control):
            self._world.remove(control)
        self.show()

    def show(self) -> None:
        self._around.show(self.status())

    def set_density(self, density: float) -> None:
        """Less takes effect as aircraft leave, and more as they arrive."""
        if self.wishes:
            self.wishes = replace(self.wishes, density=density)
        if self.dispatch:
            self.dispatch.density = density
        self.show()

    def status(self) -> dict[str, Value]:
        """As it is shown below /fgai/traffic."""
        tower = self.dispatch and self.dispatch.tower
        landing, take_off = (tower.runways.landing, tower.runways.take_off) if tower else (None, None)
        shown = [each for each in self.dispatch.aircraft if each.track] if self.dispatch else []
        return {
            "enabled": self.wishes is not None,
            "airport": tower.airport.icao if tower else "",
            "landing-runway": landing.name if landing else "",
            "take-off-runway": take_off.name if take_off else "",
            "density": self.wishes.density if self.wishes else 1.0,
            "aircraft": len(shown),
            "parked": sum(each.is_on_stand(self._world.now_s) for each in shown),
            "user-stand": self.dispatch.user_stand.name if self.dispatch else "",
        }

    @property
    def has_begun(self) -> bool:
        """The airport is open, and its time is known."""
        return self._offset_s is not None

    def tick(self) -> None:
        assert self.wishes
        if self._world.now_s >= self._settle_s:
            with suppress(Pending):  # the next tick asks again
                self._settle(self.wishes)
        if self.dispatch and self._offset_s is not None:
            self.dispatch.tower.tick(self._around.sightings())
            self.dispatch.user_stand.watch()
            self.dispatch.step(PER_TICK if self.live else math.inf)
        if self.live:
            self.show()

    def _settle(self, wishes: TrafficSettings) -> None:
        if wishes.airport == AUTO:
            self._follow_user(wishes)
        if self.dispatch:
            tower, utc_s = self.dispatch.tower, self._utc_s(wishes, self.dispatch.tower.airport)
            stands = [stand.position for stand in tower.airport.stands]
            heights_m = [] if self._offset_s is not None else self._world.ground.known_m(stands)
            if known_m := sorted(height_m for height_m in heights_m if height_m is not None):
                tower.ground_m = known_m[len(known_m) // 2]
            if utc_s is None or (heights_m and not known_m):
                return
            tower.note_jetways()
            tower.runways.set_wind(wishes.wind or self._around.wind())
            self._around.find_strangers(tower.airport)
            self.dispatch.watch_range()
            if self._offset_s is None or abs(utc_s - self._world.now_s - self._offset_s) > JUMP_S:
                self._offset_s = utc_s - self._world.now_s
                self.dispatch.set_clock(utc_s)
            self._settle_s = self._world.now_s + SETTLE_S
        self.show()

    def _utc_s(self, wishes: TrafficSettings, airport: AirportLayout) -> float | None:
        if self.live and wishes.start_s is None:
            return self._around.utc_s()
        if self._offset_s is not None:
            return self._world.now_s + self._offset_s
        return (
            MORNING_S - 3600 * round(airport.position.lon_deg / 15)
            if wishes.start_s is None
            else wishes.start_s
        )

    def _follow_user(self, wishes: TrafficSettings) -> None:
        """The nearest airport with stands, where a large one counts as nearer."""
        user, current = self._world.user, self.dispatch and self.dispatch.tower.airport
        if user is None or (nearby := self._around.nearby()) is None:
            return
        airports = []
        for icao in set(nearby) - self._refused:
            try:
                airports.append(self._manager.airports(icao))
            except Pending:
                raise
            except FgaiError:
                continue

        def far_m(airport: AirportLayout) -> float:
            worth_m = min(WORTH_A_STAND_M * len(airport.stands), MOST_WORTH_M) + STICKS_M * (
                airport is current
            )
            away_m = distance_m(user.position, airport.position)
            return away_m - worth_m if away_m > 2000.0 or not user.on_ground else away_m - 2 * MOST_WORTH_M

        best = min((airport for airport in airports if airport.stands), key=far_m, default=None)
        if (best and best.icao) != (current and current.icao):
            self.close("the user has left the airport")
            try:
                self.dispatch = self._prepare(best, wishes) if best else None
            except Pending:
                raise
            except FgaiError as error:
                assert best
                self._refused.add(best.icao)
                self.notes.append(str(error))

    def close(self, reason: str) -> None:
        if self.dispatch:
            self.dispatch.close(reason)
        self.dispatch = self._offset_s = None

    def _prepare(self, airport: AirportLayout, wishes: TrafficSettings) -> Dispatch:
        timetable, shut = self.timetables(airport.icao), self.taken_stands(airport)
        return open_airport(self._manager, self._types, airport, timetable, shut, wishes, self.notes.append)


class Control(Entity):
    """The traffic's own controller. It is not drawn."""

    def __init__(self, traffic: Traffic) -> None:
        super().__init__("traffic")
        self.traffic = traffic


class RunTraffic(Task):
    """Begin the flights that are due, and direct those on the ground."""

    type_name = "run-traffic"
    performers = (Control,)

    def run(self, context: Context) -> Steps:
        traffic: Traffic = context.entity.traffic
        try:
            while True:
                if context.now_s % TICK_S:
                    yield context.now_s - context.now_s % TICK_S + TICK_S
                traffic.tick()
                yield context.now_s + TICK_S
        finally:
            traffic.close("the traffic was stopped")  # nobody would direct the aircraft
