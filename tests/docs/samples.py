"""A reader for each kind of sample in the manual. Each gives it to the code that reads the real thing."""

import re
import shutil
import tomllib

import pytest

from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.doors import DoorFiles
from fgai.files.goals import read_goals
from fgai.files.resources import EXAMPLES
from fgai.files.settings_file import read_settings
from fgai.files.timetables import read_timetable
from fgai.files.types import load_types
from fgai.goals.naval import NAVAL_TYPES
from fgai.link.installation import Installation
from fgai.sim import object_types, simulation
from fgai.world.geodesy import distance_m
from fgai.world.track import Pose
from stg_tools.stg import read_stg
from stg_tools.tiles import tile_folder, tile_index
from tests.support import home
from tests.support.ai_objects import BOARD

LAT, LON = 63.9964, -22.6248


class World(Silent):
    """The core with no simulator, in which any problem is a failure."""

    def __init__(self, scenery=EXAMPLES / "scenery", missions=(), user=None):
        self.offline = Offline(Installation(None, None), [scenery], self, user=user, missions=missions)
        self.entities = self.offline.simulation.world.entities
        self.run(1)

    def problem(self, text):
        pytest.fail(text)

    def do(self, line):
        reply = self.offline.registry.execute(line)
        assert reply.ok, f"{line}: {reply.text}"

    def run(self, seconds):
        return [event for _ in range(seconds) for event in self.offline.step(1).events]


def group(name, type_, more=""):
    place = f"<latitude-deg>{LAT}</latitude-deg><longitude-deg>{LON}</longitude-deg>"
    place += "<altitude-ft>5000</altitude-ft>" * (type_ == "F16" or name == "Shell")
    return f"<group><name>{name}</name><type>{type_}</type><waypoint>{place}{more}</waypoint></group>"


def mission(folder, *parts):
    home.write(folder, {"mission.xml": f"<PropertyList>{''.join(parts)}</PropertyList>"})
    return World(missions=[folder / "mission.xml"])


def place(folder, property_file):
    """Gives a world with that one object. The models that it names are made up."""
    tile = folder / "Objects" / tile_folder(tile_index(LAT, LON))
    files = {"object.xml": property_file}
    files[f"{tile_index(LAT, LON)}.stg"] = f"#!OBJECT_AI object.xml 0 {LON} {LAT} 0 0\n"
    for model in re.findall(r"-model>([^<\s]+)<", property_file):
        files[model] = BOARD if model.endswith(".ac") else "<PropertyList/>"
    home.write(tile, files)
    return World(folder, user=Pose(LAT, LON, 0, 0))


def completed(events):
    return [event.details["task"] for event in events if event.event == "task-complete"]


def defined(text):
    names = {"__name__": "manual"}
    exec(text, names)
    return names


def commands(text, folder, _):
    world = mission(folder, group("Viper", "F16"), group("Hog", "F16"))
    world.do("park XMPL 4")
    world.run(3)
    for line in text.splitlines():
        world.do(line)


def action(text, folder, _):
    assert re.search("<type>(.*?)<", text)[1] in completed(
        mission(folder, group("Viper", "F16", text)).run(130)
    )


def own_group(text, folder, _):
    (world := mission(folder, text)).run(5)
    assert [each.track for each in world.offline.simulation.world.entities.values()] == [None]


def own_type(text, folder, _):
    home.write(folder, {"Types/own.xml": text})
    world = mission(folder, group("Shell", re.search("<name>(.*?)<", text)[1]))
    assert world.offline.simulation.world.find("Shell").type.is_tanker


def commander(text, folder, _):
    shutil.copy(EXAMPLES / "missions/naval-goals.txt", folder)
    convoy = group("Convoy", "CARGO").replace("<waypoint>", "<country>ENG</country><waypoint>")
    world = mission(folder, convoy, text)
    world.run(10)
    (only,) = world.offline.registry.execute("goals").data
    assert [(each["target"], each["importance"]) for each in only["objectives"]] == [("Convoy", 0.9)]


def goal_script(text, folder, _):
    home.write(folder, {"goals.txt": text})
    assert len(read_goals(folder / "goals.txt", [kind.type_name for kind in NAVAL_TYPES])) == 1


def stg(text, folder, _):
    home.write(folder, {"1.stg": text})
    read = read_stg(folder / "1.stg")
    assert [record.token for record in read.records] == ["OBJECT_AI"] and not read.problems


def scenery_object(text, folder, _):
    world = place(folder, text)
    world.run(5)
    assert list(world.entities) == [re.search("<name>(.*?)<", text)[1]]


def timetable(text, folder, _):
    home.write(folder, {"AI/Traffic/I/ICE.xml": text})
    read = read_timetable("BIKF", [folder], lambda model, radius: load_types()["B738"])
    assert not read.problems and [visit.departure.callsign for visit in read.fleet()] == ["FI450"]


def door(text, folder, _):
    home.write(folder, {"737-800.xml": text})
    assert len(DoorFiles(folder).load("737-800")) == text.count("<door>")


def settings(text, folder, monkeypatch):
    home.write(folder, {"settings.toml": text})
    monkeypatch.setenv("FGAI_SETTINGS", str(folder / "settings.toml"))
    assert len(read_settings()) == len(tomllib.loads(text))


def task(text, folder, monkeypatch):
    monkeypatch.setattr(simulation, "TASK_TYPES", (*simulation.TASK_TYPES, defined(text)["Advance"]))
    world = mission(folder, group("Van", "VAN"))
    start = world.entities["Van"].track.at(1)
    world.do("task Van advance distance-m=200")
    assert "advance" in completed(world.run(90))
    assert distance_m(start.position, world.entities["Van"].track.at(91).position) == pytest.approx(
        200, abs=2
    )


def object_type(text, folder, monkeypatch):
    names = defined(text)
    monkeypatch.setitem(object_types.OBJECT_TYPES, "lamp", names["Lamp"])
    monkeypatch.setattr(simulation, "TASK_TYPES", (*simulation.TASK_TYPES, names["Flash"]))
    world = place(
        folder, "<PropertyList><type>lamp</type><animated-model>a.ac</animated-model></PropertyList>"
    )
    world.do("task object flash")
    levels = []
    for _ in range(5):
        world.run(1)
        levels.append(
            world.entities["object"].curves["lamp/level-norm"].at(world.offline.simulation.world.now_s)
        )
    assert levels == pytest.approx([0.5, 1, 0.5, 0, 0])


READERS = {
    "action": action,
    "commander": commander,
    "commands": commands,
    "door": door,
    "goal-script": goal_script,
    "group": own_group,
    "type": own_type,
    "object": scenery_object,
    "object-type": object_type,
    "settings": settings,
    "stg": stg,
    "task": task,
    "timetable": timetable,
}
