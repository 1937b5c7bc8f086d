"""What FlightGear really draws, read from the screen's pixels."""

import itertools
import struct
import time

import numpy as np
import pytest

from stg_tools.tiles import tile_folder, tile_index
from tests.support.flightgear import FlightGear, screen
from tests.support.paths import fg_root
from tests.support.telnet import wait_until

LAT, LON = 63.0, -25.0  # open sea, which is quick to draw
M_PER_DEG = 111_470
SWITCH = "/sim/ai/ai-scenery-objects-enabled"


def write_wall(file, colour, left_m):
    """A glowing wall 20 m square, to one side of the origin, so that two on show at once are both seen."""
    corners = "".join(
        f"0 {up} {side}\n" for up, side in ((0, left_m), (0, left_m + 20), (20, left_m + 20), (20, left_m))
    )
    file.write_text(
        f'AC3Db\nMATERIAL "m" rgb {colour} amb {colour} emis {colour} spec 0 0 0 shi 0 trans 0\n'
        f'OBJECT world\nkids 1\nOBJECT poly\nname "wall"\nnumvert 4\n{corners}'
        "numsurf 1\nSURF 0x20\nmat 0\nrefs 4\n0 0 0\n1 0 0\n2 0 0\n3 0 0\nkids 0\n"
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    tile = tmp_path_factory.mktemp("drawn") / "Objects" / tile_folder(tile_index(LAT, LON))
    tile.mkdir(parents=True)
    write_wall(tile / "red.ac", "1 0 0", 2)
    write_wall(tile / "green.ac", "0 1 0", -22)
    return tile


@pytest.fixture(scope="module")
def simulator(addon, folder):
    options = [f"--lat={LAT - 150 / M_PER_DEG}", f"--lon={LON}", "--altitude=33", "--heading=0"]
    options += [f"--fg-scenery={folder.parents[2]}", f"--fg-scenery={fg_root() / 'Scenery'}"]
    with screen(folder) as display, FlightGear(display, addon, *options, drawn=True) as running:
        yield running
        assert running.nasal_errors() == []


@pytest.fixture(scope="module")
def colours(simulator, folder):
    """Gives which walls are on the screen. It reads one row of pixels, so never parts of two frames."""
    file = folder / "Xvfb_screen0"
    header = struct.unpack(">25I", file.read_bytes()[:100])
    pixels = np.memmap(file, np.uint8, "r", header[0] + 12 * header[19], (header[5], header[12] // 4, 4))

    def seen(row=None):
        blue, green, red = np.array(pixels[slice(None) if row is None else slice(row, row + 1)], int).T[:3]
        walls = {
            "red": red > 2 * np.maximum(green, blue) + 40,
            "green": green > 2 * np.maximum(red, blue) + 40,
        }
        return {name: int(np.median(np.nonzero(mask)[1])) for name, mask in walls.items() if mask.sum() > 10}

    return seen


def stand_off(fg, metres):
    fg.set("/position/latitude-deg", LAT - metres / M_PER_DEG)


def test_two_levels_of_detail(simulator, colours, folder):
    fg, node = simulator.telnet, "/ai/models/object[0]"
    fg.fill(
        "/sim/rendering/static-lod",
        {"aimp-range-mode-distance": True, "aimp-bare": 5000, "aimp-detailed": 200},
    )
    place = {"position/latitude-deg": LAT, "position/longitude-deg": LON}
    fg.fill(node, {"path": folder / "green.ac", "path-lowres": folder / "red.ac", **place, "load": True})
    for metres, colour in ((150, "green"), (300, "red"), (150, "green")):
        stand_off(fg, metres)
        wait_until(lambda: list(colours()) == [colour], 90, colour)  # noqa: B023
    fg.set(f"{node}/unload", True)
    wait_until(lambda: not colours())


def test_an_aircraft_gets_lamps(simulator, colours, folder):
    fg, node, model = simulator.telnet, "/ai/models/object[2]", folder / "a & <b>.ac"
    write_wall(model, "0 1 0", -22)
    red_lamp_near_the_viewer = "jet 144 0 9.5"
    place = {"position/latitude-deg": LAT, "position/longitude-deg": LON}
    fg.fill(
        node, {"path": model, "kind": "aircraft", "fittings": red_lamp_near_the_viewer, **place, "load": True}
    )
    for is_on, seen in (False, ["green"]), (True, ["red", "green"]), (False, ["green"]):
        fg.set(f"{node}/controls/lighting/nav-lights", int(is_on))
        wait_until(lambda: list(colours()) == seen, 60, str(seen))  # noqa: B023
    fg.set(f"{node}/unload", True)
    wait_until(lambda: not colours())


def test_a_change_of_kind_neither_blinks_nor_doubles(simulator, colours, folder):
    """As when an aircraft of the traffic is parked, or due to leave."""
    fg, node = simulator.telnet, "/ai/models/object[1]"
    place = {"position/latitude-deg": LAT, "position/longitude-deg": LON}
    fg.fill(node, {"path": folder / "red.ac", **place, "load": True})
    row, frames = wait_until(lambda: colours().get("red"), 90, "the static model"), []
    fg.set("/sim/frame-rate-throttle-hz", 10)
    for kind, colour in (("aircraft", "green"), ("static", "red")):
        fg.fill(node, {"path": folder / f"{colour}.ac", "kind": kind, "load": True})
        deadline = time.monotonic() + 30
        while frames[-150:] != [(colour,)] * 150 and time.monotonic() < deadline:
            frames.append(tuple(colours(row)))
            time.sleep(0.003)
        assert kind in fg.get(f"{node}/native")
    fg.fill("", {"sim/frame-rate-throttle-hz": 60, f"{node[1:]}/unload": True})
    wait_until(lambda: not colours())
    assert [seen for seen, _ in itertools.groupby(frames)] == [("red",), ("green",), ("red",)]


def test_the_swap_neither_blinks_nor_doubles(simulator, colours, folder, start_bridge):
    fg = simulator.telnet
    (folder / "wall.xml").write_text(
        "<PropertyList><animated-model>green.ac</animated-model><static-model>red.ac</static-model>"
        "<range-m>160</range-m></PropertyList>"
    )
    (folder / f"{tile_index(LAT, LON)}.stg").write_text(f"#!OBJECT_AI wall.xml 0 {LON} {LAT} 0 0\n")
    stand_off(fg, 220)
    start_bridge(simulator)
    row = wait_until(lambda: colours().get("red"), 90, "the static model")
    fg.set("/sim/frame-rate-throttle-hz", 10)  # so that no frame goes unseen

    changes = [
        (lambda: stand_off(fg, 140), "green"),
        (lambda: fg.set(SWITCH, "static"), "red"),
        (lambda: fg.set(SWITCH, "animated"), "green"),
        (lambda: stand_off(fg, 220), "red"),
    ]
    frames = []
    for change, colour in changes:
        change()
        deadline = time.monotonic() + 30  # less than the add-on's patience: the marker must have worked
        while frames[-300:] != [(colour,)] * 300 and time.monotonic() < deadline:
            frames.append(tuple(colours(row)))
            time.sleep(0.003)
    assert [seen for seen, _ in itertools.groupby(frames)] == [("red",), ("green",)] * 2 + [("red",)]
    assert len(fg.natives()) == 1
