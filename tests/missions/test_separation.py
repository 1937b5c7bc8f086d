"""Aircraft on routes give way to each other and to the user, and keep to a speed that suits their height."""

import json

import pytest

from tests.support.sky_audit import SPEED, Sky

WEST, EAST = (50.0, -30.4), (50.0, -29.6)


def group(name, *places, altitude_ft=8000, **more):
    waypoints = [
        {"latitude-deg": lat, "longitude-deg": lon, "altitude-ft": altitude_ft} for lat, lon in places
    ]
    return {"name": name, "type": "B738", "waypoint": waypoints, **more}


@pytest.fixture
def fly(fgai, tmp_path):
    def run(*groups, options=()):
        (tmp_path / "mission.json").write_text(json.dumps({"group": groups}))
        result = fgai("simulate", tmp_path / "mission.json", *options, "--for=6m", "--out", tmp_path)
        assert result.returncode == 0, result.stdout + result.stderr
        return Sky(tmp_path)

    return run


def test_two_that_meet_head_on_pass_at_different_heights(fly):
    close = {"options": {"separation": "off"}}
    sky = fly(
        group("A", WEST, EAST),
        group("B", EAST, WEST),
        group("C", WEST, EAST, altitude_ft=1000, **close),
        group("D", EAST, WEST, altitude_ft=1000, **close),
    )
    assert [set(each.ids) for each in sky.losses()] == [{"C", "D"}]
    assert {each["id"] for each in sky.said("giving-way")} in ({"A"}, {"B"})
    assert sky.rows["C"][:, SPEED].max() == pytest.approx(250, abs=1)


def test_it_gives_way_to_the_user(fly, tmp_path):
    (tmp_path / "user.csv").write_text("time_s,lat_deg,lon_deg,alt_ft\n0,50,-29.6,8100\n400,50,-30.4,8100\n")
    sky = fly(group("A", WEST, EAST), options=["--user-track", tmp_path / "user.csv"])
    assert sky.losses() == [] and sky.said("giving-way", id="A", **{"for": "user"})
    assert len(sky.losses(up_ft=3000)) == 1
