"""The interception of the user, flown in the real FlightGear."""

import pytest
from pyproj import Geod

from tests.support.flightgear import FlightGear
from tests.support.telnet import wait_until

GEOD = Geod(ellps="WGS84")
PLACE = ("/position/latitude-deg", "/position/longitude-deg", "/position/altitude-ft")

# The nearest that each kind of effect has come to the user, as FlightGear places it in each frame.
WATCH = """
    globals.nearest = {};
    globals.watcher = maketimer(0, func {
        foreach (var node; props.getNode("/ai/models").getChildren("object")) {
            var (name, native) = (node.getValue("name") or " ", node.getValue("native"));
            if (name[0] != `(` or node.getValue("state") != "loaded") continue;
            var at = geo.Coord.new().set_latlon(getprop(native, "position/latitude-deg"),
                getprop(native, "position/longitude-deg"), getprop(native, "position/altitude-ft") * FT2M);
            var (kind, metres) = (split(" ", name)[0], at.direct_distance_to(geo.aircraft_position()));
            if (!contains(nearest, kind) or metres < nearest[kind]) nearest[kind] = metres;
        }
    });
    watcher.start();
    return "";
"""


@pytest.mark.audit
def test_the_user_is_intercepted_and_told_but_not_harmed(display, addon, start_bridge):
    with FlightGear(display, addon, "--lat=64.02", "--lon=-22.76", "--altitude=4000") as simulator:
        fg = simulator.telnet
        before = list(map(float, fg.get_all(*PLACE)))
        fg.nasal(WATCH)
        bridge = start_bridge(simulator, addon.parent / "examples" / "missions" / "interception.xml")
        bandit = wait_until(lambda: fg.named().get("Bandit-1"), 40, "the fighters")
        fg.wait_for(f"{bandit}/combat/target", "user")
        fg.set("/sim/speed-up", 4)
        fg.wait_for(f"{bandit}/combat/state", "attacking", 60)
        fg.set("/sim/speed-up", 1)
        wait_until(lambda: float(fg.get("/fgai/user/hits") or 0) >= 3, 90, "three hits")
        assert fg.get("/fgai/user/hit-by") in ("Bandit-1", "Bandit-2")
        assert fg.get("/sim/messages/copilot").startswith("Hit by Bandit-")
        assert fg.number(f"{bandit}/stores/ammunition") < 511
        assert float(fg.nasal('return nearest["(flash"];')) < 30
        assert float(fg.nasal('return nearest["(tracer"];')) < 400
        assert [float(value) for value in fg.get_all(*PLACE)] == before and fg.get("/sim/crashed") != "true"
        assert {"shot", "hit"} <= set(bridge.said("event"))

        assert fg.command("task Bandit set-option roe=weapons-hold").startswith("ok")
        fg.wait_for(f"{bandit}/combat/state", "idle")
        wait_until(lambda: sorted(fg.named()) == ["Bandit-1", "Bandit-2"], 20, "the effects to go")
        assert bridge.said("problem") == [] and simulator.nasal_errors() == []
