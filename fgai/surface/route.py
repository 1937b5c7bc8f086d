"""One whole route over the ground: where it goes, how fast it may, and the room that it takes."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fgai.geometry.footprint import Footprints, Indices, Size
from fgai.geometry.path import Path, Place, lengths_m
from fgai.geometry.points import Floats, Points
from fgai.layout.runways import RunwayDirection, RunwayStrip
from fgai.surface.towing import Hitch, towing_limits_mps, tug_path
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.types import VehicleType

ACCELERATION_MPS2 = 0.5
LATERAL_MPS2 = 0.7  # at the nose gear
YAW_RAD_PER_S = math.radians(8.0)
STEERING_RAD_PER_S = math.radians(20.0)
CREEP_MPS, CREEP_M = 0.7, 3.0  # at the end
APPROACH_MPS2 = 0.12  # the gentle slowing that leads to the creep
PUSHBACK_MPS = 1.5
REVERSAL_S, TUG_LEAVES_S = 8.0, 40.0  # between the pushback and the taxi
TUG_ROOM_M = 2.0  # round a tug, for its motion between two samples
SLOWING_MPS2 = 0.6
COAST_SHARE = 0.5  # of its speed at touchdown, it keeps until it must brake for its exit
EXIT_MPS, EXIT_M = 13.0, 300.0  # once it is off the runway, up to so far from where it turned off
# One that lands or takes off is brisker wherever it taxis on a runway, as others wait for that.
BRISK_GAIN, BRISK_LOSS, BRISK_LATERAL, BRISK_YAW, RAPID_EXIT_MPS = 1.8, 2.0, 1.7, 1.5, 24.0
HOLD_LINE_M, HOLD_BEFORE_M = 8.0, 200.0  # a holding point counts if it is so near the route, and the runway
SAMPLE_M, FINE_SAMPLE_M, FINE_M = 8.0, 2.5, 90.0  # footprints lie closer together near a stand
GAP_M = 16.0  # of its route that an aircraft holds ahead of its nose
CLEAR_HEIGHT_M, LEAST_CLEAR_S = 32.0, 7.0  # after lift-off, before it has left the runway
GLIDE_SLOPE = 0.048  # with the flare
LOW_BEFORE_S, LOW_AFTER_S = 30.0, 20.0  # of flight before touchdown and after lift-off


class TaxiLeg(NamedTuple):
    path: Path
    kind: Literal["push", "taxi", "land", "take-off"] = "taxi"


@dataclass(frozen=True, eq=False)
class TaxiRoute:
    """Stations are the main gear's points, about a metre apart. Samples are where it has a footprint.

    One that has no stand, or flies circuits, both lands and takes off.
    """

    type: VehicleType
    legs: Sequence[TaxiLeg]
    zones: Sequence[RunwayStrip]
    runway: RunwayDirection | None = None  # that it lands on or takes off from
    arcs: Sequence[int] = ()  # of the route, in the `ArcGraph`
    limit_mps: float = math.inf  # on taxi legs, besides the type's own
    headwind_mps: float = 0.0  # at the touchdown
    hitch: Hitch | None = None  # of the tug that pushes it back
    is_towed: bool = False  # which then pulls it all the way
    agility: float = 1.0  # how much more briskly than an aircraft it turns and changes speed

    @property
    def lands(self) -> bool:
        return self.legs[0].kind == "land"

    @property
    def takes_off(self) -> bool:
        return self.legs[-1].kind == "take-off"

    @cached_property
    def _joints(self) -> list[int]:
        """The station at which each leg begins, and the last."""
        return np.cumsum([0, *(len(leg.path.points) - 1 for leg in self.legs)]).tolist()  # type: ignore[no-any-return]

    def _chained(self, parts: Sequence[Floats | Points]) -> np.ndarray:
        return np.concatenate([parts[0], *(part[1:] for part in parts[1:])])

    @cached_property
    def points(self) -> Points:
        return self._chained([leg.path.points for leg in self.legs])

    @cached_property
    def angles(self) -> Floats:
        """Of the nose."""
        return np.unwrap(self._chained([leg.path.angles + math.pi * leg.path.backwards for leg in self.legs]))

    @cached_property
    def along_m(self) -> Floats:
        return lengths_m(self.points)

    @property
    def length_m(self) -> float:
        return float(self.along_m[-1])

    @property
    def pushed_m(self) -> float:
        return float(self.along_m[self._joints[1]]) if self.legs[0].kind == "push" else 0.0

    @property
    def way(self) -> Path:
        """All its legs, with the angles of the nose."""
        return Path(self.points, self.angles)

    @property
    def pause_s(self) -> float:
        """After the pushback."""
        return TUG_LEAVES_S if self.hitch and not self.is_towed else REVERSAL_S / self.agility**2

    @property
    def tugged_m(self) -> float:
        return self.length_m if self.is_towed else self.pushed_m

    @cached_property
    def of_tug(self) -> "TaxiRoute":
        """With a station for each of the first of these."""
        assert self.hitch
        pushed = self._joints[1] if self.pushed_m else 0
        stations = slice(None if self.is_towed else pushed + 1)
        path = tug_path(self.hitch, self.type, Path(self.points[stations], self.angles[stations]), pushed)
        return TaxiRoute(self.hitch.type, (TaxiLeg(path),), self.zones)

    @property
    def roll_from_m(self) -> float:
        """Where the take-off roll begins."""
        return float(self.along_m[self._joints[-2]]) if self.takes_off else math.inf

    @cached_property
    def lined_up(self) -> int:
        """The sample at which the take-off roll begins."""
        return int(self.samples_m.searchsorted(self.roll_from_m - 1e-6))

    @property
    def climb_clear_s(self) -> float:
        """From lift-off until others may have the runway."""
        return max(CLEAR_HEIGHT_M / (self.type.climb_fpm * M_PER_FT / 60) + 2.0, LEAST_CLEAR_S)

    def place(self, along_m: float) -> Place:
        point, angle = (np.interp(along_m, self.along_m, each) for each in (self.points, self.angles))
        return Place(complex(point), float(angle.real))

    @property
    def end(self) -> Footprints:
        return Footprints.at(self.place(self.length_m), self.type)

    def rest(self, from_m: float, legs: int | None = None) -> "TaxiRoute":
        """What is left of it from there on, of its first so many legs."""
        index = min(bisect_right(self.along_m[self._joints].tolist(), from_m), len(self.legs)) - 1
        path, kind = self.legs[index]
        first_m = from_m - self.along_m[self._joints[index]]
        stations_m = np.linspace(first_m, path.length_m, math.ceil(path.length_m - first_m) + 2)
        points, angles = (np.interp(stations_m, path.along_m, each) for each in (path.points, path.angles))
        path = Path(points.astype(complex), angles.real, path.backwards)
        kept = (TaxiLeg(path, kind), *self.legs[index + 1 : legs])
        return replace(self, legs=kept, runway=self.runway if kept[-1].kind == "take-off" else None)

    def shelve(self) -> None:
        """Forgets what can be worked out again, but for its footprints: each parked aircraft has one."""
        for holder in self, *(leg.path for leg in self.legs):
            for name, kind in vars(type(holder)).items():
                if isinstance(kind, cached_property) and name != "footprints":
                    vars(holder).pop(name, None)

    def until(self, to_m: float) -> "TaxiRoute":
        """Its first part, which ends at rest."""
        index = max(int(self.along_m[self._joints].searchsorted(to_m)) - 1, 0)
        path, kind = self.legs[index]
        count = max(int(path.along_m.searchsorted(to_m - self.along_m[self._joints[index]])), 3)
        last = TaxiLeg(Path(path.points[:count], path.angles[:count], path.backwards), kind)
        return replace(self, legs=(*self.legs[:index], last), runway=self.runway if self.lands else None)

    @cached_property
    def _brisk(self) -> NDArray[np.bool_]:
        """Which stations are on a runway."""
        brisk = np.zeros(len(self.points), bool)
        for first, last in self.blocks if self.runway else ():
            brisk[slice(*self.along_m.searchsorted(self.samples_m[[max(first - 1, 0), last]]))] = True
        return brisk & (self.along_m >= self.pushed_m)

    def _work(self, taxi_mps2: float, brisker: float) -> Floats:
        """The most by which the square of the speed can change, from the start to each station."""
        on_runway = [leg.kind in ("land", "take-off") for leg in self.legs]
        rates = np.where(self._brisk[1:], brisker * taxi_mps2, taxi_mps2 * self.agility)
        rates[np.repeat(on_runway, np.diff(self._joints))] = self.type.runway_acceleration_mps2
        return np.concatenate(([0.0], np.cumsum(2 * rates * np.diff(self.along_m))))

    @cached_property
    def gain(self) -> Floats:
        return self._work(ACCELERATION_MPS2, BRISK_GAIN)

    @cached_property
    def loss(self) -> Floats:
        return self._work(SLOWING_MPS2, BRISK_LOSS)

    @cached_property
    def squares(self) -> Floats:
        """The square of the speed at each station, with nothing in the way."""
        type_, limits = self.type, np.full(len(self.points), math.inf)
        flying_mps = type_.approach_speed_kt * MPS_PER_KT
        for index, (path, kind) in enumerate(self.legs):
            stations = slice(self._joints[index], self._joints[index + 1] + 1)
            if kind == "land":
                down_mps = flying_mps - self.headwind_mps
                gently_mps2 = (1 - COAST_SHARE**2) * down_mps**2 / (2 * path.length_m)
                own = np.sqrt(
                    down_mps**2 - 2 * min(gently_mps2, type_.runway_acceleration_mps2) * path.along_m
                )
            elif kind == "take-off":
                own = np.full(len(path.points), flying_mps)
            else:
                top_mps = PUSHBACK_MPS if kind == "push" else type_.taxi_speed_kt * MPS_PER_KT
                top_mps = min(top_mps, self.limit_mps)
                vacating = (path.along_m < EXIT_M) & (index == 1 and self.lands)
                brisk = self._brisk[stations]
                tops_mps = np.where(vacating & brisk, min(RAPID_EXIT_MPS, 0.4 * flying_mps), top_mps)
                tops_mps = np.maximum(tops_mps, min(EXIT_MPS, 0.3 * flying_mps, self.limit_mps) * vacating)
                own = _turning_limits_mps(path, type_, np.maximum(tops_mps, top_mps), brisk, self.agility)
                own[-1] *= kind != "push"
            limits[stations] = np.minimum(limits[stations], own)
        if self.hitch and self.is_towed:
            limits = np.minimum(limits, towing_limits_mps(self.of_tug.way, self.way))
        if not self.takes_off:
            left_m = np.maximum(self.length_m - CREEP_M - self.along_m, 0.0)
            creep = (
                CREEP_MPS**2 + 2 * APPROACH_MPS2 * self.agility * left_m + np.maximum(left_m - 60.0, 0.0) ** 2
            )
            limits = np.minimum(limits, np.sqrt(creep))
            limits[-1] = 0.0
        limits[0] *= self.lands
        squares = np.minimum.accumulate(limits**2 - self.gain) + self.gain
        return np.maximum(np.minimum.accumulate((squares + self.loss)[::-1])[::-1] - self.loss, 0.0)

    @cached_property
    def samples_m(self) -> Floats:
        """So close together that no part of the aircraft moves more than `SAMPLE_M` between two."""
        along_m, reach_m = self.along_m, max(self.type.length_m, self.type.span_m) / 2
        fine = np.zeros(len(along_m), bool)
        fine |= (along_m < self.pushed_m + FINE_M) & (not self.lands)
        fine |= (along_m > self.length_m - FINE_M) & (not self.takes_off)
        moved_m = np.diff(along_m) + 2 * reach_m * np.abs(np.diff(self.angles))
        counts = np.concatenate(([0.0], np.cumsum(moved_m / np.where(fine[1:], FINE_SAMPLE_M, SAMPLE_M))))
        ends = counts[self._joints]
        marks = [np.linspace(a, b, max(math.ceil(b - a), 2) + 1)[1:] for a, b in pairwise(ends)]
        return np.interp(np.concatenate(([0.0], *marks)), counts, along_m)

    @cached_property
    def footprints(self) -> Footprints:
        """Each holds the aircraft from halfway to the sample before to halfway to the next.

        The first and the last are exact, as it may stand there for long. Their neighbours reach to them.
        """
        type_, samples_m = self.type, self.samples_m
        points = np.interp(samples_m, self.along_m, self.points)
        turned = np.concatenate(([0.0], np.cumsum(np.abs(np.diff(self.angles)))))

        def half_steps(values: Floats) -> Floats:
            steps = np.diff(values) / 2
            steps[[0, -1]] *= 2
            return np.concatenate(([0.0], np.maximum(steps[:-1], steps[1:]), [0.0]))

        swing = half_steps(np.interp(samples_m, self.along_m, turned))
        ahead_m = half_steps(samples_m) + swing * type_.span_m / 2
        aside_m = swing * (type_.length_m / 2 + abs(type_.main_gear_forward_m))
        slack_m = (ahead_m + 1j * aside_m).astype(complex)
        directions = np.exp(1j * np.interp(samples_m, self.along_m, self.angles))
        middles = points - directions * type_.main_gear_forward_m
        footprints = Footprints.of(middles, directions, Size.of(type_), slack_m)
        if not self.hitch:
            return footprints
        tug, (long_m, wide_m, _) = self.of_tug, Size.of(self.hitch.type)
        along_m = self.along_m[: len(tug.points)]
        axles, angles = (np.interp(samples_m, along_m, each) for each in (tug.points, tug.angles))
        corner = complex(long_m / 2 + TUG_ROOM_M, wide_m / 2 + TUG_ROOM_M)
        corners = np.array([corner, corner.conjugate(), -corner, -corner.conjugate()])[:, None]
        points = axles + np.exp(1j * angles) * (corners - tug.type.main_gear_forward_m)
        return footprints.holding(points, samples_m < self.tugged_m + 1e-6)

    @cached_property
    def times_s(self) -> Floats:
        """When it reaches each sample with nothing in the way, and when it has left the last."""
        speeds = np.sqrt(self.squares)
        steps_s = 2 * np.diff(self.along_m) / np.maximum(speeds[:-1] + speeds[1:], 0.1)
        times_s = np.interp(self.samples_m, self.along_m, np.concatenate(([0.0], np.cumsum(steps_s))))
        if self.pushed_m:
            times_s[self.samples_m > self.pushed_m + 1e-6] += self.pause_s
        return np.append(times_s, times_s[-1] + self.climb_clear_s if self.takes_off else math.inf)

    @cached_property
    def on_runways(self) -> list[tuple[RunwayStrip, int, int]]:
        """Each stretch of samples on a runway, with its first and last.

        A runway that it flies low over counts at the touchdown or the lift-off.
        """
        stretches, low = [], list(self._flown(LOW_BEFORE_S, LOW_AFTER_S))
        for zone in self.zones:
            within = self.footprints.in_box(*zone.box)
            for end, flown in low:
                within[end] |= flown.in_box(*zone.box)[0]
            inside = np.flatnonzero(within)
            for run in np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1) if len(inside) else ():
                stretches.append((zone, int(run[0]), int(run[-1])))
        stretches.sort(key=lambda stretch: stretch[1])
        clear = int(self.samples_m.searchsorted(self.pushed_m)) + 3
        for index, (zone, first, last) in enumerate(stretches):
            stretches[index], clear = (zone, self._held_from(zone, first, clear), last), max(clear, last + 4)
        return stretches

    def _held_from(self, zone: RunwayStrip, first: int, earliest: int) -> int:
        """The sample at which its nose passes the last holding point before a runway; else `first`."""
        earliest = max(earliest, int(self.samples_m.searchsorted(self.samples_m[first] - HOLD_BEFORE_M)))
        if not zone.holding_points or earliest >= first:
            return first
        noses = self.footprints.tips()[0, earliest : first + 2]
        gaps_m = np.abs(noses[:, None] - np.array(zone.holding_points))
        passed = gaps_m.argmin(axis=0)[gaps_m.min(axis=0) < HOLD_LINE_M]
        return min(earliest + int(passed.max()), first) if len(passed) else first

    @cached_property
    def flown_low(self) -> list[tuple[int, Footprints]]:
        """Where it may be lower than a tail, with the sample at which it holds that place."""
        before_s = CLEAR_HEIGHT_M / (GLIDE_SLOPE * self.type.approach_speed_kt * MPS_PER_KT)
        return list(self._flown(before_s, self.climb_clear_s))

    def _flown(self, before_s: float, after_s: float) -> Iterator[tuple[int, Footprints]]:
        """Before its first sample, and after its last."""
        last = len(self.samples_m) - 1
        for end, seconds in [(0, -before_s)] * self.lands + [(last, after_s)] * self.takes_off:
            half_m = seconds * self.type.approach_speed_kt * MPS_PER_KT / 2
            middles, directions = self.footprints.middles[[end]], self.footprints.directions[[end]]
            yield (
                end,
                Footprints.of(middles + half_m * directions, directions, Size.of(self.type), abs(half_m)),
            )

    @cached_property
    def blocks(self) -> list[tuple[int, int]]:
        """The stretches on which it may not wait: from a runway's edge until it is clear of all runways."""
        blocks: list[tuple[int, int]] = []
        for _, first, last in self.on_runways:
            if blocks and first <= blocks[-1][1] + 2:
                blocks[-1] = blocks[-1][0], max(last, blocks[-1][1])
            else:
                blocks.append((first, last))
        return blocks

    def under(self, flown: Footprints, from_sample: int) -> list[Indices]:
        """The stretches of its samples that lie there, but for those on a runway."""
        samples = flown.touching(self.footprints, 0, from_sample)[1]
        for first, last in self.blocks if len(samples) else ():
            samples = samples[(samples < first) | (samples > last)]
        return np.split(samples, np.flatnonzero(np.diff(samples) > 1) + 1) if len(samples) else []

    @property
    def vacated(self) -> int:
        """The first sample at which one that lands is clear of the runways."""
        return min(self.blocks[0][1] + 1, len(self.samples_m) - 1)

    @cached_property
    def hold_at(self) -> Indices:
        """For each sample, the one that the aircraft may not move to unless it holds that sample."""
        claims = np.searchsorted(self.samples_m, self.samples_m + GAP_M, "right") - 1
        pushed = int(self.samples_m.searchsorted(self.pushed_m - 1e-6))
        claims[: pushed + 1] = np.minimum(claims[: pushed + 1], pushed)  # a tug must drive off ahead of it
        claims[0] = 0
        for first, last in reversed(self.blocks):
            claims[:first] = np.minimum(claims[:first], first - 1)
            claims[first : last + 2] = last + 1
        if self.takes_off and (first := self.blocks[-1][0]) <= self.lined_up and (first or not self.lands):
            claims[first : self.lined_up + 1] = self.lined_up  # it may line up and wait
        claims[0] *= self.lands  # one that starts at rest on a runway may stay where it is
        return np.searchsorted(claims, np.arange(len(claims)))


def _turning_limits_mps(
    path: Path, type_: VehicleType, top_mps: Floats, brisk: NDArray[np.bool_], agility: float
) -> Floats:
    """The most that the bends of a path allow the main gear at each of its points."""
    steps = np.concatenate(([0.0], path.curvatures, [0.0]))
    curvature = np.maximum(np.maximum(np.abs(steps[:-1]), np.abs(steps[1:])), 1e-9)
    nose_ratio = np.hypot(1.0, type_.wheelbase_m * curvature)  # the nose gear runs on a wider circle
    steering = np.abs(np.diff(np.arctan(type_.wheelbase_m * steps))) / np.gradient(path.along_m)
    limits = [
        top_mps / nose_ratio,
        np.sqrt(LATERAL_MPS2 * np.where(brisk, BRISK_LATERAL, agility) / (curvature * nose_ratio)),
        YAW_RAD_PER_S * np.where(brisk, BRISK_YAW, agility**0.7) / curvature,
        STEERING_RAD_PER_S * np.where(brisk, BRISK_LOSS, 1.0) / np.maximum(steering, 1e-9),
    ]
    return np.asarray(np.minimum.reduce(limits))
