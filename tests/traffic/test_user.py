"""The traffic and those who keep no plan, at the example airport. Its runway 27 is in use."""

import pytest

from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.track import Pose
from tests.support.paths import corpus
from tests.support.traffic_day import Day, standing

BUSY = "movements-per-hour=16 wind=270/10"
RUNWAY_LAT, TAXIWAY_LAT, APRON_LAT = 52.55, 52.551438, 52.552247
FAR = standing(52.6, 0.9)


def place(minutes_east, lat_deg=TAXIWAY_LAT, heading_deg=90.0):
    return standing(lat_deg, minutes_east / 60, heading_deg)


def ahead_of(pose, metres):
    return pose._replace(speed_mps=0.0, **offset(pose.position, pose.heading_deg, metres)._asdict())


def on_the_taxiway(day):
    """A departure that is rolling east along the parallel taxiway."""

    def found():
        for each in day.simulation.traffic.dispatch.aircraft:
            pose = day.pose(each.id)
            rolling = pose and pose.on_ground and pose.speed_mps > 5 and abs(pose.heading_deg - 90) < 1
            if (
                rolling
                and day.said("pushback", id=each.id)
                and abs(pose.lat_deg - TAXIWAY_LAT) < 1e-4
                and pose.lon_deg < 45.62 / 60
            ):
                return each.id

    return day.until(found)


def test_traffic_stops_for_the_user_says_so_and_goes_on_when_they_leave(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    name = on_the_taxiway(day)
    day.user = ahead_of(day.pose(name), 140)
    day.run(20)
    assert day.pose(name).speed_mps == 0 and distance_m(day.pose(name).position, day.user.position) > 45
    assert day.said("waiting", id=name, **{"for": "user"})
    assert f'"{name}" waits: "user" is in the way' in day.send("traffic").text
    day.user = FAR
    day.until_event("took-off", 400, id=name)
    assert not day.run(1800).audit().faults


def test_traffic_keeps_behind_a_slow_user(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    name = on_the_taxiway(day)
    day.user, gaps_m = ahead_of(day.pose(name), 130), []
    for _ in range(80):
        day.user = ahead_of(day.user, 2.0)._replace(speed_mps=2.0)
        gaps_m.append(distance_m(day.run(1).pose(name).position, day.user.position))
    assert min(gaps_m) > 45 and gaps_m[-1] < 110
    assert not day.audit().contacts


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.audit) for each in (1, 2))])
@pytest.mark.audit
def test_traffic_goes_round_a_user_who_stays(tmp_path, seed):
    """The user parks between two links to the apron, with aircraft under way."""
    day = Day(tmp_path, "XMPL", BUSY, user=FAR, seed=seed)
    day.until_event("landed")
    day.user, since = place(45.0), len(day.events)
    report = day.run(5400).audit()
    assert not report.faults
    assert len(day.said("on-stand", since)) >= 8 and len(day.said("took-off", since)) >= 8


def test_an_arrival_goes_around_for_a_user_on_the_runway_and_lands_later(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    day.until_event("on-stand")

    def on_final():
        poses = {each.id: day.pose(each.id) for each in day.simulation.traffic.dispatch.aircraft}
        low = (name for name, pose in poses.items() if pose and not pose.on_ground and pose.alt_m < 130)
        return next((name for name in low if poses[name].lon_deg > 0.77), None)

    name = day.until(on_final)
    day.user = place(45.0, RUNWAY_LAT, 270.0)
    assert day.until_event("go-around", 60, id=name)["for"] == "user"
    day.run(60)
    assert day.pose(name).alt_m > 400
    day.user = FAR
    day.until_event("on-stand", 2400, id=name)
    assert not day.audit().faults


@pytest.mark.audit
def test_nobody_uses_the_runway_while_the_user_stands_on_it(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=place(45.97, RUNWAY_LAT, 270.0)).run(3600)
    assert not day.said("landed") and not day.said("took-off")
    assert day.said("go-around", **{"for": "user"}) and day.said("diverted")
    day.user, since = FAR, len(day.events)
    assert not day.run(1800).audit().contacts
    assert day.said("landed", since) and day.said("took-off", since)


def test_a_departure_holds_short_for_a_user_on_final(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    name = on_the_taxiway(day)
    for second in range(200):  # slowly, so as to be there when it reaches the runway
        where = offset(LatLon(RUNWAY_LAT, 0.7667), 90.0, 5000 - 20 * second)
        day.user = Pose(*where, 300 - second, 270.0, speed_mps=20.0, on_ground=False)
        day.run(1)
    assert day.said("waiting", id=name, reason='"user" has runway 09/27')
    assert day.pose(name).lat_deg > RUNWAY_LAT + 0.0005
    day.user = FAR
    day.until_event("took-off", 900, id=name)


def test_a_take_off_is_broken_off_for_a_user_who_enters_the_runway(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=6 wind=270/10", user=FAR)
    name = on_the_taxiway(day)
    day.until(lambda: day.pose(name).speed_mps > 25)
    day.user = ahead_of(day.pose(name), 950)
    day.run(100)
    assert day.pose(name).on_ground and not day.said("took-off", id=name)
    day.user = FAR
    day.until_event("took-off", 1500, id=name)
    report = day.audit()
    assert not report.contacts + report.jumps + report.deadlocks


@pytest.mark.audit
def test_traffic_keeps_off_the_stand_that_the_user_asks_for_or_stands_on(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    taken = day.simulation.tasks.airports("XMPL").stand("3")
    day.user = standing(*taken.position, 0.0)
    day.run(2).send("traffic XMPL movements-per-hour=20")
    kept = day.send("stand 1").data["stand"]
    assert day.send("traffic").data["user-stand"] == kept == "1"
    used = {event["stand"] for event in day.run(7200).said("on-stand")}
    assert len(used) >= 3 and not used & {kept, taken.name}
    day.send("stand none")
    day.until_event("on-stand", 3600, stand=kept)
    assert not day.audit().contacts


def test_the_best_stand_for_the_user_is_a_free_gate(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=2", user=FAR).run(600)
    held = {each.stand: each.id for each in day.simulation.traffic.dispatch.aircraft if each.stand}
    given = day.send("stand").data
    assert held and given["stand"] not in held and given["jetway"]
    stand, holder = held.popitem()
    assert f'"{holder}" has stand' in day.registry.execute(f"stand {stand}").text


def test_an_arrival_whose_stand_the_user_takes_gets_another(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=5", user=FAR)
    name = day.until_event("landed")["id"]
    first = day.world.find(name).stand
    day.user = standing(*day.simulation.airports["XMPL"].stand(first).position, 0.0)
    assert day.until_event("on-stand", 900, id=name)["stand"] != first
    assert not day.audit().faults


def test_multiplayer_aircraft_count_as_the_user_does(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    name = on_the_taxiway(day)
    other = ahead_of(day.pose(name), 160)
    day.properties["/fgai/traffic/multiplayer"] = f"broken,1;TF-ABC,{other.lat_deg},{other.lon_deg},40,90,0,1"
    day.run(200)
    assert day.said("waiting", id=name, **{"for": "multiplayer TF-ABC"})
    assert distance_m(day.pose(name).position, other.position) > 50


def test_an_aircraft_that_is_given_another_order_brakes_and_is_gone_round(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY)
    name = on_the_taxiway(day)
    day.send(f"task {name} wait")
    day.run(900)
    assert day.pose(name).speed_mps == 0 and not day.said("took-off", id=name)
    day.send(f"remove {name}")
    day.until_event("took-off", 900)
    report = day.audit()
    assert not report.contacts + report.jumps + report.shared_runways


def participants(day):
    return day.simulation.traffic.dispatch.aerodrome.participants.values()


def parked_aircraft(day):
    return [each for each in day.simulation.traffic.dispatch.aircraft if each.parked]


def test_an_aircraft_that_the_user_is_put_into_goes_but_not_one_that_they_taxi_into(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    first, second = day.until(lambda: parked_aircraft(day)[1:] and parked_aircraft(day)[:2])
    day.user = ahead_of(day.pose(second.id), -100)
    day.run(10)
    for _ in range(20):
        day.user = ahead_of(day.user, 5.0)._replace(speed_mps=5.0)
        day.run(1)
    day.user = FAR
    assert not day.run(10).said("removed")
    day.user = day.pose(first.id)
    removed = day.run(10).said("removed")
    assert [(each["id"], each["reason"]) for each in removed] == [
        (first.id, "the user has been put in its place")
    ]
    assert not day.run(300).said("task-failed")


def test_a_departure_whose_pushback_the_user_blocks_stays_on_its_stand(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=24 wind=270/10", user=FAR)

    def about_to_leave():
        for each in participants(day):
            if (
                (driver := each.driver)
                and driver.route.pushed_m
                and driver.move.start_s > day.world.now_s + 40
            ):
                return each

    aircraft = day.until(about_to_leave)
    route, parked = aircraft.driver.route, day.pose(aircraft.name)
    position, heading_deg = route.place(route.pushed_m).locate(
        day.simulation.airports["XMPL"].plane, route.type
    )
    day.user = standing(*position, heading_deg)
    day.run(900)
    assert day.pose(aircraft.name) == parked and not aircraft.driver
    assert day.said("waiting", id=aircraft.name, **{"for": "user"})
    day.user = FAR
    day.until_event("took-off", 1800, id=aircraft.name)


@pytest.mark.parametrize("seed", [0, 4])
def test_an_arrival_that_is_cut_off_from_its_stand_goes_before_those_in_the_air(tmp_path, seed):
    """The airport is full, and where it has to stop it would block those that could make room."""
    day = Day(tmp_path, "XMPL", "movements-per-hour=60 wind=270/10", user=FAR, seed=seed).run(900)
    name = day.until_event("landed")["id"]
    lost = day.world.find(name).stand
    day.user = standing(*day.simulation.airports["XMPL"].stand(lost).position, 0.0)
    assert day.until_event("on-stand", 1500, id=name)["stand"] != lost
    day.until_event("took-off", 1200)
    assert not day.audit().faults


@pytest.mark.audit
def test_nobody_lands_towards_an_exit_that_the_user_has_made_a_dead_end(tmp_path):
    """One long taxiway leads from the end of Cologne's 14R, and nothing that is drawn turns off it."""
    day = Day(
        tmp_path,
        "EDDK",
        "movements-per-hour=40 runways=14R,14L",
        [corpus()],
        user=standing(50.9, 7.3),
    )

    def on_its_way_to_14r():
        for each in participants(day):
            if (driver := each.driver) and driver.route.runway.name == "14R" and driver.move.at < 0:
                return each.name if driver.start_s > day.world.now_s + 100 else None

    name = day.until(on_its_way_to_14r, 7200)
    day.user, since = standing(50.858154, 7.13541, 283.0, 92.0), len(day.events)
    assert day.until_event("go-around", 1200, id=name)["for"] == "user"
    assert not day.said("landed", since, id=name)
