"""Runs the traffic by the simulator's clock, and tells how it goes."""

import calendar
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from fgai.surface.driver import TICK_S
from fgai.tasks.context import Context
from fgai.tasks.job import Steps, Wake
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.traffic.dispatch import Dispatch
from fgai.traffic.opening import TrafficSettings
from fgai.traffic.region import Region
from fgai.traffic.sky import ISSUER
from fgai.traffic.sources import Sources
from fgai.world.entity import Entity, Value
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.loading import Pending
from fgai.world.signal import Signal
from fgai.world.types import VehicleType

AUTO = "auto"
CLOCK = "/sim/time/gmt"
SHOWN = "/fgai/traffic/"
ANEW = "the traffic was started anew"
SETTLE_S = 10.0  # between looks at the clock, the airports and the sky
JUMP_S, JUMP_M, FASTEST_MPS = 600.0, 20_000.0, 1500.0
NEW_FOR_S = 180.0  # at the most, after the user has come
PACE_S = 0.25  # between two aircraft that are brought in, where a simulator is to stay smooth
MORNING_S = 4 * 86_400 + 8 * 3600  # a Monday, 08:00 by the sun: the time where no simulator tells it


class Traffic:
    def __init__(self, manager: TaskManager, types: Mapping[str, VehicleType], sources: Sources) -> None:
        self.settings: TrafficSettings | None = None
        self.live = False  # a simulator tells the time, and its frames are to be spared
        self.is_coming: Callable[[], bool] = lambda: False  # a line that starts it waits for the simulator
        self.told_s = 0.0  # the world's time at which the simulator's clock was read
        self.notes: list[str] = []  # for whoever runs the world to tell and clear
        self.region = Region(manager, types, sources, lambda note: self.notes.append(note))
        self._manager, self._world = manager, manager.world
        self._control: Entity | None = None
        self._offset_s: float | None = None  # from the world's time to UTC
        self._settle_s = self._sky_s = self._came_s = 0.0
        self._user: tuple[float, LatLon] | None = None  # when and where they were last seen

    @property
    def dispatch(self) -> Dispatch | None:
        """That of the airport which was named, or of the user's."""
        return self.region.awake.get(self.region.users_airport)

    @property
    def utc_s(self) -> float | None:
        return None if self._offset_s is None else self._world.now_s + self._offset_s

    def start(self, settings: TrafficSettings) -> None:
        """Raises FgaiError if the airport is of no use."""
        if settings.airport != AUTO:
            self.region.open(settings.airport, settings, lambda: self.close(ANEW))
        elif not (self.live or self._world.user):
            raise FgaiError(
                "auto follows a user. Name the airport, like BIKF, or give --user-at or --user-track."
            )
        elif settings.runways:
            raise FgaiError("runways are those of one airport. Name it in place of auto.")
        else:
            self.close(ANEW)
        self.settings, self._settle_s, self._sky_s, self._came_s = settings, 0.0, 0.0, self._world.now_s
        sky = self.region.sky
        sky.density, sky.most, sky.names_once = settings.density, settings.max_aircraft, not self.live
        if not self._control:
            self._control = self._world.add(Control(self))
        if not self._manager.current(self._control):
            self._manager.start(self._control, RunTraffic(), ISSUER)
        self._world.properties.watch(CLOCK)
        self.show()

    def stop(self, reason: str = "the traffic was switched off") -> None:
        self.close(reason)
        control, self._control, self.settings = self._control, None, None
        if control and self._world.holds(control):
            self._world.remove(control)
        self.show()

    def close(self, reason: str) -> None:
        self.region.close(reason)
        self._offset_s = None

    def show(self) -> None:
        for name, value in self.status().items():
            self._world.properties.show(SHOWN + name, value)

    def set_density(self, density: float) -> None:
        """Less takes effect as aircraft leave, and more as they arrive."""
        if self.settings:
            self.settings = replace(self.settings, density=density)
        self.region.sky.density = density
        self.show()

    def status(self) -> dict[str, Value]:
        """As it is shown below /fgai/traffic."""
        dispatch, sky = self.dispatch, self.region.sky
        runways = dispatch.aerodrome.runways if dispatch and not dispatch.aerodrome.is_still else None
        shown = [each for each in dispatch.aircraft if each.track] if dispatch else []
        return {
            "enabled": self.settings is not None,
            "airport": dispatch.icao if dispatch else "",
            "landing-runway": runways.landing.name if runways and runways.landing else "",
            "take-off-runway": runways.take_off.name if runways and runways.take_off else "",
            "remark": self.remark,
            "density": self.settings.density if self.settings else 1.0,
            "aircraft": len(shown),
            "parked": sum(map(dispatch.is_on_stand, shown)) if dispatch else 0,
            "user-stand": next(
                filter(None, (each.user_stand.name for each in self.region.awake.values())), ""
            ),
            "awake": " ".join(self.region.awake),
            "airborne": sum(not each.airport for each in sky.aircraft if each.track),
        }

    @property
    def remark(self) -> str:
        """Why nothing can move or park where the traffic is to run; else empty."""
        return self.dispatch.aerodrome.remark if self.dispatch else self.region.refusal

    def tick(self) -> bool:
        """True while more aircraft are due than it has brought in."""
        assert self.settings
        if is_due := self._world.now_s >= self._settle_s:
            self._settle(self.settings)
        has_more = self.region.step(1 if self.live else math.inf)
        if self.live or is_due:
            self.region.sky.choose_drawn()
            self.show()
        return has_more

    def _settle(self, settings: TrafficSettings) -> None:
        region, now_s, user, is_ready = self.region, self._world.now_s, self._world.user, True
        if user:
            then_s, place = self._user or (now_s, user.position)
            if distance_m(place, user.position) > JUMP_M + FASTEST_MPS * (self.told_s - then_s):
                region.sky.is_new, self._came_s = True, now_s
            self._user = self.told_s, user.position
        try:
            if settings.airport != AUTO:
                region.keep_open(settings.airport, settings)
            elif user:
                region.follow(user, settings)
        except Pending:
            is_ready = False
        if (utc_s := self._utc_s(settings)) is None:
            return
        if has_jumped := self._offset_s is None or abs(utc_s - now_s - self._offset_s) > JUMP_S:
            self._offset_s, region.sky.is_new, region.sky.flown, self._came_s = utc_s - now_s, True, {}, now_s
        assert self._offset_s is not None
        for dispatch in region.awake.values():
            if not dispatch.aerodrome.knows_ground:
                dispatch.aerodrome.review()
            if dispatch.aerodrome.knows_ground and (has_jumped or not dispatch.has_begun):
                dispatch.set_clock(now_s + self._offset_s)
        has_begun = all(each.has_begun for each in region.awake.values())
        if (
            now_s >= self._sky_s
            and (has_begun or now_s > self._came_s + SETTLE_S)
            and (is_ready or not region.sky.is_new)
        ):
            is_full = region.look_at_sky(now_s + self._offset_s)
            self._sky_s = now_s + SETTLE_S * is_full
            region.sky.is_new &= not (is_full and is_ready and has_begun)
        region.sky.is_new &= now_s < self._came_s + NEW_FOR_S
        self._settle_s = now_s + SETTLE_S * (is_ready and not region.sky.is_new)

    def _utc_s(self, settings: TrafficSettings) -> float | None:
        if self.live and settings.start_s is None:
            told = re.fullmatch(
                r"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)", str(self._world.properties.read(CLOCK))
            )
            since_s = self._world.now_s - self.told_s
            return calendar.timegm(tuple(map(int, told.groups()))) + since_s if told else None
        if self._offset_s is not None:
            return self._world.now_s + self._offset_s
        where = self.dispatch.aerodrome.layout if self.dispatch else self._world.user
        morning_s = MORNING_S - 3600 * round(where.position.lon_deg / 15 if where else 0)
        return morning_s if settings.start_s is None else settings.start_s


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
        traffic, settled = context.entity.traffic, Signal()
        try:
            # A mission that starts at the same moment has the first choice of stands.
            context.manager.call_at(context.now_s, settled.fire)
            yield Wake(signals=(settled,))
            while True:
                yield context.now_s + (PACE_S if traffic.tick() else TICK_S)
        finally:
            traffic.close("the traffic was stopped")
