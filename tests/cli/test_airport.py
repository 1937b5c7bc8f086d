import json
import math
import shutil

import pytest
from PIL import Image
from typer.testing import CliRunner

from fgai.cli.main import app
from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.world.geodesy import LatLon, distance_m, offset

WEST_END = LatLon(52.54999883, 0.73334148)  # of XMPL's runway, which runs 2,260 m east
# A taxiway 150 m north of the runway, joined to it at both ends.
NODES = {1: (20, 0), 2: (20, 150), 3: (1000, 150), 4: (2240, 150), 5: (2240, 0)}
LINES = [(1, 2), (2, 3), (3, 4), (4, 5)]


def position(east_m, north_m):
    return offset(WEST_END, 90.0, east_m, -north_m)


def at(east_m, north_m):
    return 'lat="{:.7f}" lon="{:.7f}"'.format(*position(east_m, north_m))


def stand(index, east_m, north_m, heading=0, radius=19, name=None):
    place = at(east_m, north_m)
    return f'<Parking index="{index}" name="{name or index}" {place} heading="{heading}" radius="{radius}"/>'


@pytest.fixture
def check(tmp_path, monkeypatch):
    """The given elements are on lines 2, 3 and so on."""
    monkeypatch.setenv("FG_ROOT", str(tmp_path / "none"))
    folder = tmp_path / "Airports/X/M/P"
    folder.mkdir(parents=True)
    shutil.copy(EXAMPLES / "scenery/Airports/X/M/P/XMPL.threshold.xml", folder)

    def check(*elements, nodes=NODES, lines=LINES, flags=("--json",), icao="XMPL"):
        rows = ["<groundnet>", *elements, *(f'<node index="{i}" {at(*xy)}/>' for i, xy in nodes.items())]
        rows += [f'<arc begin="{a}" end="{b}"/><arc begin="{b}" end="{a}"/>' for a, b in lines]
        (folder / "XMPL.groundnet.xml").write_text("\n".join([*rows, "</groundnet>"]), "utf-8")
        result = CliRunner().invoke(
            app, ["airport", "check", icao, "--scenery", str(tmp_path), *flags], catch_exceptions=False
        )
        return result.exit_code, json.loads(result.stdout) if "--json" in flags else result.output

    return check


def faults(report, severity):
    return [(each["code"], each["line"]) for each in report["faults"] if each["severity"] == severity]


def test_a_sound_airport(check):
    code, report = check(stand(10, 1000, 230), stand(11, 1100, 230, radius=29), lines=[*LINES, (3, 10)])
    assert (code, report["valid"], report["movements-per-week"], faults(report, "warning")) == (
        0,
        True,
        0,
        [],
    )
    assert [(each["name"], each["largest-type"]) for each in report["stands"]] == [
        ("10", "B738"),
        ("11", "A332"),
    ]
    assert [(each["name"], each["exits"] > 0, each["stands"]) for each in report["runways"]] == [
        ("09", True, 2),
        ("27", True, 2),
    ]


def test_each_lost_stand_has_its_line_its_place_and_its_cause(check):
    code, report = check(
        stand(10, 1000, 230),
        stand(11, 500, 600),
        stand(12, 1500, 20),
        stand(13, 1200, 230, radius=2),
        stand(14, 1020, 230),
        stand(15, 300, 700),
        nodes=NODES | {6: (300, 600)},
        lines=[*LINES, (3, 10), (6, 15)],
    )
    assert code == 0
    assert faults(report, "warning") == [("stand-on-runway", 4), *(("stand-unusable", n) for n in (3, 5, 7))]
    assert {("stands-overlap", 2), ("island", 13)} <= set(faults(report, "note"))
    _, far, small, apart = report["faults"][:4]
    assert "no taxi line" in far["cause"] and far["cure"] == "Add a lead-in line."
    assert "radius" in small["cause"] and "not joined" in apart["cause"]
    assert distance_m(LatLon(far["latitude-deg"], far["longitude-deg"]), position(500, 600)) < 0.1
    assert [each["name"] for each in report["stands"] if each["usable"]] == ["10", "14"]


def test_a_stand_on_the_way_to_many_others(check):
    row = [stand(20 + n, 400 + 50 * n, 230) for n in range(22)]
    _, report = check(stand(10, 2000, 165), stand(11, 200, 165, 90), *row)
    assert "stand-on-taxi-line" in dict(faults(report, "warning"))


@pytest.mark.parametrize(("lines", "network"), [([], "runway-only"), ([(2, 3), (3, 4)], "groundnet")])
def test_where_nothing_can_taxi_aircraft_still_land_and_leave(check, lines, network):
    code, report = check(
        stand(10, 1000, 230), lines=lines, nodes=NODES | {2: (20, 400), 3: (900, 400), 4: (2000, 400)}
    )
    assert (code, report["valid"], report["network"]) == (0, True, network)
    assert {"no-parking", "stand-unusable"} <= dict(faults(report, "warning")).keys()
    assert report["stands"][0]["reason"] and not report["stands"][0]["usable"]


def test_an_unknown_airport_and_a_broken_file(check):
    code, report = check(icao="NONE")
    assert (code, faults(report, "error")) == (1, [("unknown", None)])
    code, report = check("<a></b>")
    assert (code, faults(report, "error")) == (1, [("unreadable", 2)])


@pytest.mark.parametrize(
    ("heading", "radius", "tip", "largest"), [(165, 19, (985, 290), "B738"), (270, 10, (1030, 230), "DHC6")]
)
def test_a_curve_is_added_in_place_of_a_hairpin(check, tmp_path, heading, radius, tip, largest):
    nodes = NODES | {6: tip, 7: (960, 190)}
    lines = [*LINES, (3, 7), (7, 6), (6, 10)]
    _, report = check(stand(10, 1000, 230, heading, radius), stand(11, 1500, 230), nodes=nodes, lines=lines)
    assert ("curve", 2) in faults(report, "note") and report["stands"][0]["largest-type"] == largest
    airport = AirportFinder([tmp_path])("XMPL")
    points = {index: node.point for index, node in airport.network.nodes.items()}
    drawn = [points[a] + (points[b] - points[a]) * n / 100 for a, b in lines[-3:] + LINES for n in range(101)]
    added = [point for index, point in points.items() if index not in airport.lines]
    assert added and all(min(abs(point - other) for other in drawn) < max(radius, 16.5) for point in added)


@pytest.mark.parametrize("far_m", [60, 900])
def test_the_text_and_the_picture(check, tmp_path, far_m):
    out = tmp_path / "new folder/a.PNG"
    stands = stand(10, 1000, 230, name="$\\frac{東$"), stand(11, 1000 + far_m, 400, radius=15)
    code, text = check(*stands, flags=("--out", str(out)))
    assert code == 0 and "  1 warning: " in text and 'groundnet.xml:3: stand "11" is not used' in text
    assert "uses 1 of 2 stands" in text and "in no timetable" in text
    with Image.open(out) as picture:
        colours = picture.convert("RGB").getcolors(math.prod(picture.size))
    for wanted in (187, 227, 182), (245, 176, 168):  # a stand in use, and one that is not
        assert sum(count for count, colour in colours if math.dist(colour, wanted) < 4) > 50
    assert check(*stands, flags=("--out", str(tmp_path / "a.doc")))[0] == 2
