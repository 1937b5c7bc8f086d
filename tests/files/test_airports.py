import pytest

from fgai.files.airports import AirportFinder
from fgai.files.groundnet import parse_coordinate
from fgai.files.resources import EXAMPLES
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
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


def test_flightgears_own_airports():
    finder = AirportFinder([], fg_root())
    bikf, phnl = finder("BIKF"), finder("PHNL")
    assert (len(bikf.stands), len(bikf.runways)) == (55, 2) and 30 < bikf.elevation_m < 60
    assert len({stand.name for stand in phnl.stands}) == 76


def test_a_minus_after_the_hemisphere_does_not_mirror_edinburgh():
    airport = AirportFinder([corpus()], None)("EGPH")
    assert len(airport.stands) == 62
    assert all(distance_m(stand.position, airport.runways[0][0].position) < 4000 for stand in airport.stands)
