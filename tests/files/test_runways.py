"""Runways from apt.dat and threshold files together; finding airports by place; files that change."""

import gzip

import pytest

from fgai.files import cache as caching
from fgai.files.airport import dat_index
from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.layout.active_runway import active_runway
from fgai.layout.runways import strips, strips_named
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon
from tests.support.home import write
from tests.support.paths import fg_root

APT, STEM = "NavData/apt/a.dat", "Airports/T/E/S/TEST"
GROUNDNET = (
    '<groundnet><Parking index="0" name="{}" lat="10.004" lon="20.01" heading="0" radius="20"/></groundnet>'
)


def apt_dat(*runways, code="TEST"):
    """Each runway runs east from 20° E: its names, its latitude and its surface."""
    row = "100 30 {3} 0 0.25 0 2 1 {0} {2} 20 0 0 3 7 0 0 {1} {2} 20.02 0 0 3 0 0 0\n"
    return f"I\n1000\n1 100 0 0 {code} Test\n" + "".join(row.format(*each) for each in runways) + "99\n"


def thresholds(*runways):
    end = "<threshold><rwy>{}</rwy><lat>{}</lat><lon>{}</lon></threshold>"
    pairs = (end.format(east, lat, 20.021) + end.format(west, lat, 20) for west, east, lat in runways)
    return "<PropertyList>" + "".join(f"<runway>{pair}</runway>" for pair in pairs) + "</PropertyList>"


def names(airport):
    return [(each.name, *each.threshold.aliases) for each in strips(airport)]


def test_keflavik_has_flightgears_names_and_answers_to_the_old_ones():
    airport = AirportFinder([], fg_root())("BIKF")
    assert names(airport) == [("01", "02"), ("19", "20"), ("10", "11"), ("28", "29")]
    assert [strips_named(airport, name)[0].name for name in ("2", "11", "10")] == ["01", "10", "10"]


def test_ends_are_matched_by_place_and_flightgears_name_wins(tmp_path):
    files = {
        APT: apt_dat(("9", "27", 10, 1), ("10", "28", 10.01, 3)),
        f"{STEM}.threshold.xml": thresholds(("10", "28", 10.0001), ("11", "29", 10.01), ("09", "26", 10.02)),
    }
    airport = AirportFinder([write(tmp_path, files)])("TEST")
    assert names(airport) == [("09",), ("27",), ("10", "11"), ("28", "29"), ("26",), ("09-2",)]
    assert [end.position for end in airport.runways[0]] == [(10.0001, 20), (10.0001, 20.021)]
    assert [(west.paved, west.width_m) for west, _ in airport.runways] == [
        (True, 30),
        (False, 30),
        (True, 45),
    ]
    assert active_runway(airport, 270).name == "27"


def test_the_atis_weighs_surface_and_localizer_and_knows_only_apt_dat(tmp_path):
    finder = AirportFinder([write(tmp_path, {f"{STEM}.threshold.xml": thresholds(("08", "26", 10.03))})])
    assert active_runway(finder("TEST"), 100).name == "08"
    write(tmp_path, {APT: apt_dat(("09R", "27L", 10, 3), ("09C", "27C", 10, 1), ("09L", "27R", 10, 1))})
    assert active_runway(finder("TEST"), 100).name == "09C"
    write(tmp_path, {"NavData/nav/a.dat": "I\n810\n4 10 20 0 11130 18 90.0 ITST TEST 9L ILS-cat-I\n"})
    assert [active_runway(finder("TEST"), wind_deg).name for wind_deg in (100, 260)] == ["09L", "27C"]


def test_apt_dat_is_read_once_until_it_changes(tmp_path, monkeypatch):
    read, pieces = [], dat_index._pieces
    monkeypatch.setattr(dat_index, "_pieces", lambda path: read.append(path) or pieces(path))
    monkeypatch.setattr(caching, "user_cache_path", lambda *_, **__: tmp_path / "cache")

    def in_a_new_process():
        dat_index._index.cache_clear()
        airport = AirportFinder([], tmp_path)("TEST")
        return airport.runways[0][0].name, round(airport.elevation_m), len(read)

    write(tmp_path, {"Airports/apt.dat.gz": gzip.compress(apt_dat(("09", "27", 10, 1)).encode())})
    assert in_a_new_process() == in_a_new_process() == ("09", 30, 1)
    write(tmp_path, {"Airports/apt.dat.gz": gzip.compress(apt_dat(("08L", "26R", 10, 1)).encode(), 0)})
    assert in_a_new_process() == ("08L", 30, 2)
    (cache,) = (tmp_path / "cache").rglob("*.npz")
    cache.write_bytes(cache.read_bytes()[:300])
    assert in_a_new_process() == in_a_new_process() == ("08L", 30, 3)


def test_the_airports_near_a_place(tmp_path):
    files = {
        APT: apt_dat(("09", "27", 10, 1)),
        "NavData/apt/b.dat": apt_dat(("09", "27", 10.05, 1), code="NEXT"),
    }
    finder = AirportFinder([write(tmp_path, files), EXAMPLES / "scenery"])
    places = [(10.01, 20.01), (10.04, 20.01), (10, 20.07), (10, 20.08), (10, -159.99), (52.55, 0.75)]
    expected = [["TEST", "NEXT"], ["NEXT", "TEST"], ["TEST"], [], [], ["XMPL"]]
    assert [finder.near(LatLon(*place)) for place in places] == expected
    write(tmp_path, {"Airports/L/A/T/LATE.groundnet.xml": GROUNDNET.format("A")})
    assert finder.near(LatLon(10.004, 20.01)) == ["LATE", "TEST", "NEXT"]


def test_an_airport_is_read_again_when_its_own_files_change(tmp_path):
    finder = AirportFinder([tmp_path / "TerraSync"])
    with pytest.raises(FgaiError, match="TerraSync on"):
        finder("TEST")
    root = write(tmp_path / "TerraSync", {APT: apt_dat(("09", "27", 10, 1))})
    empty = finder("TEST")
    write(root, {"Airports/T/E/S/TESS.groundnet.xml": GROUNDNET.format("other")})
    assert finder("TEST") is empty and not empty.stands
    for name in ("new", "changed"):
        write(root, {f"{STEM}.groundnet.xml": GROUNDNET.format(name)})
        assert finder("TEST") is finder("TEST") and finder("TEST").stands[0].name == name


@pytest.mark.parametrize(("version", "stands"), [("2020.3.16", ["old"]), ("2024.1.5", [])])
def test_only_2024_stops_at_the_folder_that_rebuilt_the_airport(tmp_path, version, stands):
    roots = [
        tmp_path / "first",
        write(tmp_path / "rebuilt", {APT: apt_dat(("09", "27", 10, 1))}),
        write(tmp_path / "old", {f"{STEM}.groundnet.xml": GROUNDNET.format("old")}),
    ]
    data = {"version": version, "AI/Airports/TEST/parking.xml": GROUNDNET.format("older")}
    finder = AirportFinder(roots, write(tmp_path / "data", data))
    assert [stand.name for stand in finder("TEST").stands] == stands
    write(roots[0], {f"{STEM}.groundnet.xml": GROUNDNET.format("first")})
    assert finder("TEST").stands[0].name == "first"
