"""All the traffic's aircraft. Those in the air come and go only where the user cannot see them."""

import math
import zlib
from collections import Counter
from collections.abc import Callable
from functools import partial

from fgai.motion.cruise import Course
from fgai.tasks.controller import Duty
from fgai.tasks.manager import TaskManager
from fgai.traffic.aircraft import Leg, Phase, TrafficAircraft
from fgai.traffic.call import Call, MakeRoom
from fgai.traffic.helicopter_call import HelicopterCall
from fgai.traffic.schedule.visit import Visit
from fgai.world.geodesy import LatLon, at_sea_level, distance_m, earth_centred, offset

ISSUER = "traffic"
# From the user: a TCAS display's 40 nm, where an aircraft comes in, and where it goes.
SIGHT_M, ENTERS_M, LEAVES_M = 76_000.0, 88_000.0, 100_000.0
GROUND_SHARE = 0.4  # of that, an aircraft on the ground is drawn
STAYS_DRAWN = 0.9
AIRSPACE_M = 15_000.0  # from the airport that it has left
FAR_M = 2_000_000.0  # to a place in some direction, for a flight that names no known airport
ROOM_M, ROOM_HEIGHT_M = 15_000.0, 290.0  # round an aircraft that appears
REMEMBERED_S = 4 * 3600.0  # a flight that has been flown does not come again so soon
USUAL_MOST = 200


class Sky:
    def __init__(self, manager: TaskManager) -> None:
        self.aircraft: dict[TrafficAircraft, None] = {}
        self.density, self.most = 1.0, USUAL_MOST
        self.names_once = True  # so that each aircraft has its own rows in tracks.csv
        self.is_new = True  # the user has only just come, so aircraft may appear wherever they are
        self.places: dict[str, LatLon] = {}  # of the airports that aircraft have come from or go to
        self.on_course: Callable[[TrafficAircraft], None] = lambda aircraft: None
        self.flown: dict[Leg, float] = {}  # when each was last in the air
        self._manager, self._world = manager, manager.world
        self._names: Counter[str] = Counter()

    def comes(self, callsign: str) -> bool:
        return zlib.crc32(callsign.encode(errors="replace")) < self.density * 2**32

    def from_user_m(self, place: LatLon) -> float:
        """Or from a guest who is nearer."""
        return min(
            (distance_m(each.position, place) for each in self._world.pilots_poses()), default=math.inf
        )

    def add(self, name: str, visit: Visit, home: str, offset_s: float) -> TrafficAircraft:
        aircraft = TrafficAircraft(name, visit, home, offset_s)
        self._names[name] += self.names_once
        aircraft.id = f"{name}-{self._names[name]}" if self._names[name] > 1 else name
        aircraft.set_in_range(self._world.user is None)
        aircraft.fuelled_s, aircraft.sets_course = self._world.now_s, partial(self.on_course, aircraft)
        aircraft.on_removed.append(partial(self._forget, aircraft))
        self.aircraft[self._world.add(aircraft)] = None
        call = HelicopterCall() if visit.type.category == "helicopter" else Call()
        self._manager.assign(
            aircraft, Duty(call, ISSUER, lambda: self.remove(aircraft, aircraft.leaves_because))
        )
        return aircraft

    def launch(self, aircraft: TrafficAircraft, course: Course, place: LatLon, alt_m: float) -> None:
        """It is to appear there, or at the nearest level that is free."""
        others = (
            each.starts_at if each.track is None else self._place(each)
            for each in self.aircraft
            if not each.airport
        )
        taken_m = [each[1] for each in others if each and distance_m(each[0], place) < ROOM_M]
        steps = sorted(range(-3, 12), key=lambda step: abs(step - 0.3))
        alts_m = (alt_m + step * 1.05 * ROOM_HEIGHT_M for step in steps)
        free_m = (
            each_m
            for each_m in alts_m
            if min(alt_m, course.gate_alt_m) <= each_m <= max(alt_m, 0.3048 * aircraft.type.ceiling_ft)
            if all(abs(each_m - other_m) > ROOM_HEIGHT_M for other_m in taken_m)
        )
        aircraft.course, aircraft.starts_at = course, (place, next(free_m, alt_m))

    def remove(self, aircraft: TrafficAircraft, reason: str) -> None:
        placed = aircraft.track is not None
        self._world.remove(aircraft)
        if placed:
            self._world.emit(aircraft, "removed", reason=reason)

    def tow(self, aircraft: TrafficAircraft) -> None:
        self._manager.start(aircraft, MakeRoom(), ISSUER, push=True)

    def carriers(self) -> dict[Leg, TrafficAircraft]:
        """By the flight that each is to fly, or flies with no airport to expect it."""
        return {leg: each for each in self.aircraft if (leg := each.onward)}

    def sweep(self) -> None:
        """Takes out those that no airport expects and nobody sees, unless they are under an order."""
        now_s = self._world.now_s
        self.flown = {leg: time_s for leg, time_s in self.flown.items() if time_s > now_s - REMEMBERED_S}
        for each in [each for each in self.aircraft if each.phase is Phase.EN_ROUTE and each.track]:
            self.flown |= {each.onward: now_s} if each.onward else {}
            (place, _), home, job = self._place(each), self.places.get(each.home), self._manager.current(each)
            is_away = not home or distance_m(home, place) > AIRSPACE_M
            is_ordered = not (job and self._manager.controller(each).is_duty(job))
            if (
                is_away
                and not (is_ordered or each.airport or each.is_followed)
                and self.from_user_m(place) > LEAVES_M
            ):
                self.remove(each, each.leaves_because)

    def choose_drawn(self) -> None:
        """The nearest, up to `most`."""
        if not self._world.user:
            return
        pilots, ranks = [at_sea_level(each.position) for each in self._world.pilots_poses()], {}
        for each in self.aircraft:
            if each.track:
                pose = each.track.at(self._world.now_s)
                away_m = min(map(partial(math.dist, earth_centred(pose.lat_deg, pose.lon_deg, 0.0)), pilots))
                away_m /= GROUND_SHARE if pose.on_ground else 1.0
                ranks[each] = away_m * (STAYS_DRAWN if each.is_in_range else 1.0)
        for rank, each in enumerate(sorted(ranks, key=ranks.__getitem__)):
            if (is_drawn := rank < self.most and ranks[each] < LEAVES_M) != each.is_in_range:
                each.set_in_range(is_drawn)

    def _place(self, aircraft: TrafficAircraft) -> tuple[LatLon, float]:
        assert aircraft.track
        pose = aircraft.track.at(self._world.now_s)
        return pose.position, pose.alt_m

    def _forget(self, aircraft: TrafficAircraft) -> None:
        del self.aircraft[aircraft]
        aircraft.retire(self._world.now_s)


def somewhere(start: LatLon, callsign: str) -> LatLon:
    """Far off, and always the same for that flight."""
    return offset(start, zlib.crc32(callsign.encode(errors="replace")) % 360, FAR_M)
