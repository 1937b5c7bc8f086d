import gzip

import pytest

from fgai.files.airport import dat_index
from fgai.files.airport.finding import AirportFinder
from fgai.files.numbers import parse_coordinate
from fgai.files.resources import EXAMPLES
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from tests.support.paths import corpus, fg_root

GROUNDNET = "Airports/T/E/S/TEST.groundnet.xml"
CLEAN = """<groundnet>
<Parking index="0" name="Ä" number="1" lat="N10 0.05" lon="E20 0" heading="-10" radius="24M"
  airlineCodes="ice, SAS" pushBackRoute="2"/>
<node index="1" lat="N10 0" lon="E20 0"/><node index="2" lat="N10 0" lon="E20 0.1"/>
<arc begin="0" end="1"/><arc begin="1" end="0"/><arc begin="1" end="2"/><arc begin="2" end="1"/>
{}
</groundnet>"""


def write(root, name, text, encoding="utf-8"):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_bytes(text.encode(encoding))
    return root


def read(root, extra=""):
    return AirportFinder([write(root, GROUNDNET, CLEAN.format(extra))], None)("test")


def test_the_example_airport():
    airport = AirportFinder([EXAMPLES / "scenery"], None)("XMPL")
    assert [stand.name for stand in airport.stands] == ["1", "2", "3", "4", "R1", "R2"]
    assert distance_m(airport.stand("1").position, airport.stand("2").position) == pytest.approx(60, abs=0.01)
    assert [(end.name, round(end.heading_deg)) for end in airport.runways[0]] == [("09", 90), ("27", 270)]
    assert (airport.elevation_m, airport.problems) == (40, ())


@pytest.mark.parametrize(
    "text", ["W3 20.793", "W-3 -20.793", "w03  20,793 ", "-3.34655", "W3.34655", "3°20'47.58\"W", "-3 20.793"]
)
def test_coordinate_spellings(text):
    assert parse_coordinate(text, "EW") == pytest.approx(-3.34655)


@pytest.mark.parametrize("text", ["", "nan", "N3 20", "E181 0", "E3 61", "1e5", "E1.2.3", "EW3"])
def test_bad_coordinates(text):
    with pytest.raises(ValueError, match="is not a"):
        parse_coordinate(text, "EW")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("name", [GROUNDNET, GROUNDNET.lower(), "Airports/T/E/S/TEST.parking.xml"])
def test_files_as_people_save_them(tmp_path, encoding, name):
    root = write(tmp_path / "my scenery", name, CLEAN.format("").replace("\n", "\r\n"), encoding)
    stand = AirportFinder([root], None)("TEST").stand("ä1")
    assert (stand.heading_deg, stand.radius_m, stand.airlines) == (350, 24, ("ICE", "SAS"))
    assert stand.pushback_route == (0, 1, 2)


@pytest.mark.parametrize(
    ("element", "message"),
    [
        ('<node index="3" lat="north" lon="E20 0"/>', "not a coordinate"),
        ('<node index="3" lat="S10 0" lon="E20 0"/>', "km from the airport"),
        ('<node index="1" lat="N10 1" lon="E20 0"/>', "already in use"),
        ('<node index="3" lat="N10 0" lon="E20 0"/>', "lies on node 1"),
        ('<node lat="N10 1" lon="E20 0"/>', "no index"),
        ('<arc begin="1" end="9"/>', "names no usable node"),
        ('<Parking index="3" lat="N10 1" lon="E20 0" heading="inf"/>', "not a number"),
    ],
)
def test_a_bad_element_takes_out_only_itself(tmp_path, element, message):
    airport = read(tmp_path, element)
    assert (len(airport.stands), len(airport.network.nodes), len(airport.network.arcs)) == (1, 3, 4)
    assert [p for p in airport.problems if "groundnet.xml:6: " in p and message in p]


def test_faults_of_the_network_are_listed(tmp_path):
    airport = read(
        tmp_path,
        """<Parking index="3" name="ä1" lat="N10 1" lon="E20 0" heading="0" pushBackRoute="1"/>
        <node index="4" lat="N10 2" lon="E20 0"/><node index="5" lat="N10 3" lon="E20 0"/>
        <node index="6" lat="N10 2.9" lon="E20 0.001"/><arc begin="4" end="5"/><arc begin="5" end="6"/>""",
    )
    assert [stand.name for stand in airport.stands] == ["Ä1", "ä1-2"]
    assert (4, 6) in airport.network.arcs and (6, 4) not in airport.network.arcs
    for message in "second stand", "pushBackRoute", "island", "dead end", "no arc touches", "doubles back":
        assert message in "\n".join(airport.problems)


@pytest.mark.parametrize(
    "text", ["<PropertyList>", "<PropertyList><runway><threshold/></runway></PropertyList>"]
)
def test_bad_thresholds_leave_the_network_usable(tmp_path, text):
    airport = read(write(tmp_path, "Airports/T/E/S/TEST.threshold.xml", text))
    assert airport.stands and not airport.runways and "threshold.xml:1: " in airport.problems[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [("<groundnet>", "broken XML"), ("<html/>", "<groundnet>"), ("<groundnet/>", "no stand")],
)
def test_an_unusable_file(tmp_path, text, message):
    with pytest.raises(FgaiError, match=f"TEST.groundnet.xml.*{message}"):
        AirportFinder([write(tmp_path, GROUNDNET, text)], None)("TEST")


def test_the_search_order_and_the_cache(tmp_path):
    finder = AirportFinder([], None)
    with pytest.raises(FgaiError, match="--scenery"):
        finder("TEST")
    with pytest.raises(FgaiError, match="not an airport code"):
        finder("../x")
    finder.fg_root = write(tmp_path / "data", "AI/Airports/TEST/parking.xml", CLEAN.replace("Ä", "old"))
    assert finder("TEST").stands[0].name == "old1"
    finder.scenery_roots = [write(tmp_path / name, GROUNDNET, CLEAN.replace("Ä", name)) for name in "ab"]
    assert finder("TEST").stands[0].name == "a1"
    assert finder("TEST") is finder("test")


@pytest.mark.parametrize(
    ("lon", "arcs"), [("0.05", {(1, 3), (3, 2), (3, 4), (4, 3)}), ("0.1", {(1, 3), (3, 1), (3, 4), (4, 3)})]
)
def test_a_line_that_stops_just_short_is_joined(tmp_path, lon, arcs):
    line = f"""<node index="3" lat="N9 59.999" lon="E20 {lon}"/>
        <node index="4" lat="N9 59.9" lon="E20 {lon}"/>
        <arc begin="3" end="4"/><arc begin="4" end="3"/>"""
    airport = read(tmp_path / "near", line)
    assert len(airport.network.parts) == 1 and arcs <= set(airport.network.arcs)
    assert "is joined to it" in "".join(airport.problems)
    assert len(airport.stands[0].pushback_route) == (4 if lon == "0.05" else 3)
    assert len(read(tmp_path / "far", line.replace("59.999", "59.99")).network.parts) == 2


@pytest.mark.parametrize(("written", "used"), [(0, 90), (270, 90), (70, 70), (180, 180)])
def test_a_stand_with_no_heading_or_a_reversed_one_is_turned_along_its_line(tmp_path, written, used):
    stand = f'<Parking index="3" lat="N10 0" lon="E20 0.13" heading="{written}"/><arc begin="2" end="3"/>'
    airport = read(tmp_path, stand)
    assert airport.stand("3").heading_deg == used
    assert any(":6: " in p and 'heading="90"' in p for p in airport.problems) == (written != used)


APT_DAT = """I
1000 Version

1 999 0 0 TESTS Another
100 45 1 0 0.25 0 2 1 01 11 20 0 0 3 7 0 0 19 11.02 20 0 0 3 0 0 0
1   100 1 1 TEST Tést
{}
10 10.0 20.0 xxx 178.14 2154 0.0 0.0 60 161161 2 0 0 0.25 0
100 45 1 0 0.25 0 2 1 18 north 20 0 0 3 7 0 0 36 10 20 0 0 3 0 0 0

17 5 0 0 NEXT A heliport
100 45 1 0 0.25 0 2 1 02 12 20 0 0 3 7 0 0 20 12.02 20 0 0 3 0 0 0
99
"""
ROW_100 = "100 45 1 0 0.25 0 2 1 09L 10.0 020.0 30.48 0 3 7 0 0 27R 10.0 020.02 0.0 0 3 0 0 0"
ROW_10 = "10 10.0 20.01 09L 90.0 7194 100.0000 0.0 150 161161 1 0 0 0.25 0"


@pytest.mark.parametrize("piece_bytes", [100, 1 << 20])
@pytest.mark.parametrize(("name", "row"), [("a.dat", ROW_100), ("a.DAT.gz", ROW_100), ("a.dat", ROW_10)])
def test_runways_from_apt_dat(tmp_path, monkeypatch, name, row, piece_bytes):
    monkeypatch.setattr(dat_index, "PIECE_BYTES", piece_bytes)
    write(tmp_path, "NavData/apt/0.dat.gz", "not packed")
    data = APT_DAT.format(row).replace("\n", "\r\n").encode("latin-1")
    (tmp_path / "NavData/apt" / name).write_bytes(gzip.compress(data) if name.endswith("gz") else data)
    airport = read(tmp_path)
    ((west, east),) = airport.runways
    assert (west.name, round(west.heading_deg), east.name, east.displaced_m) == ("09L", 90, "27R", 0)
    assert distance_m(east.position, LatLon(10, 20.02)) < 0.5
    assert (west.displaced_m, airport.elevation_m) == pytest.approx((30.48, 30.48))
    assert airport.network.nodes[1].on_runway
    assert "0.dat.gz: cannot read" in airport.problems[0] and f"{name}:9: " in airport.problems[1]


@pytest.mark.audit
def test_caracas_has_runways_though_it_has_no_threshold_file():
    airport = AirportFinder([corpus()], fg_root())("SVMI")
    assert [end.name for runway in airport.runways for end in runway] == ["10", "28", "09", "27"]
    assert airport.elevation_m == pytest.approx(71.6, abs=0.1)


def test_flightgears_own_airports():
    finder = AirportFinder([], fg_root(), as_drawn=True)
    bikf, phnl = finder("BIKF"), finder("PHNL")
    assert (len(bikf.stands), len(bikf.runways)) == (55, 2) and 30 < bikf.elevation_m < 60
    assert len({stand.name for stand in phnl.stands}) == 76


def test_a_minus_after_the_hemisphere_does_not_mirror_edinburgh():
    airport = AirportFinder([corpus()], None)("EGPH")
    assert len(airport.stands) == 62
    assert all(distance_m(stand.position, airport.runways[0][0].position) < 4000 for stand in airport.stands)
