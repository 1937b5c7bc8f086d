"""Eight hours at Honolulu in FlightGear, sped up into one: does anything keep growing? Linux only.

python -m benchmarks.soak [MINUTES]

Traffic comes and goes at a steady rate, jetways serve it, the web page is served, and the models are drawn.
The highest readings of the last third are held against those of the middle third.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from benchmarks.support.processes import resident_mb
from benchmarks.support.simulator import bridge
from fgai.files.resources import ADDON
from tests.support.flightgear import FlightGear, screen
from tests.support.ports import unused_port
from tests.support.telnet import wait_until

SIMULATED_MINUTES, PER_HOUR, SAMPLES = 480, 40, 60
GROWTH = 1.05  # the aircraft themselves vary in number
OPTIONS = [
    *["--lat=21.326", "--lon=-157.921", "--altitude=900", "--heading=10", "--wind=060@10"],
    *["--geometry=320x200", "--prop:bool:/sim/rendering/draw-mask/terrain=false"],
]

# FlightGear does not list its timers, so all that any script starts from here on are counted.
WATCH_TIMERS = """
    globals.timers = { made: 0, waiting: 0 };
    var (make, set) = (globals.maketimer, globals.settimer);
    globals.maketimer = modules.Module._orig_maketimer = func { timers.made += 1; call(make, arg) };
    globals.settimer = func(job, delay_s, real = 0) {
        timers.waiting += 1;
        set(func { timers.waiting -= 1; job() }, delay_s, real);
    };
    return "";
"""
COUNTED = ["nodes", "listeners", "timers", "Nasal values"]
COUNT = """
    var (nodes, listeners, todo) = (0, 0, [props.globals._g]);
    while (size(todo)) {
        var node = pop(todo);
        nodes += 1;
        listeners += props._getAttribute(node, ["listeners"]);
        foreach (var child; props._getChildren(node, [])) append(todo, child);
    }
    var (seen, todo) = ({}, [globals["__addon[org.flightgear.addons.fgai]__"]]);
    seen[id(globals)] = 1;
    var values = 0;
    while (size(todo)) {
        var value = pop(todo);
        values += 1;
        var type = typeof(value);
        if ((type != "hash" and type != "vector") or contains(seen, id(value))) continue;
        seen[id(value)] = 1;
        if (type == "vector") foreach (var item; value) append(todo, item);
        else foreach (var key; keys(value)) append(todo, value[key]);
    }
    return sprintf("%d %d %d %d", nodes, listeners, timers.made + timers.waiting, values);
"""


def read(simulator, process):
    assert process.poll() is None, "the bridge has ended"
    return {
        "FlightGear MB": resident_mb(simulator.process.pid),
        "bridge MB": resident_mb(process.pid),
        "bridge's files": len(os.listdir(f"/proc/{process.pid}/fd")),
        **dict(zip(COUNTED, map(int, simulator.telnet.nasal(COUNT).split()), strict=True)),
    }


def watch(simulator, process, minutes):
    fg, readings = simulator.telnet, []
    wait_until(lambda: fg.get("/fgai/traffic/enabled") == "true", 180)
    fg.fill("/sim", {"speed-up": SIMULATED_MINUTES / minutes, "frame-rate-throttle-hz": 10})
    start_s, first_s = time.monotonic(), fg.number("/sim/time/elapsed-sec")
    for number in range(1, SAMPLES + 1):
        time.sleep(max(0, start_s + 60 * minutes * number / SAMPLES - time.monotonic()))
        readings.append(read(simulator, process))
        hours = (fg.number("/sim/time/elapsed-sec") - first_s) / 3600
        print(f"{hours:.2f} h, {fg.get('/fgai/traffic/aircraft')} aircraft: {readings[-1]}", flush=True)
    print(fg.command("traffic"))
    return readings


def growing(readings):
    third, names = len(readings) // 3, []
    for name in readings[0]:
        peaks = [max(each[name] for each in readings[at : at + third]) for at in (0, third, 2 * third)]
        print(f"{name}, highest in each third: {peaks}")
        if peaks[2] > GROWTH * peaks[1] + 1:
            names.append(name)
    return names


def main(minutes):
    with TemporaryDirectory() as overlay, screen() as display:
        simulator = FlightGear(display, ADDON, *OPTIONS, drawn=True)
        adopt = [sys.executable, "-m", "fgai", "stg", "adopt", "PHNL", "--fill", f"--out={overlay}"]
        subprocess.run(adopt, check=True, env=simulator.environment, stdout=subprocess.DEVNULL)
        options = ["--traffic=PHNL", f"--movements-per-hour={PER_HOUR}", "--delays", f"--scenery={overlay}"]
        with simulator:
            simulator.telnet.nasal(WATCH_TIMERS)
            with bridge(simulator, *options, "--web", f"--web-port={unused_port()}") as process:
                readings = watch(simulator, process, minutes)
            faults = [f"{name} keeps growing" for name in growing(readings)] + simulator.nasal_errors()
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 60))
