"""Each clearance as a phrase on the radio, with its read-back."""

from fgai.atc.aerodrome import Aerodrome
from fgai.atc.participant import Participant
from fgai.atc.radio import words
from fgai.atc.radio.channels import Call, Exchange
from fgai.layout.runways import RunwayDirection
from fgai.surface.driver import Driver
from fgai.world.entity import Vehicle
from fgai.world.geodesy import MPS_PER_KT
from fgai.world.world import USER

FRESH_S, RUNWAY_FRESH_S = 40.0, 15.0  # a call that cannot begin by then is left out
AHEAD_S = 20.0  # before a holding point


def say(
    aerodrome: Aerodrome,
    aircraft: Vehicle,
    role: str,
    instruction: str,
    read_back: str = "",
    *,
    request: str = "",
    is_urgent: bool = False,
) -> str:
    """The pilot's `request` comes first. Gives what the station says."""
    radio, name = aerodrome.radio, words.callsign(str(aircraft.properties["callsign"]), aircraft.airline)
    station, text = radio.station(aerodrome.layout, role), f"{name}, {instruction}"
    read_back = read_back or instruction
    calls = [Call(True, text), Call(False, f"{read_back[0].upper()}{read_back[1:]}, {name}")]
    if request and (aircraft.id == USER or radio.is_quiet(station)):
        calls.insert(0, Call(False, f"{station.name}, {name}, {request}"))
    until_s = aerodrome.world.now_s + (RUNWAY_FRESH_S if is_urgent and aircraft.id != USER else FRESH_S)
    radio.send(
        Exchange(aerodrome.layout, station, aircraft, calls, until_s, is_urgent or aircraft.id == USER)
    )
    return text


def hand_over(aerodrome: Aerodrome, aircraft: Vehicle, role: str, to_role: str) -> bool:
    """False if that is the same station."""
    own, other = (aerodrome.radio.station(aerodrome.layout, each) for each in (role, to_role))
    if own.mhz != other.mhz:
        mhz = words.frequency(other.mhz)
        say(aerodrome, aircraft, role, f"contact {other.name.split()[-1]} {mhz}", mhz)
    return own.mhz != other.mhz


def runway_clearance(aerodrome: Aerodrome, runway: RunwayDirection, lands: bool) -> tuple[str, str]:
    """And its read-back."""
    clearance = f"runway {runway.name}, cleared {'to land' if lands else 'for take-off'}"
    return f"{words.wind(aerodrome.world.wind)}, {clearance}", clearance


def place_in_line(aerodrome: Aerodrome, runway: RunwayDirection, time_s: float) -> str:
    """For one that is to touch down then."""
    ahead = [(each.first_s, each.user) for each in (*aerodrome.landings(), *aerodrome.slots.values())]
    ahead = [each for each in ahead if each[0] < time_s and each[1].lands and each[1].runway == runway]
    leader = max(ahead, key=lambda each: each[0], default=None)
    return f"number {len(ahead) + 1}" + (f", follow the {words.type_name(leader[1].type)}" if leader else "")


def on_ground(aerodrome: Aerodrome, aircraft: Participant, driver: Driver, along_m: float) -> None:
    """Whatever its plan has come to allow."""
    route, move = driver.route, driver.move
    if move.at < 0 or not driver.target_m or not _speaks(aircraft) or "take-off" in aircraft.told:
        return
    runway, stand = route.runway.name if route.runway else "", aircraft.vehicle.stand
    if along_m < route.pushed_m - 0.1:
        _once(aerodrome, aircraft, "pushback", "ground", "pushback approved")
        return
    if driver.to_stand and "taxi" not in aircraft.told and (not route.lands or move.at >= route.vacated):
        if route.lands:
            hand_over(aerodrome, aircraft.vehicle, "tower", "ground")
        _once(aerodrome, aircraft, "taxi", "ground", f"taxi to stand {stand}")
    elif route.takes_off and not route.lands and move.at < move.holds_short_at:
        _once(aerodrome, aircraft, "taxi", "ground", f"taxi to holding point runway {runway}")
    for zone, first, _ in route.on_runways:
        gate = int(route.hold_at[first])
        if (
            move.at < gate
            and move.free_s[gate] < move.free_s[move.at] + AHEAD_S
            and not (route.takes_off and gate > move.holds_short_at)
        ):
            verb = "cross" if driver.target_m > driver.sample_m(gate) else "hold short of"
            _once(
                aerodrome,
                aircraft,
                f"{verb} {gate}",
                "ground",
                f"{verb} runway {zone.name.partition('/')[0]}",
            )
    if (
        route.runway
        and route.takes_off
        and not route.lands
        and move.free_s[move.holds_short_at] < move.free_s[move.at] + AHEAD_S
    ):
        if "tower" not in aircraft.told and move.at < move.holds_short_at:
            aircraft.told.add("tower")
            hand_over(aerodrome, aircraft.vehicle, "ground", "tower")
        if driver.reaches_end and move.free_s[route.lined_up] < move.free_s[move.at] + 2 * AHEAD_S:
            _once(
                aerodrome,
                aircraft,
                "take-off",
                "tower",
                *runway_clearance(aerodrome, route.runway, False),
                is_urgent=True,
            )
        elif driver.target_m > driver.sample_m(move.holds_short_at + 1):
            _once(
                aerodrome, aircraft, "line up", "tower", f"runway {runway}, line up and wait", is_urgent=True
            )


def on_course(aerodrome: Aerodrome, aircraft: Participant, level_m: float) -> None:
    if _speaks(aircraft):
        hand_over(aerodrome, aircraft.vehicle, "tower", "departure")
        say(
            aerodrome,
            aircraft.vehicle,
            "departure",
            f"climb to {words.level(level_m)}, resume own navigation",
        )


def approach(aerodrome: Aerodrome, aircraft: Participant) -> None:
    if (
        (driver := aircraft.driver)
        and (runway := driver.route.runway)
        and aircraft.vehicle.track
        and _speaks(aircraft)
    ):
        clearance, place = (
            f"cleared approach runway {runway.name}",
            place_in_line(aerodrome, runway, driver.start_s),
        )
        say(
            aerodrome,
            aircraft.vehicle,
            "approach",
            f"{place.partition(',')[0]}, {clearance}",
            clearance,
            request="inbound",
        )


def spacing(aerodrome: Aerodrome, aircraft: Participant) -> None:
    """It has a later time."""
    if (driver := aircraft.driver) and driver.route.runway and _speaks(aircraft):
        knots = round(1.2 * aircraft.type.approach_speed_kt, -1)
        is_fast = (
            aircraft.vehicle.track
            and aircraft.vehicle.track.at(aerodrome.world.now_s).speed_mps > (knots + 15) * MPS_PER_KT
        )
        change = f"reduce speed to {knots:.0f} knots" if is_fast else "extend downwind"
        place = place_in_line(aerodrome, driver.route.runway, driver.start_s)
        say(aerodrome, aircraft.vehicle, "approach", f"{change}, {place}", change)


def hold(aerodrome: Aerodrome, aircraft: Participant, alt_m: float) -> None:
    if _speaks(aircraft):
        _once(aerodrome, aircraft, "hold", "approach", f"hold at {words.level(alt_m)}")


def to_tower(aerodrome: Aerodrome, aircraft: Participant) -> None:
    if _speaks(aircraft):
        hand_over(aerodrome, aircraft.vehicle, "approach", "tower")


def land(aerodrome: Aerodrome, aircraft: Participant) -> None:
    if (driver := aircraft.driver) and (runway := driver.route.runway) and _speaks(aircraft):
        phrases = runway_clearance(aerodrome, runway, True)
        if driver.route.takes_off and len(driver.route.legs) == 2:
            phrases = (
                phrases[0].replace("to land", "touch and go"),
                phrases[1].replace("to land", "touch and go"),
            )
        _once(aerodrome, aircraft, "land", "tower", *phrases, is_urgent=True)


def go_around(aerodrome: Aerodrome, aircraft: Participant) -> None:
    if _speaks(aircraft):
        say(aerodrome, aircraft.vehicle, "tower", "go around", "going around", is_urgent=True)


def _once(
    aerodrome: Aerodrome, aircraft: Participant, what: str, role: str, *phrases: str, is_urgent: bool = False
) -> None:
    if what not in aircraft.told:
        aircraft.told.add(what)
        say(aerodrome, aircraft.vehicle, role, *phrases, is_urgent=is_urgent)


def _speaks(aircraft: Participant) -> bool:
    """A leader speaks for its group."""
    group = aircraft.vehicle.group
    return aircraft.type.flies and not (
        aircraft.formation and group and group.members()[0] is not aircraft.vehicle
    )
