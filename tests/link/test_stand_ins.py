"""The files that replace FlightGear's static jetway models. tests/flightgear shows what they do."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from fgai.link import stand_ins
from fgai.link.installation import Installation
from tests.support.ai_objects import snapshot
from tests.support.home import write

MODEL = "Models/Airport/Jetway/jetway-movable.ac"


@pytest.fixture
def installation(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    files = {MODEL: 'AC3Db\ntexture "skin.png"\n', "Models/Airport/Jetway/skin.png": "paint"}
    return Installation(None, write(tmp_path / "my data", files))


def shown_for(osg):
    """The shape that FlightGear ends up with."""
    model = Path(re.search('"(.*)"', osg.read_text())[1])
    assert stand_ins.HIDDEN in model.read_text()
    return model.with_suffix(".ac")


def twin(data, file):
    return data / file.with_suffix(".osg").relative_to("/")


def test_each_folders_model_is_shown_as_it_is_now(installation, tmp_path):
    own = write(tmp_path / "scenery", {MODEL: "AC3Db\nfirst"})
    before = snapshot(installation.fg_root)
    data = stand_ins.write_stand_ins(installation, [own])
    stock = shown_for(twin(data, installation.fg_root / MODEL))
    assert stock.read_bytes() == before[Path(MODEL)] and stock.with_name("skin.png").read_text() == "paint"
    assert shown_for(twin(data, own / MODEL)).read_text().endswith("first")
    assert stand_ins.covers(data, (own / MODEL).parent) and not stand_ins.covers(data, tmp_path / "other")

    write(own, {MODEL: "AC3Db\nupdated"})
    data = stand_ins.write_stand_ins(installation, [own])
    assert shown_for(twin(data, own / MODEL)).read_text().endswith("updated")
    assert snapshot(installation.fg_root) == before and len(snapshot(own)) == 1


@pytest.mark.parametrize("option", [None, "--terrasync-dir", "--download-dir"])
def test_terrasyncs_models_are_covered_before_they_come(installation, tmp_path, option):
    installation = replace(installation, options=[f"{option}={tmp_path / 'new'}"] * bool(option))
    assert not option or installation.terrasync_folders()[0].is_relative_to(tmp_path / "new")
    data = stand_ins.write_stand_ins(installation, [])
    synced = installation.terrasync_folders()
    assert synced and all(shown_for(twin(data, each / MODEL)).is_file() for each in synced)


def test_on_windows_they_lie_in_one_folder_that_a_variable_names(installation, monkeypatch):
    monkeypatch.setattr(stand_ins, "by_name", lambda: True)
    monkeypatch.setenv("OSG_FILE_PATH", "mine")
    data = stand_ins.write_stand_ins(installation, [])
    folder, own = stand_ins.environment(data)["OSG_FILE_PATH"].split(":")
    assert own == "mine" and shown_for(Path(folder, "jetway-movable.osg")).is_file()
    assert {file.parent for file in data.rglob("*.osg")} == {Path(folder)}


def test_a_model_that_is_too_large_is_left_alone(installation, monkeypatch):
    monkeypatch.setattr(stand_ins, "LIMIT_BYTES", 3)
    assert not list(stand_ins.write_stand_ins(installation, []).rglob("jetway*"))
