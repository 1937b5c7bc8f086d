"""Holds a departure back for those who keep no plan: one who is about to land, or is near its climb."""

import math

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.airspace import Way
from fgai.atc.participant import Participant
from fgai.atc.surveillance import Halt, UncontrolledTraffic
from fgai.geometry.footprint import Size
from fgai.motion.terminal.manoeuvres import AWAY_M
from fgai.surface.driver import NOTICE_S, Driver

LOOK_S, CLIMB_JUDGED_S = 25.0, 50  # before the holding point, and after lift-off
LINED_UP_S = 45.0  # that it may have to wait there for the one before it
AGAIN_S = 10.0  # before one that is held for its climb has all its climb-outs planned anew


def halt_for_unplanned(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> Halt | None:
    move, route = driver.move, driver.route
    if not route.takes_off or move.at < 0 or move.committed > max(route.lined_up, 1):
        return None
    if move.free_s[move.holds_short_at] > move.free_s[move.at] + LOOK_S:
        return None
    can_hold_short = move.committed <= move.holds_short_at
    name = (can_hold_short and _lands_soon(aerodrome, driver)) or _near_climb(aerodrome, participant, driver)
    if not name:
        return None
    cause = UncontrolledTraffic(name, 0j, 1 + 0j, Size.of(participant.type), 0.0)
    return Halt(move.holds_short_at if can_hold_short else route.lined_up, cause)


def _lands_soon(aerodrome: Aerodrome, driver: Driver) -> str:
    move, run = driver.move, driver.move.runs[-1]
    rolls_s = aerodrome.world.now_s + move.free_s[run.sample] - move.free_s[move.at]
    landings = ((name, slot) for name, slot in aerodrome.slots.items() if slot.user.lands)
    return next(
        (
            name
            for name, slot in landings
            if rolls_s < slot.last_s and slot.clashes(run.user, rolls_s, LINED_UP_S)
        ),
        "",
    )


def _near_climb(aerodrome: Aerodrome, participant: Participant, driver: Driver) -> str:
    """Empty if any of its climb-outs is clear."""
    move, airspace, name = driver.move, aerodrome.airspace, ""
    if not airspace.strangers(True):
        return ""
    if aerodrome.world.now_s < driver.climb_barred[0]:
        return driver.climb_barred[1]
    lift_off_s = math.ceil(aerodrome.world.now_s + move.free_s[-2] - move.free_s[move.at]) + NOTICE_S
    start, manoeuvres = driver.lift_off()._replace(time_s=lift_off_s), aerodrome.manoeuvres(participant)
    for departure in participant.departures:
        climb = manoeuvres.fly_away(start, departure, start.alt_m + AWAY_M, CLIMB_JUDGED_S)
        share, name = airspace.nearest_unplanned(Way.of(climb))
        if share >= 1.0:
            return ""
    driver.climb_barred = aerodrome.world.now_s + AGAIN_S, name
    return name
