"""Every aircraft that FlightGear's AI manager has, read in one frame from the nodes that it draws."""

import re
from typing import NamedTuple

from lxml import etree

from tests.support.paths import fg_root
from tests.support.scene import POSE
from tests.support.telnet import MAP_ENTRIES

# Through a file: telnet drops long answers.
PATHS = [*POSE, "velocities/true-airspeed-kt"]
SURVEY = f"""
    var ours = {{}};
    var models = props.getNode("/ai/models");
    foreach (var object; models.getChildren("object")) ours[object.getValue("native") or ""] = object;
    var file = io.open(getprop("/sim/fg-home") ~ "/Export/sky.txt", "w");
    foreach (var node; models.getChildren("aircraft") ~ models.getChildren("static")) {{
        var object = ours[node.getPath()];
        if (!node.getValue("valid") or node.getIndex() >= {MAP_ENTRIES}) continue;
        if (object == nil ? node.getName() == "static" : object.getValue("callsign") == nil) continue;
        # One that the add-on has just let go stays valid for a frame.
        if (object == nil and node.getValue("controls/flight/vertical-mode") == "pitch") continue;
        var row = object == nil ? [node.getValue("callsign"), node.getPath(), ""]
            : [object.getValue("callsign"), node.getPath(), object.getValue("path")];
        foreach (var path; {PATHS}) append(row, sprintf("%.8f", node.getValue(path) or 0));
        var ground = geodinfo(num(row[3]), num(row[4]));
        io.write(file, string.join("\\t", row) ~ sprintf("\\t%.2f\\n", ground == nil ? 0 : ground[0]));
    }}
    io.close(file);
    return getprop("/sim/time/elapsed-sec");
"""


class Seen(NamedTuple):
    callsign: str
    node: str
    model: str  # empty for FlightGear's own traffic
    lat: float
    lon: float
    alt_ft: float
    heading: float
    pitch: float
    roll: float
    speed_kt: float
    ground_m: float

    @property
    def height_m(self):
        return self.alt_ft * 0.3048 - self.ground_m

    @property
    def pose(self):
        return dict(zip(POSE, self[3:9], strict=True))


def survey(simulator):
    """The simulator's elapsed time, and the aircraft."""
    time_s = float(simulator.telnet.nasal(SURVEY))
    text = (simulator.home / "Export" / "sky.txt").read_text(errors="replace")
    rows = (line.split("\t") for line in text.splitlines())
    return time_s, [Seen(*row[:3], *map(float, row[3:])) for row in rows]


def own_traffic_options(icao, folder, files="*/*.xml"):
    """Gives FlightGear's own traffic only the fleets that fly to `icao`, a pattern: all take it minutes."""
    for file in (fg_root() / "AI/Traffic").glob(files):
        if not re.search(icao.encode(), file.read_bytes()):
            continue
        root = etree.parse(file).getroot()
        ports = (port for port in root.xpath("flight/*/port") if re.fullmatch(icao, port.text or ""))
        fleets = {port.getparent().getparent().findtext("required-aircraft") for port in ports}
        root[:] = [each for each in root.xpath("*") if each.findtext("required-aircraft") in fleets]
        copy = folder / file.relative_to(fg_root())
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8"))
    return [f"--data={folder}"]
