"""Runs the traffic at the airport that is asked for, or near the user, by the simulator's clock."""

import calendar
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from fgai.atc import sightings
from fgai.atc.user_stand import USUAL_TYPE
from fgai.layout.model import AirportLayout
from fgai.surface.driver import TICK_S
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.traffic.dispatch import ISSUER, Dispatch
from fgai.traffic.opening import TrafficSettings, plan_traffic
from fgai.traffic.schedule.timetable import Timetable
from fgai.world.entity import Entity, Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.loading import Pending
from fgai.world.types import VehicleType

AUTO = "auto"
CLOCK = "/sim/time/gmt"
NEARBY = "/fgai/traffic/nearby"  # airport codes, with spaces between
SHOWN = "/fgai/traffic/"
LEFT = "the user has left the airport"
SETTLE_S = 10.0  # between looks at the clock, the airport's files and the nearest airport
JUMP_S = 600.0
PACE_S = 0.25  # between two aircraft that are brought in, where a simulator is to stay smooth
MORNING_S = 4 * 86_400 + 8 * 3600  # a Monday, 08:00 by the sun: the time where no simulator tells it
# In choosing the user's airport.
WORTH_A_STAND_M, MOST_WORTH_M, STICKS_M, AT_AIRPORT_M = 200.0, 12_000.0, 4000.0, 2000.0


class Traffic:
    def __init__(
        self, manager: TaskManager, types: Mapping[str, VehicleType], timetables: Callable[[str], Timetable]
    ) -> None:
        self.settings: TrafficSettings | None = None
        self.dispatch: Dispatch | None = None
        self.live = False  # a simulator tells the time, and its frames are to be spared
        self.is_coming: Callable[[], bool] = lambda: False  # a line that starts it waits for the simulator
        self.timetables = timetables
        self.notes: list[str] = []  # for whoever runs the world to tell and clear
        self._manager, self._world, self._types = manager, manager.world, types
        self._control: Entity | None = None
        self._offset_s: float | None = None  # from the world's time to UTC
        self._settle_s = 0.0
        self._refused: dict[str, AirportLayout] = {}  # until its files change
        self._refusal = ""  # the last, while no airport is open

    def start(self, settings: TrafficSettings) -> None:
        """Raises FgaiError if the airport is of no use."""
        if settings.airport != AUTO:
            self._open(settings.airport, settings, "the traffic was started anew")
        elif not self.live:
            raise FgaiError("auto follows a user in FlightGear. Name the airport, like BIKF.")
        elif settings.runways:
            raise FgaiError("runways are those of one airport. Name it in place of auto.")
        else:
            self.close("the traffic was started anew")
        self.settings, self._settle_s = settings, 0.0
        if not self._control:
            self._control = self._world.add(Control(self))
        if not self._manager.current(self._control):
            self._manager.start(self._control, RunTraffic(), ISSUER)
        self._world.properties.watch(CLOCK)
        self.show()

    def stop(self, reason: str = "the traffic was switched off") -> None:
        self.close(reason)
        control, self._control, self.settings, self._refusal = self._control, None, None, ""
        if control and self._world.holds(control):
            self._world.remove(control)
        self.show()

    def close(self, reason: str) -> None:
        if self.dispatch:
            self.dispatch.close(reason)
            self.dispatch.user_stand.close()
            self.dispatch.aerodrome.runways.settings = None
        self.dispatch = self._offset_s = None

    def show(self) -> None:
        for name, value in self.status().items():
            self._world.properties.show(SHOWN + name, value)

    def set_density(self, density: float) -> None:
        """Less takes effect as aircraft leave, and more as they arrive."""
        if self.settings:
            self.settings = replace(self.settings, density=density)
        if self.dispatch:
            self.dispatch.density = density
        self.show()

    def status(self) -> dict[str, Value]:
        """As it is shown below /fgai/traffic."""
        dispatch = self.dispatch
        runways = dispatch.aerodrome.runways if dispatch and not dispatch.aerodrome.is_still else None
        shown = [each for each in dispatch.aircraft if each.track] if dispatch else []
        return {
            "enabled": self.settings is not None,
            "airport": dispatch.aerodrome.layout.icao if dispatch else "",
            "landing-runway": runways.landing.name if runways and runways.landing else "",
            "take-off-runway": runways.take_off.name if runways and runways.take_off else "",
            "remark": self.remark,
            "density": self.settings.density if self.settings else 1.0,
            "aircraft": len(shown),
            "parked": sum(map(dispatch.is_on_stand, shown)) if dispatch else 0,
            "user-stand": dispatch.user_stand.name if dispatch else "",
        }

    @property
    def remark(self) -> str:
        """Why nothing can move or park where the traffic is to run; else empty."""
        return self.dispatch.aerodrome.remark if self.dispatch else self._refusal

    @property
    def has_begun(self) -> bool:
        """The airport is open, and its time is known."""
        return self._offset_s is not None

    def tick(self) -> bool:
        """True while more aircraft are due than it has brought in."""
        assert self.settings
        has_more = False
        if self._world.now_s >= self._settle_s:
            with suppress(Pending):
                self._settle(self.settings)
        if self.dispatch and self._offset_s is not None:
            self.dispatch.user_stand.watch(self._world.user_type or self._types[USUAL_TYPE])
            has_more = self.dispatch.step(1 if self.live else math.inf)
        if self.live:
            self.show()
        return has_more

    def _settle(self, settings: TrafficSettings) -> None:
        icao = self._users_airport() if settings.airport == AUTO else settings.airport
        if icao is None:
            self.close(LEFT)
        elif icao:
            self._keep_open(icao, settings)
        if self.dispatch:
            aerodrome = self.dispatch.aerodrome
            if not aerodrome.knows_ground:
                aerodrome.review()
            if (utc_s := self._utc_s(settings, aerodrome.layout)) is None or not aerodrome.knows_ground:
                return
            self.dispatch.watch_range()
            if self._offset_s is None or abs(utc_s - self._world.now_s - self._offset_s) > JUMP_S:
                self._offset_s = utc_s - self._world.now_s
                if own := aerodrome.runways.settings:
                    aerodrome.runways.settings = own._replace(utc_offset_s=self._offset_s)
                aerodrome.review()  # for the wind, which the simulator tells with the time
                self.dispatch.set_clock(utc_s)
            self._settle_s = self._world.now_s + SETTLE_S
        self.show()

    def _keep_open(self, icao: str, settings: TrafficSettings) -> None:
        """It opens anew when its files have changed, as when TerraSync brings its ground network."""
        old, layout = self.dispatch and self.dispatch.aerodrome, None
        try:
            layout = self._manager.airports(icao)
            if self._refused.get(icao) is not layout and old is not self._manager.aerodromes.get(icao):
                is_same = old and old.layout.icao == icao
                self._open(icao, settings, "its airport's files have changed" if is_same else LEFT)
        except Pending:
            raise
        except FgaiError as error:
            if layout:
                self.close(str(error))
                self._refused[icao], self._refusal = layout, str(error).rstrip(".")
                self.notes.append(str(error))

    def _open(self, icao: str, settings: TrafficSettings, why_others_go: str) -> None:
        aerodrome = self._manager.aerodromes.get(icao)
        timetable = self.timetables(aerodrome.layout.icao)
        schedule, runways = plan_traffic(aerodrome, self._types, timetable, settings, self.notes.append)
        self.close(why_others_go)
        self._refusal = ""
        aerodrome.runways.settings, aerodrome.delays = runways, settings.delays
        aerodrome.runways.update(sightings.wind(self._world), self._world.now_s)
        self.dispatch = Dispatch(self._manager, aerodrome, schedule)
        self.dispatch.density = settings.density

    def _utc_s(self, settings: TrafficSettings, airport: AirportLayout) -> float | None:
        if self.live and settings.start_s is None:
            told = re.fullmatch(
                r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)", str(self._world.properties.read(CLOCK))
            )
            return calendar.timegm(tuple(map(int, told.groups()))) if told else None
        if self._offset_s is not None:
            return self._world.now_s + self._offset_s
        morning_s = MORNING_S - 3600 * round(airport.position.lon_deg / 15)
        return morning_s if settings.start_s is None else settings.start_s

    def _users_airport(self) -> str | None:
        """The nearest, where a large one counts as nearer. Empty until the simulator has told."""
        user, nearby = self._world.user, self._world.properties.read(NEARBY)
        if user is None or nearby is None:
            return ""
        current, best, least_m = self.dispatch and self.dispatch.aerodrome.layout.icao, None, math.inf
        for icao in str(nearby).split():  # the nearest first; each takes long to load
            try:
                airport = self._manager.airports(icao)
            except Pending:
                raise
            except FgaiError:
                continue
            away_m = distance_m(user.position, airport.position)
            worth_m = min(WORTH_A_STAND_M * len(airport.stands), MOST_WORTH_M) + STICKS_M * (icao == current)
            far_m = away_m - (2 * MOST_WORTH_M if away_m < AT_AIRPORT_M and user.on_ground else worth_m)
            if far_m < least_m and self._refused.get(icao) is not airport:
                best, least_m = icao, far_m
            if away_m > max(least_m + MOST_WORTH_M + STICKS_M, AT_AIRPORT_M):
                break
        return best


class Control(Entity):
    """The traffic's own controller. It is not drawn."""

    def __init__(self, traffic: Traffic) -> None:
        super().__init__("traffic")
        self.traffic = traffic


class RunTraffic(Task):
    """Begin the flights that are due."""

    type_name = "run-traffic"
    performers = (Control,)

    def run(self, context: Context[Control]) -> Steps:
        traffic = context.entity.traffic
        try:
            while True:
                yield context.now_s + (PACE_S if traffic.tick() else TICK_S)
        finally:
            traffic.close("the traffic was stopped")
