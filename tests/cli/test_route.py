import json

import pytest
from typer.testing import CliRunner

from fgai.cli.main import app
from tests.support.paths import REPO


@pytest.fixture
def check(tmp_path):
    def check(last, *flags):
        first = {"type": "takeoff-runway", "airport": "XMPL", "name": "[/b]\x1b"}
        last = {"latitude-deg": 52.55, "longitude-deg": 2, "altitude-ft": 9000} | last
        group = {"name": "[red]Viper", "type": "B738", "waypoint": [first, last]}
        path = tmp_path / "mission.json"
        path.write_text(json.dumps({"start-time": "08:00", "group": group}))
        arguments = ["route", "check", str(path), "--scenery", str(REPO / "examples" / "scenery"), *flags]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return check


def test_json(check):
    result = check({"time": "08:10", "action": {"type": "pushback"}}, "--json")
    report = json.loads(result.stdout)
    (group,) = report["groups"]
    assert (result.exit_code, report["valid"], group["name"], group["errors"]) == (0, True, "[red]Viper", [])
    assert [(each["number"], each["speed-kt"], each["time-s"]) for each in group["waypoints"]] == [
        (0, None, 0),
        (1, pytest.approx(278.4, abs=0.5), 600),  # 1.267 degrees of longitude are 46.4 NM here
    ]


def test_json_of_an_invalid_route(check):
    result = check({"time": "08:10", "speed-kt": 250}, "--json")
    report = json.loads(result.stdout)
    (error,) = report["groups"][0]["errors"]
    assert (result.exit_code, report["valid"]) == (1, False)
    assert (error["code"], error["waypoints"], error["line"]) == ("over-constrained", [0, 1], 1)


def test_json_of_a_file_that_cannot_be_used(check):
    result = check({"action": {"type": "dance"}}, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["valid"], report["groups"]) == (1, False, [])
    assert 'no task "dance"' in report["errors"][0]["message"]


def test_the_table_marks_estimates_and_prints_names_as_they_are(check):
    result = check({"time": "08:10"})
    assert result.exit_code == 0
    assert all(text in result.stdout for text in ("[red]Viper", "[/b]?", "~278.", " 08:10:00"))


def test_faults_are_red(check, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    result = check({"speed-kt": 900})
    red = [line for line in result.stdout.splitlines() if "\x1b[31m" in line]
    assert result.exit_code == 1
    assert any("900.0" in line for line in red) and any("mission.json:1:" in line for line in red)
    assert not any("08:00:00" in line for line in red)
