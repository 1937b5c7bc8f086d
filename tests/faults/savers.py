"""Everything that saves. Each of these lays out what is there before, and gives the function that saves."""

import shutil
from functools import partial
from pathlib import Path

from fgai.api.web.library import Library
from fgai.bridge.missions import load_missions
from fgai.files.airport.finding import AirportFinder
from fgai.files.catalogue import new_simulation
from fgai.files.doors import DoorFiles
from fgai.files.resources import EXAMPLES
from fgai.link import fgfsrc
from fgai.link.installation import find_installation
from fgai.link.launch import fgfs_command
from fgai.world.types import BodyPoint
from tests.faults.small_disk import fgai
from tests.support import home
from tests.support.ai_objects import put_board
from tests.support.jetway_lists import write_list

TILES = "Objects/e000n50/e000n52"
STG = f"scenery/{TILES}/2958242.stg"
COMMENTS = "# A comment of the author's, so that the file takes more than one block.\n" * 100
STATIC_JETWAY = "OBJECT_SHARED Models/Airport/Jetway/jetway-movable.xml 0.7484514 52.5532624 40 0\n"


def _scenery():
    shutil.copytree(EXAMPLES / "scenery", "scenery")
    with open(STG, "a") as stream:
        stream.write(COMMENTS)


def _mission():
    (mission,) = load_missions(new_simulation(AirportFinder([], None)), [EXAMPLES / "missions/convoy.xml"])
    return mission


def simulate():
    home.write(Path("run"), {"tracks.csv": "an earlier run's", "map.png": "and its map"})
    return partial(fgai, "simulate", EXAMPLES / "missions/four-ship.xml", "--for", "20s", "--out", "run")


def airport_check():
    _scenery()
    Path("plan.svg").write_text("an earlier plan")
    return partial(fgai, "airport", "check", "XMPL", "--scenery", "scenery", "--out", "plan.svg")


def stg_add():
    _scenery()
    return partial(fgai, "stg", "add", "scenery", "XMPL-gate-1.xml", "--lat=52.55", "--lon=0.74", "--elev=40")


def stg_move():
    """To another folder, so that the property file goes along."""
    _scenery()
    return partial(fgai, "stg", "move", f"{STG}:2", "--lat=53.1", "--lon=0.74")


def stg_remove():
    _scenery()
    return partial(fgai, "stg", "remove", f"{STG}:2")


def stg_merge():
    _scenery()
    shutil.copytree("scenery", "theirs")
    fgai("stg", "remove", f"theirs/{TILES}/2958242.stg:2")
    put_board(Path("theirs"), "Board", 52.56, 0.76)
    return partial(fgai, "stg", "merge", "scenery", "theirs", "--remove")


def stg_convert():
    listed = write_list(Path("airport"), "XMPL", [(52.5532624, 0.7484514, 0)])
    fgai("stg", "convert", listed, "--out", "out")
    write_list(Path("airport"), "XMPL", [(52.5532624, 0.7484514, 10), (52.5532624, 0.749336, 0)])
    return partial(fgai, "stg", "convert", listed, "--out", "out")


def stg_adopt():
    shutil.copytree(EXAMPLES / "scenery/Airports", "scenery/Airports")
    terrain = f"scenery/{TILES}/2958242".replace("Objects", "Terrain")
    files = {STG: STATIC_JETWAY, f"{terrain}.stg": "OBJECT_BASE 2958242.btg\n", f"{terrain}.btg.gz": "land"}
    home.write(Path(), files)
    return partial(fgai, "stg", "adopt", "XMPL", "--scenery", "scenery", "--out", "out")


def stg_export():
    put_board(Path("scenery"), "Board")
    return partial(fgai, "stg", "export", "scenery", "--out", "out", "--format", "sceneryweb")


def install():
    home.write(Path("home/.fgfs"), {"fgfsrc": COMMENTS})
    return partial(fgai, "install", "--at-login")


def uninstall():
    install()()
    return partial(fgai, "uninstall")


def fly():
    """Its file of options."""
    home.write(Path("home/.fgfs"), {"fgfsrc": fgfsrc.with_block(Path(), b"", ["--fg-scenery=overlay"])})
    return partial(fgfs_command, find_installation(), [Path("scenery")], 0, [])


def mission_editor():
    home.write(Path("missions"), {"mine.xml": "<PropertyList><!-- the last version --></PropertyList>"})
    return partial(Library(Path("missions"), []).save, _mission(), "mine.xml")


def doors():
    store = DoorFiles(Path("doors"))
    store.save("737", [BodyPoint(forward_m=10, right_m=-2, up_m=1)])
    return partial(store.save, "737", [BodyPoint(forward_m=11, right_m=-2, up_m=1)])
