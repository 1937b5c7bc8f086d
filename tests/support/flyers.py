"""Users who fly in a Day. A polite one does as the radio says, and a rude one does not."""

import cmath
import math

from fgai.layout.runways import strips_named
from fgai.world.track import Pose

SPEEDS_MPS = {"C172": (33, 50), "AT72": (58, 90), "B738": (73, 110), "B744": (80, 120), "F16": (85, 170)}
SLOPE = math.tan(math.radians(3))


class Flyer:
    """A point is metres along its runway from the threshold, plus i times metres to the left."""

    def __init__(self, day, type_name="B738", runway=None, polite=True):
        self.day, self.polite, self.layout = day, polite, day.simulation.airports[day.icao]
        self.slow_mps, self.fast_mps = SPEEDS_MPS[type_name]
        self.use(runway or day.send("traffic").data["landing-runway"])
        self.point, self.angle, self.height_m, self.speed_mps = 0j, 0.0, 0.0, 0.0
        self.since, self.landed_s = len(day.events), None
        day.user_type, day.properties["/fgai/user/names"] = type_name, f"|{type_name}"

    def use(self, name):
        (self.runway,) = strips_named(self.layout, name)
        self.threshold = self.runway.place(self.runway.threshold.displaced_m)
        self.ground_m = self.day.world.ground.oracle(self.position(300))

    @property
    def heard(self):
        return [each["text"] for each in self.day.said("radio", self.since, to="user")]

    def was_last_told(self, *words):
        return self.polite and any(word in text for text in self.heard[-1:] for word in words)

    def position(self, point):
        point = self.threshold.point + point * self.threshold.direction
        return self.layout.plane.to_latlon(point.real, point.imag)

    def seen(self, position):
        return self.threshold.sees(complex(*self.layout.plane.to_xy(position)))

    def put(self, point, degrees, height_m, speed_mps):
        """It waits, far off, until no traffic is near there, or about to take off."""
        self.point, self.angle, self.height_m, self.speed_mps = (
            point,
            math.radians(degrees),
            height_m,
            speed_mps,
        )
        near_m = 45 * (speed_mps + 90) if height_m else 90

        def is_near(pose):
            here = complex(*self.layout.plane.to_xy(pose.position))
            may_fly = not pose.on_ground or any(each.holds(here) for each in strips_named(self.layout, None))
            is_level = may_fly and abs(pose.alt_m - self.ground_m - height_m) < 450
            return (is_level if height_m else pose.on_ground) and abs(
                self.seen(pose.position) - point
            ) < near_m

        while any(is_near(pose) for name in self.day.world.entities if (pose := self._of_traffic(name))):
            self.day.run(2)
        self.since = len(self.day.events)
        self._show()

    def step(self, angle, height_m, speed_mps):
        turn = math.radians(3 if self.slow_mps > 50 else 5)
        self.angle += max(-turn, min(math.remainder(angle - self.angle, math.tau), turn))
        self.speed_mps += max(-1.0, min(speed_mps - self.speed_mps, 1.5))
        self.height_m += max(-0.11 * self.speed_mps, min(height_m - self.height_m, 0.11 * self.speed_mps))
        self.point += cmath.rect(self.speed_mps, self.angle)
        self._show()

    def fly_to(self, point, height_m, speed_mps):
        while abs(point - self.point) > 25 * self.speed_mps:
            is_orbiting = self.was_last_told("orbit")
            self.step(self.angle - 1 if is_orbiting else cmath.phase(point - self.point), height_m, speed_mps)

    def land(self, speed_mps=None, slows=True):
        """Down the final, and off the runway."""
        speed_mps, aim_m = speed_mps or self.speed_mps, 5.5 * self.slow_mps
        while self.height_m > 0.2:
            if self.was_last_told("go around") or self.point.real > self.runway.length_m / 2:
                return self.climb_out()
            out_m = aim_m - self.point.real
            is_slow = slows and out_m < 170 * self.slow_mps
            aside = max(-1.2, min(self.point.imag / (14 * self.speed_mps), 1.2))
            height_m = min(self.height_m, SLOPE * max(out_m - self.speed_mps, 0))
            self.step(-aside, height_m, self.slow_mps if is_slow else speed_mps)
        self.height_m, self.landed_s = 0.0, self.day.world.now_s
        while self.speed_mps > 12:
            self.speed_mps -= 1.5
            self.step(0, 0, 0)
        self.leave()

    def circuit(self, side):
        wide_m, speed_mps = 42 * self.slow_mps, 1.15 * self.slow_mps
        self.put(complex(self.runway.length_m + 1000 + 45 * speed_mps, side * wide_m), 180, 330, speed_mps)
        while self.point.real > -55 * self.slow_mps or (
            self.was_last_told("extend") and self.point.real > -25_000
        ):
            self.step(math.pi, 330, speed_mps)
        while abs(self.point.imag) > 20 * self.speed_mps:
            self.step(-side * math.pi / 2, min(self.height_m, -SLOPE * self.point.real + 60), speed_mps)
        self.land()

    def taxi(self, speed_mps=7.0):
        """Along the route that the page shows, as far as the dialog allows."""
        points, shown = (
            [self.seen(each) for each in self.day.simulation.control.route],
            self.day.world.properties.shown,
        )
        for _ in range(2400):
            if not points:
                break
            onward = cmath.phase(points[0] - self.point)
            is_back = abs(math.remainder(onward - self.angle, math.tau)) > math.pi / 2
            must_hold = self.polite and (
                ", hold " in shown["/fgai/atc/clearance"] or not self.day.simulation.control.route
            )
            wanted_mps = 0.0 if must_hold else 1.5 if is_back else speed_mps
            wanted_mps = min(wanted_mps, 1.0 + math.sqrt(abs(points[-1] - self.point) + 15 * len(points[3:])))
            moved_m = abs(self.speed_mps) + max(-1.0, min(wanted_mps - abs(self.speed_mps), 0.5))
            while points and abs(points[0] - self.point) <= moved_m + 2.0:
                points.pop(0)
            self.point += cmath.rect(moved_m, onward)
            self.angle, self.speed_mps = (
                onward + math.pi * is_back if moved_m else self.angle,
                moved_m * (1 - 2 * is_back),
            )
            self._show()
            if not (moved_m or self.day.simulation.control.route):
                break
        self.speed_mps = 0.0
        self._show()

    def take_off(self):
        """From a holding point. False if it is never cleared."""
        for _ in range(900):
            if self.polite and self.was_last_told("line up", "cleared for take-off"):
                break
            self._show()
            if not self.polite:
                break
        else:
            return False
        centre = complex(self.point.real + 40, 0)
        while abs(centre - self.point) > 6:
            self.angle, self.speed_mps = cmath.phase(centre - self.point), 5.0
            self.step(self.angle, 0, 5.0)
        self.point, self.angle, self.speed_mps = centre, 0.0, 0.0
        for _ in range(300):
            if not self.polite or self.was_last_told("cleared for take-off"):
                break
            self._show()
        while self.speed_mps < self.slow_mps:
            self.speed_mps += 0.5
            self.step(0, 0, self.fast_mps)
        self.climb_out()
        return True

    def climb_out(self):
        for _ in range(120):
            self.step(0, 1200, (self.slow_mps + self.fast_mps) / 2)
        self.leave()

    def leave(self):
        """To a place that is in nobody's way."""
        self.point, self.height_m, self.speed_mps = 5000 + 9000j, 0.0, 0.0
        self._show()

    def _of_traffic(self, name):
        return self.day.pose(name) if getattr(self.day.world.entities[name], "scheduled", False) else None

    def _show(self):
        position = self.position(self.point)
        heading_deg = (
            90 - math.degrees(self.threshold.angle + self.angle) + self.layout.plane.convergence_deg(position)
        )
        ground_m = self.ground_m if self.height_m else self.day.world.ground.oracle(position)
        self.day.user = Pose(
            *position, ground_m + self.height_m, heading_deg % 360, 0, 0, self.speed_mps, not self.height_m
        )
        self.day.run(1)
