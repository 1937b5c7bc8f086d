"""Ships on a made-up sea, measured from their poses a second apart. Places are metres east and north."""

import itertools
import math

import numpy as np
import shapely
from pyproj import Proj

from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.underway.appear import Appear
from fgai.behaviours.underway.idle import Idle
from fgai.behaviours.underway.move_to import MoveTo
from fgai.files.types import load_types
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Group, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.options import Options
from fgai.world.world import World

TYPES = load_types()
SHIPS = [name for name, kind in TYPES.items() if kind.category == "ship"]
KT = 1852 / 3600


class Fleet:
    def __init__(self, land=None, home=(64.0, 179.97), answers_after_s=None):
        """With `answers_after_s`, heights come as FlightGear gives them: later, and only when asked for."""
        self.world, self.land, self.probes = World(), land, 0
        self.plane = Proj(proj="aeqd", lat_0=home[0], lon_0=home[1], ellps="WGS84")
        self.manager = TaskManager(self.world, {}.get, [], idle_task=Idle())
        self.rows, self.log, self._answers, self._delay_s = {}, [], {}, answers_after_s
        if answers_after_s is None:
            self.world.ground.oracle = self.height_m

    def height_m(self, point):
        self.probes += 1
        ashore = self.land is not None and shapely.contains_xy(self.land, *self.plane(point[1], point[0]))
        return 3.0 if ashore else -2.0

    def place(self, xy):
        return LatLon(*self.plane(*xy, inverse=True)[::-1])

    def add(self, kind, at, course=0.0, kt=None, units=1, **options):
        """Gives the ship, or the leader of the group."""
        ships = [self.world.add(Vehicle(kind, TYPES[kind])) for _ in range(units)]
        group = self.world.add(Group("Group")) if units > 1 else None
        for ship in ships:
            ship.group, ship.options, self.rows[ship] = group, Options(**options), []
        if group:
            group.units += ships
        toward = at[0] + 1000 * math.sin(math.radians(course)), at[1] + 1000 * math.cos(math.radians(course))
        speed_mps = (TYPES[kind].cruise_speed_kt if kt is None else kt) * KT
        leg = Leg(0, self.place(at), speed_mps=speed_mps)
        self.manager.start(ships[0], Appear(leg=leg, onward=(self.place(toward),)))
        self.manager.advance_to(self.world.now_s)
        return ships[0]

    def send(self, ship, to, **more):
        lat_deg, lon_deg = self.place(to)
        return self.manager.start(ship, MoveTo(latitude_deg=lat_deg, longitude_deg=lon_deg, **more))

    def sail(self, kind, *points, kt=None, due_s=None, units=1, **options):
        """A new ship and its route. Gives both."""
        (x, y), (to_x, to_y) = points[:2]
        ship = self.add(kind, points[0], math.degrees(math.atan2(to_x - x, to_y - y)), kt, units, **options)
        legs = [Leg(n, self.place(xy), speed_mps=(kt or 0) * KT) for n, xy in enumerate(points)]
        legs[-1] = legs[-1]._replace(passing="end", due_s=due_s)
        return ship, self.manager.start(ship, Legs(legs=tuple(legs), first=1))

    def run(self, seconds):
        for _ in range(seconds):
            now_s, ground = self.world.now_s + 1, self.world.ground
            if self._delay_s is not None:
                self._answers[now_s + self._delay_s] = ground.take_questions()
                ground.learn({point: self.height_m(point) for point in self._answers.pop(now_s, ())})
            self.manager.advance_to(now_s)
            for ship, rows in self.rows.items():
                rows.append(ship.track.at(now_s))
            self.log += self.world.take_events()
        return self

    def finish(self, *jobs, within_s):
        while not all(job.is_over for job in jobs) and self.world.now_s < within_s:
            self.run(10)
        assert [(job.state, job.reason) for job in jobs if job.state != "done"] == []
        return self.check()

    def events(self, name):
        return [event.details for event in self.log if event.event == name]

    def xy(self, ship):
        """As complex numbers, east + 1j * north."""
        rows = np.array(self.rows[ship])
        x, y = self.plane(rows[:, 1], rows[:, 0])
        return x + 1j * y

    def headings(self, ship):
        return np.unwrap(np.radians([row.heading_deg for row in self.rows[ship]]))

    def hulls(self, ship):
        forward = 1j * np.exp(-1j * self.headings(ship))[:, None]
        corners = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j]) / 2
        outline = corners.real * ship.type.length_m + 1j * corners.imag * ship.type.span_m
        points = self.xy(ship)[:, None] + forward * outline
        return shapely.polygons(np.stack([points.real, points.imag], axis=-1))[::2]

    def least_water_m(self):
        """Between any two hulls."""
        pairs = itertools.combinations(map(self.hulls, self.rows), 2)
        return min((shapely.distance(a, b).min() for a, b in pairs), default=math.inf)

    def offing_m(self, ship):
        return shapely.distance(self.hulls(ship), self.land).min()

    def reversals(self, ship):
        """How often its helm goes over from a turn one way to a turn the other."""
        rates = np.degrees(np.diff(self.headings(ship)))
        return int(np.count_nonzero(np.diff(np.sign(rates[abs(rates) > 0.15]))))

    def check(self):
        """No ship touches another or the land, slides, or turns or changes speed faster than it can."""
        assert self.least_water_m() > 5
        for ship in self.rows:
            kind, runs, headings = ship.type, np.diff(self.xy(ship)), self.headings(ship)
            along = runs / (1j * np.exp(-1j * (headings[1:] + headings[:-1]) / 2))
            assert (abs(along.imag) <= 0.02 + 0.03 * abs(along)).all()
            assert (abs(np.diff(headings)) <= 1.03 * abs(along) / kind.turn_radius_m + 2e-3).all()
            assert abs(np.diff(along.real)).max() <= max(kind.acceleration_mps2, kind.deceleration_mps2) + 0.1
            assert self.land is None or self.offing_m(ship) > 0
        return self
