"""FlightGear and fgai agree about an airport: the runway that its ATIS names, and an exported layout."""

import re

import pytest

from fgai.files.airport.finding import AirportFinder
from fgai.layout.active_runway import active_runway
from fgai.layout.runways import strips
from fgai.world.geodesy import LatLon, distance_m
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root

RADIO, LAYER, WIND = "/instrumentation/comm", "/environment/config/boundary/entry", "/fgai/traffic/wind"
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "niner"]
AIRPORTS = AirportFinder([], fg_root())

pytestmark = pytest.mark.audit


@pytest.fixture(scope="module")
def fg(display, addon, fgai, tmp_path_factory):
    exported = tmp_path_factory.mktemp("exported")
    assert fgai("airport", "export", "EGBT", "--out", exported).returncode == 0
    scenery = (f"--fg-scenery={root}" for root in (exported, fg_root() / "Scenery"))
    with FlightGear(display, addon, "--airport=BIKF", *scenery) as simulator:
        yield simulator.telnet
        assert simulator.nasal_errors() == []


def hear_atis(fg, icao, winds):
    """For each wind, the direction that FlightGear then has, and its ATIS, which is composed at tuning."""
    fg.nasal(f"""
        var (winds, step, frequencies) = ({winds}, 0, ["tower", "atis"]);
        setprop("/test/heard", 0);
        globals.listening = maketimer(0, func {{
            var (number, tuned) = (int(step / 2), math.mod(step, 2));
            if (number == size(winds)) return listening.stop();
            setprop("{LAYER}/wind-speed-kt", winds[number][1]);
            setprop("{LAYER}/wind-from-heading-deg", winds[number][0]);
            setprop("{RADIO}/frequencies/selected-mhz", airportinfo("{icao}").comms(frequencies[tuned])[0]);
            var text = getprop("{RADIO}/atis") ~ "";
            if ((size(text) > 0) != tuned) return;
            setprop("/test/atis[" ~ number ~ "]", string.replace(text, "\\n", " "));
            setprop("/test/from[" ~ number ~ "]", getprop("{LAYER}/wind-from-heading-deg"));
            setprop("/test/heard", int((step += 1) / 2));
        }});
        listening.start();
        return "";""")
    fg.wait_for("/test/heard", str(len(winds)))
    # One at a time: all together can overflow the buffer of FlightGear's telnet server.
    return [fg.get_all(f"/test/from[{number}]", f"/test/atis[{number}]") for number in range(len(winds))]


def runway_in(atis):
    """Its number, and whether it has a localizer. The ATIS leaves out left and right."""
    words = re.findall(r"\w+", atis.lower().partition("runway ")[2])
    return "".join(str(DIGITS.index(word)) for word in words[:2]), "visual" not in atis.lower()


@pytest.mark.parametrize("wind", ["20015KT", "00000KT", "VRB02KT"])
def test_the_wind_is_the_metars_at_once_and_with_no_traffic(fg, wind):
    fg.set("/environment/metar/data", f"BIKF 211300Z {wind} 9999 FEW030 10/05 Q1013")
    fg.wait_for(WIND, f"{int(wind[:3].replace('VRB', '0'))} {int(wind[3:5])}")


@pytest.mark.parametrize("icao", ["BIKF", "PHNL"])
def test_every_wind_direction(fg, icao):
    airport = AIRPORTS(icao)
    fg.fill(
        "/position", {"latitude-deg": airport.position.lat_deg, "longitude-deg": airport.position.lon_deg}
    )
    fg.set("/environment/params/metar-updates-environment", False)
    winds = [*([from_deg, 3] for from_deg in range(0, 360, 10)), [44.4, 20], [44.6, 20], [130, 0]]
    heard = hear_atis(fg, icao, winds)
    theirs = [runway_in(atis) for _, atis in heard]
    ours = [active_runway(airport, float(from_deg)).threshold for from_deg, _ in heard]
    assert [(end.name[:2], end.atis.has_localizer) for end in ours] == theirs and len(set(theirs)) >= 4
    for end in (runway.threshold for runway in strips(airport)):  # what tells parallel runways apart
        known = fg.nasal(f"""var r = airportinfo("{icao}").runways["{end.name}"];
            return sprintf("%f %f %f %d", r.heading, r.length, r.width, r.ils != nil);""")
        facts = end.atis.heading_deg, end.atis.length_m, end.width_m, int(end.atis.has_localizer)
        assert [float(word) for word in known.split()] == pytest.approx(facts, abs=0.002)


def test_flightgear_loads_an_exported_layout(fg):
    listed = fg.nasal("""var text = "";
        foreach (var each; airportinfo("EGBT").parking())
            text ~= sprintf("%s,%.8f,%.8f;", each.name, each.lat, each.lon);
        return text;""")
    theirs = {name: LatLon(*map(float, at)) for name, *at in (x.split(",") for x in listed.split(";")[:-1])}
    ours = AIRPORTS("EGBT")
    assert ours.source == "derived" and len(theirs) == len(ours.stands) > 3
    assert all(distance_m(theirs[each.name], each.position) < 0.05 for each in ours.stands)
