import asyncio
import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from fgai.bridge.live import Bridge
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.bridge.settings import Settings
from fgai.cli.main import app
from fgai.cli.output import Printer
from fgai.cli.stg import edit as stg_edit
from fgai.link import control
from fgai.link.installation import Installation
from fgai.link.udp import UdpTransport
from fgai.sim.simulation import Inputs
from fgai.world.errors import FgaiError
from fgai.world.track import Pose
from stg_tools import edit
from stg_tools.errors import FileError
from tests.support.paths import REPO, corpus, fg_root
from tests.support.ports import unused_port

TILE = "Objects/e000n50/e007n50/3072824.stg"  # 7 to 7.25 east, 50.875 to 51 north
NORTH = "Objects/e000n50/e007n51/3072832.stg"
MAST = "OBJECT_STATIC mast.ac 7.1 50.9 60 90"


def run(*words):
    return CliRunner().invoke(app, ["stg", *map(str, words)], catch_exceptions=False)


def report(*words):
    return json.loads(run(*words, "--json").stdout)


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def tile(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_HOME", str(tmp_path / "home"))
    file = tmp_path / "my scenery" / TILE
    file.parent.mkdir(parents=True)
    file.with_name("mast.ac").write_text("AC3Db")
    file.write_text(MAST + "\n")
    return file


def test_list(tile):
    light = "OBJECT_LIGHT lamp 7.1 50.9 5" + " 1" * 16
    tile.write_text(f"# a\nOBJECT_BASE 1.btg\nAI_OBJECT a.xml 7 51 3 4\n{light}\nprose\n")
    keys = ("file", "line", "token", "path", "lon", "lat", "elev", "heading")
    assert report("list", tile.parents[3]) == [
        dict(zip(keys, (str(tile), *row), strict=True))
        for row in [
            (2, "OBJECT_BASE", "1.btg", None, None, None, None),
            (3, "OBJECT_AI", "a.xml", 7, 51, 3, 4),
            (4, "OBJECT_LIGHT", "lamp", 7.1, 50.9, 5, None),
        ]
    ]
    result = run("list", tile, tile.with_name("none.stg"))
    assert result.exit_code == 1
    for text in (f"{tile}:2: OBJECT_BASE 1.btg\n", f'{tile}:5: "prose"', "none.stg: there is no such file"):
        assert text in result.output


@pytest.mark.parametrize(
    ("line", "severity", "says"),
    [
        ("OBJECT_STATIC mast.ac 7.1 50.9 6,5 0", "error", "FlightGear reads 7.1 50.9 6 0"),
        ("OBJECT_STATIC mast.ac 7.1 50.9 6 0 the mast", "warning", "ignores the end"),
        ("OBJECT_STATIC mast.ac 7.1\xa050.9 6 0", "error", "U+00A0"),
        ("OBJECT_STATIC mast.ac 7.1 50.9 6 0#!OBJECT_AI a.xml 0 7 51 3 4", "error", "two records"),
        ("OBJECT_STATIC mast.ac 50.9 7.1 6 0", "error", "swapped"),
        ("OBJECT_STATIC mast.ac 33.5 130.4 6 0", "error", "swapped"),
        ("OBJECT_STATIC mast.ac 7.1 51.01 6 0", "warning", "e000n50/e007n51/3072832.stg"),
        ("OBJECT_STATIC mast.ac -7.1 50.9 6 0", "error", "wrong tile"),
        ("OBJECT_STATIC  mast.ac 7.10 50.9 60.0 90 0 0", "warning", "duplicate of line 1"),
        ("OBJECT_STATIC tower.ac 7.1 50.9 6 0", "error", "missing"),
        ("OBJECT_STATIC Mast.AC 7.1 50.9 6 0", "error", "letter case"),
        ("OBJECT_SHARED Models/none.ac 7.1 50.9 6 0", "warning", "missing"),
        ("OBJECT_SHARED ../mast.ac 7.1 50.9 6 0", "error", "leaves the scenery"),
        ("OBJECT_STATIC C:\\mast.ac 7.1 50.9 6 0", "error", "absolute"),
        ("OBJECT_INSTANCED mast.ac places.txt default 7.1 50.9 6", "error", '"places.txt" is missing'),
        ("OBJECT_LIGHT 7.1 50.9 6" + " 1" * 16, "error", "a name and 19 numbers"),
        ("#!OBJECT_AI ../../../../a.xml 0 7.1 50.9 6 0", "error", "leaves the scenery"),
        ("#!OBJECT_AI none.xml 0 7.1 50.9 6 0", "error", "is not beside the STG file"),
        ("#!OBJECT_AI loop.xml 0 7.1 50.9 6 0", "error", "loop.xml:1: the include"),
    ],
)
def test_check_finds(tile, line, severity, says):
    tile.with_name("loop.xml").write_text('<PropertyList include="loop.xml"/>')
    (tile.parents[3] / "mast.ac").write_text("AC3Db")
    tile.write_text(f"{MAST}\n{line}\n", "utf-8")
    result = run("check", tile, "--json")
    (finding,) = json.loads(result.stdout)
    assert says in finding.pop("message")
    assert finding == {"file": str(tile), "line": 2, "severity": severity}
    assert result.exit_code == (severity == "error")


@pytest.mark.parametrize(
    ("text", "codec", "severities"),
    [
        (f"{MAST}\r\r\nOBJECT_STATIC ..\\e007n50\\mast.ac 7.25 51 1 2", "utf-8", []),
        (MAST, "utf-8-sig", ["error"]),
        (f"# a\n{MAST}", "utf-8-sig", ["warning"]),
        (f"# a\n{MAST}", "utf-16", ["error"]),
        (f"# a\r{MAST}\r", "utf-8", ["error"]),
    ],
)
def test_an_encoding_is_an_error_where_flightgear_loses_a_record(tile, text, codec, severities):
    tile.write_bytes(text.encode(codec))
    assert [finding["severity"] for finding in report("check", tile)] == severities


def test_check_goes_on_after_a_file_that_it_cannot_read(tile):
    tile.with_name("1.stg").write_bytes(b"\x1f\x8b")
    tile.with_name("3072832.stg").write_text("")
    lines = run("check", tile.parent).output.splitlines()
    assert ("gunzip" in lines[0], "e000n50/e007n51 only" in lines[1]) == (True, True)
    assert lines[2:] == ["Errors: 2. Warnings: 0."]


def test_a_jetway_that_reaches_no_stand(tmp_path):
    scenery = shutil.copytree(REPO / "examples" / "scenery", tmp_path / "scenery")
    assert report("check", scenery) == []
    gate = next(row for row in report("list", scenery) if row["path"] == "XMPL-gate-1.xml")
    run("move", f"{gate['file']}:{gate['line']}", "--lat", gate["lat"] + 0.001)
    (finding,) = report("check", scenery)
    assert (finding["line"], finding["severity"]) == (gate["line"], "warning")
    assert '"Gate 1" reaches no stand: the nearest, "1" at XMPL' in finding["message"]


def test_the_move_that_check_suggests_brings_the_jetway_to_the_door(tmp_path):
    scenery = shutil.copytree(REPO / "examples" / "scenery", tmp_path / "scenery")
    (gate,) = (row for row in report("list", "--ai", scenery) if row["name"] == "Gate 1")
    run("move", scenery, "gate 1", "--heading", gate["heading"] + 150)
    (finding,) = report("check", scenery)
    run("move", scenery, "Gate 1", *re.search(r"--lat .* --heading [\d.]+", finding["message"])[0].split())

    lines = ["park XMPL stand=1", '@5s dock "Gate 1"']
    offline = Offline(Installation(None, None), [scenery], Silent(), commands=lines)
    assert "docked" in [event.event for outputs in offline.steps(120) for event in outputs.events]


def test_objects_go_by_name_and_the_plan_follows_the_edits(tmp_path):
    scenery = shutil.copytree(REPO / "examples" / "scenery", tmp_path / "scenery")
    assert "4 of 4 jetways" in run("plan", scenery, "--out", tmp_path).output
    before = (tmp_path / "XMPL-plan.png").read_bytes()
    for name in ("Gate 1", "Gate 2"):
        run("remove", scenery, name)
    assert [row["name"] for row in report("list", "--ai", scenery)] == ["Gate 3", "Gate 4"]
    assert "2 of 2 jetways" in run("plan", scenery, "--out", tmp_path).output
    assert (tmp_path / "XMPL-plan.png").read_bytes() != before

    with pytest.raises(FgaiError, match='Did you mean "Gate 3"'):
        run("remove", scenery, "Gat 3")
    (row, _) = report("list", "--ai", scenery)
    run("add", scenery, row["path"], "--lat", row["lat"], "--lon", row["lon"], "--elev", 0)
    with pytest.raises(FgaiError, match="several objects are named"):
        run("remove", scenery, "Gate 3")


def test_flightgears_own_scenery():
    errors = [each for each in report("check", fg_root() / "Scenery") if each["severity"] == "error"]
    assert errors == []


@pytest.mark.parametrize(
    ("place", "reading", "says"),
    [
        ("2876378.stg:39", (-4.28925, 53.416236, 0, 0), "heading is missing"),
        ("2892922.stg:59", (-3.36229611, 55.94877205, 29.5274, 0), "heading is missing"),
        ("5168920.stg:37", (135.246963, 34.42847, 1.255, 0), None),
        ("3154435.stg:1", (12.91718018, 46.08844303, 94.4912, 67.6), None),
        ("5168921.stg:18", (135.25818455, 34.43791471, 1.06, 310), None),
        ("3072856.stg:256", (7.22106324, 51.47907647, 101.7733, 133), "absolute path"),
        ("5234481.stg:3", (139.356047, 34.773986, 35.6, 0), None),
        ("5234481.stg:6", (139.361487, 34.781659, 39.7, 249.5), None),
        ("5234481.stg:1", (None, None, None, None), None),
        ("5443347.stg:28", (152.9175472, -29.70913225, 5.6874, 237.8), '"--1.0" is not a number'),
        ("4200615.stg:1", None, None),
        ("1056720.stg:4", (-115.82251, 37.29491, 1405.2489, 158.334), None),
        ("5086945.stg:33", None, "Join it"),
        ("5086945.stg:132", (130.44984368, 33.59359488, 5.3463, 0), '"-" is not a number'),
        ("3220098.stg:29", None, "Start a comment"),
        ("1857817.stg:51", (-66.83612698, 10.48443137, 843.6501, 68), None),
        ("3040033.stg:4", None, None),
        ("5168920.stg:57", (135.22504318, 34.42128044, 0.8374, 39), "is not a number"),
        ("1857817.stg:13", (-66.84396666, 10.48667401, 848.9636, 0), "is not a number"),
        ("2990923.stg:50", (2.89652818, 51.19758272, 0.1063, 79.2), "is not a number"),
        ("3138264.stg:98", (11.077296, 49.494867, 309.34, -99), "two records"),
        ("3072824.stg:340", (7.124172, 50.877947, 68, 92), "j_generic_s.xml"),
        ("5426689.stg:5", (151.375, -33.9375, 54.96, None), None),
        ("5426745.stg:5", (151.49629, -33.11598, 8.23, 0), None),
    ],
)
def test_oddities_of_the_corpus(place, reading, says):
    name, line = place.split(":")
    file = max(corpus().rglob(name), key=lambda file: file.stat().st_size)
    rows = [tuple(row.values())[4:] for row in report("list", file) if row["line"] == int(line)]
    assert rows == ([reading] if reading else [])
    # The corpus has no models.
    messages = [each["message"] for each in report("check", file) if each["line"] == int(line)]
    others = [message for message in messages if '" is missing' not in message]
    assert [says in message for message in others] == ([True] if says else [])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_edits_leave_every_other_byte_alone(tile, codec, end):
    def holds(*lines):
        return tile.read_bytes() == end.join(lines).encode(codec)

    first, rest = " #! OBJECT_AI\thlið.xml x  7.10 50.9 6 0  # é", ["# ü", "WHAT_EVER 1"]
    tile.write_bytes(end.join([first, *rest]).encode(codec))
    run("move", f"{tile}:1", "--lat", 50.95, "--heading", -45)
    first = " #! OBJECT_AI\thlið.xml x  7.10 50.95000000 6 -45.0  # é"
    assert holds(first, *rest)
    run("add", tile.parents[3], "a.xml", "--lat", 50.9, "--lon", 7.2, "--elev", 3, "--bare")
    rest += ["OBJECT_AI a.xml 0 7.20000000 50.90000000 3.0 0.0", ""]
    assert holds(first, *rest)
    run("remove", f"{tile}:1")
    assert holds(*rest)


def test_a_move_into_another_tile_still_finds_its_model(tile):
    north, before = tile.parents[3] / NORTH, snapshot(tile.parents[3])
    planned = report("move", f"{tile}:1", "--lat", 51.1, "--dry-run")
    assert (planned["written"], snapshot(tile.parents[3])) == (False, before)
    assert report("move", f"{tile}:1", "--lat", 51.1) == planned | {"written": True}
    assert (tile.read_text(), north.read_text()) == (
        "",
        "OBJECT_STATIC ../e007n50/mast.ac 7.1 51.10000000 60 90\n",
    )
    assert report("check", tile.parents[3]) == []
    run("move", f"{north}:1", "--lat", 50.9)
    assert tile.read_text() == "OBJECT_STATIC mast.ac 7.1 50.90000000 60 90\n"


def test_a_moved_object_ai_line_still_finds_its_files(tile):
    tile.with_name("a.xml").write_text(
        "<PropertyList><animated-model>mast.ac</animated-model></PropertyList>"
    )
    tile.write_text("#!OBJECT_AI a.xml 7.1 50.9 1 2\n")
    run("move", f"{tile}:1", "--lat", -33.9, "--lon", 151.2)
    (row,) = report("list", tile.parents[3])
    assert (row["file"], row["lat"]) == (str(tile.parents[2] / "e150s40/e151s34/5426688.stg"), -33.9)
    assert report("check", tile.parents[3]) == []


@pytest.mark.parametrize("failing", [TILE, NORTH])
def test_a_move_that_fails_half_way_changes_nothing(tile, monkeypatch, failing):
    root, write = tile.parents[3], edit.write_atomically

    def write_or_fail(file, data):
        assert any(b"mast.ac" in text for path, text in snapshot(root).items() if path != file or data == b"")
        if file == root / failing:
            raise FileError(file, None, "the disk is full")
        write(file, data)

    before = snapshot(root)
    monkeypatch.setattr(edit, "write_atomically", write_or_fail)
    with pytest.raises(FileError, match="disk is full"):
        run("move", f"{tile}:1", "--lat", 51.1)
    assert snapshot(root) == before


def test_a_file_that_changes_meanwhile_is_not_overwritten(tile):
    changes = edit.remove(tile, 1)
    tile.write_text("# mine\n")
    with pytest.raises(FileError, match="changed meanwhile"):
        edit.apply(changes)
    assert tile.read_text() == "# mine\n"


@pytest.mark.parametrize(
    ("text", "words", "says"),
    [
        ("# a", ["remove"], "no record"),
        (MAST + MAST, ["remove"], "two records"),
        (MAST + "\n 0 0", ["move", "--elev", 1], "Join the two"),
        ("OBJECT_STATIC a.ac 7.1 50.91.5 0", ["move", "--elev", 1], "not a number"),
        ("OBJECT_BASE 1.btg", ["move", "--elev", 1], "no such numbers"),
    ],
)
def test_a_line_that_cannot_be_edited(tile, text, words, says):
    tile.write_text(text)
    with pytest.raises(FileError, match=says):
        run(*words, f"{tile}:1")
    assert tile.read_text() == text


def test_wrong_usage(tile):
    root, place = tile.parents[3], ["--lat", 50.9, "--lon", 7.1, "--elev", 1]
    before = snapshot(root)
    for words in (
        ["remove", tile],
        ["move", f"{tile}:1"],
        ["move", f"{tile}:1", "--lat", "nan"],
        ["add", root, "a.xml"],
        ["add", root, "a b.xml", *place],
        ["add", root, "a.ac", *place],
        ["add", root / "Objects", "a.xml", *place],
        ["add", root, "a.xml", "--token", "OBJECT_BASE", *place],
    ):
        assert run(*words).exit_code == 2, words
    assert snapshot(root) == before


def test_terrasync_is_edited_through_an_overlay(tile, tmp_path):
    root, out = tile.parents[3], tmp_path / "overlay"
    terrain = root / TILE.replace("Objects", "Terrain")
    terrain.parent.mkdir(parents=True)
    terrain.write_text("OBJECT_BASE 3072824.btg\n")
    terrain.with_suffix(".btg.gz").write_text("")
    (root / ".dirindex").write_text("")
    before = snapshot(root)
    for words in (["remove", f"{tile}:1"], ["add", root, "a.xml", "--lat", 1, "--lon", 1, "--elev", 1]):
        with pytest.raises(FgaiError, match=r"TerraSync.*overlay"):
            run(*words)
    move = ["move", f"{tile}:1", "--lat", 51.1, "--overlay", out]
    planned = report(*move, "--dry-run")
    assert not out.exists()
    assert report(*move)["changes"] == planned["changes"]
    assert [(row["token"], row["lat"]) for row in report("list", out)] == [
        ("OBJECT_STATIC", 51.1),
        ("OBJECT_BASE", None),
    ]
    assert (report("check", out), snapshot(root)) == ([], before)
    with pytest.raises(FgaiError, match="not empty"):
        run(*move)


def test_no_edit_goes_through_a_link(tile, tmp_path):
    by_file, by_folder = tmp_path / "a" / TILE, tmp_path / "b" / TILE
    by_file.parent.mkdir(parents=True)
    by_file.symlink_to(tile)
    by_folder.parents[1].mkdir(parents=True)
    by_folder.parent.symlink_to(tile.parent, True)
    run("remove", f"{by_file}:1")
    with pytest.raises(FgaiError, match="is a link"):
        run("remove", f"{by_folder}:1")
    assert (by_file.read_text(), tile.read_text()) == ("", MAST + "\n")


def add_here(root, ground_m, user=True):
    """Against a bridge's command port. The user flies east, and each probe is answered a step later."""
    port = unused_port()
    settings = Settings([], [], None, unused_port(), port)
    bridge = Bridge(UdpTransport(settings.port), Installation(None, None), settings, Printer())
    words = ["add", root, "mast.ac", "--token", "OBJECT_STATIC", "--here", "--command-port", port]

    async def play():
        async with control.serve(port, bridge.hub.answer):
            client, probes, lon = None, [], 7.1
            while not (client and client.done()):
                answers = {point: ground_m for point in probes if ground_m}
                pose = Pose(50.9, lon := min(lon + 1e-5, 7.105), 300.0, 80.0) if user else None
                probes = bridge.simulation.step(0.01, Inputs(user=pose, ground=answers)).probes
                client = client or asyncio.ensure_future(asyncio.to_thread(run, *words))
                await asyncio.sleep(0.01)
            return client.result()

    return asyncio.run(play())


def test_add_here(tile):
    assert add_here(tile.parents[3], 61.25).exit_code == 0
    row = report("list", tile)[1]
    assert (row["lat"], row["elev"], row["heading"]) == (50.9, 61.25, 280)
    assert row["lon"] == pytest.approx(7.1, abs=0.01)


@pytest.mark.parametrize(("user", "says"), [(True, "--elev"), (False, "Start FlightGear")])
def test_add_here_guesses_nothing(tile, monkeypatch, user, says):
    monkeypatch.setattr(stg_edit, "GROUND_TRIES", 2)
    with pytest.raises(FgaiError, match=says):
        add_here(tile.parents[3], None, user)
    assert tile.read_text() == MAST + "\n"
