"""The pilots of mirrors among the traffic, far from the user."""

from fgai.atc.radio.channels import HEARD, TUNED
from fgai.jetways.user.facts import NAMES
from fgai.world.geodesy import distance_m
from tests.support.traffic_day import Day
from tests.traffic.test_user import BUSY, FAR, ahead_of, on_the_taxiway

GUEST, AIRLINER = "mirror anna", {NAMES: "XMPL|737-800"}


def test_a_guest_takes_the_place_of_a_parked_aircraft(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR).run(5)
    guests, traffic = day.simulation.guests, day.simulation.traffic.dispatch
    parked = next(each for each in traffic.aircraft if each.stand and each.track)
    guests.update(GUEST, day.pose(parked.id), AIRLINER)
    assert "put in its place" in day.until_event("removed", 5, id=parked.id)["reason"]


def test_traffic_stops_for_a_guest_who_hears_it_and_goes_on_when_they_are_dropped(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR)
    name = on_the_taxiway(day)
    there, tuned = ahead_of(day.pose(name), 140), {each["frequency_mhz"] for each in day.said("radio")}
    day.simulation.guests.update(GUEST, there, AIRLINER | {TUNED: " ".join(map(str, tuned))})
    day.run(20)
    assert day.pose(name).speed_mps == 0 and distance_m(day.pose(name).position, there.position) > 45
    assert day.said("waiting", id=name, **{"for": GUEST})
    day.until(lambda: HEARD in dict(day.world.guests[GUEST].properties.take_writes()), 600)
    day.simulation.guests.drop(GUEST)
    day.until_event("took-off", 900, id=name)


def test_an_airports_vehicles_are_drawn_near_a_guest(tmp_path):
    day = Day(tmp_path, "XMPL", BUSY, user=FAR, services=True).run(5)

    def drawn():
        return [each for each in day.world.entities.values() if each.is_staff and each.look]

    assert not drawn()
    stand = day.simulation.airports["XMPL"].stands[0]
    day.simulation.guests.update(GUEST, FAR._replace(**stand.position._asdict()), AIRLINER)
    assert day.until(drawn, 10)
