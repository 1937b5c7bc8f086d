"""Keeps movements clear of traffic that follows no plan of the aerodrome's, such as the user."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fgai.geometry.footprint import Footprints, Size
from fgai.layout.runways import RunwayDirection, RunwayStrip
from fgai.surface.movement import CLEARANCE_S, Movement
from fgai.surface.router import Router
from fgai.world.signal import Signal
from fgai.world.track import Pose

UNKNOWN_SIZE_M = 45.0
NEAR_M = 12_000.0
LOW_M, FINAL_HEIGHT_M = 25.0, 450.0  # above the airport: in the way of taxiing, and of the runway
OVER_RUNWAY_M = 120.0  # lower than this, a flight across a runway takes it too
FINAL_M, FINAL_S, FINAL_SPLAY = 5500.0, 115.0, 0.1  # a fast aircraft has the runway from further out
STEEPEST = 0.1  # of a final
LANDS_AHEAD_S, ROLLS_AHEAD_S = 20.0, 45.0  # with so much in hand, an aircraft goes on ahead of one on final
STAYS_AFTER_S, CLOSES_AFTER_S = 20.0, 180.0  # standing still: routes go round it; its runway is given up
MOVED_M, CLIMBS_M = 1.5, 3.0  # between two looks
AHEAD_S = 14.0  # of its way at its speed is kept free
BRAKES_MPS2, OVERRUNS_M = 2.0, 15.0  # of one that is expected to stop at its clearance's limit
STILL_ROOM_M, MOVING_ROOM_M = 3.0, 8.0
ROLLING_MPS = 15.0
STOP_SHORT_M = 45.0  # of one that stays, to leave room for turning


class Sighting(NamedTuple):
    name: str
    pose: Pose  # of the middle of the fuselage
    size: Size = Size(UNKNOWN_SIZE_M, UNKNOWN_SIZE_M)
    heading_known: bool = True
    stopped: bool = False  # it is one of fgai's own, and its track ends here


@dataclass(eq=False)
class UncontrolledTraffic:
    name: str
    point: complex
    direction: complex
    size: Size
    since_s: float  # when it was last seen to move
    footprint: Footprints | None = None  # None in the air
    runways: tuple[RunwayStrip, ...] = ()  # that it is on, or about to land on
    busy: bool = False  # it is landing or taking off, so nobody may even cross those
    stays: bool = False
    height_m: float = 0.0
    lands: tuple[RunwayDirection, float] | None = None  # from a final: where, and in how many seconds


class Halt(NamedTuple):
    """Where uncontrolled traffic makes a movement stop."""

    last: int  # the last sample that it may move to
    cause: UncontrolledTraffic
    runway: str = ""


class Surveillance:
    def __init__(self, router: Router) -> None:
        self.uncontrolled: dict[str, UncontrolledTraffic] = {}
        self.moved_on = Signal()  # fires when one that had stayed does so no more
        self.cleared: dict[str, RunwayStrip] = {}  # the runways that some have been cleared to enter
        self.limits: dict[str, complex] = {}  # the holding points to which some have been cleared
        self._router = router
        self._halts: dict[Movement, Halt | None] = {}
        self._first_look, self._now_s = True, 0.0

    def look(self, now_s: float, sightings: Iterable[Sighting], ground_m: float) -> None:
        before, self.uncontrolled = self.uncontrolled, {}
        for sighting in sightings:
            if traffic := self._see(now_s, sighting, before.get(sighting.name), ground_m):
                self.uncontrolled[sighting.name] = traffic
        self._first_look, self._now_s = False, now_s
        if before != self.uncontrolled:
            self._halts = {}
            for traffic in before.values():
                if traffic is not self.uncontrolled.get(traffic.name):
                    self._router.obstacles.take(traffic)
                    if traffic.stays:
                        self.moved_on.fire()

    def clear(self, name: str, runway: RunwayDirection | None) -> None:
        """Nobody else enters that runway, until this is called with None."""
        self.cleared, self._halts = {name: self.zone_of(runway)} if runway else {}, {}

    def forget(self, move: Movement) -> None:
        self._halts.pop(move, None)

    def is_closed(self, runway: RunwayDirection, now_s: float) -> bool:
        zone = self.zone_of(runway)
        return any(
            zone in each.runways and now_s - each.since_s > CLOSES_AFTER_S
            for each in self.uncontrolled.values()
        )

    def is_taken(self, runway: RunwayDirection) -> bool:
        return any(self.zone_of(runway) in each.runways for each in self.uncontrolled.values())

    def zone_of(self, runway: RunwayDirection) -> RunwayStrip:
        return self._router.zones[list(self._router.junctions).index(runway) // 2]

    def halt(self, move: Movement) -> Halt | None:
        if not self.uncontrolled:
            return None
        if move not in self._halts:
            others = (
                each
                for each in self.uncontrolled.values()
                if each.name != move.name and not (each.stays and each.name == move.serves)
            )
            halts = (halt for each in others for halt in self._halts_for(move, each))
            self._halts[move] = min(halts, key=lambda halt: halt.last, default=None)
        return self._halts[move]

    def _halts_for(self, move: Movement, traffic: UncontrolledTraffic) -> Iterator[Halt]:
        route = move.route
        queues = not traffic.busy and self._is_behind(move, traffic)
        runway, lands_in_s = traffic.lands or (None, 0.0)
        lead_s = (lands_in_s if route.runway == runway else 0.0) - self._to_go_s(move)
        cleared = self.cleared.get(traffic.name)
        for zone, first, last in route.on_runways if traffic.runways or cleared else ():
            own = any(zone.is_of(run.user.runway) and first <= run.sample <= last for run in move.runs)
            if (
                own
                and lead_s > (LANDS_AHEAD_S if move.at < 0 else ROLLS_AHEAD_S)
                and move.committed >= route.hold_at[first] - (move.at < 0)
            ):
                continue
            if zone is cleared and move.at >= 0 and move.committed < route.hold_at[first]:
                yield Halt(int(route.hold_at[first]) - 1, traffic, zone.name)
            elif zone in traffic.runways and (own or traffic.busy) and move.at <= last:
                if move.committed < route.hold_at[first] or move.at < 0:
                    yield Halt(int(route.hold_at[first]) - 1, traffic, zone.name)
                elif (
                    own
                    and not queues
                    and first <= route.lined_up <= last
                    and move.committed <= max(route.lined_up, 1)
                ):
                    yield Halt(route.lined_up, traffic, zone.name)
        if traffic.footprint is None:
            return
        touched = route.footprints.touching(traffic.footprint, max(move.at, 0))[0]
        if len(touched) and touched[0] <= move.at + 1 and self._is_behind(move, traffic):
            rest = np.flatnonzero(np.diff(touched) > 1)  # it goes on, away from one that follows it
            touched = touched[rest[0] + 1 :] if len(rest) else touched[:0]
        if len(touched):
            short_m = route.samples_m[touched[0]] - STOP_SHORT_M * traffic.stays
            index = max(int(route.samples_m.searchsorted(short_m)), 0)
            gate = int(route.hold_at[index])
            yield Halt(gate - 1 if move.committed < gate or move.at < 0 else index - 2, traffic)

    def _to_go_s(self, move: Movement) -> float:
        """Until it touches down, or could begin its roll."""
        if move.at < 0:
            return move.start_s + CLEARANCE_S - self._now_s
        return max(float(move.free_s[move.runs[-1].sample] - move.free_s[move.at]), 0.0) if move.runs else 0.0

    def _is_behind(self, move: Movement, traffic: UncontrolledTraffic) -> bool:
        middles = move.route.footprints.middles
        here = min(max(move.at, 0), len(middles) - 2)
        return bool(
            ((traffic.point - middles[here]) * (middles[here + 1] - middles[here]).conjugate()).real < 0
        )

    def _see(
        self, now_s: float, sighting: Sighting, old: UncontrolledTraffic | None, ground_m: float
    ) -> UncontrolledTraffic | None:
        """The same object as before, if nothing about it has changed."""
        plane, pose = self._router.airport.plane, sighting.pose
        point, height_m = complex(*plane.to_xy(pose.position)), pose.alt_m - ground_m
        final_m = max(FINAL_M, FINAL_S * pose.speed_mps)
        if abs(point) > NEAR_M + final_m - FINAL_M or (
            height_m > FINAL_HEIGHT_M * final_m / FINAL_M and not pose.on_ground
        ):
            return None
        direction = cmath.rect(
            1.0, math.radians(90.0 - pose.heading_deg + plane.convergence_deg(pose.position))
        )
        still = (
            old
            and abs(point - old.point) + sighting.size.length_m * abs(direction - old.direction) / 2 < MOVED_M
        )
        settling = old and now_s - old.since_s < STAYS_AFTER_S and not sighting.stopped
        if (
            old
            and still
            and (old.stays or settling)
            and abs(pose.speed_mps) < 0.5
            and old.size == sighting.size
        ):
            return old
        was_there = sighting.stopped or (self._first_look and abs(pose.speed_mps) < 0.5)
        since_s = min(old.since_s if old and still else now_s, now_s - STAYS_AFTER_S * was_there)
        traffic = UncontrolledTraffic(
            sighting.name, point, direction, sighting.size, since_s, stays=now_s - since_s >= STAYS_AFTER_S
        )
        traffic.height_m, climbs = height_m, old and height_m > max(old.height_m + CLIMBS_M, LOW_M)
        if pose.on_ground or height_m < LOW_M:
            traffic.footprint = _footprint(sighting, traffic, self._left_m(traffic))
            traffic.runways = tuple(
                zone for zone in self._router.zones if traffic.footprint.in_box(*zone.box).any()
            )
            traffic.busy = abs(pose.speed_mps) > ROLLING_MPS
            if traffic.stays:
                self._router.obstacles.put(traffic, traffic.name, traffic.footprint)
        if not pose.on_ground:
            ahead = [each for each in self._router.junctions if _is_on_final(each, traffic, final_m)]
            ahead = [each for each in ahead if not (climbs and each.start.sees(point).real > 0.0)]
            ahead = sorted(ahead, key=lambda each: abs(each.start.sees(point).imag))
            ahead = [each for each in ahead if each.interferes_with(ahead[0])]
            traffic.runways += tuple(map(self.zone_of, ahead))
            if ahead:
                traffic.lands = ahead[0], -ahead[0].start.sees(point).real / max(pose.speed_mps, 1.0)
            if height_m < OVER_RUNWAY_M:
                swept = _footprint(sighting, traffic)
                traffic.runways += tuple(z for z in self._router.zones if swept.in_box(*z.box)[0])
            traffic.busy = True
        return traffic

    def _left_m(self, traffic: UncontrolledTraffic) -> float:
        """To the limit of its clearance, if that lies ahead."""
        if traffic.name not in self.limits:
            return math.inf
        seen = (self.limits[traffic.name] - traffic.point) / traffic.direction
        return abs(seen) if seen.real > -OVERRUNS_M and abs(seen.imag) < OVERRUNS_M + seen.real else math.inf


def _footprint(sighting: Sighting, traffic: UncontrolledTraffic, left_m: float = math.inf) -> Footprints:
    """With the room that it is about to take."""
    speed_mps = sighting.pose.speed_mps
    ahead_m = 0.0 if traffic.stays else AHEAD_S * speed_mps
    side_m = 0.0 if sighting.stopped else STILL_ROOM_M if traffic.stays else MOVING_ROOM_M
    if left_m < max(ahead_m, 0.0) + OVERRUNS_M:
        ahead_m, side_m = min(ahead_m, max(left_m, speed_mps**2 / (2 * BRAKES_MPS2))), 0.0
    room_m = side_m * (1 + 1j) + abs(ahead_m) / 2
    if not sighting.heading_known:
        room_m += 0.4 * max(sighting.size.length_m, sighting.size.span_m) * 1j
    middles = np.array([traffic.point + traffic.direction * ahead_m / 2])
    return Footprints.of(middles, np.array([traffic.direction]), sighting.size, room_m)


def _is_on_final(runway: RunwayDirection, traffic: UncontrolledTraffic, final_m: float) -> bool:
    """Or low over the runway, along it."""
    seen = runway.start.sees(traffic.point)
    out_m = max(-seen.real, 0.0)
    return (
        (traffic.direction / runway.start.direction).real > 0.85
        and -final_m < seen.real < runway.length_m
        and abs(seen.imag) < 80.0 + FINAL_SPLAY * out_m
        and traffic.height_m < OVER_RUNWAY_M + STEEPEST * out_m
    )
