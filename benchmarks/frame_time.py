"""What the add-on adds to FlightGear's main thread in each frame. Linux only: it reads /proc.

python -m benchmarks.frame_time
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.telnet import wait_until

OBJECTS = 500
ROUNDS = 3
SECONDS = 12  # longer than the add-on waits between two issues of a track
MODEL = "Models/Airport/windsock.xml"
ADDON_NODE = "/addons/by-id/org.flightgear.addons.fgai"

VALUES = """
    var paths = ["position/latitude-deg", "position/longitude-deg", "position/altitude-ft",
                 "orientation/true-heading-deg", "orientation/pitch-deg", "orientation/roll-deg"];
    var starts = [63.99, -22.62, 150, 10, 0, 0];
    var rates = [1e-5, 1e-5, 0.1, 0.5, 0.05, 0.05];
"""

# `how` sets one value moving, given `node`, `k` and `object`.
THROUGH_THE_ADDON = f"""{VALUES}
    for (var i = 0; i < {OBJECTS}; i += 1) {{
        var object = props.getNode("/ai/models/object[" ~ i ~ "]", 1);
        object.setValue("path", "{MODEL}");
        forindex (var k; paths) {{
            object.setValue(paths[k], starts[k]);
            %s
        }}
        object.setBoolValue("load", 1);
    }}
    return "";
"""
ANIMATE = """object.getChild("animate", k, 1).setValues(
    { property: paths[k], to: starts[k] + 100 * rates[k], seconds: 100, start: 1 });"""
TRACK = """var (times, values) = ("0", starts[k] ~ "");
    for (var t = 1; t <= 60; t += 1) { times ~= " " ~ t; values ~= sprintf(" %.7f", starts[k] + t * rates[k]); }
    object.getChild("track", k, 1).setValues({ property: paths[k], "times-s": times, values: values, start: 1 });"""

# The quickest plain loop: native objects, their nodes looked up beforehand.
NASAL_LOOP = f"""{VALUES}
    globals.bench = {{ ids: [], nodes: [] }};
    for (var i = 0; i < {OBJECTS}; i += 1) {{
        fgcommand("add-aiobject", {{ type: "static", model: "{MODEL}", latitude: starts[0], longitude: starts[1] }});
        var native = props.getNode(getprop("/ai/models/model-added"));
        append(bench.ids, native.getValue("id"));
        var nodes = [];
        foreach (var path; paths) append(nodes, native.getNode(path));
        append(bench.nodes, nodes);
    }}
    var start = getprop("/sim/time/elapsed-sec");
    bench.timer = maketimer(0, func {{
        var t = getprop("/sim/time/elapsed-sec") - start;
        foreach (var nodes; bench.nodes) forindex (var k; nodes) nodes[k].setDoubleValue(starts[k] + t * rates[k]);
    }});
    bench.timer.start();
    return "";
"""
END_NASAL_LOOP = """
    bench.timer.stop();
    foreach (var id; bench.ids) fgcommand("remove-aiobject", { id: id });
    return "";
"""


def cpu_ms_per_frame(simulator):
    def reading():
        pid = simulator.process.pid
        frame = simulator.telnet.number("/sim/frame-number")
        return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6, frame

    time.sleep(2)
    cpu_ms, frame = reading()
    time.sleep(SECONDS)
    later_ms, later_frame = reading()
    return (later_ms - cpu_ms) / (later_frame - frame)


def while_moving(simulator, script):
    fg = simulator.telnet
    fg.nasal(script)
    wait_until(lambda: fg.number("/ai/models/count") >= OBJECTS, 120)
    time.sleep(2)
    probe = f"/ai/models/static[{OBJECTS - 1}]/position/altitude-ft"
    before, result = fg.number(probe), cpu_ms_per_frame(simulator)
    assert fg.number(probe) > before + 1, "the objects did not move"
    return result


def one_round(simulator):
    fg, times = simulator.telnet, {}
    fg.nasal('addons.remove(addons.getAddon("org.flightgear.addons.fgai")); return "";')
    times["empty, add-on unloaded"] = cpu_ms_per_frame(simulator)
    times["Nasal loop"] = while_moving(simulator, NASAL_LOOP)
    fg.nasal(END_NASAL_LOOP)
    fg.set(f"{ADDON_NODE}/reload", True)

    fg.set("/sim/ai/ai-scenery-objects-enabled", "off")
    command = [sys.executable, "-m", "fgai", "run"]
    with subprocess.Popen(command, env=simulator.environment, stdout=subprocess.DEVNULL) as bridge:
        fg.wait_for("/fgai/bridge/connected", "true")
        times["switch off, bridge connected"] = cpu_ms_per_frame(simulator)
        bridge.terminate()

    for name, how in (("animate", ANIMATE), ("track, a knot a second", TRACK)):
        times[name] = while_moving(simulator, THROUGH_THE_ADDON % how)
        fg.set(f"{ADDON_NODE}/reload", True)
        wait_until(lambda: not fg.natives())
    return times


def main():
    with screen() as display, FlightGear(display, ADDON, "--airport=BIKF") as simulator:
        simulator.telnet.set("/sim/frame-rate-throttle-hz", 0)
        time.sleep(15)  # for the scenery's loading to end
        rounds = [one_round(simulator) for _ in range(ROUNDS)]
        assert simulator.nasal_errors() == []
    medians = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
    empty, loop = medians["empty, add-on unloaded"], medians["Nasal loop"]
    print(f"{'':30} ms a frame   range           added   of the loop's")
    for name, median in medians.items():
        low, high = min(times[name] for times in rounds), max(times[name] for times in rounds)
        added = median - empty
        print(
            f"{name:30} {median:10.2f}   {low:5.2f} - {high:5.2f}  {added:6.2f}   {added / (loop - empty):.2f}"
        )


if __name__ == "__main__":
    main()
