import pytest
from pydantic import ValidationError

from fgai.routes.mission import MAX_GROUPS, MAX_WAYPOINTS, GroupPlan, Mission

HERE = {"latitude-deg": 64, "longitude-deg": -22}


def route(*waypoints):
    return GroupPlan(name="A", type="B738", waypoint=[HERE | each for each in waypoints]).waypoint


def test_a_lock_that_is_left_out_is_true_where_its_value_is_given():
    found = route(
        {"speed-kt": 1}, {"speed-kt": 1}, {"time": "09:00"}, {"time": "09:00", "time-locked": "false"}
    )
    assert [(each.number, each.speed_locked, each.time_locked) for each in found] == [
        (0, False, True),
        (1, True, False),
        (2, False, True),
        (3, False, False),
    ]


def test_an_altitude_that_is_left_out_is_the_previous_one():
    found = route({"altitude-ft": 500, "altitude-type": "Radio"}, {}, {"altitude-ft": 900})
    assert [(each.altitude_ft, each.altitude_type) for each in found[1:]] == [(500, "radio"), (900, "baro")]


def test_a_waypoint_takes_its_number_from_its_place():
    _, second, third = route({}, {"name": "B"}, {"name": "C"})
    moved = GroupPlan(name="A", type="B738", waypoint=[third, second]).waypoint
    assert [(each.number, each.name) for each in moved] == [(0, "C"), (1, "B")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"group": [{}] * (MAX_GROUPS + 1)}, "the limit is 20,000"),
        ({"group": {"name": "A", "type": "B", "waypoint": [HERE] * (MAX_WAYPOINTS + 1)}}, "limit is 1,000"),
        ({"group": [{"name": n, "type": "B", "units": 100, "waypoint": HERE} for n in range(501)]}, "50,100"),
        ({"group": {"name": "A", "type": "B", "waypoint": []}}, "Add a waypoint"),
        ({"group": {"name": "A", "type": "B", "waypoint": HERE, "waypoints": [HERE]}}, "Keep one"),
        ({"group": []}, "Add a group"),
    ],
)
def test_refusals(data, words):
    with pytest.raises(ValidationError, match=words):
        Mission.model_validate(data)
