"""Which airports are awake: the one that was named, or all near the user. It hands flights between them."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from fgai.atc import sightings
from fgai.atc.aerodrome import Aerodrome
from fgai.atc.user_stand import USUAL_TYPE, UserStand
from fgai.layout.model import AirportLayout
from fgai.motion.cruise import Course
from fgai.tasks.manager import TaskManager
from fgai.traffic import overflights
from fgai.traffic.aircraft import Phase, TrafficAircraft
from fgai.traffic.dispatch import Dispatch
from fgai.traffic.opening import TrafficSettings, plan_traffic
from fgai.traffic.schedule.demand import is_small_field
from fgai.traffic.schedule.flights import Flights
from fgai.traffic.sky import FAR_M, Sky, somewhere
from fgai.traffic.sources import Sources
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, offset
from fgai.world.loading import Pending
from fgai.world.track import Pose
from fgai.world.types import VehicleType

NEARBY = "/fgai/traffic/nearby"
LEFT, CHANGED = "the user has left the airport", "its airport's files have changed"
# From the user, how far an airport wakes and how many do: with a timetable, and the nearest of any kind.
TIMETABLED_M, MOST_TIMETABLED, ANY_M, MOST_NEAREST = 110_000.0, 12, 46_300.0, 8
FOLLOWED_M, MOST_FOLLOWED = 250_000.0, 3  # and those to which flights from the others are on their way
SLEEPS_M = 15_000.0  # further than where it woke
MOST_NEARBY, CHECK_S = 12, 60.0  # the second is between two looks at an airport's files
# In choosing the user's airport.
WORTH_A_STAND_M, MOST_WORTH_M, STICKS_M, AT_AIRPORT_M = 200.0, 12_000.0, 4000.0, 2000.0


class Region:
    def __init__(
        self,
        manager: TaskManager,
        types: Mapping[str, VehicleType],
        sources: Sources,
        note: Callable[[str], None],
    ) -> None:
        self.sky = Sky(manager)
        self.sky.on_course = self._set_course
        self.awake: dict[str, Dispatch] = {}
        self.users_airport = ""
        self.refusal = ""  # why nothing can move at the nearest airport
        self.timetable = sources.timetable
        self._manager, self._world, self._types, self.sources, self._note = (
            manager,
            manager.world,
            types,
            sources,
            note,
        )
        self._flights: Flights | None = None
        self._refused: dict[str, AirportLayout | None] = {}  # until its files change
        self._checked_s: dict[str, float] = {}
        self._woke_m: dict[str, float] = {}

    def user_stand(self, aerodrome: Aerodrome) -> UserStand | None:
        dispatch = self.awake.get(aerodrome.layout.icao)
        return dispatch.user_stand if dispatch else None

    def open(
        self, icao: str, settings: TrafficSettings, instead: Callable[[], None], is_users: bool = True
    ) -> None:
        """Raises FgaiError if the airport is of no use. Else `instead` is called before anything changes."""
        aerodrome = self._manager.aerodromes.get(icao)
        timetable = self.timetable(icao := aerodrome.layout.icao)
        if not is_users and settings.movements_per_hour and is_small_field(timetable.fleet()):
            settings = replace(settings, movements_per_hour=None)
        schedule, runways = plan_traffic(
            aerodrome, self._types, timetable, settings, self._note if is_users else lambda _: None
        )
        instead()
        aerodrome.runways.settings, aerodrome.delays = runways, settings.delays
        aerodrome.runways.update(sightings.wind(self._world), self._world.now_s)
        self.awake[icao] = Dispatch(self.sky, aerodrome, schedule, self.sources.place_of)
        self.sky.places[icao], self.users_airport = aerodrome.layout.position, self.users_airport or icao

    def close(self, reason: str) -> None:
        for icao in list(self.awake):
            self._sleep(icao, reason)
        for aircraft in list(self.sky.aircraft):
            self.sky.remove(aircraft, reason)
        self.sky.flown, self.sky.is_new, self.refusal, self._flights, self._checked_s = {}, True, "", None, {}

    def keep_open(self, icao: str, settings: TrafficSettings, is_users: bool = True) -> None:
        """It opens anew when its files have changed, as when TerraSync brings its ground network."""
        old, layout = self.awake.get(icao), None
        if not is_users and self._world.now_s < self._checked_s.get(icao, -math.inf) + CHECK_S:
            return
        try:
            layout = self._manager.airports(icao)
            if self._refused.get(icao) is not layout and (
                not old or old.aerodrome is not self._manager.aerodromes.get(icao)
            ):
                self._refused.pop(icao, None)
                self.open(icao, settings, lambda: self._sleep(icao, CHANGED), is_users)
        except Pending:
            raise
        except FgaiError as error:
            if layout or not old:
                self._sleep(icao, str(error))
                self._refused[icao] = layout
            if layout and is_users:
                self.refusal = str(error).rstrip(".")
                self._note(str(error))
        self._checked_s[icao] = self._world.now_s

    def follow(self, user: Pose, settings: TrafficSettings) -> None:
        """Wakes the nearest first. Raises Pending until all are awake."""
        away_m, followed = self.sources.distances_m(user.position, TIMETABLED_M + SLEEPS_M), self._followed()
        for icao, dispatch in list(self.awake.items()):
            if (
                icao not in followed
                and away_m.get(icao, math.inf) > self._woke_m.get(icao, TIMETABLED_M) + SLEEPS_M
                and not dispatch.is_in_sight()
            ):
                self._sleep(icao, LEFT)
        self._refused = {
            icao: each for icao, each in self._refused.items() if icao in away_m or icao in followed
        }
        self._checked_s = {
            icao: each for icao, each in self._checked_s.items() if icao in away_m or icao in self.awake
        }
        near = [icao for icao in away_m if away_m[icao] < ANY_M]
        self._world.properties.show(NEARBY, " ".join(near[:MOST_NEARBY]))
        try:
            for icao in near[:1]:
                self._wake(icao, settings, ANY_M, is_users=True)
            weekly = (flights := self._flights or self.sources.flights()).weekly
            self._flights = flights
            busy = [icao for icao in away_m if away_m[icao] < TIMETABLED_M and weekly.get(icao)]
            busy = sorted(busy, key=lambda icao: away_m[icao] / math.sqrt(weekly[icao]))[:MOST_TIMETABLED]
            nearest = [icao for icao in near if icao not in self._refused][:MOST_NEAREST]
            for icao in dict.fromkeys(
                [*busy[:1], *(each for each in away_m if each in busy + nearest), *followed, *self.awake]
            ):
                self._wake(
                    icao, settings, TIMETABLED_M if icao in busy else min(away_m.get(icao, ANY_M), ANY_M)
                )
        finally:
            self._choose_users_airport(user, away_m)

    def step(self, most: float) -> bool:
        """True while more aircraft are due than it has brought in."""
        carriers, user_type = cache(self.sky.carriers), self._world.user_type or self._types[USUAL_TYPE]
        for dispatch in sorted(self.awake.values(), key=lambda each: each.icao != self.users_airport):
            if dispatch.has_begun:
                dispatch.user_stand.watch(user_type)
                most -= dispatch.step(most, carriers)
        return most <= 0

    def look_at_sky(self, utc_s: float) -> bool:
        """False until all that should be in it now are."""
        for aircraft in [each for each in self.sky.aircraft if each.phase is Phase.EN_ROUTE]:
            self._hand_on(aircraft)
        self.sky.sweep()
        if not (self._flights and (user := self._world.user)):
            return True
        begun = {icao for icao, each in self.awake.items() if each.has_begun}
        return overflights.bring_in(
            self.sky, self._flights, self.sources, begun, user.position, utc_s, self._world.now_s - utc_s
        )

    def _wake(self, icao: str, settings: TrafficSettings, within_m: float, is_users: bool = False) -> None:
        self.keep_open(icao, settings, is_users)
        if icao in self.awake:
            self._woke_m[icao] = max(self._woke_m.get(icao, 0.0), within_m)

    def _sleep(self, icao: str, reason: str) -> None:
        if dispatch := self.awake.pop(icao, None):
            dispatch.close(reason)
            self._woke_m.pop(icao, None)
            self.users_airport *= self.users_airport != icao

    def _choose_users_airport(self, user: Pose, away_m: Mapping[str, float]) -> None:
        """The nearest, where a large one counts as nearer."""

        def far_m(icao: str) -> float:
            worth_m = min(WORTH_A_STAND_M * len(self.awake[icao].aerodrome.layout.stands), MOST_WORTH_M)
            is_there = user.on_ground and away_m[icao] < AT_AIRPORT_M
            return away_m[icao] - (
                3 * MOST_WORTH_M if is_there else worth_m + STICKS_M * (icao == self.users_airport)
            )

        near = (icao for icao in self.awake if away_m.get(icao, math.inf) < ANY_M)
        self.users_airport = min(near, key=far_m, default="")

    def _set_course(self, aircraft: TrafficAircraft) -> None:
        """To where its flight goes. One that is there, with no airport to take it, flies straight on."""
        assert aircraft.track
        pose, flight, home = (
            aircraft.track.at(self._world.now_s),
            aircraft.visit.departure,
            self.awake.get(aircraft.home),
        )
        to: LatLon | None = offset(pose.position, pose.heading_deg, FAR_M)
        if flight and aircraft.phase is not Phase.EN_ROUTE:
            with suppress(Pending):
                to = self.sources.place_of(flight.other_airport) if flight.other_airport else None
        to = to or somewhere(pose.position, aircraft.name)
        ground_m = home.aerodrome.ground_m if home else 0.0
        aircraft.course, aircraft.phase = (
            Course.of(aircraft.type, pose.position, to, (ground_m, 0.0)),
            Phase.EN_ROUTE,
        )
        wanted = self._followed().keys() | {aircraft.onward[2]} if aircraft.onward and self._flights else None
        aircraft.is_followed = bool(
            wanted and len(wanted) <= MOST_FOLLOWED and self.sky.from_user_m(to) < FOLLOWED_M
        )
        self._hand_on(aircraft)

    def _followed(self) -> dict[str, None]:
        """The airports that such flights go to, but for those that are awake in any case."""
        found: dict[str, None] = {}
        for each in (each for each in self.sky.aircraft if each.is_followed):
            icao = each.onward[2] if each.phase is Phase.EN_ROUTE and each.onward else each.home
            is_near = (
                each.track and self.sky.from_user_m(each.track.at(self._world.now_s).position) < FOLLOWED_M
            )
            each.is_followed = (
                bool(is_near) and each.phase in (Phase.EN_ROUTE, Phase.INBOUND) and icao not in self._refused
            )
            if each.is_followed and self._woke_m.get(icao, 0.0) < TIMETABLED_M:
                found[icao] = None
        return found

    def _hand_on(self, aircraft: TrafficAircraft) -> None:
        dispatch = self.awake.get(aircraft.onward[2]) if aircraft.onward else None
        if dispatch and dispatch.has_begun and aircraft.track:
            dispatch.receive(aircraft)
