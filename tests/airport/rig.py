"""Runs ground tasks on a test terrain, and measures their tracks with none of the planner's geometry."""

from functools import cache

import numpy as np
from pyproj import Geod

from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.taxi import Taxi
from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.files.types import load_types
from fgai.layout.stands import parked_pose
from fgai.surface.off_stand import from_any_exit, last_part
from fgai.tasks.job import State
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.track import Pose, Track
from fgai.world.world import World

B738 = load_types()["B738"]
GEOD = Geod(ellps="WGS84")


@cache
def find(icao, root=EXAMPLES / "scenery"):
    return AirportFinder([root], None)(icao)


class Rig:
    def __init__(self, airport, type_=B738):
        self.airport, self.type = airport, type_
        self.world = World()
        self.manager = TaskManager(self.world, lambda icao: airport, [Taxi, Pushback])
        self.events = []

    def xy(self, lat_deg, lon_deg):
        lat_deg, lon_deg = np.broadcast_arrays(np.array(lat_deg, float), lon_deg)
        origin = self.airport.position
        course, _, metres = GEOD.inv(
            np.full_like(lon_deg, origin.lon_deg), np.full_like(lat_deg, origin.lat_deg), lon_deg, lat_deg
        )
        return metres * np.exp(1j * np.radians(90 - course))

    @staticmethod
    def terrain_m(xy):
        """A slope of 1.8%, with swells that add as much again."""
        return 40 + 0.015 * xy.real - 0.01 * xy.imag + 0.6 * np.sin(xy.real / 45) + 0.6 * np.cos(xy.imag / 60)

    def place(self, position, heading_deg, name="ICE1"):
        vehicle = self.world.add(Vehicle(name, self.type))
        vehicle.airport = self.airport.icao
        vehicle.move(Track.at_rest(Pose(*position, float(self.terrain_m(self.xy(*position))), heading_deg)))
        return vehicle

    def arrive(self, stand, max_route_m=None):
        """Where the command `arrive` would put it, but with no stand booked."""
        aerodrome, stand = self.manager.aerodromes.get(self.airport.icao), self.airport.stand(stand)
        ends = aerodrome.endpoints.to_stand(stand, self.type, 0.0)
        route = aerodrome.router.route(self.type, from_any_exit(aerodrome.router, None), ends, own="ICE2")
        return self.place(
            *last_part(route, max_route_m or np.inf).place(0).locate(self.airport.plane, self.type)
        )

    def park(self, stand, stop_m=0.0, name="ICE1"):
        pose = parked_pose(self.airport.stand(stand), self.type, stop_m)
        vehicle = self.place(pose.position, pose.heading_deg, name)
        self.manager.aerodromes.join(self.manager.aerodromes.get(self.airport.icao), vehicle)
        return vehicle

    def advance(self, seconds):
        self.manager.advance_to(self.world.now_s)
        if questions := self.world.ground.take_questions():
            heights = self.terrain_m(self.xy(*np.array(questions).T))
            self.world.ground.learn(dict(zip(questions, heights.tolist(), strict=True)))
        self.manager.advance_to(self.world.now_s + seconds)
        self.events += self.world.take_events()

    def finish(self, job):
        """`track` is then what its vehicle has done meanwhile, second by second."""
        vehicle, poses = job.entity, {}
        while job.state is State.RUNNING:
            assert self.world.now_s < 20_000
            poses[self.world.now_s] = vehicle.track.at(self.world.now_s)
            self.advance(np.floor(self.world.now_s) + 1 - self.world.now_s)
        poses[self.world.now_s] = vehicle.track.at(self.world.now_s)
        self.track = Track(list(poses), list(poses.values()))
        return job

    def do(self, vehicle, task):
        """Carry out a task, which must succeed, and check the track that it made."""
        job = self.finish(self.manager.start(vehicle, task))
        assert job.state is State.DONE, job.reason
        return self.check(self.track)

    def named(self, event):
        return [each for each in self.events if each.event == event]

    def body_point(self, track, forward_m, right_m=0.0):
        """Where a point of the aircraft is at each knot, and how high."""
        lat, lon, alt, heading, pitch, roll = np.array(track.poses)[:, :6].T
        course = heading + np.degrees(np.arctan2(right_m, forward_m))
        lon, lat, _ = GEOD.fwd(lon, lat, course, np.full_like(lat, np.hypot(forward_m, right_m)))
        height = alt + forward_m * np.sin(np.radians(pitch)) - right_m * np.sin(np.radians(roll))
        return self.xy(lat, lon), height

    def off_lines_m(self, points):
        network = self.airport.network
        along = network.ends - network.begins + 1e-9
        seen = (points[:, None] - network.begins) / along
        return (np.abs(seen - np.clip(seen.real, 0, 1)) * np.abs(along)).min(axis=1)

    def check(self, track):
        """Assert that an aircraft can move so. Returns the main gear's points."""
        type_ = self.type
        assert np.allclose(np.diff(track.times_s), 1.0)
        assert track.poses[0].speed_mps == 0 and abs(track.poses[-1].speed_mps) < 1e-6

        main, _ = self.body_point(track, type_.main_gear_forward_m)
        facing = (self.body_point(track, type_.nose_gear_forward_m)[0] - main) / type_.wheelbase_m
        between = facing[1:] + facing[:-1]
        moves = np.diff(main) / (between / np.abs(between))  # forward + i * sideways, each second
        assert np.abs(moves.imag).max() < 0.06
        assert moves.real.min() > -1e-6 or moves.real.max() < 1e-6
        assert np.abs(moves).max() <= type_.taxi_speed_kt * 0.5145 + 0.02
        changes = np.diff(np.abs(moves), prepend=0, append=0)
        assert changes.max() < 0.55 and changes.min() > -0.65
        reported = np.array([pose.speed_mps for pose in track.poses])
        assert np.abs((reported[1:] + reported[:-1]) / 2 - moves.real).max() < 0.2
        turns = np.abs(np.angle(facing[1:] / facing[:-1]))
        assert (turns * np.abs(moves)).max() < 0.75
        steering = np.degrees(np.arctan2(turns * type_.wheelbase_m, np.abs(moves) + 1e-3))
        assert steering.max() < type_.max_steering_deg + 0.5

        settled = np.cumsum(np.abs(np.diff(main, prepend=main[0]))) > 15
        half_m, main_m = type_.gear_track_m / 2, type_.main_gear_forward_m
        for wheel in (type_.nose_gear_forward_m, 0), (main_m, half_m), (main_m, -half_m):
            points, heights = self.body_point(track, *wheel)
            assert np.abs(heights - self.terrain_m(points))[settled].max(initial=0) < 0.1
        return main

    def assert_parked(self, vehicle, stand, stop_m=0.0):
        stand, pose = self.airport.stand(stand), vehicle.track.at(self.world.now_s)
        origins = self.body_point(self.track, self.type.model_origin.forward_m)[0]
        lon, lat, _ = GEOD.fwd(stand.position.lon_deg, stand.position.lat_deg, stand.heading_deg, stop_m)
        assert abs(origins[-1] - self.xy(lat, lon)) < 0.01
        assert abs((pose.heading_deg - stand.heading_deg + 180) % 360 - 180) < 0.02
        assert np.abs(np.diff(origins))[-5:].max() < 0.75  # it creeps in
        assert (vehicle.airport, vehicle.stand) == (self.airport.icao, stand.name)
