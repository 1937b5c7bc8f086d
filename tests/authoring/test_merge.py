import shutil

import pytest

from fgai.world.errors import FgaiError
from stg_tools import edit
from stg_tools.errors import FileError
from tests.support.ai_objects import put, put_board, report, run, snapshot

LONGER = "<jetway><extension-m>4</extension-m></jetway>"


@pytest.fixture
def sets(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_HOME", str(tmp_path / "home"))
    a, b = tmp_path / "our own", tmp_path / "theirs"
    for number in (1, 2, 3, 4):
        stg = put(a, f"Gate {number}", round(50.9 + number / 1000, 3))
    lines = stg.read_bytes().splitlines()
    lines[1] += b"  # surveyed"
    stg.write_bytes(b"\r\n".join([b"# Caf\xe9", *lines]))
    put(b, "Gate 1", 50.901, file="other-name.xml")
    put(b, "Gate 2", 50.9021, heading=10)
    put(b, "Gate 3", 50.903, text=LONGER)
    put_board(b, "Board", 51.01)
    return a, b


def kinds(a, b):
    return {row["name"]: row["change"] for row in report("diff", a, b)}


def actions(*words):
    return {row["name"]: row["action"] for row in report("merge", *words)["objects"]}


def test_diff(sets):
    assert kinds(*sets) == {"Gate 2": "moved", "Gate 3": "changed", "Gate 4": "removed", "Board": "added"}
    text = run("diff", *sets).stdout
    assert "11.12 m away, 10.00 degrees turned" in text and "jetway/extension-m: none -> 4" in text
    assert kinds(sets[0], sets[0]) == {}
    with pytest.raises(FgaiError, match='Did you mean "Gate 2"'):
        run("diff", *sets, "--only", "Gat 2")


def test_a_namesake_elsewhere_is_another_object_and_a_new_name_is_a_change(tmp_path):
    put(tmp_path / "a", "Gate 1")
    put(tmp_path / "b", "Gate 1", 40.0)
    put(tmp_path / "b", "Gate 9")
    assert kinds(tmp_path / "a", tmp_path / "b") == {"Gate 9": "changed", "Gate 1": "added"}


def test_a_conflict_or_a_dry_run_writes_nothing(sets):
    a, b = sets
    before = snapshot(a)
    assert run("merge", a, b).exit_code == 1
    assert actions(a, b) == {"Gate 2": "conflict", "Gate 3": "conflict", "Gate 4": "kept", "Board": "taken"}
    result = report("merge", a, b, "--theirs", "--dry-run")
    assert result["files"] and not result["written"] and snapshot(a) == before


def test_one_object_comes_with_its_files(sets):
    a, b = sets
    before = snapshot(a)
    assert run("merge", a, b, "--only", "board").exit_code == 0
    after = snapshot(a)
    assert before.items() <= after.items()
    new = sorted(path.name for path in after.keys() - before.keys())
    assert new == ["3072832.stg", "Board.xml", "board.ac", "board.xml", "red paint.jpg"]
    assert "Board" not in kinds(a, b)


def test_taking_everything_keeps_the_other_bytes(sets):
    a, b = sets
    assert run("merge", a, b, "--theirs", "--remove").exit_code == 0
    assert kinds(a, b) == {}
    lines = next(a.rglob("3072824.stg")).read_bytes().split(b"\r\n")
    assert lines[:2] == [b"# Caf\xe9", b"#!OBJECT_AI Gate-1.xml 0 7.1 50.901 60 0"]
    assert lines[2].endswith(b" 10.0  # surveyed") and len(lines) == 5


def test_a_base_tells_who_changed_what(sets, tmp_path):
    a, b = sets
    base = shutil.copytree(a, tmp_path / "base")
    file = next(a.rglob("Gate-3.xml"))
    file.write_text(file.read_text().replace("</name>", "</name><range-m>50</range-m>"))
    put(a, "Gate 5", 50.8)
    assert actions(a, b, "--base", base) == {
        **dict.fromkeys(["Gate 2", "Gate 4", "Board"], "taken"),
        "Gate 3": "conflict",
        "Gate 5": "kept",
    }
    assert run("merge", a, b, "--base", base, "--ours").exit_code == 0
    assert kinds(a, b) == {"Gate 3": "changed", "Gate 5": "removed"}


def test_another_objects_files_are_not_overwritten(tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    put(a, "Gate 1", file="gate.xml")
    put(b, "Gate 2", 50.91, file="gate.xml")
    put_board(a, "Red", 50.92)
    put_board(b, "Blue", 50.93, colour="blue")
    assert kinds(a, b)["Blue"] == "added" and actions(a, b)["Blue"] == "conflict"
    before = shutil.copytree(a, tmp_path / "before")
    run("merge", a, b, "--ours")
    assert kinds(before, a) == {"Gate 2": "added"}


def test_a_failed_write_is_undone(sets, monkeypatch):
    a, b = sets
    before, write = snapshot(a), edit.write_atomically

    def full_disk(path, data):
        if path.name == "3072824.stg":
            raise FileError(path, None, "no space")
        write(path, data)

    monkeypatch.setattr(edit, "write_atomically", full_disk)
    with pytest.raises(FgaiError, match="no space"):
        run("merge", a, b, "--theirs")
    assert snapshot(a) == before


def test_terrasync_is_refused_and_a_broken_object_is_not_taken_for_removed(sets):
    a, b = sets
    next(b.rglob("other-name.xml")).write_text("<PropertyList>")
    assert actions(a, b, "--remove", "--only", "Gate 1") == {"Gate 1": "kept"}
    (a / ".dirindex").touch()
    before = snapshot(a)
    with pytest.raises(FgaiError, match="TerraSync"):
        run("merge", a, b, "--theirs")
    assert snapshot(a) == before
