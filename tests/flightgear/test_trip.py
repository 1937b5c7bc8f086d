"""A scripted user flies from a gate at Honolulu to a gate at Kahului, and does as the radio says."""

import json
import time

import numpy as np
import pytest

from fgai.atc.radio.words import spoken
from fgai.world.geodesy import LatLon, offset
from tests.support.flightgear import FlightGear
from tests.support.pilot import CLEARANCE, COM1, OPTIONS, Pilot
from tests.support.sky import own_traffic_options, survey
from tests.support.telnet import wait_until

pytestmark = [pytest.mark.audit, pytest.mark.timeout(900)]

START = "--airport=PHNL", "--parkpos=T1-A20", "--start-date-gmt=2024:06:21:20:46:00"
WEATHER = "--metar=PHNL 212100Z 05012KT 9999 FEW030 28/20 Q1016"
FAST = 16
# Past Diamond Head and Lanai, at 15,000 ft, and onto the final of runway 02.
OUT = [(21.30, -157.85, 500, 95), (21.20, -157.72, 2000, 125)]
ACROSS = [(21.02, -157.30, 4500, 150), (20.80, -157.10, 3500, 150), (20.66, -156.75, 1700, 125)]
FINAL = [(20.68, -156.60, 1100, 100), (20.745, -156.535, 900, 90)]


def runway(fg, icao, name):
    """Its end, its heading and its elevation, as FlightGear has them."""
    lat, lon, heading, alt = fg.nasal(f"""var a = airportinfo("{icao}"); var r = a.runways["{name}"];
        return sprintf("%.7f %.7f %.3f %.1f", r.lat, r.lon, r.heading, a.elevation);""").split()
    return LatLon(float(lat), float(lon)), float(heading), float(alt)


def cross(fg, pilot):
    """Gives how many aircraft were on TCAS, at each look on the way."""
    pilot.follow(OUT + ACROSS + FINAL, obeys=False)
    counts = []
    while pilot.legs_left > len(FINAL):
        counts.append(pilot.on_tcas)
        time.sleep(0.3)
    return counts


def parked_near(simulator, lat, lon):
    return sum(
        each.speed_kt < 1 and np.hypot(each.lat - lat, each.lon - lon) < 0.05 for each in survey(simulator)[1]
    )


def events(bridge, name):
    lines = map(json.loads, bridge.report.read_text().split("\n")[:-1])
    return [line for line in lines if line.get("event") == name]


def flown_across(bridge):
    left = {each["id"] for each in events(bridge, "took-off") if each["airport"] == "PHNL"}
    return left & {each["id"] for each in events(bridge, "landed") if each["airport"] == "PHOG"}


@pytest.fixture(scope="module")
def flightgears_own(display, addon, tmp_path_factory):
    """The same crossing with no bridge: on TCAS, and parked at each end."""
    options = own_traffic_options("PH[A-Z]{2}", tmp_path_factory.mktemp("data"))
    with FlightGear(display, addon, *OPTIONS, *START, WEATHER, *options) as simulator:
        fg, pilot = simulator.telnet, Pilot(simulator.telnet)
        fg.set("/sim/traffic-manager/enabled", True)
        wait_until(lambda: survey(simulator)[1], 90, "FlightGear's own traffic")
        time.sleep(15)
        honolulu = parked_near(simulator, 21.32, -157.92)
        fg.set("/sim/speed-up", FAST)
        counts = cross(fg, pilot)
        wait_until(lambda: not pilot.legs_left, 120)
        assert max(counts) > 0
        return counts, honolulu, parked_near(simulator, 20.90, -156.43)


def test_from_gate_to_gate(flightgears_own, display, addon, start_bridge, fgai):
    with FlightGear(display, addon, *OPTIONS, *START, WEATHER) as simulator:
        fg, pilot = simulator.telnet, Pilot(simulator.telnet)
        bridge = start_bridge(simulator, "--traffic=auto").wait_until_connected()

        def request(line):
            port = f"--command-port={simulator.command_port}"
            reply = json.loads(fgai("send", "--json", port, f"request {line}").stdout)
            assert reply["ok"], reply
            tune()
            return reply["data"]["route"]

        def tune():
            if mhz := float(fg.get("/fgai/atc/frequency-mhz") or 0):
                fg.set(COM1, mhz)

        def go(legs, seconds=240, obeys=True):
            pilot.follow(legs, obeys)
            wait_until(lambda: tune() or not pilot.legs_left, seconds, f"the legs, told {fg.get(CLEARANCE)}")

        def told(words):
            wait_until(lambda: tune() or words in fg.get(CLEARANCE), 120, words)
            return fg.get(CLEARANCE)

        wait_until(lambda: len(fg.get("/fgai/traffic/awake").split()) > 4, 120, "the neighbours")
        time.sleep(10)
        honolulu = parked_near(simulator, 21.32, -157.92)
        push = request("pushback")
        fg.set("/sim/speed-up", FAST / 2)
        told("pushback approved")
        go([(*point, None, -1.5) for point in push[1:]])
        route = request("taxi")
        name = told("taxi to holding point").split()[-1]
        go([(*point, None, 8) for point in route[1:]])
        request(f"take-off {name}")
        told("cleared for take-off")
        end, heading_deg, ground_m = runway(fg, "PHNL", name)
        roll = [(*offset(end, heading_deg, m), None, mps) for m, mps in ((60, 9), (1700, 78))]
        go([*roll, (*offset(end, heading_deg, 5000), ground_m + 300, 85)], obeys=False)

        fg.set("/sim/speed-up", FAST)
        counts = cross(fg, pilot)
        fg.set("/sim/speed-up", FAST / 3)
        request("landing 02 PHOG")
        end, heading_deg, ground_m = runway(fg, "PHOG", "02")
        slope = [(*offset(end, heading_deg, m), ground_m + (300 - m) * 0.052, 72) for m in (-14_000, 300)]
        go([*slope, (*offset(end, heading_deg, 1400), None, 9)], obeys=False)
        kahului = parked_near(simulator, 20.90, -156.43)
        route = request("stand")
        stand = told("taxi to stand").split("stand ")[-1]
        go([(*point, None, 7) for point in route[1:]])
        fg.set("/sim/speed-up", FAST)
        wait_until(lambda: flown_across(bridge), 120, "a flight from Honolulu")
        heard = pilot.heard
        assert simulator.nasal_errors() == [] and bridge.said("problem") == []

    own_counts, *own_ends = flightgears_own
    print(f"on TCAS {np.mean(counts):.1f}, against {np.mean(own_counts):.1f}; stand {stand}")
    print(f"parked {honolulu} and {kahului}, against {own_ends}; {len(heard)} calls heard")
    assert np.mean(counts) >= np.mean(own_counts) and honolulu >= own_ends[0] and kahului >= own_ends[1] > 0

    calls = events(bridge, "radio")
    to_user = " ".join(each["text"] for each in calls if each["to"] == "user")
    assert "cleared to land" in to_user and "go around" not in to_user
    sent = {(each["frequency_mhz"], spoken(each["text"])) for each in calls}
    assert len(heard) > 8 and {(mhz, words) for mhz, _, _, words in heard} <= sent
    print(*flown_across(bridge), "flew across")
