"""`fgai stg fix`, judged by docking afterwards."""

import shutil

import pytest

from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from tests.support.ai_objects import report, run, snapshot
from tests.support.jetway_trials import try_all
from tests.support.traffic_day import Day


@pytest.fixture
def scenery(tmp_path, monkeypatch):
    monkeypatch.setenv("FG_ROOT", str(tmp_path / "none"))
    return shutil.copytree(EXAMPLES / "scenery", tmp_path / "my scenery")


def shift(scenery, name, north=0.0, east=0.0, turn=0.0):
    (gate,) = (row for row in report("list", "--ai", scenery) if row["name"] == name)
    place = "--lat", gate["lat"] + north, "--lon", gate["lon"] + east, "--heading", gate["heading"] + turn
    assert run("move", scenery, name, *place).exit_code == 0


def assert_all_dock(scenery):
    verdicts = [(each.name, each.stand, each.type) for each in AirportFinder([scenery])("XMPL").jetways]
    assert len(verdicts) == 4 and all(stand for _, stand, _ in verdicts) and report("check", scenery) == []
    day = Day(scenery.parent / "out", "XMPL", None, [scenery], examples=False)
    assert try_all(day, "XMPL", verdicts) == {}


def test_it_makes_the_moves_that_check_suggests(scenery):
    shift(scenery, "Gate 1", turn=150)
    shift(scenery, "Gate 3", east=-0.0003)
    before, advice = snapshot(scenery), [each["message"] for each in report("check", scenery)]
    assert "Nothing was written" in run("fix", scenery, "--dry-run").output and snapshot(scenery) == before
    fixes = report("fix", scenery)["jetways"]
    assert [(each["name"], each["action"]) for each in fixes] == [("Gate 1", "move"), ("Gate 3", "move")]
    for row in report("list", "--ai", scenery):
        assert any(f"--lat {row['lat']:.7f}" in each for each in advice) == (row["name"][-1] in "13")
    assert_all_dock(scenery)
    assert run("fix", scenery).output == "Nothing to fix.\n"


def test_it_adds_a_stand_where_no_move_helps(scenery):
    shift(scenery, "Gate 1", east=-0.002)
    result = run("fix", scenery)
    assert result.exit_code == 1 and '"Gate 1" still reaches no stand' in result.output
    file = next(scenery.rglob("XMPL.groundnet.xml"))
    before = file.read_text().splitlines()
    assert [each["action"] for each in report("fix", scenery, "--stands")["jetways"]] == ["add-stand"]
    assert file.read_text().count("<Parking ") == "".join(before).count("<Parking ") + 1
    assert all(line in file.read_text() for line in before if "<!--" in line)
    assert_all_dock(scenery)
