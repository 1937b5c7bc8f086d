"""Two jetways at a wide-body at Keflavik, measured on the nodes that FlightGear draws."""

import numpy as np
import pytest
import shapely

from fgai.authoring.adopt import adopt
from stg_tools.tiles import tile_folder, tile_index
from tests.support import cab_gap, models
from tests.support.flightgear import FlightGear
from tests.support.jetway_scene import TYPES
from tests.support.paths import fg_root
from tests.support.scene import read_object
from tests.support.telnet import wait_until

LAT, LON = 63.995020, -22.623965  # a second jetway for stand 3
NAMES = ("Gate 3", "Gate 3 (2)")


def write_scenery(folder):
    stock, tile = fg_root() / "Scenery", tile_index(LAT, LON)
    objects = folder / "second" / "Objects" / tile_folder(tile)
    objects.mkdir(parents=True)
    (objects / f"{tile}.stg").write_text(f"#!OBJECT_AI second.xml 0 {LON} {LAT} 39.85 -89\n")
    (objects / "second.xml").write_text(
        f'<PropertyList include="jetways/generic-jetway.xml"><name>{NAMES[1]}</name>'
        '<jetway><sign type="string">3</sign></jetway></PropertyList>'
    )
    return [folder / "second", adopt("BIKF", folder / "overlay", [stock], fg_root()).out, stock]


def park_wide_body(fg):
    """Gives the nodes of the jetways and of the aircraft."""
    wait_until(lambda: set(NAMES) <= set(fg.named()), 60, "the jetways")
    assert fg.command("park BIKF stand=3 type=B77W").startswith("ok")
    named = wait_until(lambda: (found := fg.named()) and "FGAI1" in found and found, 60)
    fg.wait_for(named["FGAI1"] + "/state", "loaded")
    return [named[name] for name in NAMES], named["FGAI1"]


@pytest.mark.audit
def test_one_command_docks_both_and_one_retracts_both(display, addon, start_bridge, tmp_path):
    options = [f"--lat={LAT}", f"--lon={LON}", "--altitude=200"]
    options += [f"--fg-scenery={root}" for root in write_scenery(tmp_path)]
    with FlightGear(display, addon, *options) as simulator:
        fg = simulator.telnet
        start_bridge(simulator).wait_until_connected()
        jetways, aircraft = park_wide_body(fg)
        fg.set("/sim/speed-up", 8)

        def wait_for(state):
            wait_until(lambda: all(fg.get(f"{each}/jetway/state") == state for each in jetways), 60, state)

        assert fg.command('dock "Gate 3"').startswith("ok")
        wait_for("docked")
        plane, docked = read_object(fg, aircraft), [read_object(fg, each) for each in jetways]
        assert fg.command('retract "Gate 3"').startswith("ok")
        wait_for("parked")
        assert simulator.nasal_errors() == []

    to_aircraft, type_ = np.linalg.inv(cab_gap.model_to_earth(plane)), TYPES["B77W"]

    def on_aircraft(props, points):
        return cab_gap.to_earth(props, points) @ to_aircraft[:3, :3].T + to_aircraft[:3, 3]

    origin, plans = type_.model_origin, []
    for props, door in zip(docked, type_.doors, strict=True):
        lip = on_aircraft(props, cab_gap.cab_edge(props, fg_root()).mean(axis=0))
        sill = (origin.forward_m - door.forward_m, door.right_m - origin.right_m, door.up_m - origin.up_m)
        print(f"gap {np.linalg.norm(lip - sill):.3f} m")
        assert np.linalg.norm(lip - sill) < 0.1
        corners = on_aircraft(props, models.triangles(cab_gap.posed(props, fg_root())))
        plans.append(shapely.multilinestrings(corners[..., :2]))
    assert plans[0].distance(plans[1]) > 0.3
