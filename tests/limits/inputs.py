"""Inputs of any size, and the readers that take them. A reader returns a count of what it has read."""

import json
import math
from pathlib import Path

from fgai.authoring.exports.export import export
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.liveries import Liveries
from fgai.files.missions import load_mission
from fgai.files.tiles import TileReader
from fgai.files.timetables import read_timetable
from fgai.files.types import load_types
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from stg_tools.tiles import tile_index, tile_path

HERE = LatLon(0.06, 0.06)  # the middle of a tile, where a degree is as wide as it is high
M_PER_DEG = 111_000
TILE = tile_path(Path(), "Objects", tile_index(*HERE))
GROUNDNET, THRESHOLDS = (f"Airports/X/M/P/XMPL.{kind}.xml" for kind in ("groundnet", "threshold"))
TIMETABLE = "AI/Traffic/A/a.xml"
MODEL = (
    'AC3Db\nMATERIAL "" rgb 1 1 1\nOBJECT poly\n{}numvert 3\n0 0 0\n1 0 0\n0 1 0\n'
    "numsurf 1\nSURF 0x10\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"
)


def write(folder, files):
    """A number stands for so many zero bytes, which take no room on the disk."""
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as stream:
            if isinstance(content, int):
                stream.truncate(content)
            else:
                stream.write(content.encode() if isinstance(content, str) else content)


def each(pattern, count):
    return "".join(map(pattern.format, range(count)))


def properties(inside, attributes=""):
    return f"<PropertyList{attributes}>{inside}</PropertyList>"


def place(east_m, north_m):
    return HERE.lat_deg + north_m / M_PER_DEG, HERE.lon_deg + east_m / M_PER_DEG


def spread(count, apart_m):
    """Places in a square round HERE."""
    side = math.isqrt(count) + 1
    return [place((n % side - side / 2) * apart_m, (n // side - side / 2) * apart_m) for n in range(count)]


def objects(count=1, inside="", model="m.ac", apart_m=40):
    """A scenery folder's files: a tile of objects that share a property file."""
    lines = (f"#!OBJECT_AI o.xml 0 {lon:.7f} {lat:.7f} 0 0\n" for lat, lon in spread(count, apart_m))
    return {
        TILE: "".join(lines),
        TILE.with_name("o.xml"): properties(f"<animated-model>{model}</animated-model>{inside}"),
        TILE.with_name("m.ac"): MODEL.format(""),
    }


def mission(groups, waypoints=1, group=None, **more):
    route = [{"latitude-deg": n / 100, "longitude-deg": 0} for n in range(waypoints)]
    plans = [{"name": f"G{n}", "type": "VAN", "waypoint": route, **(group or {})} for n in range(groups)]
    return json.dumps({"group": plans, **more})


def jetway_list(count, inside="", apart_m=60):
    jetway = "<jetway><model>generic</model><latitude-deg>{}</latitude-deg><longitude-deg>{}</longitude-deg>"
    return properties("".join(f"{jetway.format(*at)}{inside}</jetway>\n" for at in spread(count, apart_m)))


def thresholds(count=1):
    end = "<threshold><lat>{}</lat><lon>{}</lon><rwy>{}</rwy><elev-m>0</elev-m></threshold>"
    ends = (
        end.format(*place(0, -100 * n), "09") + end.format(*place(3000, -100 * n), "27") for n in range(count)
    )
    return properties("".join(f"<runway>{pair}</runway>" for pair in ends))


def groundnet(nodes, arcs, stands=()):
    """Places are in metres. A stand is (east, north, pushback node), and is numbered after the nodes."""
    node = '<node index="{}" lat="{:.7f}" lon="{:.7f}"/>\n'
    stand = '<Parking index="{}" lat="{:.7f}" lon="{:.7f}" heading="0" radius="20" pushBackRoute="{}"/>\n'
    return "".join(
        [
            "<groundnet>\n",
            *(node.format(n, *place(*at)) for n, at in enumerate(nodes)),
            *(stand.format(n, *place(x, y), to) for n, (x, y, to) in enumerate(stands, len(nodes))),
            *(f'<arc begin="{begin}" end="{end}"/>\n' for begin, end in arcs),
            "</groundnet>",
        ]
    )


def grid(node_count, stand_count):
    """Rows of taxi lines north of a runway, joined at every tenth node, with stands along them."""
    width = math.isqrt(5 * node_count)
    nodes = [(30 * (n % width), 150 * (n // width)) for n in range(node_count)]
    lines = [(n - 1, n) for n in range(node_count) if n % width]
    lines += [(n - width, n) for n in range(width, node_count) if n % width % 10 == 0]
    at = [n for n in range(width, node_count) if n % width % 2][:stand_count]
    stands = [(nodes[n][0], nodes[n][1] + 70, n) for n in at]
    lines += [(n, index) for index, n in enumerate(at, node_count)]
    arcs = [arc for line in lines for arc in (line, line[::-1])]
    return nodes, arcs, stands


def airport(node_count, stand_count):
    return {GROUNDNET: groundnet(*grid(node_count, stand_count)), THRESHOLDS: thresholds()}


def aircraft(fleet="F", model="a.xml"):
    return f"<aircraft><model>{model}</model><required-aircraft>{fleet}</required-aircraft></aircraft>\n"


def flight(callsign, fleet="F", repeat="WEEK", port="XMPL"):
    return (
        f"<flight><callsign>{callsign}</callsign><required-aircraft>{fleet}</required-aircraft>"
        f"<departure><port>EGLL</port><time>1/00:00</time></departure>"
        f"<arrival><port>{port}</port><time>1/02:00</time></arrival><repeat>{repeat}</repeat></flight>\n"
    )


def timetable(inside):
    return f"<trafficlist>{inside}</trafficlist>"


def read_tile(folder):
    changes = TileReader([folder], None).poll([HERE])
    return sum(map(len, changes.tiles.values())), *changes.problems[:1]


def read_mission(folder):
    simulation = new_simulation(airports := AirportFinder([folder]))
    (path,) = folder.glob("m.*")
    checked = load_mission(path, simulation.types, airports, simulation.parse_task)
    faults = [str(fault) for group in checked.groups for fault in group.faults]
    return sum(len(group.plan.waypoint) for group in checked.groups), *faults[:1]


def read_airport(folder):
    found = AirportFinder([folder])("XMPL")
    return len(found.network.nodes), len(found.runways), *found.problems[:1]


def read_flights(folder):
    found = read_timetable("XMPL", [folder], Liveries(load_types(), [folder]).type_of)
    return len(found.fleet()), *found.problems[:1]


def export_as(form, folder):
    out = folder.with_name(f"{folder.name}-{form}")
    return len(export(folder, out, form, [], Installation(None, None)).objects)
