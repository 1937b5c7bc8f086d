"""An ICAO.jetways.xml, served as it is."""

import os
import shutil
from unittest.mock import Mock

import pytest

from fgai.authoring.convert import convert
from fgai.bridge.offline import Offline
from fgai.bridge.scenery.jetway_sources import JetwaySources
from fgai.bridge.scenery.scenery_jetways import JetwayReader
from fgai.files.airport.finding import AirportFinder
from fgai.files.jetway_lists import JetwayLists
from fgai.files.resources import EXAMPLES
from fgai.files.tiles import TileReader
from fgai.jetways.jetway import Jetway
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from stg_tools.stg import read_stg
from stg_tools.tiles import tile_index, tile_path
from tests.support.jetway_lists import write_list

XMPL, NOTHING = LatLon(52.55, 0.75), Installation(None, None)
LINES = sorted(
    (each.lat, each.lon, each.heading)
    for file in EXAMPLES.glob("scenery/Objects/*/*/*.stg")
    for each in read_stg(file).records
    if each.token == "OBJECT_AI" and "gate" in each.path
)


@pytest.fixture
def listed(tmp_path, monkeypatch):
    """The example airport, with a list in place of its OBJECT_AI lines."""
    monkeypatch.setenv("FG_HOME", str(tmp_path))
    shutil.copytree(EXAMPLES / "scenery" / "Airports", tmp_path / "listed" / "Airports")
    write_list(tmp_path / "listed", "XMPL", [(*line, {"jetway-extension-m": 2}) for line in LINES])
    return tmp_path / "listed"


def flat(tiles):
    return [each for tile in tiles.values() for each in tile or () if each.definition.type == "jetway"]


def test_the_list_gives_what_convert_writes(listed, tmp_path):
    convert(next(listed.rglob("*.jetways.xml")), tmp_path / "out", [], NOTHING)
    written = {
        each.definition.name: each for each in flat(TileReader([tmp_path / "out"], None).poll([XMPL]).tiles)
    }
    served = flat(JetwayReader(AirportFinder([listed])).poll([XMPL]).tiles)
    assert sorted(written) == ["Gate 1", "Gate 2", "Gate 3", "Gate 4"]
    assert {each.definition.name: each.definition for each in served} == {
        name: each.definition for name, each in written.items()
    }
    assert [each.source for each in served] == [f"XMPL.jetways.xml:{line}" for line in (3, 4, 5, 6)]


@pytest.mark.parametrize("with_lines", [False, True])
def test_simulate_docks_one_jetway_that_stands_as_high_as_the_aircraft(listed, with_lines):
    roots = [listed, EXAMPLES / "scenery"] if with_lines else [listed]
    run = Offline(NOTHING, roots, Mock(), commands=["arrive XMPL stand=2"])
    events = (event for outputs in run.steps(900) for event in outputs.events)
    docked, world = next(event for event in events if event.event == "docked"), run.simulation.world
    assert docked.details["jetway"] == "Gate 2" and docked.details["gap_m"] < 0.1
    jetways = list(world.all(Jetway))
    assert [".stg:" in each.placement.source for each in jetways] == [with_lines] * len(LINES)
    assert world.pose_of("Gate 2").alt_m == pytest.approx(world.pose_of(docked.id).alt_m, abs=0.01)


def test_each_jetway_has_one_source_as_the_module_is_switched(listed):
    write_list(listed, "XMPL", [*LINES[:2], (52.56, 0.76, 0)])
    ground_m, shown = [None], {}
    sources = JetwaySources(lambda points: ground_m * len(points))

    def step(changes, module_on):
        shown.update(sources.update(changes, module_on))
        return sorted(each.source.partition(":")[0][-3:] for each in flat(shown))

    readers = TileReader([EXAMPLES / "scenery"], None), JetwayReader(AirportFinder([listed]))
    lines, lists = (reader.poll([XMPL]).tiles for reader in readers)
    assert step(lines | lists, False) == ["stg"] * 4 and sources.is_waiting
    ground_m[0] = 31.0
    assert step({}, False) == ["stg"] * 4 + ["xml"]
    assert [each.pose.alt_m for each in flat(shown) if ".xml" in each.source] == [31.0]
    assert step({}, True) == ["stg"] * 2
    assert step({}, False) == ["stg"] * 4 + ["xml"]
    assert sources.update({}, False) == {}
    assert step(dict.fromkeys(lines), False) == ["xml"] * 3
    assert step(dict.fromkeys(lists), False) == []


def test_two_lists_of_one_airport_give_each_jetway_once(listed):
    write_list(listed, "XMPA", [(*line, {}) for line in LINES])
    shutil.copy(*(listed / "Airports/X/M/P" / f"{icao}.threshold.xml" for icao in ("XMPL", "XMPA")))
    tiles = JetwayReader(AirportFinder([listed])).poll([XMPL]).tiles
    shown = flat(JetwaySources(lambda points: [40.0] * len(points)).update(tiles))
    assert len(flat(tiles)) == 8
    assert sorted(each.definition.name for each in shown) == ["Gate 1", "Gate 2", "Gate 3", "Gate 4"]


def test_a_static_jetway_is_not_doubled(listed):
    lat, lon, heading = LINES[0]
    stg = tile_path(listed, "Objects", tile_index(lat, lon))
    stg.parent.mkdir(parents=True)
    stg.write_text(f"OBJECT_SHARED Models/Airport/Jetway/jetway.xml {lon} {lat} 40 {heading}\n")
    tiles = JetwayReader(AirportFinder([listed])).poll([XMPL]).tiles
    for can_hide in (True, False):
        sources = JetwaySources(lambda points: [40.0] * len(points))
        shown = flat(sources.update(tiles, can_hide=lambda models, answer=can_hide: answer))
        assert sorted(each.source.split(".")[1][:3] for each in shown) == ["jet"] * 3 + ["stg"] * can_hide


def test_a_list_follows_its_file_and_the_viewer(listed):
    reader = JetwayReader(AirportFinder([listed]))
    (tile,) = reader.poll([XMPL]).tiles
    assert reader.poll([XMPL]).tiles == {}
    file = write_list(listed, "XMPL", [LINES[0], (52.55, 0.75, "north")])
    found = next(each for each in (reader.poll([XMPL]) for _ in range(2)) if each.tiles)
    assert len(found.tiles[tile]) == 1 and found.problems[0].startswith(f"{file}:4: this jetway is left out")
    assert reader.poll([LatLon(50, 0)]).tiles == {tile: None}
    file.write_text("<PropertyList><jetway>")
    assert [text for _ in range(3) for text in reader.poll([XMPL]).problems if str(file) in text]


def test_a_terrasync_folder_is_not_searched_and_its_late_files_are_found(tmp_path, monkeypatch):
    (tmp_path / "Airports").mkdir()
    (tmp_path / "Airports" / ".dirindex").touch()
    (tmp_path / "Airports" / "index.txt").write_text("XFAR|-120.5|33\nXMPL|0.75|52.55\n")
    write_list(tmp_path, "XFAR", [(33, -120.5, 0)])
    lists, here = JetwayLists([tmp_path], None), {tile_index(*XMPL)}
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", None)
        assert lists.in_tiles(here) == {}
        file = write_list(tmp_path, "XMPL", LINES)
        assert lists.in_tiles(here) == {"XMPL": file}


def test_a_large_folder_with_no_index_is_searched_seldom(tmp_path, monkeypatch):
    for number in range(300):
        tmp_path.joinpath("Airports", *f"{number:03}").mkdir(parents=True)
    file = write_list(tmp_path, "XMPL", LINES)
    file = file.rename(file.with_name("xmpl.Jetways.XML"))
    lists, here = JetwayLists([tmp_path], None), {tile_index(*LINES[1][:2])}
    assert lists.in_tiles(here)["XMPL"].samefile(file)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", None)
        assert all(lists.in_tiles(here) for _ in range(30))
