import math

from fgai.files.types import load_types
from fgai.geometry.path import Place, straight
from fgai.surface.movement import Movement
from fgai.surface.reservations import Reservations, blocked_by
from fgai.surface.route import TaxiLeg, TaxiRoute


def test_one_that_stands_in_the_way_gets_clear_by_setting_back_only_those_that_it_blocks():
    """It must follow one that is slow to start, while a third is about to cross where it stands."""
    type_, reservations = load_types()["A320"], Reservations()

    def move(name, point, angle, length_m):
        return Movement(name, TaxiRoute(type_, [TaxiLeg(straight(Place(point, angle), length_m))], []), 0.0)

    ahead, crossing = move("ahead", 60 + 0j, 0.0, 900), move("crossing", -20 - 90j, math.pi / 2, 400)
    ahead.start_s = 60.0
    for each in ahead, crossing:
        reservations.enter(reservations.fit(each, [], {}, 0.0))
    own = move("own", -20 + 0j, 0.0, 500)
    conflicts = reservations.conflicts(own)

    def fit(paused):
        return reservations.fit(own, conflicts, reservations.forecast(0.0, 900.0, paused=paused), 0.0)

    assert fit(paused=()) is None and fit(paused=None) is None
    order = {conflict.other.name: second for conflict, second in fit(blocked_by(own, conflicts)).choices}
    assert order == {"ahead": True, "crossing": False}


def test_a_tug_gets_out_past_one_that_queues_close_behind_its_aircraft():
    types, reservations = load_types(), Reservations()

    def move(name, type_, point, angle, **more):
        return Movement(
            name, TaxiRoute(types[type_], [TaxiLeg(straight(Place(point, angle), 200))], []), 0.0, **more
        )

    pushed, queuing = move("pushed", "C172", 0j, 0.0), move("queuing", "TOWTUG", 30 + 54j, -math.pi / 2)
    for each in pushed, queuing:
        fit = reservations.fit(each, reservations.conflicts(each), reservations.forecast(0.0), 0.0)
        reservations.enter(fit._replace(choices=[(conflict, True) for conflict, _ in fit.choices]))
    queuing.at = queuing.committed = int(queuing.route.samples_m.searchsorted(40.0))
    tug = move("tug", "TOWTUG", 9 + 0j, 0.1, serves="pushed")
    fit = reservations.fit(tug, reservations.conflicts(tug), reservations.forecast(0.0, 900.0), 0.0)
    assert {conflict.other.name: second for conflict, second in fit.choices} == {
        "pushed": False,
        "queuing": False,
    }
