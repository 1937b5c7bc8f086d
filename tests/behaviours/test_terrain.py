"""Flight over hills, measured from poses a second apart."""

import json
import math

import numpy as np
import pytest

from fgai.behaviours.piloting.legs import Legs
from fgai.behaviours.underway.move_to import MoveTo
from fgai.behaviours.underway.orbit import Orbit
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.link.installation import Installation
from fgai.world.entity import Vehicle
from fgai.world.ground import Ground
from tests.support.fleet import Fleet
from tests.support.flight_audit import HOME, Flight, apart_m, away, legs_through
from tests.support.paths import fg_root


def ridge(north_m, height_m, half_width_m):
    """It runs east and west, with level ground at 0 on both sides."""

    def ground_m(point):
        return height_m * max(1 - abs((point[0] - HOME[0]) * 111_250 - north_m) / half_width_m, 0.0)

    return ground_m


def northwards(metres, altitude_m):
    return Legs(legs=legs_through([HOME, away(HOME, 0, metres)], altitude_m=altitude_m), first=1)


def clearances_m(flight, ground_m):
    return np.array([row.alt_m - ground_m(row) for row in flight.rows])


def answer_late(flight, ground_m):
    """As FlightGear does. Gives the list that collects the questions."""
    ground = flight.world.ground = Ground()
    asked = []

    def answer():
        asked.extend(questions := ground.take_questions())
        ground.learn({point: ground_m(point) for point in questions} if ground_m else {})

    flight.each_second = answer
    return asked


@pytest.mark.parametrize(("name", "late"), [("jet", False), ("jet", True), ("helicopter", False)])
def test_a_barometric_leg_climbs_over_a_hill_says_so_and_comes_down_again(name, late):
    hill = ridge(20_000, 900, 2000)
    flight = Flight(name, alt_m=300, terrain=hill)
    if late:
        answer_late(flight, hill)
    flight.do(northwards(45_000, 300)).check_limits()
    assert clearances_m(flight, hill).min() > (50 if name == "helicopter" else 130)
    assert flight.column("alt_m")[[5, -1]] == pytest.approx(300, abs=1)
    assert abs(flight.plane(HOME)[0]).max() < 10
    (event,) = flight.events("terrain-climb")
    assert event.details["terrain_ft"] == pytest.approx(900 / 0.3048, abs=60)
    assert not event.details["circling"]


@pytest.mark.parametrize("late", [False, True])
def test_it_circles_before_a_ridge_that_is_too_steep_and_away_from_a_slope_beside_it(late):
    ahead = ridge(5000, 900, 1200)

    def hills(point):
        return max(ahead(point), min((point[1] - HOME[1]) * 68_000 - 300, 1500))

    flight = Flight("light", alt_m=100, terrain=hills)
    if late:
        answer_late(flight, hills)
    flight.do(northwards(25_000, 100)).check_limits()
    assert clearances_m(flight, hills).min() > 90
    assert flight.rows[-10].alt_m == pytest.approx(100, abs=1)
    assert apart_m(flight.rows[-4], away(HOME, 0, 25_000)) < 100
    assert [event.details["circling"] for event in flight.events("terrain-climb")][-1:] == [True]
    assert len(flight.events("terrain-climb")) <= 2


@pytest.mark.parametrize("ground_m", [0.0, 800.0])
def test_a_low_leg_over_level_ground_stays_as_asked(ground_m):
    flight = Flight("jet", alt_m=ground_m + 15, terrain=lambda point: ground_m)
    flight.do(northwards(30_000, ground_m + 15))
    assert flight.column("alt_m") == pytest.approx(ground_m + 15, abs=0.01)
    assert not flight.events("terrain-climb")


@pytest.mark.parametrize("task", [Orbit(radius_m=7000), None], ids=["orbit", "idle"])
def test_laps_over_a_hill_clear_it_and_are_reported_once(task):
    hill = ridge(6000, 600, 1500)
    flight = Flight("jet", alt_m=400, terrain=hill)
    flight.start(task or MoveTo(latitude_deg=away(HOME, 0, 2000)[0], longitude_deg=HOME[1]))
    flight.run(900).check_limits()
    assert max(map(hill, flight.rows)) > 300
    assert clearances_m(flight, hill).min() > 100
    assert 1 <= len(flight.events("terrain-climb")) <= 2


def test_ground_above_the_ceiling_fails_the_task_and_the_aircraft_stays_clear():
    wall = ridge(25_000, 20_000, 4000)
    flight = Flight("jet", alt_m=2000, terrain=wall)
    job = flight.start(northwards(50_000, 2000))
    flight.run(600).check_limits()
    assert job.state == "failed" and "ceiling" in job.reason
    assert clearances_m(flight, wall).min() > 100


@pytest.mark.parametrize(
    ("alt_m", "ground_m", "most"), [(300, None, 500), (3000, lambda point: 0.0, 50), (9500, None, 0)]
)
def test_unknown_or_distant_ground_changes_nothing_and_costs_few_probes(alt_m, ground_m, most):
    flight = Flight("jet", alt_m=alt_m)
    asked = answer_late(flight, ground_m)
    flight.do(northwards(45_000, alt_m))
    assert flight.column("alt_m") == pytest.approx(alt_m, abs=0.01)
    assert len(flight.rows) < 300 and len(asked) <= most
    assert {event.event for event in flight.log} == {"waypoint", "task-complete"}


def test_a_wingman_far_out_clears_a_hill_that_is_not_under_its_leader():
    fleet = Fleet()

    def hill_m(point):
        x, y = fleet.plane(point[1], point[0])
        return max(900 - 0.9 * math.hypot(abs(x) - 1500, y - 9000), 0.0)

    fleet.world.ground.oracle = hill_m
    leader = fleet.add("C172", (0, 0), units=3, formation="line-abreast", spacing_m=1500)
    job = fleet.send(leader, (0, 14_000), altitude_ft=700)
    fleet.run(450)
    assert job.state == "done"
    rows = [row for each in fleet.rows.values() for row in each]
    assert max(map(hill_m, rows)) > 700
    assert min(row.alt_m - hill_m(row) for row in rows if hill_m(row)) > 40


def test_low_routes_across_oahu_clear_its_ridges(tmp_path):
    def group(name, type_, units, *places):
        waypoints = [{"latitude-deg": lat, "longitude-deg": lon, "altitude-ft": 500} for lat, lon in places]
        return {"name": name, "type": type_, "units": units, "waypoint": waypoints}

    groups = [
        group("Light", "C172", 2, (21.33, -157.88), (21.42, -157.77), (21.50, -157.72)),
        group("Jet", "B738", 1, (21.25, -158.00), (21.60, -157.80), (21.80, -157.65)),
    ]
    (tmp_path / "low.json").write_text(json.dumps({"group": groups}))
    offline = Offline(Installation(None, fg_root()), [], Silent(), missions=[tmp_path / "low.json"])
    world, over_hills, back_down, told = offline.simulation.world, [], set(), set()
    for outputs in offline.steps(900):
        told |= {event.id for event in outputs.events if event.event == "terrain-climb"}
        for unit in world.all(Vehicle):
            pose = unit.track.at(world.now_s)
            if (ground_m := world.ground.oracle(pose.position)) > 150:
                over_hills.append((pose.alt_m - ground_m, ground_m))
            elif unit.id in told and pose.lat_deg > 21.45 and abs(pose.alt_m - 152.4) < 1:
                back_down.add(unit.id)
    assert max(ground_m for _, ground_m in over_hills) > 600
    assert min(over_hills)[0] > 50
    assert back_down >= {"Light-1", "Jet"}
