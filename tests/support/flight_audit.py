"""Flies tasks and measures the result from rows a second apart, with no help from the planner."""

import math

import numpy as np
from pyproj import Geod

from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import Leg
from fgai.behaviours.underway.hold import Hold
from fgai.tasks.context import Context
from fgai.tasks.job import Job
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.types import VehicleType
from fgai.world.world import World

WGS84 = Geod(ellps="WGS84")
KT, FPM, G = 1852 / 3600, 0.3048 / 60, 9.80665
HOME = LatLon(52.0, 4.0)


def _type(name, category, speeds_kt=(130, 300, 480), **limits):
    body = {
        "length_m": 9,
        "span_m": 9,
        "nose_gear_forward_m": 3,
        "main_gear_forward_m": -1,
        "gear_track_m": 2,
    }
    speeds = dict(zip(("min_speed_kt", "cruise_speed_kt", "max_speed_kt"), speeds_kt, strict=True))
    return VehicleType(name=name, category=category, model="none.xml", **body, **speeds, **limits)


TYPES = {
    "jet": _type("jet", "aircraft", role="fighter"),  # which keeps its cruise speed at every height
    "fighter": _type(
        "fighter", "aircraft", (150, 450, 800), max_bank_deg=70, roll_deg_per_s=90, acceleration_mps2=5,
        deceleration_mps2=4, climb_fpm=20000, descent_fpm=15000,
    ),
    "light": _type("light", "aircraft", (50, 110, 125), max_bank_deg=30, climb_fpm=700, descent_fpm=1000),
    "helicopter": _type(
        "helicopter", "helicopter", (0, 110, 140), acceleration_mps2=1.5, deceleration_mps2=1.5,
        climb_fpm=1500, descent_fpm=1200, roll_deg_per_s=15,
    ),
    "truck": _type("truck", "vehicle", (0, 25, 45), turn_radius_m=9, deceleration_mps2=2.5),
    "ship": _type(
        "ship", "ship", (0, 18, 30), turn_radius_m=400, acceleration_mps2=0.08, deceleration_mps2=0.1,
    ),
}  # fmt: skip


def away(start, course_deg, metres):
    lon, lat, _ = WGS84.fwd(start[1], start[0], course_deg, metres)
    return LatLon(lat, lon)


def course_deg(start, end):
    return WGS84.inv(start[1], start[0], end[1], end[0])[0]


def apart_m(a, b):
    return WGS84.inv(a[1], a[0], b[1], b[0])[2]


def apart_deg(a, b):
    return abs((a - b + 180) % 360 - 180)


def legs_through(points, passing="turning-point", **fields):
    """Leg 0 is the start, and the last is an end."""
    kinds = [passing] * (len(points) - 1) + ["end"]
    return [Leg(n, point, passing=kinds[n], **fields) for n, point in enumerate(points)]


class Flight:
    """One vehicle in a world of its own. `rows[t]` is its pose at second t."""

    def __init__(self, kind, start=HOME, course=0.0, speed_mps=None, alt_m=2000.0, terrain=lambda point: 0.0):
        self.type, self.world = TYPES[kind], World()
        self.world.ground.oracle = terrain
        self.manager = TaskManager(self.world, {}.get, [], idle_task=Hold())
        self.vehicle = self.world.add(Vehicle("One", self.type))
        speed_mps = self.type.cruise_speed_kt * KT if speed_mps is None else speed_mps
        context = Context(Job(0, Hold(), self.vehicle, "user"), self.manager)
        assert not list(first_track(context, start, alt_m, False, away(start, course, 1000), speed_mps))
        self.rows, self.log = [self.vehicle.track.at(0)], []
        self.each_second = lambda: None

    def start(self, task, **how):
        return self.manager.start(self.vehicle, task, **how)

    def run(self, seconds):
        for _ in range(seconds):
            self.manager.advance_to(float(len(self.rows)))
            track, now_s = self.vehicle.track, self.world.now_s
            assert track.end_s >= now_s + 20 or not track.poses[-1].speed_mps
            self.rows.append(track.at(now_s))
            self.log += self.world.take_events()
            self.each_second()
        return self

    def finish(self, job, within_s=20_000):
        while not job.is_over and len(self.rows) < within_s:
            self.run(1)
        assert job.state == "done", job.reason
        return self.run(3)

    def do(self, task):
        return self.finish(self.start(task))

    def events(self, name):
        return [event for event in self.log if event.event == name]

    def passes_s(self):
        return {event.details["number"]: event.time_s for event in self.events("waypoint")}

    def column(self, name):
        return np.array([getattr(row, name) for row in self.rows])

    def chords(self):
        """The course at each end of each second's run, and its length."""
        lat, lon = self.column("lat_deg"), self.column("lon_deg")
        leaving, back, metres = WGS84.inv(lon[:-1], lat[:-1], lon[1:], lat[1:])
        return leaving, back + 180, metres

    def speeds_mps(self):
        return self.chords()[2]

    def plane(self, origin):
        """Metres east and north of a point."""
        lat, lon = self.column("lat_deg"), self.column("lon_deg")
        course, _, metres = WGS84.inv(np.full_like(lon, origin[1]), np.full_like(lat, origin[0]), lon, lat)
        return metres * np.sin(np.radians(course)), metres * np.cos(np.radians(course))

    def closest(self, point, near_s=None):
        """The time, distance and course of the closest approach: of all, or within 15 s of a time."""
        x, y = self.plane(point)
        dx, dy = np.diff(x), np.diff(y)
        f = np.clip(-(x[:-1] * dx + y[:-1] * dy) / np.maximum(dx**2 + dy**2, 1e-12), 0, 1)
        metres = np.hypot(x[:-1] + f * dx, y[:-1] + f * dy)
        if near_s is not None:
            metres[abs(np.arange(len(metres)) - near_s) > 15] = np.inf
        n = int(np.argmin(metres))
        return n + f[n], metres[n], math.degrees(math.atan2(dx[n], dy[n]))

    roll_lag_s = 0.0  # by which the bank that is shown may trail or lead the turn

    def check_limits(self):
        kind = self.type
        leaving, arriving, speed = self.chords()
        assert kind.min_speed_kt * KT * 0.999 <= speed.min() and speed.max() <= kind.max_speed_kt * KT * 1.001
        ripple = 0.003 * speed.max()  # where two long chords meet
        assert np.diff(speed).max() <= max(kind.acceleration_mps2, ripple)
        assert -np.diff(speed).min() <= max(kind.deceleration_mps2, ripple)
        moving = np.minimum(speed[1:], speed[:-1]) > 0.5
        turn = np.radians((leaving[1:] - arriving[:-1] + 180) % 360 - 180) * moving
        mean = (speed[1:] + speed[:-1]) / 2
        assert (apart_deg(self.column("heading_deg")[1:-1], leaving[1:])[moving] < 20).all()
        assert all(row.on_ground != kind.flies for row in self.rows)
        if kind.flies:
            bank, roll = np.degrees(np.arctan(mean * turn / G)), self.column("roll_deg")
            assert max(abs(bank).max(), abs(roll).max()) <= kind.max_bank_deg
            assert abs(np.diff(roll)).max() <= kind.roll_deg_per_s
            shown = np.convolve(np.tan(np.radians(roll)), [0.25, 0.5, 0.25], "valid")  # over the same 2 s
            slack_deg = 3 + speed.max() / 60 + self.roll_lag_s * kind.roll_deg_per_s  # long chords kink
            assert abs(bank - np.degrees(np.arctan(shown))).max() <= slack_deg
            climb = np.diff(self.column("alt_m"))
            assert -kind.descent_fpm * FPM <= climb.min() and climb.max() <= kind.climb_fpm * FPM
            assert abs(np.diff(climb)).max() <= G + 1e-6
        else:
            assert (abs(turn) <= mean / kind.turn_radius_m + 1e-3).all()
            assert abs(mean * turn).max() <= 3.2
        return self
