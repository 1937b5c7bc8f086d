import itertools
import random
from dataclasses import replace

from fgai.goals.allocation import Demand, allocate


def demand(at, able, present="", **more):
    """Groups are letters, and places are kilometres along a line."""
    return Demand((at * 1000.0, 0, 0), dict.fromkeys(able, 1.0), list(present), **more)


def teams(*demands, **kilometres):
    places = {name: (km * 1000.0, 0, 0) for name, km in kilometres.items()}
    return ["".join(team) for team in allocate(demands, places)]


def test_the_best_objective_gets_the_nearest_group():
    assert teams(demand(9, "ab"), demand(13, "ab"), demand(7, "ab"), a=0, b=14) == ["b", "a", ""]


def test_the_only_group_that_can_serve_a_lesser_objective_is_spared_for_it():
    assert teams(demand(0, "ab"), demand(6, "a"), a=1, b=50) == ["b", "a"]
    assert teams(demand(0, "ab"), demand(6, "ab", barred="b"), a=1, b=50) == ["b", "a"]


def test_a_group_is_not_relieved_because_another_has_come_nearer():
    assert teams(demand(0, "ab", "a"), a=20, b=1) == ["a"]


def test_spare_groups_reinforce_but_never_at_the_cost_of_another_objective():
    assert teams(demand(0, "abcd", wants=2), demand(2, "abc"), a=1, b=2, c=3, d=4) == ["ac", "b"]
    assert teams(demand(0, "ab", "ab", wants=2), demand(0, "ab"), a=1, b=2) == ["a", "b"]


def test_a_helper_of_a_greater_objective_is_taken_last():
    assert teams(demand(0, "abc", "ab", wants=2), demand(2, "abc"), a=1, b=2, c=50) == ["ab", "c"]


def test_it_serves_the_best_set_that_any_assignment_could_and_then_stays_put():
    chance = random.Random(1)
    for _ in range(200):
        places = {group: chance.random() for group in "abcd"}
        demands = [
            demand(chance.random(), [g for g in "abcd" if chance.random() < 0.45], wants=chance.randrange(3))
            for _ in range(4)
        ]
        found = teams(*demands, **places)
        best = max(
            [group in each.worths for group, each in zip(order, demands, strict=True)]
            for order in itertools.permutations("abcd")
        )
        assert [bool(team) for team in found] == best
        assert len(everyone := "".join(found)) == len(set(everyone))
        again = [replace(each, present=team) for each, team in zip(demands, found, strict=True)]
        assert teams(*again, **places) == found
