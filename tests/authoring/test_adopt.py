import os
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from fgai.authoring.adopt import adopt
from fgai.files.resources import EXAMPLES, PROPERTY_LISTS
from fgai.world.errors import FgaiError
from fgai.world.track import Pose
from stg_tools.property_list import read_property_list
from stg_tools.tiles import ALL_LAYERS, tile_files
from tests.support import cab_gap, models
from tests.support.jetway_scene import Scene, jetway_node, node
from tests.support.paths import fg_root

TILE, FOLDER = 2958242, "e000n50/e000n52"  # of XMPL's stands 1 and 2
STG = f"Objects/{FOLDER}/{TILE}.stg"
MOVABLE = "OBJECT_SHARED Models/Airport/Jetway/jetway-movable.xml"
AT_1, AT_2 = "0.7484514 52.5532624 40 0", "0.7493360 52.5532624 40 0"
OTHERS = "OBJECT_STATIC hall.xml 0.748 52.554 40 0\nOBJECT_SHARED Models/mast.ac 0.747 52.554 40 0\n"


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def snapshot(root):
    """Every file and link, without following links."""
    paths = [Path(folder, name) for folder, folders, files in os.walk(root) for name in folders + files]
    return {
        path.relative_to(root): os.readlink(path)
        if path.is_symlink()
        else path.is_file() and path.read_bytes()
        for path in paths
    }


def shown(roots, index=TILE):
    """What FlightGear would load, jetways aside: each line's token and place, and the content of its file."""
    objects = Counter()
    for stg in tile_files(roots, index, ["Trees", *ALL_LAYERS]):
        for words in (line.partition("#")[0].split() for line in stg.read_text().splitlines()):
            if words and "Jetway" not in words[1]:
                file = (stg.parents[3] if "SHARED" in words[0] else stg.parent) / words[1]
                found = [path for path in (file, Path(f"{file}.gz")) if os.path.isfile(path)]
                objects[words[0], *words[2:], hash(found[0].read_bytes()) if found else words[1]] += 1
    return objects


@pytest.fixture
def source(tmp_path):
    root = tmp_path / "my scenery"
    shutil.copytree(EXAMPLES / "scenery" / "Airports", root / "Airports")
    return write(
        root,
        {
            STG: f"{MOVABLE} {AT_1}\n{OTHERS}{MOVABLE} {AT_2}",
            f"Objects/{FOLDER}/hall.xml": "hall",
            f"Objects/{FOLDER}/paint/hall.png": "paint",
            f"Objects/{FOLDER}/2958243.stg": "OBJECT_STATIC hall.xml 0.76 52.554 40 0\n",
            f"Terrain/{FOLDER}/{TILE}.stg": f"OBJECT_BASE {TILE}.btg\nOBJECT XMPL.btg\n",
            f"Terrain/{FOLDER}/{TILE}.btg.gz": "land",
            f"Terrain/{FOLDER}/XMPL.btg.gz": "airport",
            f"Roads/{FOLDER}/{TILE}.stg": "OBJECT_ROAD_ROUGH roads.ac 0.74 52.55 0 0\n",
            f"Roads/{FOLDER}/roads.ac": "roads",
            f"Trees/{FOLDER}/{TILE}.stg": "TREE_LIST trees.txt Forest 0.74 52.55 0\n",
            f"Trees/{FOLDER}/trees.txt": "trees",
            "Models/mast.ac": "mast",
        },
    )


@pytest.fixture
def out(tmp_path):
    return tmp_path / "overlay"


@pytest.mark.parametrize(
    ("icao", "index", "count"),
    [("BIKF", 2582136, 11), pytest.param("PHNL", 367568, 22, marks=pytest.mark.audit)],
)
def test_stock_airports(out, icao, index, count):
    stock = fg_root() / "Scenery"
    result = adopt(icao, out, [stock], fg_root())
    assert len({jetway.name for jetway in result.jetways}) == count
    assert shown([out, stock], index) == shown([stock], index)
    assert not any("Jetway/" in file.read_text() for file in tile_files([out, stock], index))
    assert set(Scene(icao, [out, stock], fg_root()).jetways) == {jetway.name for jetway in result.jetways}


def test_every_other_object_shows_once_and_the_originals_are_untouched(source, out):
    before = snapshot(source)
    result = adopt("xmpl", out, [source], None)
    assert [(each.name, each.stand, each.source) for each in result.jetways] == [
        ("Gate 1", "1", f"{source / STG}:1"),
        ("Gate 2", "2", f"{source / STG}:4"),
    ]
    assert all(each.file.is_file() for each in result.jetways)
    for index in (TILE, 2958243):
        assert shown([out, source], index) == shown([source], index)
    assert (out / f"Objects/{FOLDER}/paint/hall.png").read_text() == "paint"
    assert snapshot(source) == before


def adoptable_models():
    table = read_property_list(PROPERTY_LISTS / "jetways" / "static-jetways.xml").all("model")
    return [model.all("file")[0].value for model in table if not model.all("stays-because")]


@pytest.mark.parametrize("name", adoptable_models())
def test_the_new_jetway_stands_like_the_static_one(source, out, name):
    write(source, {STG: f"OBJECT_SHARED Models/Airport/Jetway/{name} 0.745 52.556 40 37\n"})
    adopt("XMPL", out, [source], None)
    props = jetway_node(Scene("XMPL", [out, source]).jetways["Jetway 1"], 0)
    static = node(f"Models/Airport/Jetway/{name}", Pose(52.556, 0.745, 40, -37))
    to_static = np.linalg.inv(cab_gap.model_to_earth(static)) @ cab_gap.model_to_earth(props)
    old = np.vstack([mesh.vertices for mesh in cab_gap.posed(static, fg_root())])

    def moved(points):
        return points @ to_static[:3, :3].T + to_static[:3, 3]

    # The rotunda stands on a column, so the static model must have a ring of vertices round that axis.
    column = models.vertices(cab_gap.posed(props, fg_root()), "Rotunda1")
    axis = moved(column[column[:, 2] < 1])[:, :2].mean(axis=0)
    ring = old[(old[:, 2] < 1) & (np.linalg.norm(old[:, :2] - axis, axis=1) < 1), :2]
    assert (ring.min(axis=0) + ring.max(axis=0)) / 2 == pytest.approx(axis, abs=0.05)
    for corner in moved(cab_gap.cab_edge(props, fg_root())):
        assert np.linalg.norm(old - corner, axis=1).min() < 0.8


def test_a_tile_from_two_folders_keeps_both_folders_files(source, out, tmp_path):
    custom = write(
        tmp_path / "custom",
        {
            STG: "OBJECT_STATIC hall.xml 0.741 52.55 40 0\nOBJECT_SHARED Models/own/van.ac 0.742 52.55 40 0\n"
            "OBJECT_STATIC ../e001n52/far.ac 0.743 52.55 40 0\nOBJECT_SHARED Lib/tug.ac 0.744 52.55 40 0",
            f"Objects/{FOLDER}/hall.xml": "another hall",
            "Objects/e000n50/e001n52/far.ac": "far",
            "Objects/e000n50/e001n52/2974624.stg": "OBJECT_STATIC far.ac 1.1 52.55 40 0\n",
            "Models/own/van.ac": "van",
            "Lib/tug.ac": "tug",
        },
    )
    adopt("XMPL", out, [source], None)
    before = snapshot(source), snapshot(custom)
    adopt("XMPL", out, [custom, source], None)
    for index in (TILE, 2974624):
        assert shown([out, custom, source], index) == shown([custom, source], index)
    adopt("XMPL", out, [source], None)
    assert shown([out, source]) == shown([source])
    assert (snapshot(source), snapshot(custom)) == before


def test_instanced_objects_of_two_folders_keep_their_own_lists(source, out, tmp_path):
    line = "OBJECT_INSTANCED Lib/lamp.ac places.txt default 0.741 52.55 40\n"
    files = {STG: line, "Lib/lamp.ac": "lamp"}
    customs = [write(tmp_path / name, files | {f"Objects/{FOLDER}/places.txt": name}) for name in "ab"]
    adopt("XMPL", out, [*customs, source], None)
    lines = [each.split() for each in (out / STG).read_text().splitlines() if "INSTANCED" in each]
    assert [((out / STG).parent / words[2]).read_text() for words in lines] == ["a", "b"]
    assert [(out / words[1]).read_text() for words in lines] == ["lamp", "lamp"]


@pytest.mark.parametrize("refused", [[], ["symlink_to"], ["symlink_to", "hardlink_to"]])
def test_again_gives_the_same_with_or_without_links(source, out, monkeypatch, refused):
    def refuse(*_):
        raise PermissionError

    for method in refused:
        monkeypatch.setattr(Path, method, refuse)
    original = snapshot(source)
    first, files = adopt("XMPL", out, [source], None), snapshot(out)
    assert adopt("XMPL", out, [out, source], None) == first
    assert (snapshot(out), snapshot(source)) == (files, original)
    assert shown([out, source]) == shown([source])


def test_again_drops_what_the_source_no_longer_has(source, out):
    second = adopt("XMPL", out, [source], None).jetways[1]
    write(source, {STG: f"{MOVABLE} {AT_1}\n"})
    adopt("XMPL", out, [source], None, bare=True)
    assert not second.file.exists()
    assert (out / STG).read_text().startswith("OBJECT_AI XMPL-gate-1.xml 0 ")


def test_a_second_airport_leaves_the_first_in_place(source, out):
    first = adopt("XMPL", out, [source], None)
    stock = fg_root() / "Scenery"
    adopt("BIKF", out, [], fg_root())
    assert all(jetway.file.is_file() for jetway in first.jetways)
    for index in (TILE, 2582136):
        assert shown([out, source, stock], index) == shown([source, stock], index)


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("latin-1", "\r\n"), ("utf-8", "\r")]
)
def test_files_as_people_save_them(source, out, encoding, end):
    expected = shown([source])
    write(source, {STG: f"{MOVABLE} {AT_1}\n# Hallé\n{OTHERS}".replace("\n", end).encode(encoding)})
    assert [each.name for each in adopt("XMPL", out, [source], None).jetways] == ["Gate 1"]
    lines = (out / STG).read_bytes().decode("latin-1").splitlines()
    assert lines[0].startswith("#!OBJECT_AI") and lines[2:] == OTHERS.splitlines()
    write(out, {STG: OTHERS})
    assert shown([out, source]) == expected


def test_repeats_shared_stands_and_what_stays_static(source, out):
    lines = [
        f"{MOVABLE} {AT_1}",
        f"{MOVABLE} {AT_1}",
        f"{MOVABLE} 0.74838 52.5532624 40 0",
        f"OBJECT_SHARED_AGL Models/Airport/Jetway/jetway.xml {AT_2}",
        f"OBJECT_SHARED Models/Airport/Jetway/jetway-movable-2.xml {AT_2}",
        f"{MOVABLE} 0.7493360 52.5532624 4O 0",
        f"{MOVABLE} 0.70 52.6 40 0",  # at some other airport
    ]
    write(source, {STG: "\n".join(lines)})
    result = adopt("XMPL", out, [source], None)
    assert [each.name for each in result.jetways] == ["Gate 1", "Jetway 4"]
    assert (out / STG).read_text().splitlines()[3:] == lines[3:]
    assert ["as it repeats" in note for note in result.notes[:4]] == [True, False, False, False]
    assert all("stays static" in note for note in result.notes[1:4])


def test_refusals_change_nothing(source, out, tmp_path):
    def refused(message, folder, roots=(source,)):
        before = snapshot(tmp_path)
        with pytest.raises(FgaiError, match=message):
            adopt("XMPL", folder, roots, None)
        assert snapshot(tmp_path) == before

    refused("one of the scenery folders", source)
    refused("is inside", source / "overlay")
    (tmp_path / "alias").symlink_to(source)
    refused("is inside", tmp_path / "alias" / "overlay")
    refused("TerraSync", write(tmp_path / "sync", {".dirindex": ""}) / "overlay")
    refused("is a file", write(tmp_path, {"file": ""}) / "file")
    refused("would be overwritten", write(tmp_path / "theirs", {STG: "# mine"}))
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked" / "Objects").symlink_to(source / "Objects")
    refused("is a link", tmp_path / "linked")
    refused("damaged", write(tmp_path / "odd", {".fgai-overlay.json": '{"files": {"../file": "link"}}'}))
    refused("no static jetway", out, [EXAMPLES / "scenery"])
    adopt("XMPL", out, [source], None).jetways[0].file.write_text("<PropertyList/>")
    refused("edited since", out)
    shutil.rmtree(source / "Terrain")
    refused("terrain", tmp_path / "new")
