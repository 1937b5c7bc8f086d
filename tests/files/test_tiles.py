import itertools
import os
from pathlib import Path

import pytest

from fgai.files import tiles
from fgai.files.tiles import TileChanges, TileReader
from fgai.world.geodesy import LatLon, offset
from tests.support.paths import corpus, fg_root

HERE = LatLon(63.99, -22.62)
TILE = 2582136
FOLDER = "w030n60/w023n63"


def line(name, lon=-22.62):
    return f"#!OBJECT_AI {name}.xml 0 {lon} 63.99 50 90\n"


def definition(body="", model="m.ac"):
    return f"<PropertyList><animated-model>{model}</animated-model>{body}</PropertyList>"


class Scenery:
    def __init__(self, folder):
        self.folder = folder
        self.reader = TileReader([folder / "one", folder / "two"], None)
        self._seconds = itertools.count(1_000_000_000, 10)

    def save(self, name, text, root="one", layer="Objects"):
        path = self.folder / root / layer / FOLDER / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        for changed in (path, path.parent):  # a test is quicker than a file system's clock
            os.utime(changed, (next(self._seconds),) * 2)
        return path

    def stg(self, text, **where):
        return self.save(f"{TILE}.stg", text, **where)

    def poll(self):
        changes = self.reader.poll([HERE])
        placements = changes.tiles.get(TILE)
        return placements and [placement.definition.name for placement in placements], changes.problems

    def settle(self):
        assert self.poll() == (None, [])
        return self.poll()


@pytest.fixture
def scenery(tmp_path):
    scenery = Scenery(tmp_path)
    for name in ("a.xml", "b.xml"):
        scenery.save(name, definition())
    scenery.save("m.ac", "")
    return scenery


def test_tiles_come_and_go_with_hysteresis(scenery):
    def at(metres_north):
        return scenery.reader.poll([offset(LatLon(64.0, -22.7), 0, metres_north)]).tiles

    scenery.stg(line("a"))
    assert TILE not in at(12_500)
    assert [placement.source for placement in at(11_500)[TILE]] == [f"{TILE}.stg:1"]
    assert TILE not in at(14_500)
    assert at(15_500)[TILE] is None
    assert TILE not in at(12_500)
    assert set(scenery.reader.poll([LatLon(float("nan"), 0)]).tiles.values()) == {None}


def test_a_quiet_poll_opens_nothing(scenery, monkeypatch):
    scenery.stg(line("a") + line("missing"))
    scenery.poll()
    monkeypatch.setattr(Path, "read_bytes", pytest.fail)
    monkeypatch.setattr(os, "listdir", pytest.fail)
    assert scenery.reader.poll([HERE]) == TileChanges()


def test_other_tokens_are_not_its_business(scenery, monkeypatch):
    scenery.stg("prose\nOBJECT_STATIC a.ac --1\n" + line("a"))
    assert scenery.poll() == (["a"], [])
    scenery.stg("prose\nOBJECT_STATIC a.ac --1\n")
    monkeypatch.setattr(tiles, "parse_stg", pytest.fail)
    assert scenery.settle() == ([], [])


def test_a_tile_appears_changes_and_goes(scenery):
    assert scenery.poll() == ([], [])
    scenery.stg(line("a"))
    assert scenery.settle() == (["a"], [])
    path = scenery.stg(line("b"))
    assert scenery.settle() == (["b"], [])
    path.unlink()
    assert scenery.settle() == ([], [])


def test_what_a_line_missed_or_used_is_watched(scenery):
    def fault():
        names, (problem,) = scenery.settle()
        assert names == []
        return problem

    scenery.stg(line("c"))
    assert f'{TILE}.stg:1: the property file "c.xml"' in scenery.poll()[1][0]
    scenery.save("C.XML", '<PropertyList include="parts/base.xml"/>')
    assert 'include "parts/base.xml"' in fault()
    scenery.save("parts/base.xml", definition(model="new.ac"))
    assert 'model "new.ac"' in fault()
    model = scenery.save("new.ac", "")
    assert scenery.settle() in [(["C"], []), (["c"], [])]  # as the file system spells it
    scenery.save("parts/base.xml", definition("<name>D</name>", "new.ac"))
    assert scenery.settle() == (["D"], [])
    model.unlink()
    assert 'model "new.ac"' in fault()


def test_a_bad_line_is_reported_once_and_the_rest_load(scenery):
    path = scenery.stg(line("a") + line("b", "west") + line("b"))
    names, (problem,) = scenery.poll()
    assert names == ["a", "b"]
    assert problem.startswith(f'{path}:2: the longitude "west"')
    scenery.stg("# a new first line\n" + line("a") + line("b", "west"))
    assert scenery.settle() == (["a"], [])
    scenery.reader.poll([])
    assert scenery.poll() == (["a"], [])
    scenery.stg(line("a") + line("b", "east"))
    assert '"east"' in scenery.settle()[1][0]


def test_a_warning_about_a_shared_file_comes_once(scenery):
    scenery.save("a.xml", definition("<state>x</state>"))
    scenery.stg(line("a") + line("a", -22.63))
    names, problems = scenery.poll()
    assert (names, len(problems)) == (["a", "a"], 1)


def test_a_file_is_not_read_while_it_grows(scenery):
    text = line("a") + line("b")
    scenery.stg(text)
    scenery.poll()
    for size in (0, 20, 60):
        scenery.stg(text[:size])
        assert scenery.poll() == (None, [])
    scenery.stg(text)
    assert scenery.settle() == (["a", "b"], [])


def test_a_file_that_never_settles_is_read_in_the_end(scenery):
    scenery.poll()
    seen = []
    for count in range(tiles.MOST_POLLS_TO_SETTLE):
        scenery.stg(line("a") + "#" * count)
        seen.append(scenery.poll()[0])
    assert seen[-1] == ["a"]


@pytest.mark.parametrize("numbers", ["0 -22.62 63.99 50", "0 63.99 -22.62 50 90"])
def test_a_cut_or_swapped_line_is_not_placed_across_the_world(scenery, numbers):
    scenery.stg(line("a", -22.45) + f"OBJECT_AI b.xml {numbers}")
    names, (problem,) = scenery.poll()
    assert names == ["a"]  # just over the tile's edge
    assert "far outside this tile" in problem


def test_scenery_folders_add_up_until_one_has_terrain(scenery):
    scenery.save("m.ac", "", root="two")
    for name in ("a", "b"):
        scenery.save(f"{name}.xml", definition(f"<name>second {name}</name>"), root="two")
    scenery.stg(line("a"))
    scenery.stg(line("a", "-22.6200") + line("b"), root="two")
    assert scenery.poll() == (["a", "second b"], [])
    scenery.stg(f"OBJECT_BASE {TILE}.btg", layer="Terrain")
    assert scenery.settle() == (["a"], [])


def test_the_prototypes_line_is_read():
    root = corpus() / "stg/tcp-flightgear/fg-raw-data/terrasync"
    (problem,) = TileReader([root], None).poll([LatLon(50.878, 7.124)]).problems
    assert '3072824.stg:340: the property file "Models/Airport/Jetway/j_generic_s.xml"' in problem


def test_stock_scenery_has_no_objects_and_no_problems():
    changes = TileReader([fg_root() / "Scenery"], fg_root()).poll([HERE, LatLon(21.33, -157.92)])
    assert (changes.tiles[TILE], changes.tiles[367568], changes.problems) == ([], [], [])
