"""`convert`, `adopt` and `export`, killed at many points of their work on the disk."""

import itertools
import os
import signal
import sys
from pathlib import Path

import pytest

from fgai.authoring import replacing
from fgai.world.errors import FgaiError
from tests.faults import savers
from tests.faults.small_disk import contents, restore
from tests.support import home

CHANGES = {"open", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink"}
OWN = {"notes.txt": "mine", "Objects/sketches/gate.txt": "mine too"}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, tmp_path_factory, monkeypatch):
    flightgear = home.write(tmp_path_factory.mktemp("made-up"), {"bin/fgfs": "", "data/version": "2020.3.16"})
    monkeypatch.setenv("FGFS", str(flightgear / "bin/fgfs"))
    monkeypatch.setenv("FG_ROOT", str(flightgear / "data"))
    monkeypatch.chdir(tmp_path)


def is_killed(work, after):
    """Forks, and kills the child when it has made that many changes."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    count = itertools.count()

    def watch(event, arguments):
        is_reading = event == "open" and not arguments[2] & os.O_CREAT
        if event in CHANGES and not is_reading and next(count) == after:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    try:
        work()
        os._exit(0)
    finally:
        os._exit(1)


def out_of(files):
    return {path: content for path, content in files.items() if path.parts[0] == "out"}


def change_sources():
    for file in Path("scenery").glob("Objects/*/*/*.stg"):
        file.write_text(file.read_text().replace(" 0\n", " 10\n"))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("saver", [savers.stg_adopt, savers.stg_convert, savers.stg_export])
def test_a_killed_run_leaves_the_old_folder_or_the_new_and_the_next_clears_up(saver, monkeypatch):
    monkeypatch.setattr("fgai.authoring.plan_picture.draw_plan", lambda *_: b"slow to draw")
    save = saver()
    if not Path("out").exists():
        save()
    home.write(Path("out"), OWN)
    change_sources()
    before = contents()
    save()
    whole, seen = contents(), []
    assert out_of(whole) != out_of(before) and all(Path("out", name) in whole for name in OWN)
    for changes in itertools.count(step=5):
        restore(before)
        if not is_killed(save, changes):
            break
        seen.append([out_of(before), out_of(whole)].index(out_of(contents())))
        save()
        assert contents() == whole and not list(Path().glob(".*"))
    assert seen == sorted(seen) and set(seen) == {0, 1}


def replace(folder):
    with replacing.replacing(folder, {Path("old")}) as draft:
        (draft / "new").write_text("new")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_where_folders_cannot_change_places_in_one_step_the_next_run_finds_the_old(tmp_path, monkeypatch):
    monkeypatch.setattr(replacing, "_exchange", lambda *_: False)
    before, seen = {Path("out/old"): b"old", Path("out/own"): b"own"}, []
    for changes in itertools.count():
        restore(before)
        if not is_killed(lambda: replace(tmp_path / "out"), changes):
            break
        seen.append(Path("out").exists())
        replacing.clear_up(tmp_path / "out")
        assert contents() in (before, {Path("out/new"): b"new", Path("out/own"): b"own"})
    assert seen.count(False) == 1


def test_the_current_folder_is_replaced_under_the_shell(tmp_path, monkeypatch):
    monkeypatch.chdir(home.write(tmp_path / "out", {"old": "old", "own": "own"}))
    replace(tmp_path / "out")
    assert sorted(os.listdir()) == ["new", "own"] and os.listdir(tmp_path) == ["out"]


def test_of_two_runs_at_once_the_earlier_fails_and_a_file_saved_meanwhile_stays(tmp_path):
    out = home.write(tmp_path / "out", {"old": "old"})
    with pytest.raises(FgaiError, match="another run"), replacing.replacing(out, ()) as draft:
        with replacing.replacing(out, {Path("old")}):
            (out / "own").write_text("own")
        home.write(draft, {"half": "half"})
    assert contents() == {Path("out/own"): b"own"}
