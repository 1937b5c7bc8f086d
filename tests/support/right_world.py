"""Compares what FlightGear draws, read from its AI manager's nodes, with what a bridge lists."""

import re
from collections import Counter
from itertools import filterfalse
from typing import NamedTuple

from pyproj import Geod

from fgai.link import control
from tests.support.jetway_scene import TYPES
from tests.support.telnet import FLEET, wait_until

GEOD = Geod(ellps="WGS84")
AT_REST_M = 0.5
LAG_S = 0.5  # between the bridge's answer and FlightGear's
MPS_PER_KT = 0.5144
MAP_ENTRY = re.compile(r"/ai/models/aircraft\[\d{5}\]")  # stands for a static object on the map

# In one frame, and through a file: telnet drops long answers.
SURVEY = """
    var file = io.open(getprop("/sim/fg-home") ~ "/Export/world.txt", "w");
    foreach (var node; props.getNode("/ai/models").getChildren()) {
        var row = [node.getName(), node.getPath()];
        var paths = ["position/latitude-deg", "position/longitude-deg", "velocities/true-airspeed-kt"];
        if (row[0] == "object") paths = ["name", "native", "jetway/state"];
        elsif (find(row[0], "static aircraft ship") < 0 or !node.getValue("valid")) continue;
        foreach (var path; paths) append(row, (node.getValue(path) or "") ~ "");
        io.write(file, string.join("\\t", row) ~ "\\n");
    }
    io.close(file);
    return getprop("/sim/time/elapsed-sec");
"""


class Drawn(NamedTuple):
    lat: float
    lon: float
    speed_mps: float
    jetway_state: str

    def apart_m(self, lat, lon, *_):
        return GEOD.inv(self.lon, self.lat, lon, lat)[2]


class Survey:
    def __init__(self, simulator):
        self.time_s = float(simulator.telnet.nasal(SURVEY))
        text = (simulator.home / "Export" / "world.txt").read_text(errors="replace")
        rows = [line.split("\t") for line in text.splitlines()]
        objects = [rest for kind, _, *rest in rows if kind == "object"]
        natives = {
            path: [float(each or 0) for each in rest] for kind, path, *rest in rows if kind != "object"
        }
        self.drawn = {}
        self.faults = [
            f"{name} is there twice" for name, n in Counter(o[0] for o in objects).items() if n > 1
        ]
        for name, native, state in objects:
            if native in natives:
                lat, lon, speed_kt = natives.pop(native)
                self.drawn[name] = Drawn(lat, lon, speed_kt * MPS_PER_KT, state)
            else:
                self.faults.append(f"{name} has no native object of its own")
        places = {each[:2] for each in self.drawn.values()}
        for path, (lat, lon, _) in natives.items():
            if not (MAP_ENTRY.fullmatch(path) and (lat, lon) in places):
                self.faults.append(f"{path} is an orphan")

    def moved_m(self, earlier):
        both = self.drawn.keys() & earlier.drawn.keys()
        return {name: self.drawn[name].apart_m(*earlier.drawn[name]) for name in both}


def model_place(row):
    """An aircraft is listed by its middle, and drawn by its model's origin."""
    lat, lon = row["latitude-deg"], row["longitude-deg"]
    if type_ := TYPES.get(row["type"]):
        for turn_deg, metres in ((0, type_.model_origin.forward_m), (90, type_.model_origin.right_m)):
            lon, lat, _ = GEOD.fwd(lon, lat, row["heading-deg"] + turn_deg, metres)
    return lat, lon


def differences(survey, rows):
    listed = {row["id"]: row for row in rows if "latitude-deg" in row and row["id"] != "user"}
    missing = filterfalse(
        FLEET.fullmatch, listed.keys() - survey.drawn.keys()
    )  # those are drawn only near by
    found = survey.faults + [f"{name} is missing" for name in missing]
    for name, drawn in survey.drawn.items():
        if (row := listed.get(name)) is None:
            if drawn.speed_mps or not FLEET.fullmatch(name):  # one in its depot is not listed
                found.append(f"{name} is not the bridge's")
        elif (off_m := drawn.apart_m(*model_place(row))) > AT_REST_M + LAG_S * drawn.speed_mps:
            found.append(f"{name} is {off_m:.1f} m off")
        elif row["type"] == "jetway" and row["state"] != drawn.jetway_state:
            found.append(f"{name} is {drawn.jetway_state}, not {row['state']}")
    return found


def wait_until_same(simulator, command_port, also=lambda survey: True):
    """Gives the first survey that agrees with the bridge, and for which `also` holds."""
    found = []

    def agrees():
        survey = Survey(simulator)
        found[:] = differences(survey, control.send(command_port, "list")["data"])
        return not found and also(survey) and survey

    try:
        return wait_until(agrees, 60, "the right world")
    except AssertionError as error:
        raise AssertionError(f"{error}: {found}") from None
