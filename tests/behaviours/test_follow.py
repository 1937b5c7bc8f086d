"""Formations are flown behind the real planner, and measured from poses a second apart."""

import itertools
import math
import random
from typing import get_args

import numpy as np
import pytest

from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.underway.follow import Follow, place_in_formation
from fgai.behaviours.underway.idle import Idle
from fgai.behaviours.underway.orbit import Orbit
from fgai.files.types import load_types
from fgai.motion.formation import slot
from fgai.tasks.context import Context
from fgai.tasks.job import Job
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Group, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from fgai.world.options import Formation, Options
from fgai.world.track import Pose, Track
from fgai.world.world import World
from tests.support.flight_audit import KT, WGS84, Flight, away

TYPES = load_types()
HOME = LatLon(64.0, 179.95)  # so that most paths cross the date line
FORMATIONS = get_args(Formation)


class Log(Flight):
    roll_lag_s = 0.1  # a fighter that joins reverses its bank between two samples

    """One unit's rows, with Flight's ways to measure them."""

    def __init__(self, unit):
        self.unit, self.type, self.rows, self.tracks = unit, unit.type, [], 0


class Scene:
    def __init__(self, terrain=lambda point: 0.0):
        self.world, self.logs = World(), []
        self.world.ground.oracle = terrain
        self.manager = TaskManager(self.world, {}.get, [], idle_task=Idle())
        self.each_second = lambda time_s: None

    def add(self, kind, at=HOME, course=0.0, kt=None, alt_m=2000.0, **options):
        log = self._new(kind, **options)
        speed_mps = (0.8 * log.type.cruise_speed_kt if kt is None else kt) * KT
        assert not list(first_track(self._context(log), at, alt_m, False, away(at, course, 1000), speed_mps))
        return log

    def group(self, kind, count=4, kt=None, **options):
        logs = [self.add(kind, kt=kt, **options), *(self._new(kind, **options) for _ in range(count - 1))]
        group = self.world.add(Group("Group"))
        for rank, log in enumerate(logs):
            log.unit.group = group
            group.units.append(log.unit)
            if rank:
                place_in_formation(self._context(log), log.unit, logs[0].unit, rank)
        self.manager.regroup(group)
        return logs

    def lead(self, log, *legs, kt=None):
        """Each leg is a course, a length and a height."""
        points, speed_mps = [HOME], (kt or 0.8 * log.type.cruise_speed_kt) * KT
        for course, metres, _ in legs:
            points.append(away(points[-1], course, metres))
        route = [
            Leg(n, point, leg[2], passing="end" if n == len(legs) else "turning-point", speed_mps=speed_mps)
            for n, (point, leg) in enumerate(zip(points[1:], legs, strict=True), 1)
        ]
        return self.manager.start(log.unit, Legs(legs=tuple(route)))

    def follow(self, log, target, **arguments):
        name = target if isinstance(target, str) else target.unit.id
        return self.manager.start(log.unit, Follow(target=name, **arguments))

    def run(self, seconds):
        for _ in range(seconds):
            time_s = float(len(self.logs[0].rows))
            self.each_second(time_s)
            self.manager.advance_to(time_s)
            changed = self.world.take_changed()
            for log in self.logs:
                track = log.unit.track
                assert track.end_s >= time_s + 15 or not track.poses[-1].speed_mps
                log.rows.append(track.at(time_s))
                log.tracks += log.unit in changed
        failures = [event for event in self.world.take_events() if event.event == "task-failed"]
        assert not failures, failures
        return self

    def _new(self, kind, **options):
        self.logs.append(log := Log(self.world.add(Vehicle(kind, TYPES[kind]))))
        log.unit.options = Options(**options)
        return log

    def _context(self, log):
        return Context(Job(0, Orbit(), log.unit, "user"), self.manager)


def relative(log, leader_rows):
    """Forward, right and up of the leader, at each second."""
    own, lead = np.array(log.rows), np.array(leader_rows)
    course, _, metres = WGS84.inv(lead[:, 1], lead[:, 0], own[:, 1], own[:, 0])
    bearing = np.radians(course - lead[:, 3])
    return np.column_stack([metres * np.cos(bearing), metres * np.sin(bearing), own[:, 2] - lead[:, 2]])


def astray_m(log, leader_rows, place):
    return np.linalg.norm(relative(log, leader_rows) - place, axis=1)


def off_station_m(log, leader, place):
    """From the point abeam of where the leader was when it had `forward_m` still to go."""
    run_m = np.concatenate([[0], np.cumsum(leader.speeds_mps())])
    seconds = np.arange(len(run_m))
    path, then_s = Track(seconds, leader.rows), np.interp(run_m + place.forward_m, run_m, seconds)
    abeam = [
        path.at(time_s)._replace(alt_m=row.alt_m) for time_s, row in zip(then_s, leader.rows, strict=True)
    ]
    return astray_m(log, abeam, (0, *place[1:]))[run_m > -place.forward_m]


def least_gap_m(logs):
    """Between any two, with straight motion from each second to the next."""
    gaps = []
    for a, b in itertools.combinations(logs, 2):
        apart = relative(a, [row._replace(heading_deg=0.0) for row in b.rows])
        gaps += [np.linalg.norm(apart[:-1] + f * np.diff(apart, axis=0), axis=1).min() for f in (0, 0.3, 0.6)]
    return min(gaps)


def width_m(type_):
    return max(type_.length_m, type_.span_m)


def slot_of(log, rank):
    return slot(log.unit.options, rank, log.type)


@pytest.mark.parametrize("formation", FORMATIONS)
@pytest.mark.parametrize("spacing_m", [None, 1.0])
def test_no_two_slots_touch(formation, spacing_m):
    options = Options(formation=formation, spacing_m=spacing_m)
    for type_ in TYPES.values():
        slots = [slot(options, rank, type_) for rank in range(12)]
        assert slots[0] == (0, 0, 0)
        assert min(itertools.starmap(math.dist, itertools.combinations(slots, 2))) >= width_m(type_)


def test_formations_have_their_shapes():
    def shape(formation):
        options = Options(formation=formation, spacing_m=100)
        return [tuple(map(round, slot(options, rank, TYPES["F16"])[:2])) for rank in (1, 2, 3)]

    assert shape("finger-four") == [(-71, -71), (-71, 71), (-141, 141)]
    assert shape("vic") == [(-71, -71), (-71, 71), (-141, -141)]
    assert shape("echelon-left") == [(-71, -71), (-141, -141), (-212, -212)]
    assert shape("echelon-right") == [(-71, 71), (-141, 141), (-212, 212)]
    assert shape("line-abreast") == [(0, -100), (0, 100), (0, -200)]
    assert shape("trail") == [(-100, 0), (-200, 0), (-300, 0)]


@pytest.mark.parametrize("kind", ["F16", "B738", "C172", "H60"])
def test_a_four_ship_holds_its_shape_through_an_orbit_and_a_climb(kind):
    scene = Scene()
    leader, *wingmen = scene.group(kind)
    scene.manager.start(leader.unit, Orbit(pattern="racetrack", altitude_ft=7500))
    scene.run(400)
    for rank, log in enumerate(wingmen, 1):
        log.check_limits()
        assert off_station_m(log, leader, slot_of(log, rank))[120:].max() < 8
        assert log.tracks < 15


@pytest.mark.parametrize("kind", ["F16", "B738", "C172", "H60"])
def test_turns_at_the_types_limit_loosen_a_formation_for_a_while(kind):
    scene = Scene()
    leader, *wingmen = logs = scene.group(kind)
    minute_m = 0.8 * leader.type.cruise_speed_kt * KT * 60
    scene.lead(leader, (0, 2 * minute_m, 2000), (90, 3 * minute_m, 2300), (330, 9 * minute_m, 1900))
    scene.run(600)
    assert least_gap_m(logs) > width_m(leader.type)
    for rank, log in enumerate(wingmen, 1):
        log.check_limits()
        assert astray_m(log, leader.rows, slot_of(log, rank))[-30:].max() < 2


@pytest.mark.parametrize("kind", ["F16", "B738", "C172", "H60", "CAR", "FRIGATE"])
@pytest.mark.parametrize("seed", range(4))
def test_it_joins_from_anywhere(kind, seed):
    scene, chance = Scene(), random.Random(seed)
    kt = 0.65 * TYPES[kind].cruise_speed_kt
    leader = scene.add(kind, kt=kt)
    start = away(
        HOME, chance.uniform(0, 360) * bool(seed), kt * KT * chance.uniform(20, 90) + 5 * width_m(leader.type)
    )
    log = scene.add(kind, start, chance.uniform(0, 360) if seed else 180, alt_m=chance.uniform(1500, 2500))
    scene.lead(leader, (0, 500_000, 2000), kt=kt)
    scene.follow(log, leader)
    scene.run(1000)
    log.check_limits()
    assert least_gap_m([leader, log]) > width_m(log.type)
    assert astray_m(log, leader.rows, slot_of(log, 1))[-30:].max() < 1.5


@pytest.mark.parametrize("kind", ["F16", "B738", "CAR", "FRIGATE"])
@pytest.mark.audit
def test_units_keep_apart_while_the_formation_changes(kind):
    scene = Scene()
    leader, *wingmen = logs = scene.group(kind)
    scene.lead(leader, (0, 900_000, 2000))
    for formation in ("echelon-left", "echelon-right", "vic", "trail", "line-abreast", "finger-four"):
        for log in logs:
            log.unit.options = Options(formation=formation)
            scene.manager.replan(log.unit)
        scene.run(600 if kind == "FRIGATE" else 120)
        for rank, log in enumerate(wingmen, 1):
            assert astray_m(log, leader.rows, slot_of(log, rank))[-1] < 2
    assert least_gap_m(logs) > width_m(leader.type)
    for log in wingmen:
        log.check_limits()


def test_it_trails_at_its_speed_limit_behind_a_faster_leader():
    scene = Scene()
    leader, log = scene.add("F16", kt=400), scene.add("F16", away(HOME, 200, 500), kt=250, speed_limit_kt=300)
    scene.lead(leader, (0, 200_000, 2000), kt=400)
    scene.follow(log, leader)
    scene.run(200)
    assert log.check_limits().speeds_mps().max() == pytest.approx(300 * KT, abs=0.05)
    forward_m, right_m, _ = relative(log, leader.rows)[-1]
    assert forward_m < -9000 and abs(right_m) < 200


def test_it_circles_over_a_leader_that_is_too_slow():
    scene = Scene()
    leader, log = scene.add("H60", kt=50), scene.add("F16", away(HOME, 90, 9000), alt_m=1000)
    scene.lead(leader, (0, 50_000, 2000), kt=50)
    scene.follow(log, leader)
    scene.run(400)
    late = relative(log.check_limits(), leader.rows)[200:]
    assert np.hypot(late[:, 0], late[:, 1]).max() < 3000 and late[:, 2].min() > 250


def hills(point):
    return 100 + 8 * math.sin(point.lat_deg * 600) + 5 * math.sin(math.radians(point.lon_deg) * 18000)


@pytest.mark.parametrize(("kind", "leg_m"), [("TRUCK", 600), ("FERRY", 900)])
def test_a_column_follows_the_leaders_path_and_stops_behind_it(kind, leg_m):
    scene = Scene(hills)
    leader, *others = logs = scene.group(kind, formation="trail")
    scene.lead(leader, (0, leg_m, None), (90, leg_m, None), (200, leg_m, None))
    scene.run(700)
    assert least_gap_m(logs) > width_m(leader.type)
    for rank, log in enumerate(others, 1):
        log.check_limits()
        assert max(leader.closest(row.position)[1] for row in log.rows[40::3]) < 5
        assert astray_m(log, leader.rows, slot_of(log, rank))[-1] < 6
        assert log.unit.track.poses[-1].speed_mps == 0 and log.unit.track.end_s < 650
        heights_m = [hills(row.position) * (kind == "TRUCK") for row in log.rows]
        assert log.column("alt_m") == pytest.approx(heights_m, abs=0.1)


@pytest.mark.parametrize("kind", ["CAR", "FRIGATE", "H60"])
@pytest.mark.parametrize("bearing", [0, 100, 250])
def test_it_comes_to_rest_beside_a_leader_at_rest(kind, bearing):
    scene = Scene()
    size_m = width_m(TYPES[kind])
    leader, log = scene.add(kind, kt=0), scene.add(kind, away(HOME, bearing, 6 * size_m), kt=0)
    scene.follow(log, leader)
    scene.run(900)
    assert log.check_limits().rows[-1].speed_mps == 0 and log.rows[-1] == log.rows[-50]
    assert astray_m(log, leader.rows, slot_of(log, 1))[-1] < 1.2 * size_m
    assert least_gap_m([leader, log]) > size_m


def test_it_leaves_with_a_leader_that_waits_for_long():
    scene = Scene()
    leader, log = scene.group("CAR", 2, kt=0)
    scene.run(5)
    start = leader.rows[-1]
    end = start._replace(lat_deg=away(HOME, 0, 300).lat_deg)
    leader.unit.move(Track([0, 300, 400], [start, start, end]))
    scene.run(450)
    assert astray_m(log, leader.rows, slot_of(log, 1))[-1] < 5


def test_it_heads_straight_for_a_distant_leader_that_orbits():
    scene = Scene()
    leader, log = scene.add("C172"), scene.add("C172", away(HOME, 0, 9000), 180)
    scene.manager.start(leader.unit, Orbit())
    scene.follow(log, leader)
    scene.run(450)
    assert abs(log.check_limits().column("heading_deg")[:120] - 180).max() < 30
    assert off_station_m(log, leader, slot_of(log, 1))[-1] < 2


def test_a_vehicle_finds_terrain_that_is_answered_late():
    scene = Scene(hills)
    leader, log = scene.add("CAR"), scene.add("CAR", away(HOME, 200, 50))
    leader.unit.move(Track([0, 400], [start := leader.unit.track.at(0), start._replace(lat_deg=64.0665)]))
    ground = scene.world.ground
    ground.oracle = None
    scene.each_second = lambda _: ground.learn({point: hills(point) for point in ground.take_questions()})
    scene.follow(log, leader)
    scene.run(300)
    assert log.column("alt_m")[5:] == pytest.approx([hills(row.position) for row in log.rows[5:]], abs=0.5)
    assert log.tracks < 60


def test_an_escort_waits_over_the_user_and_then_flies_beside_them():
    def ridge(point):
        return 50 + 600 * math.exp(-(((point.lat_deg - 64.1) / 0.015) ** 2))

    scene, chance, truth = Scene(ridge), random.Random(1), []
    log = scene.add("F16", away(HOME, 0, 25_000), 180, kt=250, alt_m=400)

    def user(time_s):
        """Parks, takes off to the south, climbs and turns, in a wind that sets its nose 8 degrees aside."""
        pose = truth[-1] if truth else Pose(*HOME, 50.0, 180.0)
        speed = min(max(time_s - 300, 0) * 2, 120.0)
        turn = 2.0 * (520 < time_s < 580)
        position = away(pose.position, pose.heading_deg + turn / 2, (speed + pose.speed_mps) / 2)
        alt_m = 50 + 8 * min(max(time_s - 340, 0), 140)
        truth.append(pose := Pose(*position, alt_m, pose.heading_deg + turn, 0, 0, speed, alt_m == 50))
        lat, lon = away(position, pose.heading_deg, speed * chance.uniform(-0.02, 0.02))
        scene.world.user = pose._replace(lat_deg=lat, lon_deg=lon, heading_deg=pose.heading_deg + 8)

    scene.each_second = lambda time_s: (scene.manager.advance_to(max(time_s - 0.5, 0)), user(time_s))
    scene.follow(log, "User", forward_m=-10, right_m=40, up_m=0)
    scene.run(700)
    log.check_limits()
    assert min(row.alt_m - ridge(row.position) for row in log.rows) > 100
    waiting = relative(log, truth)[240:300]
    assert np.hypot(waiting[:, 0], waiting[:, 1]).max() < 2500 and waiting[:, 2].min() > 290
    off_m = astray_m(log, truth, (-10, 40, 0))
    assert off_m[470:].max() < 25 and off_m[620:].max() < 3 and off_m[550:580].max() < 4


def test_without_a_user_it_says_so_and_keeps_flying():
    scene = Scene()
    log = scene.add("C172")
    job = scene.follow(log, "user")
    scene.manager.advance_to(0)
    assert [event.event for event in scene.world.take_events()] == ["waiting"]
    scene.run(200)
    assert log.check_limits() and not job.is_over


def test_it_follows_a_groups_next_leader_and_fails_when_the_group_is_removed():
    scene = Scene()
    first, second = scene.group("F16", 2)
    log = scene.add("F16", away(HOME, 180, 2000))
    job = scene.follow(log, "group", forward_m=-200)
    scene.run(20)
    scene.logs.remove(first)
    scene.world.remove(first.unit)
    scene.lead(second, (45, 90_000, 2500))
    scene.run(250)
    assert astray_m(log, second.rows, (-200, 0, 0))[-1] < 2
    scene.world.remove(second.unit.group)
    scene.manager.advance_to(scene.world.now_s)
    assert job.state == "failed" and "removed" in job.reason


@pytest.mark.parametrize("kind", ["F16", pytest.param("CAR", marks=pytest.mark.audit)])
def test_two_that_follow_each_other_let_time_pass(kind):
    scene = Scene()
    a, b = scene.add(kind), scene.add(kind, away(HOME, 90, 500))
    jobs = scene.follow(a, b), scene.follow(b, a)
    scene.run(30)
    assert a.check_limits() and b.check_limits() and not any(job.is_over for job in jobs)


def test_refusals():
    scene = Scene()
    flying, parked = scene.add("C172"), scene.add("F16")
    parked.unit.move(Track.at_rest(Pose(*HOME, 0.0, 0.0)))
    for log, target, reason in [
        (parked, flying, "take off"),
        (flying, flying, "itself"),
        (flying, "F61", "F61"),
    ]:
        with pytest.raises(FgaiError, match=reason):
            scene.follow(log, target)
