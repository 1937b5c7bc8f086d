"""The manual's blocks that need the simulator, with the real FlightGear.

One FlightGear serves them all. So each `fgai fly` is typed as `fgai run`, and its options for FlightGear are
only looked up in FlightGear's own list; test_scene.py and test_installed.py have `fgai` start the simulator.
"""

import re
from contextlib import closing
from functools import partial

import pytest

from fgai.link.installation import Installation
from fgai.link.stand_ins import write_stand_ins
from tests.docs.blocks import blocks
from tests.docs.reader import PATIENCE_S, Reader
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root
from tests.support.ports import unused_port
from tests.support.telnet import wait_until


class Flyer(Reader):
    """Types each line once, and waits for its result in the simulator before the next."""

    simulator = None

    def type(self, line):
        if line.startswith("fgai fly"):
            ours, _, flightgears = line.partition(" -- ")
            known = re.findall(r"<name>([\w-]+)", (fg_root() / "options.xml").read_text("utf-8", "replace"))
            assert set(re.findall(r"--([\w-]+)", flightgears)) <= set(known), line
            self.open_terminal("fgai run", ours.replace("fly", "run", 1), "Connected to FlightGear")
        else:
            super().type(line)
        self.await_results(line)

    def await_results(self, text):
        for key, result in RESULTS.items():
            if key in text:
                wait_until(partial(result, self.simulator), PATIENCE_S, f"the result of {key}")


@pytest.fixture(scope="module")
def simulator(display, addon):
    data = write_stand_ins(Installation(None, fg_root()), [])  # as `fgai fly` gives it
    place = "--lat=63.9947", "--lon=-22.6245", "--altitude=190"
    with FlightGear(display, addon, f"--data={data}", *place) as running:
        yield running
        assert running.nasal_errors() == []


@pytest.fixture(scope="module")
def reader(simulator, fgai_program, tmp_path_factory):
    environment = simulator.environment | {"FGAI_WEB_PORT": str(unused_port())}
    with closing(Flyer(tmp_path_factory.mktemp("reader"), fgai_program, environment)) as reader:
        reader.simulator = simulator.telnet
        yield reader


def loaded(fg, name):
    node = fg.named().get(name)
    return node and fg.get(f"{node}/state") == "loaded" and node


def becomes(name, path, test):
    return lambda fg: (node := loaded(fg, name)) and test(fg.get(f"{node}/{path}"))


def shows(*names):
    return lambda fg: all(loaded(fg, name) for name in names)


# What must come of each line that has the text, in the simulator.
RESULTS = {
    "--traffic auto": lambda fg: loaded(fg, "Gate 3") and int(fg.get("/fgai/traffic/parked") or 0) > 0,
    "density 50%": lambda fg: fg.number("/fgai/traffic/density") == 0.5,
    "traffic off": lambda fg: fg.get("/fgai/traffic/enabled") != "true",
    "park BIKF": shows("FGAI1", "Gate 3"),
    'dock "Gate 3"': becomes("Gate 3", "jetway/state", lambda state: state in ("docking", "docked")),
    'retract "Gate 3"': becomes("Gate 3", "jetway/state", lambda state: state in ("retracting", "parked")),
    "arrive BIKF": shows("FGAI1 #2"),
    "fly examples/harbour": shows("Hangar"),
    "Hangar pose open": becomes("Hangar", "door/open-m", lambda metres: float(metres or 0) > 0),
    "fly viper.xml": shows("Viper-1", "Viper-2"),
    "animate/start": lambda fg: fg.number("/ai/models/object/position/altitude-ft") > 141,
}


def test_each_result_has_its_block():
    texts = [block.text for block in blocks() if block.needs_simulator]
    assert [key for key in RESULTS if not any(key in text for text in texts)] == []


@pytest.mark.audit
def test_the_pages_can_be_followed(simulator, reader):
    for block in blocks():
        if block.role == "telnet":
            simulator.telnet.send(*block.text.splitlines())
            reader.await_results(block.text)
        elif block.needs_simulator or block.is_file or block.role == "setup":
            reader.follow(block)
