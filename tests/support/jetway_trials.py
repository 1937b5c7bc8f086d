"""Holds each verdict to its word, by the commands that a user would give, and the models' measurements."""

from fgai.commands.parsing import quote
from fgai.jetways.jetway import Jetway
from tests.support.gate_geometry import Film

AIRCRAFT = "TEST"


class _Scene:
    def __init__(self, day):
        self.world, self.wait = day.world, day.run


def try_all(day, icao, verdicts):
    """A verdict is a jetway's name, a stand and a type. Gives what went wrong, by the jetway."""
    day.simulation.tasks.airports(icao)
    day.read_scenery()
    failures = {name: _try(day, icao, name, stand, type_) for name, stand, type_ in verdicts if stand}
    return {name: failure for name, failure in failures.items() if failure}


def _try(day, icao, name, stand, type_):
    day.send(f"park {icao} stand={quote(stand)} type={type_} name={AIRCRAFT}")
    aircraft = day.run(1).world.find(AIRCRAFT)
    pose, since = aircraft.track.poses[-1], len(day.events)
    jetway = next(x for x in day.world.all(Jetway) if x.name == name and x.is_within(pose, 200))
    film = Film(
        _Scene(day), [x for x in day.world.all(Jetway) if x.is_within(pose, aircraft.type.length_m / 2)]
    )
    try:
        if not (reply := day.registry.execute(f"dock {quote(name)} {AIRCRAFT}")).ok:
            return reply.text
        film.run_out()
        if not (docked := day.said("docked", since, jetway=jetway.id)):
            return "it did not dock"
        if (gap_m := film.gap_m(jetway, aircraft, docked[0]["door"])) > 0.1:
            return f"the gap is {gap_m:.2f} m"
        if film.least_gap_m() <= 0:
            return "it touches another jetway"
        return "it touches the aircraft" * film.touches(aircraft)
    finally:
        day.send(f"remove {AIRCRAFT}")
        for each in film.rows:
            day.simulation.tasks.stop(each, "the trial is over")
            each.reset()
