"""Writes the files of XFLD, a made-up airport. A point is metres east plus i times metres north."""

from pathlib import Path

from pyproj import Proj

from fgai.files.airport.finding import AirportFinder
from stg_tools.tiles import tile_folder, tile_index
from tests.support.home import write
from tests.support.traffic_day import Day

ICAO, APT, FILES = "XFLD", "NavData/apt/a.dat", "Airports/X/F/L/XFLD"
_MAP = Proj(proj="aeqd", lat_0=52.55, lon_0=0.95, ellps="WGS84")
_BOX = """AC3Db
OBJECT world
kids 1
OBJECT poly
numvert 4
-100 12 -100
100 12 -100
100 12 100
-100 12 100
numsurf 1
SURF 0x10
mat 0
refs 4
0 0 0
1 0 0
2 0 0
3 0 0
kids 0
"""


def lat_lon(point):
    return _MAP(complex(point).real, complex(point).imag, inverse=True)[::-1]


def point_of(position):
    return complex(*_MAP(position[1], position[0]))


def _at(point):
    return "{:.8f} {:.8f}".format(*lat_lon(point))


def runway(names=("09", "27"), begin=0, end=2400, surface=1, width_m=45):
    ends = (f"{name} {_at(point)} 0 0 3 0 0 0" for name, point in zip(names, (begin, end), strict=True))
    return [f"100 {width_m} {surface} 0 0.25 0 2 1 {' '.join(ends)}"]


def paving(low, high):
    corners = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
    return [
        "110 1 0.25 0 Paving",
        *(f"{113 if n == 3 else 111} {_at(each)}" for n, each in enumerate(corners)),
    ]


def paint(*points, code=1):
    return ["120 Line", *(f"111 {_at(point)} {code}" for point in points[:-1]), f"115 {_at(points[-1])}"]


def start(name, point, heading_deg=0):
    return [f"1300 {_at(point)} {heading_deg} gate jets {name}"]


def helipad(point):
    return [f"102 H1 {_at(point)} 0 20 20 1 0 0 0.25 0"]


def routes(points, edges):
    """An edge is two indices and a class, such as E."""
    nodes = (f"1201 {_at(point)} both {number} n" for number, point in enumerate(points))
    return ["1200", *nodes, *(f"1202 {a} {b} twoway taxiway_{kind} T" for a, b, kind in edges)]


def apt_dat(*parts):
    rows = (row for part in parts for row in part)
    return {APT: "\n".join(["I", "1100 Version", f"1 131 0 0 {ICAO} Field", *rows, "99", ""])}


def groundnet(stands, nodes=(), lines=()):
    """A stand is a name, a point, a heading and a radius. Lines count the stands and then the nodes."""

    def at(point):
        return 'lat="{:.8f}" lon="{:.8f}"'.format(*lat_lon(point))

    rows = [
        f'<Parking index="{n}" name="{name}" {at(point)} heading="{heading}" radius="{radius}"/>'
        for n, (name, point, heading, radius) in enumerate(stands)
    ]
    rows += [f'<node index="{n}" {at(point)}/>' for n, point in enumerate(nodes, len(stands))]
    rows += [f'<arc begin="{a}" end="{b}"/><arc begin="{b}" end="{a}"/>' for a, b in lines]
    return {f"{FILES}.groundnet.xml": "\n".join(["<groundnet>", *rows, "</groundnet>"])}


def hall(model, point):
    """With `hall.ac`, a building 200 m square."""
    lat_deg, lon_deg = lat_lon(point)
    folder = f"Objects/{tile_folder(tile := tile_index(lat_deg, lon_deg))}"
    return {
        f"{folder}/{tile}.stg": f"OBJECT_STATIC {model} {lon_deg} {lat_deg} 40 0\n",
        f"{folder}/hall.ac": _BOX,
    }


def timetable(a_day, apart_min=10):
    """So many turnarounds of a 737 from 08:00, each of two hours."""

    def flight(name, ports, minutes):
        time = f"<time>{minutes // 60:02}:{minutes % 60:02}:00</time>"
        return (
            f"<flight><callsign>{name}</callsign><required-aircraft>F</required-aircraft>"
            f"<departure><port>{ports[0]}</port>{time}</departure>"
            f"<arrival><port>{ports[1]}</port>{time}</arrival><repeat>24Hr</repeat></flight>"
        )

    flights = "".join(
        flight(f"IN{n}", ("XFAR", ICAO), 480 + apart_min * n)
        + flight(f"OUT{n}", (ICAO, "XFAR"), 600 + apart_min * n)
        for n in range(a_day)
    )
    aircraft = (
        "<aircraft><model>Aircraft/738/738.xml</model><radius>18</radius><airline>XXX</airline>"
        "<flighttype>gate</flighttype><required-aircraft>F</required-aircraft></aircraft>"
    )
    return {"AI/Traffic/X/XXX.xml": f"<trafficlist>{aircraft}{flights}</trafficlist>"}


# A taxiway 180 m north of the runway, with three links to it, and an apron behind that.
TAXIWAYS = [
    *paving(0 + 168j, 2400 + 192j),
    *(row for east_m in (0, 1400, 2376) for row in paving(east_m + 0j, east_m + 24 + 180j)),
]
APRON = paving(700 + 180j, 1300 + 400j)


class Field:
    def __init__(self, folder, files):
        self.folder = Path(folder)
        self.scenery = write(self.folder / "scenery", files)
        self.layout = AirportFinder([self.scenery])(ICAO)
        self.stands = {each.name: point_of(each.position) for each in self.layout.stands}
        self.codes = {each.code for each in self.layout.faults}

    def day(self, arguments="", **options):
        return Day(self.folder / "out", ICAO, arguments, [self.scenery], **options)

    def audit(self, day):
        return day.audit(icao=ICAO, paving=self.scenery / APT)
