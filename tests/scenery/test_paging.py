import random
from dataclasses import replace

import pytest

from fgai.scenery.objects import Definition, Placement, SceneryObject
from fgai.scenery.paging import Pager
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m, offset
from fgai.world.track import Curve, Pose
from fgai.world.world import World

HERE = LatLon(63.99, -22.62)


class Crane(SceneryObject):
    def __init__(self, placement):
        super().__init__(placement)
        if placement.definition.properties.get("boom-m") == 0:
            raise FgaiError("the boom has no length.")
        self.rest_pose = {"boom-deg": 0.0}


def pose(north_m=0.0, up_m=0.0):
    return Pose(*offset(HERE, 0, north_m), 50 + up_m, 0)


def crane(name="A", at=None, source="1.stg:1", **changes):
    return Placement(
        replace(Definition(name, "near.xml", "far.ac", "crane"), **changes), at or pose(), source
    )


@pytest.fixture
def world():
    return World()


@pytest.fixture
def interrupted():
    return []


@pytest.fixture
def pager(world, interrupted):
    return Pager(
        world, {"crane": Crane}, lambda entity, reason: interrupted.append((entity.id, entity.frozen))
    )


def look(world, name="A"):
    return world.entities[name].look.model, world.entities[name].properties["lod"]


NEAR, FAR = ("near.xml", "animated"), ("far.ac", "static")


def test_detail_follows_the_viewer_with_hysteresis(world, pager):
    pager.update_tiles({1: [crane()]})
    for north_m, expected in [(9000, FAR), (101, FAR), (99, NEAR), (119, NEAR), (121, FAR), (101, FAR)]:
        pager.step("animated", pose(north_m))
        assert look(world) == expected


@pytest.mark.parametrize("viewer", [pose(80, up_m=110), None, Pose(float("nan"), 0, 0, 0)])
def test_a_viewer_high_above_or_absent_sees_the_static_model(world, pager, viewer):
    pager.update_tiles({1: [crane()]})
    pager.step("animated", pose())
    pager.step("animated", viewer)
    assert look(world) == FAR


@pytest.mark.parametrize("centre", [HERE, LatLon(0, 180), LatLon(-90, 0)])
def test_ranges_of_any_size_anywhere(world, pager, centre):
    chance = random.Random(1)
    placements = []
    for number in range(300):
        range_m = 10 ** chance.uniform(0, 4.5)
        at = offset(centre, chance.uniform(0, 360), range_m * chance.choice([0.5, 0.99, 1.01]))
        placements.append(crane(str(number), Pose(*at, 0, 0), range_m=range_m))
    pager.update_tiles({1: placements})
    pager.step("animated", Pose(*centre, 0, 0))
    for placement in placements:
        inside = distance_m(centre, placement.pose.position) < placement.definition.range_m
        assert look(world, placement.definition.name) == (NEAR if inside else FAR)


def test_a_far_object_is_animated_from_its_first_move_until_it_rests(world, pager):
    pager.update_tiles({1: [crane()]})
    pager.step("animated", pose(5000))
    world.entities["A"].animate("boom-deg", Curve((0, 10, 20), (0, 30, 0)))
    assert look(world) == NEAR
    for world.now_s, expected in [(0, NEAR), (19, NEAR), (20, FAR)]:
        pager.step("animated", pose(5000))
        assert look(world) == expected


def test_static_stops_and_freezes(world, pager, interrupted):
    pager.update_tiles({1: [crane(), crane("B", static_model=None)]})
    a = world.entities["A"]
    a.animate("boom-deg", Curve((0, 10), (0, 30)))
    for _ in range(2):
        pager.step("static", pose())
    assert interrupted == [("A", True)]
    assert a.curves["boom-deg"].at(10) == 0
    assert (look(world), look(world, "B")) == (FAR, ("near.xml", "static"))
    pager.update_tiles({2: [crane("C")]})
    assert (world.entities["C"].frozen, look(world, "C")) == (True, FAR)
    pager.step("animated", pose())
    assert (world.entities["A"], a.frozen, look(world)) == (a, False, NEAR)


def test_off_removes_everything_and_on_starts_afresh(world, pager):
    pager.update_tiles({1: [crane()], 2: [crane("B")]})
    world.entities["A"].animate("boom-deg", Curve.constant(30))
    pager.step("off", pose())
    pager.update_tiles({2: None, 3: [crane("C")]})
    pager.step("off", pose())
    assert world.entities == {}
    pager.step("animated", pose())
    assert sorted(world.entities) == ["A", "C"]
    assert (world.entities["A"].is_at_rest(0), look(world)) == (True, NEAR)


def test_a_reread_tile_keeps_what_has_not_changed(world, pager):
    pager.update_tiles({1: [crane(), crane("B"), crane("C"), crane("D")]})
    pager.step("animated", pose())
    before = dict(world.entities)
    world.take_changed()
    pager.update_tiles({2: [crane("B", pose(5))], 1: [crane(source="1.stg:9"), crane("D")]})
    pager.step("animated", pose())
    assert sorted(world.entities) == ["A", "B", "D"]
    assert sorted(entity.id for entity in world.take_changed()) == ["A", "B", "C"]
    assert world.entities["A"] is before["A"]
    assert before["A"].properties["source"] == "1.stg:9"
    assert world.entities["B"].track.at(0) == pose(5)
    pager.update_tiles({1: None, 2: [], 7: None})
    pager.step("animated", pose())
    assert world.entities == {}


def test_names_and_types(world, pager):
    pager.update_tiles({1: [crane(), crane(at=pose(5), type="bridge")]})
    assert {name: type(entity) for name, entity in world.entities.items()} == {
        "A": Crane,
        "A #2": SceneryObject,
    }


def test_a_refused_object_takes_out_only_itself_and_is_reported_once(world, pager):
    bad = crane("B", properties={"boom-m": 0})
    assert pager.update_tiles({1: [bad, crane()]}) == ["1.stg:1: B: the boom has no length."]
    assert list(world.entities) == ["A"]
    pager.update_tiles({1: None})
    assert pager.update_tiles({1: [replace(bad, source="1.stg:2")]}) == []
    assert pager.update_tiles({1: [crane("B", properties={"boom-m": 9})]}) == []
    assert list(world.entities) == ["B"]


def test_a_step_looks_at_no_far_idle_object(world, pager, monkeypatch):
    pager.update_tiles({1: [crane(), *(crane(f"far {n}", pose(1000 + n)) for n in range(500))]})
    seen = set()
    monkeypatch.setattr(Crane, "is_at_rest", lambda self, time_s: not seen.add(self.id))
    for north_m in range(0, 300, 10):
        pager.step("animated", pose(north_m))
    assert seen == {"A"}
