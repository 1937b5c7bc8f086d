"""What the add-on adds to FlightGear's main thread in each frame. Linux only: it reads /proc.

python -m benchmarks.frame_time
"""

import statistics
import time

from benchmarks.support.rounds import share
from benchmarks.support.simulator import bridge, count_frames, frames_and_cpu_ms
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.telnet import wait_until

OBJECTS = 500
ROUNDS = 5
SECONDS = 4
IDLE_ROUNDS, IDLE_SECONDS = 11, 2
TRACK_SECONDS = 36  # from one issue of a track to the interpolator to the next
MODEL = "Models/Airport/windsock.xml"
EMPTY, LOOP = "empty, add-on unloaded", "Nasal loop"
ADDON_NODE = "/addons/by-id/org.flightgear.addons.fgai"

VALUES = """
    var paths = ["position/latitude-deg", "position/longitude-deg", "position/altitude-ft",
                 "orientation/true-heading-deg", "orientation/pitch-deg", "orientation/roll-deg"];
    var starts = [63.99, -22.62, 150, 10, 0, 0];
    var rates = [1e-5, 1e-5, 0.1, 0.5, 0.05, 0.05];
"""

# What goes in its gap sets one value moving, given `object` and `k`.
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
    for (var t = 1; t <= 100; t += 1) {
        times ~= " " ~ t;
        values ~= sprintf(" %.7f", starts[k] + t * rates[k]);
    }
    object.getChild("track", k, 1).setValues(
        { property: paths[k], "times-s": times, values: values, start: 1 });"""

# The quickest plain loop: native objects, their nodes looked up beforehand.
NASAL_LOOP = f"""{VALUES}
    globals.bench = {{ ids: [], nodes: [] }};
    for (var i = 0; i < {OBJECTS}; i += 1) {{
        fgcommand("add-aiobject",
            {{ type: "static", model: "{MODEL}", latitude: starts[0], longitude: starts[1] }});
        var native = props.getNode(getprop("/ai/models/model-added"));
        append(bench.ids, native.getValue("id"));
        var nodes = [];
        foreach (var path; paths) append(nodes, native.getNode(path));
        append(bench.nodes, nodes);
    }}
    var start = getprop("/sim/time/elapsed-sec");
    bench.timer = maketimer(0, func {{
        var t = getprop("/sim/time/elapsed-sec") - start;
        foreach (var nodes; bench.nodes)
            forindex (var k; nodes) nodes[k].setDoubleValue(starts[k] + t * rates[k]);
    }});
    bench.timer.start();
    return "";
"""
# FlightGear's floor: the same objects, with one segment for each value.
INTERPOLATED = (
    NASAL_LOOP[: NASAL_LOOP.index("    var start =")]
    + """
    foreach (var nodes; bench.nodes)
        forindex (var k; nodes) {
            nodes[k].setDoubleValue(starts[k]);
            interpolate(nodes[k], starts[k] + 100 * rates[k], 100);
        }
    bench.timer = maketimer(1, func nil);
    return "";
"""
)
END_NASAL_LOOP = """
    bench.timer.stop();
    foreach (var nodes; bench.nodes) foreach (var node; nodes) interpolate(node);
    foreach (var id; bench.ids) fgcommand("remove-aiobject", { id: id });
    return "";
"""


def cpu_ms_per_frame(simulator, seconds=SECONDS):
    time.sleep(1)
    frame, cpu_ms = frames_and_cpu_ms(simulator)
    time.sleep(seconds)
    later_frame, later_ms = frames_and_cpu_ms(simulator)
    return (later_ms - cpu_ms) / (later_frame - frame)


def without_addon(simulator, measure):
    simulator.telnet.nasal('addons.remove(addons.getAddon("org.flightgear.addons.fgai")); return "";')
    result = measure()
    simulator.telnet.set(f"{ADDON_NODE}/reload", True)
    return result


def while_moving(simulator, script, end, seconds=SECONDS):
    fg = simulator.telnet
    fg.nasal(script)
    wait_until(lambda: fg.number("/ai/models/count") >= OBJECTS, 120)
    time.sleep(2)
    probe = f"/ai/models/static[{OBJECTS - 1}]/position/altitude-ft"
    before, result = fg.number(probe), cpu_ms_per_frame(simulator, seconds)
    assert fg.number(probe) > before + 0.3, "the objects did not move"
    fg.nasal(end)
    wait_until(lambda: not fg.natives())
    return result


def idle_rounds(simulator):
    """Many short turns, since the cost looked for is far smaller than the machine's drift."""
    simulator.telnet.set("/sim/ai/ai-scenery-objects-enabled", "off")
    rounds = []
    with bridge(simulator):
        for _ in range(IDLE_ROUNDS):
            simulator.telnet.wait_for("/fgai/bridge/connected", "true")
            loaded = cpu_ms_per_frame(simulator, IDLE_SECONDS)
            empty = without_addon(simulator, lambda: cpu_ms_per_frame(simulator, IDLE_SECONDS))
            rounds.append({EMPTY: empty, "switch off, bridge connected": loaded})
    return rounds


def moving_round(simulator):
    reload = f'setprop("{ADDON_NODE}/reload", 1); return "";'
    return {
        EMPTY: without_addon(simulator, lambda: cpu_ms_per_frame(simulator)),
        LOOP: without_addon(simulator, lambda: while_moving(simulator, NASAL_LOOP, END_NASAL_LOOP)),
        "the floor": without_addon(simulator, lambda: while_moving(simulator, INTERPOLATED, END_NASAL_LOOP)),
        "animate": while_moving(simulator, THROUGH_THE_ADDON % ANIMATE, reload),
        "track, a knot a second": while_moving(simulator, THROUGH_THE_ADDON % TRACK, reload, TRACK_SECONDS),
    }


def report(rounds):
    medians = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
    for name, median in medians.items():
        low, high = min(times[name] for times in rounds), max(times[name] for times in rounds)
        print(f"{name:30} {median:5.2f} ms a frame, from {low:.2f} to {high:.2f}", flush=True)
    for name in (each for each in medians if LOOP in medians and each not in (LOOP, EMPTY)):
        print(share(rounds, name, LOOP, EMPTY))


def main():
    with screen() as display, FlightGear(display, ADDON, "--airport=BIKF") as simulator:
        simulator.telnet.set("/sim/frame-rate-throttle-hz", 0)
        count_frames(simulator)
        time.sleep(15)  # for the scenery's loading to end
        report(idle_rounds(simulator))
        report([moving_round(simulator) for _ in range(ROUNDS)])
        assert simulator.nasal_errors() == []


if __name__ == "__main__":
    main()
