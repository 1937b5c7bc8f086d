"""The lock solver against DCS's worked examples, and against its equations on any route."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import Geod

from fgai.routes.mission import GroupPlan
from fgai.routes.solver import solve
from fgai.world.types import VehicleType

WGS84 = Geod(ellps="WGS84")
NM = 1852
START_S = 8 * 3600
SIZE = {
    "role": "fighter",
    "model": "x",
    "length_m": 9,
    "span_m": 9,
    "nose_gear_forward_m": 2,
    "main_gear_forward_m": 0,
}
JET = VehicleType(name="JET", gear_track_m=2, min_speed_kt=100, cruise_speed_kt=400, max_speed_kt=500, **SIZE)
SHIP = JET.model_copy(update={"category": "ship", "cruise_speed_kt": 20, "max_speed_kt": 30})
UNLOCKED = {"time-locked": False}


def solved(*waypoints, legs_nm=None, type_=JET, start_s=START_S, lon=0.0):
    """A route along the equator, with legs of 60 NM unless told."""
    route = []
    for waypoint, leg_nm in zip(waypoints, [0, *(legs_nm or [60] * (len(waypoints) - 1))], strict=True):
        lon = WGS84.fwd(lon, 0, 90, leg_nm * NM)[0] if leg_nm else lon
        route.append({"latitude-deg": 0, "longitude-deg": lon, "altitude-ft": 9000} | waypoint)
    plan = GroupPlan(name="Viper", type="JET", waypoint=route)
    return solve(plan, type_, start_s, [each.position for each in plan.waypoint])


def faults(solution):
    return [(error.code, list(error.waypoints)) for error in solution.errors]


def check(solution, speeds_kt, times_s, errors=()):
    assert faults(solution) == list(errors)
    assert [each.speed_kt for each in solution.waypoints] == pytest.approx([None, *speeds_kt])
    assert [each.time_s for each in solution.waypoints] == pytest.approx(times_s, abs=1e-6)


def test_by_default_the_group_starts_at_start_time_and_cruises():
    check(
        solved({"speed-kt": 9999}, {}, {"speed-kt": 200, "speed-locked": False}), [400, 400], [0, 540, 1080]
    )


def test_a_locked_speed_gives_an_estimated_time():
    check(solved({"time": "08:10"}, {"speed-kt": 240}), [240], [600, 1500])


def test_a_locked_time_gives_an_estimated_speed():
    check(solved({}, {"time": "08:20"}), [180], [0, 1200])


def test_the_unlocked_leg_between_locked_ones_takes_the_time_that_is_left():
    solution = solved({}, {"speed-kt": 240}, {}, {"speed-kt": 360, "time": "08:45"})
    check(solution, [240, 180, 360], [0, 900, 2100, 2700])


def test_locking_that_leg_too_over_constrains_the_route():
    solution = solved({}, {"speed-kt": 240}, {"speed-kt": 180}, {"speed-kt": 360, "time": "08:45"}, {})
    assert faults(solution) == [("over-constrained", [0, 1, 2, 3])]


def test_unlocking_the_activation_time_then_makes_it_valid():
    solution = solved(UNLOCKED, {"speed-kt": 240}, {"speed-kt": 180}, {"speed-kt": 360, "time": "09:00"})
    check(solution, [240, 180, 360], [900, 1800, 3000, 3600])


def test_both_locks_are_judged_against_the_nearest_locked_time():
    solution = solved({}, {}, {"time": "08:30"}, {"speed-kt": 240, "time": "08:45"})
    assert faults(solution) == [("over-constrained", [2, 3])]


def test_a_route_needs_a_locked_time():
    check(solved(UNLOCKED, {"speed-kt": 240}, {}), [240, 400], [None] * 3, [("no-locked-time", [0, 1, 2])])


def test_unlocked_legs_share_one_speed():
    check(solved({}, {}, {"time": "08:30"}, legs_nm=[30, 90]), [240, 240], [0, 450, 1800])


@pytest.mark.parametrize(
    ("waypoints", "errors"),
    [
        ([{}, {"speed-kt": 501}, {"speed-kt": 500}], [("too-fast", [1])]),
        ([{}, {}, {"speed-kt": 360}, {"time": "08:20"}], [("too-fast", [1, 3])]),
        ([{}, {"speed-kt": 99}, {"speed-kt": 100}], [("too-slow", [1])]),
        ([{}, {"speed-kt": 0}, {}], [("too-slow", [1])]),
        ([{}, {"time": "09:00"}], [("too-slow", [1])]),
        ([{"time": "08:30"}, {}, {"time": "08:20"}], [("time-unreachable", [0, 2])]),
        ([{}, {"time": "08:00"}], [("time-unreachable", [0, 1])]),
        ([{}, {"speed-kt": 120}, {}, {"time": "08:25"}], [("time-unreachable", [0, 1, 3])]),
        ([UNLOCKED, {}, {"time": "08:10"}], [("before-start", [0, 2])]),
        ([{"time": "07:59"}, {}], [("before-start", [0])]),
        ([{"speed-locked": True}, {}], [("speed-lock", [0])]),
        ([{}, {"altitude-ft": 50_000}, {}], [("too-high", [1])]),
        ([{"altitude-ft": None}, {}], [("no-altitude", [0])]),
        ([{}, {"altitude-ft": -5, "altitude-type": "radio"}], [("too-low", [1])]),
    ],
)
def test_faults_name_their_waypoints(waypoints, errors):
    assert faults(solved(*waypoints)) == errors


def test_the_cure_for_too_fast_works():
    assert "132 s later" in solved({}, {"time": "08:05:00.5"}).errors[0].message
    assert solved({}, {"time": "08:07:12"}).valid


@pytest.mark.parametrize(
    ("type_name", "allowed"),
    [
        ("takeoff-runway", {0}),
        ("takeoff-ramp", {0}),
        ("turning-point", {0, 1, 2}),
        ("fly-over", {0, 1}),
        ("fin-point", {0, 1}),
        ("landing", {2}),
    ],
)
def test_each_waypoint_type_has_its_places(type_name, allowed):
    place = {} if "point" in type_name or type_name == "fly-over" else {"airport": "XMPL"}
    for number in range(3):
        route = [{"type": type_name} | place if each == number else {} for each in range(3)]
        assert faults(solved(*route)) == ([] if number in allowed else [("waypoint-type", [number])])


def test_a_ship_neither_takes_off_nor_lands_and_needs_no_altitude():
    route = [{"type": "takeoff-ramp"}, {}, {"type": "landing"}]
    solution = solved(*(each | {"altitude-ft": None} for each in route), type_=SHIP)
    assert faults(solution) == [("waypoint-type", [0]), ("waypoint-type", [2])]


def test_legs_of_zero_length():
    check(solved({}, {}, {"time": "08:20"}, legs_nm=[0, 60]), [180, 180], [0, 0, 1200])
    check(solved({}, {"time": "08:00"}, legs_nm=[0]), [400], [0, 0])
    check(solved({}, {"time": "08:05"}, legs_nm=[0], type_=SHIP), [0], [0, 300])
    check(solved({}, {"time": "08:05"}, legs_nm=[0]), [0], [0, 300], [("too-slow", [1])])


def test_across_the_date_line_and_midnight():
    check(solved({}, {"time": "00:10"}, lon=179.5, start_s=86_400 - 600), [180], [0, 1200])
    voyage = solved({}, {"time": "23:00"}, {"time": "07:00"}, type_=SHIP)
    check(voyage, [4, 7.5], [0, 15 * 3600, 23 * 3600])


def test_what_cannot_be_worked_out_is_none():
    plan = GroupPlan(
        name="A",
        type="?",
        waypoint=[{"type": "takeoff-runway", "airport": "NONE"}, {"latitude-deg": 0, "longitude-deg": 0}],
    )
    check(solve(plan, None, 0, [None, plan.waypoint[1].position]), [None], [0, None])


WAYPOINTS = st.tuples(
    st.floats(-85, 85) | st.just(10.0),
    st.floats(-180, 180) | st.just(180.0),
    st.floats(100, 500),
    st.booleans(),
    st.booleans(),
)


@settings(max_examples=300)
@given(st.lists(WAYPOINTS, min_size=1, max_size=7))
def test_any_mix_of_locks_keeps_the_equations(rows):
    """The locks are taken from a flight that is possible, so only a bad mix of them can be at fault."""
    lengths_m = [0, *(WGS84.inv(a[1], a[0], b[1], b[0])[2] for a, b in itertools.pairwise(rows))]
    flown_s = list(
        itertools.accumulate(m / NM / row[2] * 3600 for m, row in zip(lengths_m, rows, strict=True))
    )
    lead_s = 700 * 3600 - flown_s[-1]  # time enough for an early activation
    route = [
        {"latitude-deg": lat, "longitude-deg": lon, "altitude-ft": 9000, "time": lead_s + time_s}
        | {"speed-kt": speed_kt, "speed-locked": speed_locked and number > 0, "time-locked": time_locked}
        for number, ((lat, lon, speed_kt, speed_locked, time_locked), time_s) in enumerate(
            zip(rows, flown_s, strict=True)
        )
    ]
    plan = GroupPlan(name="A", type="JET", waypoint=route)
    type_ = JET.model_copy(update={"min_speed_kt": 99, "max_speed_kt": 501})
    solution = solve(plan, type_, 0, [each.position for each in plan.waypoint])

    timed = [number for number, row in enumerate(rows) if row[4]]
    spans = [range(first + 1, last + 1) for first, last in itertools.pairwise(timed)]
    rigid = [("over-constrained", [s[0] - 1, *s]) for s in spans if all(rows[leg][3] for leg in s)]
    expected = rigid if timed else [("no-locked-time", list(range(len(rows))))]
    assert faults(solution) == expected
    if expected:
        return
    found = solution.waypoints
    for number in timed:
        assert found[number].time_s == route[number]["time"]
    for leg in range(1, len(rows)):
        taken_s = found[leg].time_s - found[leg - 1].time_s
        assert taken_s == pytest.approx(lengths_m[leg] / NM / found[leg].speed_kt * 3600, abs=0.002)
        if rows[leg][3]:
            assert found[leg].speed_kt == rows[leg][2]
        elif not timed[0] < leg <= timed[-1]:
            assert found[leg].speed_kt == 400
    for span in spans:
        assert len({found[leg].speed_kt for leg in span if not rows[leg][3]}) == 1
