"""Finds the aircraft that are about to come too near each other, and has one of each two give way."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from fgai.atc import sightings
from fgai.atc.aerodrome import Aerodrome, Alarm
from fgai.atc.aerodromes import Aerodromes
from fgai.atc.airspace import Stranger
from fgai.atc.participant import Participant
from fgai.atc.radar import evasion, levels
from fgai.atc.radar.intent import intent_of
from fgai.atc.radar.levels import Encounter, Levels, Minima
from fgai.atc.radar.plots import Plot
from fgai.atc.radar.trails import KNOWN_S, SAMPLES, STEP_S, Trail
from fgai.atc.slots import Slot, first_free_s
from fgai.atc.surveillance import LOW_M, ROLLING_MPS
from fgai.geometry.points import Floats
from fgai.surface.wake import RunwayUser
from fgai.world.entity import Vehicle
from fgai.world.geodesy import at_sea_level, distance_m
from fgai.world.types import VehicleType
from fgai.world.world import World

QUIET_LOOK_S = 10  # while all that fly keep to a plan
TERMINAL_M, AT_AIRPORT_M = 70_000.0, 6000.0
SOON_S = 40  # beyond that, a plan leaves it to an aircraft that gives way
CIRCUIT_TRUSTED_S = 35.0  # an aircraft in the circuit will turn by then
SETTLED_S = 150.0  # an arrival this near its touchdown goes before one who is not on final yet
SEARCHES, SEARCH_HEIGHT_M = 3, 900.0


class Target(NamedTuple):
    name: str
    trail: Trail
    vehicle: Vehicle | None = None  # None if it keeps no plan
    at: tuple[Aerodrome, Participant] | None = None  # if an aerodrome flies it


class Radar:
    def __init__(
        self, world: World, aerodromes: Aerodromes, call_at: Alarm, types: Mapping[str, VehicleType]
    ) -> None:
        self.plots: dict[str, Plot] = {}
        self.on_look: list[Callable[[], None]] = []
        self._world, self._aerodromes, self._call_at, self._types = world, aerodromes, call_at, types
        self._levels, self._is_on = Levels(world), False
        self._targets: list[Target] = []
        self._trails: dict[Vehicle, tuple[object, Trail]] = {}  # with what each was made from
        self._strangers: dict[tuple[Aerodrome, bool], list[Stranger]] = {}
        aerodromes.strangers = self._strangers_at

    def switch_on(self) -> None:
        """It goes on looking for as long as there is anything to see."""
        if not self._is_on:
            self._is_on = True
            self._call_at(math.ceil(self._world.now_s / STEP_S) * STEP_S, self._look)

    def _look(self) -> None:
        now_s = round(self._world.now_s)
        unplanned = list(self._plot(now_s))
        if unplanned or not now_s % QUIET_LOOK_S:
            self._targets, self._strangers = [*unplanned, *self._planned(now_s)], {}
            self._part(now_s)
        for aerodrome in list(self._aerodromes.open.values()):
            evasion.keep_off_slots(aerodrome)
        for callback in self.on_look:
            callback()
        self._call_at(now_s + STEP_S, self._look if self._targets or self.plots else self._switch_off)

    def _switch_off(self) -> None:
        self._is_on = False
        if self._aerodromes.open:
            self.switch_on()

    def _plot(self, now_s: int) -> Iterator[Target]:
        before, self.plots = self.plots, {}
        for aerodrome in self._aerodromes.open.values():
            aerodrome.slots = {name: each for name, each in aerodrome.slots.items() if not each.user.lands}
        known = {each.name: each.type for each in self._world.pilots()}
        for name, pose, *_ in sightings.pilots(self._world):
            type_ = sightings.type_of(known.get(name), pose, self._types)
            plot = self.plots[name] = before.get(name) or Plot(name, pose, type_, now_s - 1, pose.heading_deg)
            plot.update(pose, type_, now_s)
            plot.intent = None
            if not pose.on_ground or plot.takes_off:
                yield from (Target(name, trail) for trail in self._predict(plot, now_s))

    def _predict(self, plot: Plot, now_s: int) -> Iterator[Trail]:
        away_m = {
            each: distance_m(each.layout.position, plot.pose.position)
            for each in self._aerodromes.open.values()
        }
        near = sorted((each for each in away_m if away_m[each] < TERMINAL_M), key=away_m.__getitem__)
        intents = {intent: each for each in near if (intent := intent_of(plot, each))}
        asked = plot.asked_for and plot.asked_for[0]
        intent = plot.intent = min(
            intents, key=lambda each: (each.icao != asked, each.leg != "final", each.way_m), default=None
        )
        ground_m = near[0].ground_m if near and away_m[near[0]] < 3 * AT_AIRPORT_M else 0.0
        if intent:
            aerodrome, ground_m = intents[intent], intents[intent].ground_m
            user, first_s = RunwayUser(intent.runway, plot.type, True), now_s + intent.soonest_s
            if intent.leg == "final":
                yield plot.down_final(now_s, aerodrome.layout.plane, ground_m)
            else:
                settled = (each for each in aerodrome.landings() if each.first_s < now_s + SETTLED_S)
                first_s = first_free_s(settled, user, first_s)
            aerodrome.slots[plot.name] = Slot(user, first_s, max(first_s, now_s + intent.latest_s))
        hover_taxis = plot.pose.alt_m < ground_m + LOW_M and abs(plot.pose.speed_mps) < ROLLING_MPS
        if not hover_taxis:
            is_turning_soon = intent and intent.leg != "inbound"
            yield plot.onward(now_s, ground_m, CIRCUIT_TRUSTED_S if is_turning_soon else math.inf)

    def _planned(self, now_s: int) -> Iterator[Target]:
        before, self._trails = self._trails, {}

        def trail(vehicle: Vehicle, plan: object, make: Callable[[int], Trail]) -> Trail:
            made_from, kept = before.get(vehicle, (None, None))
            is_good = kept and made_from is plan and len(kept.ahead(now_s)) == SAMPLES
            self._trails[vehicle] = plan, kept if kept and is_good else make(now_s)
            return self._trails[vehicle][1]

        for aerodrome in self._aerodromes.open.values():
            for each, flight in aerodrome.airspace.flights.items():
                made = trail(each.vehicle, flight, partial(Trail.of_flight, flight, aerodrome.layout.plane))
                yield Target(each.name, made, each.vehicle, (aerodrome, each))
        for vehicle in self._world.all(Vehicle):
            track = None if vehicle.airport or vehicle in self._trails else vehicle.track
            if track and vehicle.type.flies and not track.poses[-1].on_ground:
                yield Target(vehicle.id, trail(vehicle, track, partial(Trail.of_track, track)), vehicle)

    def _strangers_at(self, aerodrome: Aerodrome, unplanned_only: bool) -> list[Stranger]:
        if (key := (aerodrome, unplanned_only)) not in self._strangers:
            plane, found = aerodrome.layout.plane, []
            centre, now_s = at_sea_level(plane.origin), round(self._world.now_s)
            wanted = (each for each in self._targets if not (unplanned_only and each.vehicle))
            for name, trail, vehicle, at in wanted:
                if not (at and at[0] is aerodrome) and math.dist(trail.rows[0, :3], centre) < TERMINAL_M:
                    is_helicopter = vehicle and vehicle.type.category == "helicopter"
                    way = trail.way(plane, now_s + (SOON_S if vehicle and vehicle.gives_way else KNOWN_S))
                    found += [Stranger(name, way, vehicle)] if way and not is_helicopter else []
            self._strangers[key] = found
        return self._strangers[key]

    def _part(self, now_s: int) -> None:
        targets, passing = self._targets, self._levels.above
        rows = np.array([each.trail.ahead(now_s) for each in targets])
        meetings: dict[Vehicle, dict[int, Encounter]] = defaultdict(dict)
        watched: dict[Participant, Aerodrome] = {}
        numbers = defaultdict(list)
        for number, each in enumerate(targets if passing else ()):
            numbers[each.name].append(number)

        def meet(own: int, other: int) -> None:
            vehicle, minima = targets[own].vehicle, _minima(targets[own], targets[other])
            assert vehicle
            meetings[vehicle][other] = Encounter(targets[other].name, rows[own], rows[other], minima)

        for vehicle, names in passing.items():
            meetings[vehicle] = {}
            for own in numbers[vehicle.id] if vehicle.gives_way else ():
                for other in (other for name in names for other in numbers[name]):
                    meet(own, other)
        for pair in _conflicts(targets, rows):
            ranked = _by_rank(pair, targets, rows, passing)
            if not any(targets[a].name in passing.get(targets[b].vehicle, ()) for a, b in (pair, pair[::-1])):  # type: ignore[arg-type]
                for own, other in ranked:
                    if _yields(targets[own], targets[other]):
                        meet(own, other)
                        break
            for own, _ in ranked:
                if at := targets[own].at:
                    watched[at[1]] = at[0]
                    break
        for vehicle, encounters in meetings.items():
            self._levels.part(vehicle, list(encounters.values()))
        for aircraft, aerodrome in watched.items():
            evasion.keep_clear(aerodrome, aircraft)


def _minima(one: Target, other: Target) -> Minima:
    if not (one.vehicle and other.vehicle):
        return levels.UNPLANNED
    return (
        levels.HELICOPTERS
        if "helicopter" in (one.vehicle.type.category, other.vehicle.type.category)
        else levels.PLANNED
    )


def _conflicts(targets: list[Target], rows: Floats) -> Iterator[tuple[int, int]]:
    """The pairs that break their minima, where one can give way, but for those of one group."""
    can_act = np.array([bool(each.at or (each.vehicle and each.vehicle.gives_way)) for each in targets])
    if len(targets) < 2 or not can_act.any():
        return
    half = math.ceil(SAMPLES / SEARCHES / 2)
    reach_m = (
        levels.UNPLANNED.across_m[-1]
        + 2 * half * np.linalg.norm(rows[:, 1, :3] - rows[:, 0, :3], axis=1).max()
    )
    scale = np.array([1.0, 1.0, 1.0, reach_m / SEARCH_HEIGHT_M])
    trees = (KDTree(rows[:, sample, :4] * scale) for sample in range(half, SAMPLES, 2 * half))
    pairs = np.vstack([tree.query_pairs(reach_m, np.inf, output_type="ndarray") for tree in trees])
    pairs = pairs[can_act[pairs].any(axis=1)]
    pairs = np.column_stack(np.divmod(np.unique(pairs @ (len(targets), 1)), len(targets)))
    apart = rows[pairs[:, 0]] - rows[pairs[:, 1]]
    across_m, up_m = np.linalg.norm(apart[..., :3], axis=2), np.abs(apart[..., 3])
    across_m[(rows[pairs, :, 4] < 0.5).any(axis=1)] = np.inf
    for index in np.flatnonzero(
        ((across_m < levels.UNPLANNED.across_m) & (up_m < levels.UNPLANNED.height_m)).any(axis=1)
    ):
        one, other = (targets[each] for each in pairs[index])
        minima = _minima(one, other)
        group = one.vehicle and one.vehicle.group
        is_one_group = group and other.vehicle and other.vehicle.group is group
        if not is_one_group and ((across_m[index] < minima.across_m) & (up_m[index] < minima.height_m)).any():
            yield int(pairs[index, 0]), int(pairs[index, 1])


def _by_rank(
    pair: tuple[int, int], targets: list[Target], rows: Floats, passing: Container[object]
) -> list[tuple[int, int]]:
    """Both ways round: first with the one that it costs less to give way."""

    def rank(number: int) -> tuple[object, ...]:
        _, _, vehicle, at = targets[number]
        lands_s = at[1].driver.start_s if at and at[1].driver and at[1].driver.route.lands else math.inf
        is_level = abs(rows[number, -1, 3] - rows[number, 0, 3]) < 100.0
        # One that is passing another has less room. Of two such, the upper can always keep above.
        crowded = (1, -rows[number, 0, 3]) if vehicle in passing else (0, 0.0)
        return bool(at), not (vehicle and vehicle.scheduled), crowded, -lands_s, is_level, -number

    first, second = sorted(pair, key=rank)
    return [(first, second), (second, first)]


def _yields(own: Target, other: Target) -> bool:
    """A mission's aircraft does not give way to one that follows or attacks it."""
    if not (own.vehicle and own.vehicle.gives_way):
        return False
    return own.vehicle.scheduled or not other.vehicle or other.vehicle.gives_way or other.vehicle.guided
