"""The calls, and the user's own service, at the example airport."""

from itertools import pairwise

import numpy as np
import pytest

from fgai.atc.radio import words
from fgai.atc.radio.channels import HEARD, TUNED
from fgai.files.airport.apt_dat import Listing
from fgai.files.airport.stations import read_stations
from tests.support.flyers import SLOPE, Flyer
from tests.support.jetway_scene import TYPES
from tests.support.paths import fg_root
from tests.support.sky_audit import GROUND, HEADING, SPEED, TIME, Sky
from tests.support.traffic_day import Day, standing
from tests.traffic import many_users


def busy(folder, arguments="movements-per-hour=24 wind=270/10"):
    return Day(folder, "XMPL", arguments, user=standing(52.6, 0.75)).run(2)


@pytest.fixture(scope="module")
def hour(tmp_path_factory):
    day = busy(tmp_path_factory.mktemp("hour"), "movements-per-hour=20 wind=310/20")
    assert not day.run(2700).audit().faults
    return Sky(day.folder)


def test_each_clearance_comes_before_its_move_and_is_read_back(hour):
    for event, phrase in (
        ("pushback", "pushback approved"),
        ("took-off", "for take-off"),
        ("landed", "to land"),
    ):
        moves, cleared = hour.said(event), 0
        for move in moves:
            told, read = (
                [x for x in hour.said("radio", **{end: move["id"]}) if phrase in x["text"].lower()]
                for end in ("to", "from")
            )
            cleared += bool(told and read and told[0]["time_s"] < read[0]["time_s"])
            assert event == "pushback" or all(each["time_s"] < move["time_s"] for each in told)
        assert cleared >= 0.75 * len(moves) > 0, event


def test_one_speaks_at_a_time(hour):
    calls = hour.said("radio")
    assert len(calls) > 60
    for mhz in {each["frequency_mhz"] for each in calls}:
        for one, other in pairwise(hour.said("radio", frequency_mhz=mhz)):
            assert other["time_s"] - one["time_s"] > 0.068 * len(words.spoken(one["text"]))


def test_an_arrival_crabs_into_the_wind_and_is_straight_at_touchdown(hour):
    landed = next(each for each in hour.said("landed") if each["time_s"] > 200)
    rows, courses_deg = hour.rows[landed["id"]], hour.courses_deg(landed["id"])
    final, down = rows[:, TIME].searchsorted([landed["time_s"] - 30, landed["time_s"] + 1])
    air_kt = TYPES[hour.types[landed["id"]]].approach_speed_kt
    felt = 20 * np.exp(1j * np.radians(310 - courses_deg[final]))
    assert not rows[final, GROUND] and rows[final, SPEED] == pytest.approx(air_kt - felt.real, abs=2)
    crab_deg = np.degrees(np.arctan2(felt.imag, rows[final, SPEED] + felt.real))
    assert (rows[final, HEADING] - courses_deg[final]) % 360 == pytest.approx(
        crab_deg, abs=0.5
    ) and crab_deg > 4
    assert rows[down, HEADING] == pytest.approx(courses_deg[down] % 360, abs=0.5)


@pytest.mark.parametrize("is_tuned", [True, False])
def test_the_user_hears_only_what_is_tuned(tmp_path, is_tuned):
    day, heard = busy(tmp_path), []
    mhz = day.until_event("radio")["frequency_mhz"]
    day.properties = {TUNED: f"{mhz + 0.025 * (not is_tuned):.3f} 121.500"}
    write = day.world.properties.write
    day.world.properties.write = lambda path, text: heard.append(text) if path == HEARD else write(path, text)
    day.run(2).until_event("radio", frequency_mhz=mhz)
    assert bool(heard) == is_tuned and all(text.startswith(f"{mhz}|") for text in heard)


def test_a_user_on_final_is_sequenced_and_cleared_unasked(tmp_path):
    day = busy(tmp_path).run(400)
    flyer = Flyer(day, "C172")
    flyer.put(-9000 + 0j, 0, 9000 * SLOPE, flyer.slow_mps)
    flyer.land()
    assert flyer.landed_s and "number" in flyer.heard[0] and "cleared to land" in " ".join(flyer.heard)
    assert len(flyer.heard) == len(set(flyer.heard))
    day.run(200).audit()
    sky = Sky(tmp_path)
    assert sky.losses() == [] and sky.said("go-around") == []
    assert all(abs(each["time_s"] - flyer.landed_s) > 69 for each in sky.said("landed"))


def test_a_user_is_cleared_from_the_stand_to_the_air(tmp_path):
    day = busy(tmp_path).run(300)
    flyer = Flyer(day)
    many_users.departure(flyer, None)
    heard = " | ".join(flyer.heard)
    steps = [heard.index(each) for each in ("pushback approved", "taxi to holding", "cleared for take-off")]
    assert flyer.has_left and steps == sorted(steps)
    assert not day.audit().contacts


def test_a_runway_that_is_too_short_is_named_as_such(tmp_path):
    day = Day(tmp_path, "BIRK", "movements-per-hour=1", fg_root=fg_root(), user=standing(64.2, -21.9)).run(2)
    Flyer(day, "B744").put(300 + 0j, 0, 0, 0)
    assert "runway 13 is too short for a B744" in day.run(4).registry.execute("request taxi 13").text


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("request landing", "you are on the ground"),
        ("request taxi airport=EGLL", "Give airport= one of: XMPL"),
        ("request taxi 99", "99"),
        ("request lunch", "pushback"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(tmp_path, line, cure):
    day = busy(tmp_path)
    Flyer(day).put(300 + 0j, 0, 0, 0)
    reply = day.run(4).registry.execute(line)
    assert not reply.ok and cure in reply.text


@pytest.mark.parametrize(
    ("name", "airline", "spoken"),
    [
        ("BA123", "BAW", "Speedbird one two three"),
        ("HA0186", "HAL", "Hawaiian one eight six"),
        ("TF-ABC", "", "tango foxtrot alpha bravo charlie"),
        ('x"; die()', "", "x  die"),
    ],
)
def test_callsigns_are_spoken(name, airline, spoken):
    assert words.spoken(words.callsign(name, airline)).split() == spoken.split()


def test_numbers_are_spoken():
    text = "runway 08L, climb to 3500 feet, contact Tower 118.1"
    expected = (
        "runway zero eight left, climb to 3 thousand 5 hundred feet, contact Tower one one eight decimal one"
    )
    assert words.spoken(text) == expected.replace("3", "three").replace("5", "five")


def test_frequencies_come_from_apt_dat():
    rows = b"1 13 1 0 XMPL Example Intl\n54 11872 TWR\n53 12190 Ramp GND\n50 12790 ATIS\n54 38000 TWR\n"
    listing = Listing(None, None, (), (), 1, rows)
    assert [tuple(each) for each in read_stations(listing)] == [
        ("tower", "Example Tower", 118.725),
        ("ground", "Ramp Ground", 121.9),
    ]
