"""What `traffic` and `density` take and tell, at the example airport."""

import pytest

from fgai.traffic.dispatch import NextMovement
from tests.support.traffic_day import Day


def test_the_next_movement_is_the_one_that_comes(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=1").run(5)
    for _ in range(2):
        reply, asked_s = day.send("traffic"), day.world.now_s
        due = reply.data["next-movement"]
        assert f"next movement: the {due['kind']} of {due['callsign']}, due in " in reply.text
        event = day.until_event("scheduled", 3 * 3600)
        assert (event["kind"], event["callsign"]) == (due["kind"], due["callsign"])
        assert event["due_s"] == pytest.approx(asked_s + due["in-s"], abs=1)
        day.until_event("on-stand" if due["kind"] == "arrival" else "took-off")
        day.run(2)


def test_a_quiet_timetable_comes_with_the_way_to_more(tmp_path, monkeypatch):
    day = Day(tmp_path, "XMPL").run(5)
    monkeypatch.setattr(
        day.simulation.traffic.dispatch, "next_movement", lambda: NextMovement(4500, "arrival", "A1")
    )
    assert day.send("traffic").text.splitlines()[1:3] == [
        "next movement: the arrival of A1, due in 1 h 15 min",
        "for a busier airport: traffic XMPL movements-per-hour=20",
    ]


def test_flights_that_the_density_leaves_out_are_not_due(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=8 density=0%").run(5)
    assert "no movement is due" in day.send("traffic").text


def test_an_aircraft_counts_as_parked_from_its_coming_until_it_moves_off(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=16").run(2)
    stands, busy = day.simulation.traffic.dispatch.aerodrome.layout.stands, 0
    standing = {event["id"] for event in day.said("activated") if day.pose(event["id"]).on_ground}
    for _ in range(1800):
        since = len(day.events)
        day.run(1)
        standing |= {event["id"] for event in day.said("on-stand", since)}
        leaving = {event["id"] for name in ("pushback", "taxi") for event in day.said(name)}
        sure = {name for name in standing - leaving if name in day.world.entities}
        slow = {name for name in standing & leaving if (pose := day.pose(name)) and pose.speed_mps < 0.8}
        assert len(sure) <= day.send("traffic").data["parked"] <= min(len(sure | slow), len(stands))
        busy += sum(each.parked for each in day.simulation.traffic.dispatch.aircraft) < len(sure)
    assert busy and leaving


def test_on_is_auto_and_a_density_may_be_in_per_cent(tmp_path):
    day = Day(tmp_path, "XMPL", None)
    day.simulation.traffic.live = True
    day.send("traffic ON")
    assert day.simulation.traffic.settings.airport == "auto"
    day.send("density 50%")
    assert day.send("traffic").data["density"] == 0.5
    assert not any(day.registry.execute(f"density {share}").ok for share in ("150%", "%", "nan%"))
