"""Runs take-offs and landings on a sloping terrain, and measures them with none of the planner's geometry."""

from functools import cache
from itertools import combinations

import numpy as np

from fgai.behaviours.airfield.land import Land
from fgai.behaviours.airfield.take_off import TakeOff
from fgai.behaviours.underway.idle import Idle
from fgai.files.types import load_types
from fgai.motion.configuration import configure_for_flight
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Group, Vehicle
from fgai.world.track import Pose, Track
from tests.airport.rig import GEOD, Rig, find
from tests.support.paths import corpus, fg_root

KT, FPM = 1852 / 3600, 0.3048 / 60
GEAR, FLAPS = "gear/gear[1]/position-norm", "surface-positions/flap-pos-norm"
types = cache(load_types)


class Airfield(Rig):
    """`flown[vehicle]` is what was played, second by second, across all changes of plan."""

    def __init__(self, icao="XMPL", type_="B738", holds=True):
        if icao == "XMPL":
            airport = find(icao)
        else:
            airport = find(icao, fg_root() / "Scenery" if icao == "BIKF" else corpus())
        super().__init__(airport, types()[type_])
        self.manager = TaskManager(
            self.world, lambda _: airport, [TakeOff, Land], idle_task=Idle() if holds else None
        )
        self.world.ground.oracle = lambda point: float(self.terrain_m(self.xy(*point)))
        self.flown, self.parts = {}, {}

    @staticmethod
    def terrain_m(xy):
        return (
            40 + 0.008 * xy.real - 0.006 * xy.imag + 0.8 * np.sin(xy.real / 250) + 0.8 * np.cos(xy.imag / 300)
        )

    def new(self, name="ICE1"):
        return self.world.add(Vehicle(name, self.type))

    def flying(self, bearing_deg, km, alt_m, speed_kt, heading_deg=None, name="ICE1", aside_m=0.0):
        """At a bearing and distance from the airport, by default heading for it."""
        lon, lat, back = GEOD.fwd(*self.airport.position[::-1], bearing_deg, km * 1000)
        heading = (back if heading_deg is None else heading_deg) % 360
        lon, lat, _ = GEOD.fwd(lon, lat, heading + 135, aside_m)
        ends = [GEOD.fwd(lon, lat, heading, speed_kt * KT * seconds) for seconds in range(30)]
        poses = [Pose(y, x, alt_m, heading, 0, 0, speed_kt * KT, False) for x, y, _ in ends]
        vehicle = self.new(name)
        vehicle.move(Track([self.world.now_s + tick for tick in range(30)], poses))
        configure_for_flight(vehicle, self.world.now_s)
        return vehicle

    def group(self, units):
        group = self.world.add(Group("Viper"))
        group.units = list(units)
        for unit in group.units:
            unit.group = group
        return group

    def play(self, until, limit_s=3600):
        """`until` is a number of seconds, a job, or a condition."""
        end_s = self.world.now_s + (until if isinstance(until, int) else limit_s)
        done = until if callable(until) else lambda: getattr(until, "is_over", self.world.now_s >= end_s)
        while not done():
            assert self.world.now_s < end_s, self.events[-5:]
            self.manager.advance_to(self.world.now_s + 1)
            self.events += self.world.take_events()
            now_s = self.world.now_s
            for vehicle in self.world.all(Vehicle):
                if vehicle.track:
                    pose = vehicle.track.at(now_s)
                    assert (
                        pose.on_ground
                        or vehicle.track.end_s > now_s
                        or vehicle.track.poses[-1].speed_mps < 0.1
                    )
                    self.flown.setdefault(vehicle, {})[now_s] = pose
                    parts = {path: curve.at(now_s) for path, curve in vehicle.curves.items()}
                    self.parts.setdefault(vehicle, {})[now_s] = parts | vehicle.properties
        return until

    def played(self, vehicle):
        return Track(list(self.flown[vehicle]), list(self.flown[vehicle].values()))

    def on_runway(self, name, points):
        """Metres along the runway plus i times metres to its left."""
        pairs = (pair for runway in self.airport.runways for pair in (runway, runway[::-1]))
        begin, end = (self.xy(*each.position) for each in next(p for p in pairs if p[0].name == name))
        return (points - begin) / (end - begin) * abs(end - begin)

    def assert_sound(self, vehicle, braking=1.0):
        """No jumps, within the type's limits, on its wheels on the ground, and never below it."""
        type_, track = vehicle.type, self.played(vehicle)
        points, alts = self.body_point(track, 0.0)
        pitch, roll, speed, ground = np.array(track.poses).T[4:]
        ground = ground > 0
        velocity, air = np.diff(points), ~ground[:-2] & ~ground[2:]
        assert np.abs(np.abs(velocity) - np.abs(speed[1:] + speed[:-1]) / 2).max() < 1.5
        along = np.diff(np.abs(velocity))
        flight = max(type_.acceleration_mps2, type_.deceleration_mps2)
        assert np.abs(along).max() < 1.1 * max(braking * type_.runway_acceleration_mps2, flight) + 0.1
        assert np.abs(along[air]).max(initial=0) < 1.1 * flight + 0.1
        assert (
            np.abs(np.diff(velocity)).max()
            < np.hypot(9.81 * np.tan(np.radians(type_.max_bank_deg)), flight) * 1.15
        )
        assert -type_.descent_fpm * FPM * 1.02 < np.diff(alts).min()
        assert np.diff(alts).max() < type_.climb_fpm * FPM * 1.02
        assert np.abs(np.diff(alts, 2)).max() < max(3.2, flight * 3)
        assert np.abs(roll).max() <= type_.max_bank_deg + 0.1
        assert np.abs(np.diff(pitch)).max() < 8
        main, main_alts = self.body_point(track, type_.main_gear_forward_m)
        clearance = main_alts - self.terrain_m(main)
        assert np.abs(clearance[ground]).max(initial=0) < 0.1 and clearance.min() > -0.1
        if type_.category == "aircraft":
            assert speed[~ground].min(initial=999) > type_.min_speed_kt * KT - 0.1

    def assert_apart(self, vehicles):
        for a, b in combinations(vehicles, 2):
            first, second = self.played(a), self.played(b)
            times = np.arange(max(first.times_s[0], second.times_s[0]), first.end_s, 0.25)
            one, two = (np.array([track.at(t) for t in times]).T for track in (first, second))
            apart = np.abs(self.xy(*one[:2]) - self.xy(*two[:2]))
            level = np.abs(one[2] - two[2]) < 15
            assert apart[level].min(initial=999) > max(self.type.length_m, self.type.span_m), (a.id, b.id)

    def assert_near_stand(self, vehicle, name):
        origin = self.body_point(self.played(vehicle), vehicle.type.model_origin.forward_m)[0][-1]
        assert abs(origin - self.xy(*self.airport.stand(name).position)) < 0.5 and vehicle.stand == name
