"""After `fgai install`, Keflavik has one jetway at each gate: before a bridge, with it, and after it."""

import shutil

from fgai.files.airport.finding import AirportFinder
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root
from tests.support.telnet import wait_until

ABOVE = ("--lat=63.9948", "--lon=-22.6235", "--altitude=900", "--fov=90", "--view-offset=0")
# FlightGear's own ray from above. It meets the scenery's models that are on show, and no AI object.
HEIGHTS = """var text = "";
foreach (var at; {}) {{
    var (top, below) = (geodinfo(at[0], at[1]), geodinfo(at[0], at[1], at[2] + 2));
    text ~= (top == nil or below == nil ? -1 : top[0] - below[0]) ~ " ";
}}
return text;"""


def test_the_static_ones_stand_until_a_bridge_takes_over_and_return(display, fgai, start_bridge, tmp_path):
    simulator = FlightGear(display, None, *ABOVE, "--geometry=400x300", drawn=True)
    shared, simulator.home = simulator.home, tmp_path / "Þóra's FlightGear"
    simulator.home.mkdir()
    for cache in shared.glob("navdata*.cache"):
        shutil.copy(cache, simulator.home)
    simulator.environment["FG_HOME"] = str(simulator.home)
    assert fgai("install", env=simulator.environment).returncode == 0
    gates = [each for each in AirportFinder([], fg_root())("BIKF").jetways if each.stand]
    cabs = [[*jetway_line(Jetway(each.placement), 0)[1], each.placement.pose.alt_m] for each in gates]

    def static():
        return [3 < float(each) < 9 for each in fg.nasal(HEIGHTS.format(cabs)).split()]

    def moving():
        return sorted(name for name, node in fg.named().items() if fg.get(f"{node}/jetway/state"))

    simulator.start([simulator.environment["FGFS"]])
    try:
        fg = simulator.telnet
        fg.fill("/sim/current-view", {"pitch-offset-deg": -89, "goal-pitch-offset-deg": -89})
        wait_until(lambda: all(static()), 90, "the static jetways")
        assert len(gates) == 10 and moving() == [] and fg.get("/fgai/static-jetways/probe/replaced") == ""

        bridge = start_bridge(simulator)
        wait_until(lambda: moving() and not any(static()), 60, "the bridge's jetways alone")
        wait_until(lambda: moving() == sorted([*(each.name for each in gates), "Jetway 1"]), 10, "all eleven")

        fg.set("/sim/ai/ai-scenery-objects-enabled", "off")
        wait_until(lambda: all(static()) and not moving(), 20, "the static jetways, with the switch off")
        fg.set("/sim/ai/ai-scenery-objects-enabled", "animated")
        wait_until(lambda: len(moving()) == 11 and not any(static()), 20, "the bridge's jetways again")

        bridge.stop(9)
        wait_until(lambda: all(static()) and not moving(), 40, "the static jetways, after the bridge")
        assert not simulator.nasal_errors() and 'texture "jetway' not in simulator.log()
    finally:
        simulator.stop()
