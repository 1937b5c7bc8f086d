"""Each type of objective, with its goal and with that goal blocked. Only tracks and events are read."""

import runpy

import pytest

from fgai.files.resources import EXAMPLES
from tests.support.play import metres, point
from tests.support.sea import Sea, commander, goal, ships

pytestmark = pytest.mark.parametrize("seed", [1, 2, 3])

RESCUE = runpy.run_path(str(EXAMPLES / "plugin" / "fgai_rescue.py"))["SearchAndRescue"]


@pytest.fixture
def both(tmp_path, seed):
    """ENG has the goal, and then has it blocked. GER has its `enemy` goal in both."""

    def play(type, seconds, *groups, enemy=None, eng=None, **more):
        seas = []
        for blocked in ("GER", "GER ENG"):
            script = goal(type, more=f"blocked_for = {{ {blocked} }}")
            script += goal(enemy, more="available_for = { GER }") if enemy else ""
            commanders = [commander("ENG", **(eng or {})), commander("GER")]
            sea = Sea(tmp_path, script, seed, [RESCUE], group=groups, commander=commanders, **more)
            seas.append(sea.run(seconds))
            assert not sea.collisions()
            assert [each["reason"] for each in sea.seen("task-failed")] == []
        return seas

    return play


def test_an_escorted_convoy_loses_fewer_ships(both):
    escorted, alone = both(
        "convoy_protection",
        520,
        ships("Convoy", "CARGO", "ENG", (0, 0), (3, 0)),
        ships("Kent", "FRIGATE", "ENG", (0, -1.2)),
        ships("Wolf", "GUNBOAT", "GER", (2.5, -2.5), units=3),
        enemy="convoy_raiding",
    )
    assert escorted.lost("Convoy") == 0 and alone.lost("Convoy") == 1
    assert len(escorted.seen("convoy-arrived")) == 1
    assert metres(escorted.pose("Convoy"), point(3, 0)) < 50


def test_a_raided_convoy_loses_more_ships(both):
    raided, spared = both(
        "convoy_raiding",
        400,
        ships("Convoy", "CARGO", "GER", (0, 0), (10, 0)),
        ships("Shark", "FRIGATE", "ENG", (5, -8)),
    )
    assert (raided.lost("Convoy"), spared.lost("Convoy")) == (1, 0)


def test_a_supported_invasion_gets_ashore(both):
    supported, alone = both(
        "naval_invasion_support",
        500,
        ships("Assault", "LANDING", "ENG", (0, 0), (3.5, 0)),
        ships("Kent", "FRIGATE", "ENG", (1, -2), options={"roe": "open-fire"}),
        ships("Guard", "GUNBOAT", "GER", (2.5, -3), units=2),
        enemy="naval_invasion_defense",
    )
    assert (len(supported.seen("troops-landed")), len(alone.seen("troops-landed"))) == (1, 0)
    assert metres(supported.pose("Assault"), point(3.5, 0)) < 50


def test_an_opposed_invasion_does_not_get_ashore(both):
    opposed, free = both(
        "naval_invasion_defense",
        600,
        ships("Assault", "LANDING", "GER", (0, 0), (4, 0)),
        ships("Kent", "FRIGATE", "ENG", (9, 4)),
    )
    assert (len(opposed.seen("troops-landed")), len(free.seen("troops-landed"))) == (0, 1)


def test_a_swept_lane_has_no_mines(both):
    field = point(3, 0, name="Lane", country="GER", course_deg=90, length_m=1000, width_m=400, mines=25)
    swept, mined = both(
        "mines_sweeping",
        2000,
        ships("Convoy", "CARGO", "ENG", point(0, 0, time="00:20"), (5, 0)),
        ships("Broom", "MINESWEEPER", "ENG", (2, -0.6)),
        minefield=field,
    )
    laid = {(each["lat_deg"], each["lon_deg"]) for each in swept.seen("mine-laid")}
    assert len(laid) == 25
    assert {(each["lat_deg"], each["lon_deg"]) for each in swept.seen("mine-swept")} == laid
    assert all(swept.closest(mine, "Broom")[1] < 205 for mine in laid)
    assert not swept.seen("mine-struck") and len(swept.seen("convoy-arrived")) == 1
    assert not mined.seen("mine-swept") and not mined.seen("mine-struck")
    assert min(mined.closest(mine, "Convoy")[1] for mine in laid) > 100 and mined.seen("avoiding-mines")


def test_a_defended_coast_keeps_its_anchored_ships(both):
    raid = point(0, 12, action={"type": "engage-targets", "kind": "merchant"})
    defended, open_ = both(
        "coast_defense",
        1000,
        ships("Anchored", "CARGO", "ENG", (0, -1)),
        ships("Kent", "FRIGATE", "ENG", (4, -2)),
        ships("Wolf", "GUNBOAT", "GER", raid, (0, 2)),
        coast=point(0, 0, name="Bay", country="ENG", radius_m=5000),
    )
    assert (defended.lost("Anchored"), open_.lost("Anchored")) == (0, 1)
    first_shot_s = defended.seen("shot", id="Kent")[0]["time_s"]
    assert metres(defended.samples["Wolf"][first_shot_s // 4 * 4], point(0, 0)) < 5100
    assert metres(defended.pose("Kent"), point(0, 0)) < 5000 and defended.pose("Kent").speed_mps > 5


def test_a_plug_in_searches_for_a_crew_and_picks_it_up(both):
    call = point(3, 0, type="search_and_rescue", target="Sula")
    sought, left = both(
        "search_and_rescue", 1800, ships("Thor", "GUNBOAT", "ENG", (0, 0)), eng={"objective": call}
    )
    (rescue,) = sought.seen("rescued", crew_of="Sula")
    there = sought.samples["Thor"][rescue["time_s"] // 4 * 4]
    assert metres(there, (rescue["lat_deg"], rescue["lon_deg"])) < 100 and there.speed_mps < 5
    assert not left.seen("rescued")
