import itertools
import random

from fgai.goals.allocation import Demand, Offer, allocate


def demand(present=(), wants=0.0, **kilometres):
    return Demand({name: Offer(km * 1000.0) for name, km in kilometres.items()}, present, wants)


def test_the_best_objective_gets_the_nearest_group():
    assert allocate([demand(a=9, b=5), demand(a=30, b=1), demand(a=1, b=1)]) == [["b"], ["a"], []]


def test_the_only_group_that_can_serve_a_lesser_objective_is_spared_for_it():
    assert allocate([demand(a=1, b=50), demand(a=5)]) == [["b"], ["a"]]


def test_a_group_is_not_relieved_because_another_has_come_nearer():
    assert allocate([demand(["a"], a=20, b=1)]) == [["a"]]


def test_spare_groups_reinforce_but_never_at_the_cost_of_another_objective():
    assert allocate([demand(wants=2, a=1, b=2, c=3, d=4), demand(a=9, b=1, c=9)]) == [["a", "c"], ["b"]]
    assert allocate([demand(["a", "b"], wants=2, a=1, b=2), demand(a=9, b=9)]) == [["a"], ["b"]]


def test_it_serves_the_best_set_that_any_assignment_could_and_then_stays_put():
    chance = random.Random(1)
    for _ in range(200):
        demands = [
            demand(
                wants=chance.randrange(3), **{g: chance.random() for g in "abcd" if chance.random() < 0.45}
            )
            for _ in range(4)
        ]
        teams = allocate(demands)
        best = max(
            [group in each.offers for group, each in zip(order, demands, strict=True)]
            for order in itertools.permutations("abcd")
        )
        assert [bool(team) for team in teams] == best
        assert len(everyone := list(itertools.chain(*teams))) == len(set(everyone))
        again = [Demand(each.offers, team, each.wants) for each, team in zip(demands, teams, strict=True)]
        assert allocate(again) == teams
