"""After `fgai install`, FlightGear needs no option of ours, and `fgai fly` still works."""

import json
import shutil
from pathlib import Path

import pytest

from fgai import __version__
from tests.support.flightgear import FlightGear
from tests.support.paths import fg_root
from tests.support.telnet import wait_until


@pytest.mark.audit
def test_an_installed_addon_loads_by_itself_and_stands_back_for_fly(
    display, fgai, fgai_program, start_bridge, tmp_path
):
    simulator = FlightGear(display, None, "--airport=BIKF")
    shared, simulator.home = simulator.home, tmp_path / "Þóra's FlightGear"
    simulator.home.mkdir()
    for cache in shared.glob("navdata*.cache"):
        shutil.copy(cache, simulator.home)
    simulator.environment["FG_HOME"] = str(simulator.home)
    (simulator.home / "fgfsrc").write_text(f"--prop:/mine=kept\n--prop:/fgai/port={simulator.udp_port}")
    installed = json.loads(fgai("install", "--json", env=simulator.environment).stdout)
    metadata = Path(installed["addon"], "addon-metadata.xml")
    metadata.write_text(metadata.read_text().replace(f">{__version__}<", ">0.0.1<"))
    own = [installed["overlay"], str(simulator.home / "TerraSync"), str((fg_root() / "Scenery").resolve())]
    (simulator.home / "TerraSync").mkdir()
    scenery = [f"/sim/fg-scenery[{index}]" for index in range(4)]

    def notice():
        return simulator.telnet.get("/fgai/bridge/notice") or ""

    def skip_the_wait():
        simulator.telnet.nasal(
            'globals["__addon[org.flightgear.addons.fgai.installed]__"].Notice.GRACE_S = 0; return "";'
        )

    simulator.start([simulator.environment["FGFS"]])
    try:
        assert simulator.telnet.get_all("/mine", *scenery[:3]) == ["kept", *own]
        skip_the_wait()
        wait_until(lambda: "fgai run" in notice(), 20, "the word of the missing bridge")
        bridge = start_bridge(simulator).wait_until_connected()
        wait_until(lambda: "fgai install" in notice(), 20, "the word of the other version")
        assert "0.0.1" in notice() and __version__ in notice()
        bridge.stop()
        assert not simulator.nasal_errors()
    finally:
        simulator.stop()

    (first := tmp_path / "Hlið").mkdir()
    simulator.start([fgai_program, "fly", "--scenery", first, "--"])
    try:
        simulator.telnet.wait_for("/fgai/bridge/version", __version__)
        assert simulator.telnet.get_all("/fgai/version", "/mine", *scenery) == [
            __version__,
            "kept",
            str(first),
            *own,
        ]
        wait_until(lambda: "Gate 6" in simulator.telnet.named(), 60, "the scenery's jetways")
        assert not notice() and not simulator.nasal_errors()
    finally:
        simulator.stop()
