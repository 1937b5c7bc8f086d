import math

import numpy as np
import pytest

from fgai.behaviours.piloting.first_track import first_track
from fgai.behaviours.piloting.legs import Leg, Legs
from fgai.behaviours.underway.orbit import Orbit
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.ground import Ground
from fgai.world.options import Options
from tests.support.flight_audit import FPM, HOME, KT, TYPES, Flight, G, apart_deg, apart_m, away, legs_through

SCALE_M = {"jet": 50_000, "fighter": 30_000, "light": 6000, "helicopter": 7000, "truck": 600, "ship": 4000}


def zigzag(leg_m, courses=(0, 90, 310, 100)):
    points = [HOME]
    for course in courses:
        points.append(away(points[-1], course, leg_m))
    return points


def timed(legs, due_s, number=-1):
    legs = list(legs)
    legs[number] = legs[number]._replace(due_s=due_s)
    return legs


def hills(point):
    north_m = (point[0] - HOME[0]) * 111_000
    return 30 * math.sin(north_m / 400) + 900 * (20_000 < north_m < 23_000)


class InTurn(Task):
    type_name = "in-turn"
    performers = (Vehicle,)

    legs: tuple[Leg, ...]

    def run(self, context):
        for n in range(1, len(self.legs)):
            yield from context.do(Legs(legs=self.legs, first=n, last=n))


def test_a_turning_point_is_led_and_the_turn_ends_on_the_next_leg():
    points = zigzag(50_000, (0, 90))
    flight = Flight("jet").do(Legs(legs=legs_through(points), first=1)).check_limits()
    time_s, miss_m, _ = flight.closest(points[1])
    radius_m = (300 * KT) ** 2 / (G * math.tan(math.radians(25)))
    assert 1.0 < miss_m / (radius_m * (math.sqrt(2) - 1)) < 1.3
    assert flight.passes_s()[1] == pytest.approx(time_s, abs=0.5)
    east, north = flight.plane(points[1])
    assert north.max() < 10 and abs(north[east > 2 * radius_m]).max() < 50
    assert flight.column("roll_deg")[:-5].min() > -1


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize(("passing", "course"), [("fly-over", 0), ("fin-point", 90)])
def test_a_point_is_crossed_on_its_course_and_the_next_leg_is_flown(name, passing, course):
    points = zigzag(SCALE_M[name], (0, 90))
    flight = Flight(name).do(Legs(legs=legs_through(points, passing), first=1)).check_limits()
    _, miss_m, flown = flight.closest(points[1])
    assert miss_m < SCALE_M[name] / 500 and apart_deg(flown, course) < 2
    east, north = flight.plane(points[1])
    assert abs(north[east > 0.7 * SCALE_M[name]]).max() < SCALE_M[name] / 200


@pytest.mark.parametrize("course", range(0, 360, 45))
def test_a_fin_point_takes_a_course_of_its_own(course):
    gate = away(HOME, 20, 9000)
    legs = [Leg(0, gate, passing="fin-point", speed_mps=75, course_deg=course, announce=False)]
    flight = Flight("jet").do(Legs(legs=legs)).check_limits()
    _, miss_m, flown = flight.closest(gate, len(flight.rows))
    assert miss_m < 5 and apart_deg(flown, course) < 2 and not flight.events("waypoint")


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("passing", ["turning-point", "fly-over", "fin-point"])
def test_leg_by_leg_is_the_same_as_all_at_once(name, passing):
    legs = legs_through(zigzag(SCALE_M[name]), passing, altitude_m=3000)
    legs.insert(2, legs[1]._replace(number=9))
    whole = Flight(name).do(Legs(legs=legs, first=1))
    pieces = Flight(name).do(InTurn(legs=legs)).check_limits()
    assert pieces.passes_s() == pytest.approx(whole.passes_s(), abs=0.3)


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("passing", ["turning-point", "fly-over", "fin-point"])
def test_planning_again_and_again_disturbs_nothing(name, passing):
    legs = legs_through(zigzag(SCALE_M[name] * 0.7, (0, 100, 30)), passing, altitude_m=2500)
    whole, fretful = Flight(name).do(Legs(legs=legs, first=1)), Flight(name)

    def fret():
        fretful.manager.advance_to(fretful.world.now_s + 0.6)
        if len(fretful.rows) % (len(whole.rows) // 40) == 0:
            fretful.manager.replan(fretful.vehicle)

    fretful.each_second = fret
    fretful.finish(fretful.start(Legs(legs=legs, first=1)), len(whole.rows) + 50).check_limits()
    assert fretful.passes_s() == pytest.approx(whole.passes_s(), abs=3)


@pytest.mark.parametrize("start", [LatLon(-17, 179.5), LatLon(89.5, 0)])
def test_a_leg_is_a_geodesic_over_the_date_line_and_by_the_pole(start):
    course = 90 if start.lat_deg < 0 else 10
    end = away(start, course, 200_000)
    flight = Flight("jet", start, course).do(Legs(legs=legs_through([start, end]), first=1)).check_limits()
    assert max(flight.closest(away(start, course, km * 1000))[1] for km in range(5, 200, 3)) < 5


def test_speed_and_height_change_as_fast_as_the_type_allows():
    legs = legs_through(zigzag(90_000, (0,)), altitude_m=3500, speed_mps=200)
    flight = Flight("jet", speed_mps=120).do(Legs(legs=legs, first=1)).check_limits()
    assert np.argmax(flight.speeds_mps() > 199.5) == pytest.approx(80, abs=3)
    assert np.argmax(flight.column("alt_m") > 3499.9) == pytest.approx(1500 / (3000 * FPM), abs=9)
    assert flight.column("alt_m").max() == pytest.approx(3500)
    assert flight.rows[50].pitch_deg > flight.rows[200].pitch_deg + 4


@pytest.mark.parametrize(("limit_kt", "flown_kt"), [(200, 200), (50, 130)])
def test_a_speed_limit_binds_but_does_not_stall_an_aircraft(limit_kt, flown_kt):
    flight = Flight("jet")
    flight.vehicle.options = Options(speed_limit_kt=limit_kt)
    flight.do(Legs(legs=legs_through(zigzag(40_000, (0,))), first=1)).check_limits()
    assert flight.speeds_mps()[100:] / KT == pytest.approx(flown_kt, abs=1)


@pytest.mark.parametrize("name", TYPES)
def test_a_time_on_target_is_met_after_an_interruption(name):
    points = zigzag(SCALE_M[name])
    due_s = 1.6 * 4 * SCALE_M[name] / (TYPES[name].cruise_speed_kt * KT)
    flight = Flight(name)
    route = flight.start(Legs(legs=timed(legs_through(points), due_s, 3), first=1))
    flight.run(int(due_s / 4))
    detour = flight.start(Orbit(), push=True)
    flight.run(int(due_s / 6)).manager.end(detour, "")
    flight.finish(route).check_limits()
    assert flight.closest(points[3], due_s)[0] == pytest.approx(due_s, abs=0.5)
    assert list(flight.passes_s()) == [1, 2, 3, 4] and not flight.events("late")


def test_unlocked_legs_share_one_speed_and_locked_ones_keep_theirs():
    legs = timed(legs_through(zigzag(60_000, (0, 90, 20)), speed_mps=150), 1000)
    legs[2] = legs[2]._replace(speed_locked=True)
    flight = Flight("jet").do(Legs(legs=legs, first=1))
    passes, speeds = flight.passes_s(), flight.speeds_mps()
    first, second, third = (speeds[int(passes[n]) - 5] for n in (1, 2, 3))
    assert passes[3] == pytest.approx(1000, abs=0.5)
    assert second == pytest.approx(150, abs=0.3) and first == pytest.approx(third, abs=0.5) and first > 170


def test_locked_legs_give_way_when_no_other_is_left():
    legs = timed(legs_through(zigzag(60_000, (0, 90)), speed_mps=150, speed_locked=True), 650)
    assert Flight("jet").do(Legs(legs=legs, first=1)).passes_s()[2] == pytest.approx(650, abs=0.5)


def test_what_cannot_be_on_time_hurries_and_says_once_how_late_it_will_be():
    flight = Flight("jet").do(InTurn(legs=timed(legs_through(zigzag(80_000)), 600))).check_limits()
    (late,) = flight.events("late")
    assert late.time_s < 1 and late.details["number"] == 4
    assert late.details["late_s"] == pytest.approx(flight.passes_s()[4] - 600, abs=1)
    assert flight.speeds_mps()[100:].min() > 477 * KT


@pytest.mark.parametrize("metres", [8000, 30_000])
@pytest.mark.parametrize("spare_s", [5, 30, 80, 150, 333, 2000])
def test_an_aircraft_that_is_early_loses_the_time_in_the_air(metres, spare_s):
    points, due_s = zigzag(metres, (0,)), metres / (130 * KT) + spare_s
    flight = Flight("jet", speed_mps=135 * KT).do(Legs(legs=timed(legs_through(points), due_s), first=1))
    time_s, miss_m, _ = flight.check_limits().closest(points[1])
    assert time_s == pytest.approx(due_s, abs=0.5) and miss_m < 10


@pytest.mark.parametrize("name", ["jet", "fighter", "helicopter"])
def test_radio_altitude_follows_the_ground_and_clears_a_cliff(name):
    legs = legs_through(zigzag(45_000, (0,)), altitude_m=150, radio=True)
    flight = Flight(name, alt_m=200, terrain=hills).do(Legs(legs=legs, first=1)).check_limits()
    above = np.array([row.alt_m - hills(row) for row in flight.rows])
    assert above.min() > 110 and above[-20:].max() < 230


def test_a_vehicle_lies_on_the_slope():
    def slope(point):  # rises 1 in 10 to the north
        return (point[0] - HOME[0]) * 11_127

    flight = Flight("truck", terrain=slope).do(Legs(legs=legs_through(zigzag(600, (0, 90))), first=1))
    assert max(abs(row.alt_m - slope(row)) for row in flight.rows) < 0.1
    north, east = flight.rows[20], flight.rows[-20]
    assert (north.pitch_deg, north.roll_deg) == pytest.approx((5.7, 0), abs=0.2)
    assert (east.pitch_deg, east.roll_deg) == pytest.approx((0, 5.7), abs=0.2)


@pytest.mark.parametrize(("name", "height_m", "metres"), [("jet", 150, 45_000), ("truck", 0, 3000)])
def test_answers_that_come_late_are_in_time(name, height_m, metres):
    flight = Flight(name, alt_m=200, terrain=hills)
    ground = flight.world.ground
    ground.oracle = None
    flight.each_second = lambda: ground.learn({point: hills(point) for point in ground.take_questions()})
    flight.do(Legs(legs=legs_through(zigzag(metres, (0,)), altitude_m=150, radio=True), first=1))
    above = np.array([row.alt_m - hills(row) for row in flight.check_limits().rows[5:]])
    assert above.min() > 0.73 * height_m - 0.3 and above[-20:].max() < 1.6 * height_m + 0.3
    assert not flight.events("no-terrain")


def test_with_no_terrain_it_keeps_its_height_and_says_so_once():
    flight = Flight("jet", alt_m=700)
    flight.world.ground = Ground()
    flight.do(InTurn(legs=legs_through(zigzag(20_000, (0, 30)), altitude_m=150, radio=True)))
    (event,) = flight.events("no-terrain")
    assert "not known" in event.details["reason"]
    assert flight.column("alt_m") == pytest.approx(700, abs=1)


def test_a_new_entity_is_placed_under_way_above_the_ground():
    class Appear(Task):
        type_name = "appear"
        performers = (Vehicle,)

        def run(self, context):
            yield from first_track(context, HOME, 300, True, away(HOME, 70, 9000), 100)

    flight = Flight("jet", terrain=lambda point: 450.0)
    other = flight.world.add(Vehicle("Two", flight.type))
    flight.manager.start(other, Appear())
    flight.manager.advance_to(0)
    assert (other.track.at(0).position, other.track.at(0).alt_m) == (HOME, 750)
    assert apart_m(other.track.at(0.5), away(HOME, 70, 50)) < 0.5
