"""New aircraft keep off the stand that the user is on."""

import pytest

from fgai.behaviours.airfield.park import Park
from fgai.behaviours.airfield.turnaround import Turnaround
from fgai.layout.stands import parked_pose
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from tests.support.jetway_scene import B738, Scene


def with_user(stand, stop_m=0.0, **attitude):
    scene = Scene()
    world = scene.world
    world.ground.oracle = lambda point: 40.0
    world.host.type = B738
    world.host.middle = parked_pose(scene.airport.stand(stand), B738, stop_m)._replace(**attitude)
    return scene, world.add(Vehicle("ICE1", B738))


@pytest.mark.parametrize("task", [Park, Turnaround])
@pytest.mark.parametrize("stop_m", [-20, 0, 20])
def test_the_users_stand_is_neither_chosen_nor_given(task, stop_m):
    scene, aircraft = with_user("1", stop_m)
    with pytest.raises(FgaiError, match='your aircraft is on stand "1"'):
        scene.manager.start(aircraft, task(airport="XMPL", stand="1"))
    scene.manager.start(aircraft, task(airport="XMPL"))
    scene.wait(0)
    assert aircraft.stand == "2"


@pytest.mark.parametrize("where", [{"on_ground": False, "alt_m": 100.0}, {"stop_m": -100}])
def test_a_user_above_it_or_well_behind_it_leaves_it_free(where):
    scene, aircraft = with_user("1", **where)
    assert scene.do(aircraft, Park(airport="XMPL", stand="1")).state == "done" and aircraft.stand == "1"
