"""The life of an airport that is in no timetable."""

import re

import pytest

from tests.support.made_up_field import Field, apt_dat, helipad, paving, runway
from tests.support.paths import fg_root
from tests.support.traffic_day import Day, standing

SMALL = apt_dat(
    runway(end=1000, width_m=23),
    paving(500 + 0j, 512 + 100j),
    paving(400 + 90j, 600 + 160j),
    helipad(700 + 150j),
)


@pytest.mark.audit
def test_by_day_light_aircraft_and_helicopters_come_and_go_and_some_fly_circuits(tmp_path):
    field = Field(tmp_path, SMALL)
    day = field.day('start="Mon 09:00" wind=090/8').run(4 * 3600)
    report = field.audit(day)
    assert not report.faults and report.completed_share == 1 and report.scheduled >= 12, report
    types = {each["id"]: each["type"] for each in day.said("scheduled")}
    assert len(set(types.values())) >= 4 and all(day.simulation.types[x].span_m < 18 for x in types.values())
    assert {types[each["id"]] for each in day.said("on-stand", stand="H1")} == {"AS65"}
    assert max(len(day.said("landed", id=name)) for name in types) >= 2
    assert len(day.said("pushback") + day.said("taxi")) >= 3


def test_by_night_they_stay_on_their_stands(tmp_path):
    day = Field(tmp_path, SMALL).day('start="Mon 22:00"').run(3600)
    assert day.send("traffic").data["parked"] >= 1 and not day.said("landed") + day.said("took-off")


def test_they_have_the_countrys_registrations(tmp_path):
    day = Day(tmp_path, "EGBT", "", fg_root=fg_root()).run(3600)
    callsigns = {each["callsign"] for each in day.said("scheduled")}
    assert len(callsigns) >= 3 and all(re.fullmatch("G-[A-Z]{4}", each) for each in callsigns)


def test_where_nothing_can_move_the_user_is_told_why(tmp_path):
    day = Field(tmp_path, apt_dat(runway(end=150))).day(None, user=standing(52.55, 0.95), examples=False)
    assert "runway 09 is too short: it has 150 m" in day.registry.execute("traffic XFLD").text
    day.send("traffic auto")
    reply = day.run(30).send("traffic")
    assert all("nothing can move at XFLD" in each for each in (reply.text, reply.data["remark"], *day.notes))
