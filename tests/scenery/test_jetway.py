import math
import random

import numpy as np
import pytest

from fgai.files.resources import PROPERTY_LISTS
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway, shifted
from fgai.jetways.kinematics import JOINT_PATHS, Geometry, Joints
from fgai.scenery.objects import Definition, Placement
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, offset
from fgai.world.track import Pose
from stg_tools.property_list import read_property_list
from tests.support import cab_gap, models
from tests.support.jetway_scene import B738, node
from tests.support.paths import fg_root

WRAPPER = PROPERTY_LISTS / "jetways" / "generic.xml"
ORIGIN = Pose(64.0, -22.6, 40.0, 0.0)  # the tunnel points south


def jetway(properties=None, pose=ORIGIN):
    definition = Definition("Gate", str(WRAPPER), type="jetway", properties=properties or {})
    return Jetway(Placement(definition, pose, "1.stg:1"))


def aircraft(south_m=33.0, east_m=15.0, heading_deg=0.0, up_m=0.0):
    return Pose(*offset(LatLon(64.0, -22.6), 0.0, -south_m, east_m), 40.0 + up_m, heading_deg)


def random_joints(count):
    draw = random.Random(1).uniform
    return [Joints(*(draw(*limit) for limit in Geometry().limits), draw(0, 8)) for _ in range(count)]


def test_the_default_geometry_is_that_of_the_data_file():
    data = read_property_list(PROPERTY_LISTS / "jetways" / "generic-jetway.xml").get("geometry").leaves()
    assert {name: float(value) for name, value in data.items()} == Geometry().model_dump(by_alias=True)


def test_the_lip_is_where_the_stock_model_draws_it():
    for joints in random_joints(20):
        props = {"path": WRAPPER, **dict(zip(JOINT_PATHS, joints, strict=True))}
        assert math.dist(cab_gap.cab_edge(props, fg_root()).mean(axis=0), Geometry().lip(joints)) < 0.002


def test_the_wrapper_has_no_click_script():
    animations = models.read_xml(WRAPPER, fg_root()).all("animation")
    picks = [each for each in animations if each.text("type") == "pick"]
    assert picks and not any(each.text("action/binding/script") for each in picks)


def test_solving_undoes_posing():
    shape = Geometry()
    for joints in random_joints(200):
        solved = shape.solve(shape.lip(joints), joints.heading_deg + joints.cab_heading_deg, joints.hood_deg)
        assert solved == pytest.approx(joints, abs=1e-5)


def test_a_tilted_jetway_meets_a_tilted_aircraft():
    tilted, pose = ORIGIN._replace(pitch_deg=1.5), aircraft(up_m=0.4)._replace(pitch_deg=-1.0, roll_deg=2.0)
    joints = jetway(pose=tilted).reach(pose, B738).joints
    props = node(WRAPPER, tilted) | dict(zip(JOINT_PATHS, joints, strict=True))
    assert cab_gap.cab_to_door_m(props, node(B738.model, pose), fg_root()) < 0.05


def test_the_rest_pose_comes_from_the_definition_and_is_only_a_curve():
    made = jetway({"jetway/extension-m": 4, "jetway/cab-heading-deg": "-30"})
    assert made.joints_at(0) == Joints(4, 0, 0, -30, 0)
    assert made.state == "parked" and made.is_at_rest(0)
    assert not set(JOINT_PATHS) & set(made.properties)


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"jetway/extension-m": 30}, "from 0 to 16"),
        ({"jetway/heading-deg": "left"}, 'heading-deg is "left"'),
        ({"jetway/pitch-deg": "nan"}, "pitch-deg"),
        ({"geometry/drive-mps": 0}, "geometry/drive-mps"),
        ({"geometry/drive-mps": 1e-9}, "geometry/drive-mps"),
        ({"geometry/cab-xm": 14}, "geometry/cab-xm"),
        ({"geometry/cab-x-m": 20}, "must rise"),
        ({"geometry/max-extension-m": -1}, "below its maximum"),
    ],
)
def test_a_bad_definition_is_explained(properties, message):
    with pytest.raises(FgaiError, match=message):
        jetway(properties)


@pytest.mark.parametrize(
    ("pose", "reason"),
    [
        (aircraft(south_m=60), "too far away"),
        (aircraft(south_m=22, east_m=9), "too near"),
        (aircraft(up_m=6), "too high"),
        (aircraft(up_m=-4), "too low"),
        (aircraft(south_m=5, east_m=22), "cannot swing so far left"),
        (aircraft(east_m=-8), "cab cannot turn"),
    ],
)
def test_out_of_reach_says_why_and_by_how_much(pose, reason):
    reach = jetway().reach(pose, B738)
    assert not reach and reason in reach.reason and reach.short_m > 0


def test_the_shortfall_is_the_missing_extension():
    pose = aircraft(south_m=50)
    needed_m = jetway({"geometry/max-extension-m": 40}).reach(pose, B738).joints.extension_m
    assert jetway().reach(pose, B738).short_m == pytest.approx(needed_m - 16)


def test_the_best_stop_is_in_reach_from_wherever_the_stand_is_and_ignores_its_height():
    made = jetway()
    for south_m in np.arange(12.0, 60.0, 4.0):
        shift_m = gate_stop_m([made], aircraft(south_m, up_m=-40), B738)
        joints = made.reach(shifted(aircraft(south_m), shift_m), B738).joints
        assert 0.75 <= joints.extension_m <= 15.25 and abs(shift_m) <= 25


def test_the_aircraft_stops_short_of_a_parked_cab_that_is_on_its_line():
    pose = aircraft(east_m=3.5)
    for extension_m in (0, 4):
        shift_m = gate_stop_m([jetway({"jetway/extension-m": extension_m})], pose, B738)
        assert 33 - shift_m - B738.length_m / 2 > 16.7 + extension_m - 0.5  # the nose, and the lip
    assert (
        gate_stop_m([jetway({"jetway/extension-m": 16, "jetway/cab-heading-deg": -90})], pose, B738) is None
    )


@pytest.mark.parametrize("pose", [aircraft(east_m=45), aircraft(south_m=90), aircraft(east_m=-15)])
def test_no_stop_on_a_line_that_is_too_far_or_on_the_wrong_side(pose):
    assert gate_stop_m([jetway()], pose, B738) is None
