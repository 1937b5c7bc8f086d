"""A BIKF.jetways.xml, served by the bridge or by FlightGear's own module, but never by both."""

import pytest

from stg_tools.tiles import tile_index, tile_path
from tests.support.flightgear import FlightGear
from tests.support.jetway_lists import write_list
from tests.support.paths import fg_root
from tests.support.telnet import wait_until

LISTED = [(63.9960, -22.6200, 40), (63.9965, -22.6190, 200), (63.9970, -22.6180, 310)]
THEIRS = """
var found = [];
foreach (var model; props.globals.getNode("/models", 1).getChildren("model")) {
    if (model.getNode("jetway-position") == nil) continue;
    append(found, sprintf("%.4f %.3f %.3f", model.getValue("latitude-deg"),
        model.getValue("elevation-ft"), model.getValue("heading-deg")));
}
return string.join(",", found);
"""


@pytest.mark.audit
def test_the_bridge_and_flightgears_module_take_turns(display, addon, start_bridge, tmp_path):
    scenery = tmp_path / "own scenery"
    write_list(scenery, "BIKF", LISTED)
    lat, lon, heading = LISTED[0]  # this one has been converted too
    stg = tile_path(scenery, "Objects", tile_index(lat, lon))
    stg.parent.mkdir(parents=True)
    stg.write_text(f"#!OBJECT_AI jetways/generic-jetway.xml 0 {lon} {lat} 40 {heading}\n")
    options = [f"--fg-scenery={folder}" for folder in (scenery, fg_root() / "Scenery")]
    with FlightGear(
        display, addon, *options, "--lat=63.9947", "--lon=-22.6222", "--altitude=200"
    ) as simulator:
        fg, bridge = simulator.telnet, start_bridge(simulator)

        def ours(count):
            wait_until(lambda: len(fg.named()) == len(fg.objects()) == count, 30, f"{count} of ours")
            leaves = "position/latitude-deg", "position/altitude-ft", "orientation/true-heading-deg"
            return sorted([fg.number(f"{node}/{leaf}") for leaf in leaves] for node in fg.named().values())

        def theirs():
            return sorted([*map(float, each.split())] for each in fg.nasal(THEIRS).split(",") if each)

        served = ours(3)
        assert sorted(fg.get(f"{node}/source") for node in fg.named().values()) == [
            f"{stg.name}:1",
            "BIKF.jetways.xml:4",
            "BIKF.jetways.xml:5",
        ]
        fg.fill("", {"nasal/jetways/enabled": True})
        assert ours(0) == []
        wait_until(lambda: len(theirs()) == 3, 30, "the module's jetways")
        for own, native in zip(served[1:], theirs()[1:], strict=True):
            assert own == pytest.approx(native, abs=0.1)  # 3 cm of height
        fg.fill("", {"nasal/jetways/enabled": False})
        assert ours(3) == served and theirs() == []
        assert bridge.said("problem") == [] and simulator.nasal_errors() == []
