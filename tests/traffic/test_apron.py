"""Tugs and service vehicles, judged from the tracks and the events."""

import cmath
import math
import random
from collections import Counter, deque

import numpy as np
import pytest

from benchmarks.survey import WORLD, unpack_world
from fgai.apron.apron import Apron
from fgai.apron.depots import site_depots
from fgai.apron.ground import ApronGround
from fgai.apron.plan import windows
from fgai.apron.ways import WayFinder
from fgai.atc.parking import stand_to_tow_to
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.turnarounds import find_plan, read_plan
from fgai.geometry.footprint import Footprints
from fgai.geometry.path import Place, follow
from fgai.sim.simulation import Inputs
from fgai.surface.route import TaxiLeg, TaxiRoute
from fgai.surface.router import NoRoute
from fgai.surface.towing import Hitch, bar_m, reach_m
from fgai.world.geodesy import LatLon, course_and_distance, distance_m
from stg_tools.errors import FileError
from tests.support import models
from tests.support.home import write
from tests.support.jetway_scene import B738, TYPES
from tests.support.paths import corpus, fg_root
from tests.support.sky_audit import HEADING, LAT, LON, SPEED, TIME, Sky
from tests.support.traffic_day import Day, standing
from tests.traffic.full_days import place_ahead

PLAN = "Airports/X/M/P/XMPL.turnaround.xml"
STEP = "<PropertyList>\n<step>{}</step></PropertyList>"
FUEL = "<service>fuel</service><after-arrival-min>0</after-arrival-min><minutes>4</minutes>"


def seen(sky, aircraft, vehicle, time_s):
    """The middle of the vehicle's front as metres ahead and to the right, and the way that it faces."""
    own, other = sky.at(aircraft, time_s), sky.at(vehicle, time_s)
    course_deg, metres = course_and_distance(LatLon(*own[[LAT, LON]]), LatLon(*other[[LAT, LON]]))
    facing = cmath.rect(1, math.radians(other[HEADING] - own[HEADING]))
    middle = cmath.rect(metres, math.radians(course_deg - own[HEADING]))
    return middle + facing * TYPES[sky.types[vehicle]].length_m / 2, facing


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    day = Day(
        tmp_path_factory.mktemp("busy"),
        "XMPL",
        "movements-per-hour=10",
        user=standing(52.555, 0.75),
        services=True,
    )
    report = day.run(5400).audit()
    assert not report.faults and report.completed_share == 1, report
    return Sky(day.folder)


def test_every_pushback_has_a_tug_on_a_bar_at_the_nose_gear(busy):
    assert len(busy.said("pushback")) >= 5 and not busy.said("no-tug")
    for attached, push, detached in (
        [busy.said(name, id=each["id"])[0] for name in ("tug-attached", "pushback", "tug-detached")]
        for each in busy.said("tug-detached")
    ):
        name, tug = push["id"], attached["vehicle"]
        assert attached["time_s"] < push["time_s"] < detached["time_s"]
        times_s = np.arange(push["time_s"], detached["time_s"] - 1)
        bars = (
            np.array([seen(busy, name, tug, each)[0] for each in times_s])
            - TYPES[busy.types[name]].nose_gear_forward_m
        )
        assert np.ptp(np.abs(bars)) < 0.15 and np.abs(bars[0]) < 12
        assert np.abs(np.angle(bars, deg=True)).max() > 20  # it steers
        rows = busy.rows[name]
        moves_s = rows[(rows[:, TIME] > detached["time_s"]) & (rows[:, SPEED] > 0.5), TIME]
        assert not len(moves_s) or abs(seen(busy, name, tug, moves_s[0])[0].imag) > 10


def test_each_service_is_at_its_door_and_gone_before_the_pushback(busy):
    services = busy.said("service-started")
    assert {each["service"] for each in services} >= {"fuel", "catering", "baggage"}
    for each in services:
        (front, facing), type_ = (
            seen(busy, each["id"], each["vehicle"], each["time_s"] + 2),
            TYPES[busy.types[each["id"]]],
        )
        if side := {"stairs": -1, "catering": 1}.get(each["service"]):
            assert front.real == pytest.approx(type_.door.forward_m, abs=0.05)
            assert 0.5 < side * front.imag + type_.door.right_m < 2 and abs(facing + side * 1j) < 0.01
        ends_s = [x["time_s"] for x in busy.said("service-ended", id=each["id"], vehicle=each["vehicle"])]
        assert all(max(ends_s) < push["time_s"] for push in busy.said("pushback", id=each["id"]))


def test_vehicles_are_in_their_depots_from_the_start(busy):
    fleet = [rows for name, rows in busy.rows.items() if name.startswith("XMPL ")]
    assert len(fleet) > 10 and all(rows[0, TIME] <= 2 for rows in fleet)
    assert not [each for each in busy.said("removed") if each["id"].startswith("XMPL ")]


@pytest.mark.audit
def test_no_depot_lies_across_the_way_into_another(tmp_path):
    ground = ApronGround(Day(tmp_path, "EHAM", None, [corpus()], fg_root()).simulation.tasks.airports("EHAM"))
    bays = [bay.middle for depot in site_depots(ground) for bay in depot.bays]
    behind = np.array([each.ahead(-20.0) for each in bays])
    assert len(bays) > 300 and np.abs(behind[:, None] - [each.point for each in bays]).min() > 12.0


def test_a_remote_stand_gets_stairs_before_its_bus(tmp_path):
    day = Day(tmp_path, "XMPL", None, services=True)
    day.send("arrive XMPL 2 stay-s=1500")  # whose jetway has not been read
    stairs = day.until_event("service-started", service="stairs")
    vehicle = day.run(30).world.find(stairs["vehicle"])
    properties = {path: curve.at(day.world.now_s) for path, curve in vehicle.curves.items()}
    tongue = models.vertices(
        models.load(PROPERTY_LISTS / vehicle.type.model, PROPERTY_LISTS, properties), "Reach"
    )
    day.until_event("pushback")
    order = [each["service"] for each in day.said("service-started") if each["service"] != "baggage"]
    assert order[:2] == ["stairs", "bus"] and {"fuel", "catering"} < set(order)
    assert not day.audit().faults
    front, _ = seen(Sky(tmp_path), "FGAI1", vehicle.id, stairs["time_s"] + 30)
    assert tongue[:, 2].max() == pytest.approx(B738.door.up_m, abs=0.03)
    assert front.imag - tongue[:, 0].min() - 3.5 == pytest.approx(B738.door.right_m, abs=0.06)


def test_no_stand_is_given_away_behind_a_vehicle_that_must_back_off(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.simulation.tasks.airports("XMPL")
    day.read_scenery().send("park XMPL 2")
    day.run(2).send("task FGAI1 service what=catering minutes=1")
    truck = day.world.find(day.until_event("service-started")["vehicle"])
    aerodrome = truck.apron.aerodrome
    place = aerodrome.place_of(aerodrome.participants[truck])
    behind = Footprints.at(Place(place.ahead(-4.0), place.angle), truck.type)
    assert [each.name for each in aerodrome.stands.shut_in(behind, "another")] == ["FGAI1"]
    day.until(lambda: not truck.call)
    assert not any(each.lanes for each in aerodrome.stands.bookings.values())


def test_an_order_sends_the_vehicles_away_and_a_tow_ends_on_the_stand(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.simulation.tasks.airports("XMPL")
    day.read_scenery().send("park XMPL 2")
    for what in "catering", "baggage":
        day.run(2).send(f"task FGAI1 service what={what} minutes=60")
    day.until(lambda: len(day.said("service-started")) == 2)
    day.send("task FGAI1 tow")
    parked = day.until_event("on-stand")
    day.until_event("tug-detached")
    assert parked["stand"] not in "1234" and len(day.said("service-ended")) == 2
    assert not day.run(300).audit().faults
    sky, tug = Sky(tmp_path), day.said("tug-attached")[0]
    assert all(
        abs(seen(sky, "FGAI1", tug["vehicle"], each)[0]) < 23
        for each in np.arange(tug["time_s"], parked["time_s"])
    )
    assert (
        distance_m(day.pose(tug["vehicle"]).position, LatLon(*sky.rows[tug["vehicle"]][0, [LAT, LON]])) < 0.1
    )


def test_nothing_is_towed_to_where_its_tug_could_not_leave(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.send("park XMPL 2")
    aerodrome = day.run(2).simulation.tasks.aerodromes.open["XMPL"]
    (aircraft,) = aerodrome.participants.values()
    aircraft.want(None)
    best = stand_to_tow_to(aerodrome, aircraft)
    assert list(best.lanes) == ["tug"]
    facing = Footprints.at(Place(best.place.ahead(B738.length_m + 12.0), best.place.angle + math.pi), B738)
    aerodrome.router.obstacles.put("facing", "facing", facing)
    assert stand_to_tow_to(aerodrome, aircraft).stand is not best.stand
    aircraft.want(best.stand)
    with pytest.raises(NoRoute, match='"facing" would shut its tug in'):
        stand_to_tow_to(aerodrome, aircraft)


def test_a_vehicle_goes_round_a_gap_that_it_could_not_steer_through(tmp_path):
    ground = ApronGround(Day(tmp_path, "XMPL", None).simulation.tasks.airports("XMPL"))
    far, loader = 5000 + 5000j, TYPES["LOADER"]
    wings = Footprints.boxes(far + np.array([-22.4, 22.4]), np.ones(2, complex), np.full(2, 20 + 6j))
    start, ends = Place(far - 30 - 14j, 0.0), [Place(far + 30 + 60j, math.pi / 2)]
    way = WayFinder(ground, loader, wings, spare_m=2.5).find(start, None, ends, 100.0)[-1].path
    assert np.abs(way.points - far).min() > 8.0


def test_a_bus_gets_into_its_bay_from_any_side(tmp_path):
    ground = ApronGround(Day(tmp_path, "XMPL", None).simulation.tasks.airports("XMPL"))
    far, bus, chance = 5000 + 5000j, TYPES["APRONBUS"], random.Random(1)
    middles = far + 4.4j * np.array([-3, -2, -1, 1, 2, 3])
    for _ in range(25):
        halves = np.full(6, chance.uniform(3.5, 5.5) + 1.6j)
        finder = WayFinder(ground, bus, Footprints.boxes(middles, np.ones(6, complex), halves))
        start = Place(
            far + cmath.rect(chance.uniform(80, 120), chance.uniform(1.6, 4.7)), chance.uniform(0, 6)
        )
        way = finder.find(start, None, [Place(far + bus.main_gear_forward_m, 0.0)], 36.0)[-1].path
        assert abs(way.points[-1] - far) < 3.0 and np.abs(way.points[:, None] - middles).min() > 4.0


@pytest.mark.parametrize("aslant_deg", [0, 65, -65])
def test_a_tow_creeps_while_its_tug_swings_round(aslant_deg):
    tug, way = TYPES["TOWTUG"], follow(Place(0j, 0.0), [0j, 8, 8 + 200j], B738)
    angle = math.pi + math.radians(aslant_deg)
    start = Place(B738.wheelbase_m + bar_m(B738) - cmath.rect(reach_m(tug), angle), angle)
    route = TaxiRoute(B738, [TaxiLeg(way)], (), hitch=Hitch(tug, start), is_towed=True)
    speeds, own = np.sqrt(route.squares), route.of_tug
    steps_s = 2 * np.diff(route.along_m) / (speeds[1:] + speeds[:-1])
    velocities = np.diff(own.points) / np.exp(1j * (own.angles[1:] + own.angles[:-1]) / 2) / steps_s
    assert np.abs(velocities.imag).max() < 0.1 and 4 < np.abs(velocities).max() < 5.1
    assert steps_s.sum() < 330


def test_only_the_stands_near_the_viewer_are_served(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=10", user=standing(52.58, 0.75), services=True).run(1500)
    assert day.said("tug-attached") and not day.said("service-started")
    day.user = standing(52.555, 0.75)
    day.until_event("service-started", 1500)


@pytest.mark.audit
def test_with_no_vehicles_left_the_traffic_goes_on(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=10", user=standing(52.555, 0.75), services=True).run(400)
    for name in [name for name in day.world.entities if name.startswith("XMPL ")]:
        day.send(f'remove "{name}"')
    report = day.run(3600).audit()
    assert day.said("no-tug") and report.completed_share == 1 and not report.contacts


@pytest.mark.parametrize(
    ("icao", "after_s"),
    [("XMPL", 300), *(pytest.param("NZAA", each, marks=pytest.mark.audit) for each in (700, 1300))],
)
def test_a_tug_frees_an_aircraft_that_the_user_cuts_off(tmp_path, icao, after_s):
    if icao == "XMPL":
        day = Day(tmp_path, icao, "movements-per-hour=10").run(after_s)
    else:
        unpack_world()
        day = Day(tmp_path, icao, "movements-per-hour=40 wind=0/0", [WORLD], fg_root()).run(after_s)
    day.user = day.until(lambda: place_ahead(day))
    report = day.run(2700).audit()
    assert not report.faults, report
    assert len(day.said("tug-attached")) > len(day.said("pushback"))


def at_gate(tmp_path, push=2):
    day = Day(tmp_path, "XMPL", None)
    day.simulation.tasks.airports("XMPL")
    day.read_scenery().send("park XMPL 2")
    day.user = day.run(1).pose("FGAI1")
    day.send("remove FGAI1")
    day.properties = {"/fgai/user/names": "XMPL|B738", "/fgai/user/facts": f"brake=1 beacon=0 push={push}"}
    return day.run(5)


def follow_guide(day, seconds):
    """As the add-on does. The 737's main gear is at its middle."""
    for _ in range(seconds):
        day.user = day.pose("Pushback") or day.user
        day.run(1)


@pytest.mark.parametrize(("way", "turn_deg"), [("straight", 0), ("left", 90), ("right", -90)])
def test_the_user_is_pushed_while_the_brake_is_off(tmp_path, way, turn_deg):
    day = at_gate(tmp_path)
    day.until_event("docked")
    start = day.user
    day.send(f"tug {way}")
    day.until_event("tug-attached")
    follow_guide(day, 120)
    assert day.said("undocked") and distance_m(day.user.position, start.position) < 0.1
    for brake, seconds in (0, 25), (1, 10), (1, 20), (0, 150):
        before, day.properties = day.user, {"/fgai/user/facts": f"brake={brake} beacon=1 push=2"}
        follow_guide(day, seconds)
        assert (distance_m(day.user.position, before.position) < 0.01) == (seconds == 20)
    assert math.remainder(day.user.heading_deg - start.heading_deg, 360) == pytest.approx(turn_deg, abs=8)
    follow_guide(day, 60)
    assert day.said("tug-detached", id="user") and not day.said("task-failed")


def test_the_user_is_told_when_a_vehicle_has_come(tmp_path):
    day = at_gate(tmp_path)
    vehicle, told = day.send("service fuel").data["vehicle"], []
    day.world.properties.write = lambda path, value: told.append((path, value))
    day.until_event("service-started")
    assert ("/fgai/apron/notice", f'"{vehicle}" is at your aircraft.') in told


def test_the_user_is_told_if_their_aircraft_does_not_follow_the_tug(tmp_path):
    day, told = at_gate(tmp_path), []
    day.properties = {"/fgai/user/facts": "brake=0 beacon=1 push=2"}
    day.world.properties.write = lambda path, value: told.append(value)
    day.send("tug")
    day.until_event("tug-detached")
    assert any("did not follow the tug" in str(each) for each in told), told


def test_the_user_can_stop_a_pushback(tmp_path):
    day = at_gate(tmp_path)
    day.properties = {"/fgai/user/facts": "brake=0 beacon=1 push=2"}
    day.send("tug")
    day.until_event("pushback")
    start = day.user
    follow_guide(day, 15)
    day.send("tug stop")
    follow_guide(day, 200)
    assert 5 < distance_m(day.user.position, start.position) < 30 and day.said("tug-detached")
    assert not day.simulation.tasks.aerodromes.open["XMPL"].participants


@pytest.mark.parametrize(("push", "line", "cure"), [(0, "tug", "JSBSim"), (1, "tug left", "tug straight")])
def test_a_push_that_the_flight_model_cannot_take_is_refused(tmp_path, push, line, cure):
    assert cure in at_gate(tmp_path, push).registry.execute(line).text


def test_a_short_stay_keeps_the_order_of_a_long_one():
    steps = list(read_plan(PROPERTY_LISTS / "apron/turnaround.xml").step)
    for stay_s in 900, 3000, 30_000:
        due = sorted(windows(steps, 0, stay_s, True), key=lambda each: each.from_s)
        assert due[0].service == "stairs" and max(each.until_s for each in due) <= stay_s - 180
        assert len({each.service for each in due}) == 5
    assert list(windows(steps, 0, 60, True)) == []


def test_an_airport_has_its_own_plan(tmp_path):
    write(tmp_path, {PLAN: STEP.format(FUEL)})
    assert [each.service for each in find_plan([tmp_path], pytest.fail, "XMPL").step] == ["fuel"]
    assert len(find_plan([tmp_path], pytest.fail, "BIKF").step) > 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("fuel", "lunch", "catering"),
        ("minutes>", "minuts>", "minutes"),
        ("after-arrival-min", "min-span-m", "one of"),
    ],
)
def test_a_fault_in_a_plan_has_its_line_and_the_next_plan_counts(tmp_path, old, new, words):
    write(tmp_path, {PLAN: STEP.format(FUEL.replace(old, new))})
    with pytest.raises(FileError, match=f"turnaround.xml:2: .*{words}"):
        read_plan(tmp_path / PLAN)
    problems = []
    assert len(find_plan([tmp_path], problems.append, "XMPL").step) > 5 and len(problems) == 1


def test_a_way_is_not_searched_again_until_its_own_ground_is_known(tmp_path, monkeypatch):
    """Answers take 5 s here, as at a high speed-up, while those about other places keep coming."""
    day = Day(tmp_path, "XMPL", "movements-per-hour=10", user=standing(52.555, 0.75), services=True).run(60)
    ground, route, searches, asked = day.world.ground, Apron.route, Counter(), deque([[]] * 5)
    level, ground.oracle = ground.oracle, None
    monkeypatch.setattr(
        Apron, "route", lambda it, own, *more: searches.update([own]) or route(it, own, *more)
    )
    for second in range(600):
        answers = {each: level(each) for each in asked.popleft()} | {LatLon(0, second / 100): 0.0}
        asked.append(day.simulation.step(1, Inputs(day.user, day.user, ground=answers)).probes)
    assert len(searches) >= 3 and np.median(list(searches.values())) <= 4, searches  # two each way
