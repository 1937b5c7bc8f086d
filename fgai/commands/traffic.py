"""The commands for timetable traffic."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import BeforeValidator, Field

from fgai.atc.participant import WAITING
from fgai.atc.user_stand import USUAL_TYPE
from fgai.commands.registry import Handler, Reply
from fgai.sim.simulation import Simulation
from fgai.traffic.dispatch import NextMovement
from fgai.traffic.opening import TrafficSettings
from fgai.traffic.service import AUTO
from fgai.traffic.sky import USUAL_MOST
from fgai.world.clock import DAY_S, parse_time
from fgai.world.errors import FgaiError
from fgai.world.geodesy import course_and_distance
from fgai.world.lines import Lines
from fgai.world.wind import Wind

MOST_MOVEMENTS, MOST_DRAWN = 300, 2000
DAYS = ("thu", "fri", "sat", "sun", "mon", "tue", "wed")  # from the first of 1970
QUIET_S = 900.0  # with no movement, which a pilot may take for a fault


def _share(value: object) -> object:
    if isinstance(value, str) and value.endswith("%"):
        with suppress(ValueError):
            return float(value[:-1]) / 100
    return value


Density = Annotated[float, Field(ge=0.0, le=1.0), BeforeValidator(_share)]


def traffic(
    simulation: Simulation,
    airport: str | None = None,
    movements_per_hour: Annotated[float | None, Field(gt=0.0, le=MOST_MOVEMENTS)] = None,
    delays: bool = False,
    density: Density = 1.0,
    wind: str | None = None,
    start: str | None = None,
    runways: str | None = None,
    max_aircraft: Annotated[int, Field(ge=1, le=MOST_DRAWN)] = USUAL_MOST,
    services: bool = True,
) -> Reply:
    """Fills an airport with traffic, or with `auto` all near the user; `off` ends it. Alone, reports."""
    service, word = simulation.traffic, (airport or "").strip().lower()
    if word == "off":
        service.stop()
        simulation.handling.is_on = True
    elif word:
        simulation.handling.is_on = services
        icao = AUTO if word in (AUTO, "on") else word.upper()
        service.start(
            TrafficSettings(
                icao,
                movements_per_hour,
                delays,
                density,
                _wind(wind),
                _start_s(start),
                _runways(runways),
                max_aircraft,
            )
        )
        return Reply(True, "", service.status())
    status = service.status()
    if awaited := _awaited(simulation):
        return Reply(True, f"traffic starts when {awaited}", status)
    if not service.dispatch:
        idle = (
            f"traffic is on, but {status['remark']}"
            if status["remark"]
            else f"traffic is on, with no airport near; {status['airborne']} aircraft are in the air"
        )
        return Reply(True, idle if service.settings else "traffic is off", status)
    waits = {
        each.id: why
        for each in service.dispatch.aerodrome.participants
        if (why := each.properties.get(WAITING))
    }
    runways = "landing on {landing-runway}, taking off from {take-off-runway}"
    parts = "{airport}: {aircraft} aircraft", runways * bool(status["landing-runway"]), "{remark}"
    head = "; ".join(filter(None, (part.format_map(status) for part in parts)))
    lines = [head, *(f'"{name}" waits: {why}' for name, why in waits.items())]
    movement, due = service.dispatch.next_movement(), None
    if movement:
        due = {"kind": movement.kind, "callsign": movement.callsign, "in-s": round(movement.in_s)}
    if others := [icao for icao in service.region.awake if icao != service.dispatch.icao]:
        lines.append(f"also awake: {' '.join(others)}; {status['airborne']} aircraft are in the air")
    if service.dispatch.has_begun and (movement or not service.dispatch.aerodrome.is_still):
        lines[1:1] = [_next(movement)]
        settings = service.settings
        if settings and settings.density == 1 and not settings.movements_per_hour and _is_quiet(movement):
            lines[2:2] = [f"for a busier airport: traffic {settings.airport} movements-per-hour=20"]
    return Reply(True, Lines(lines), status | {"waiting": waits, "next-movement": due})


def density(simulation: Simulation, share: Density) -> None:
    """Sets the share of the scheduled flights that come, from 0 to 1, or like 50%."""
    _require_start(simulation)
    if not simulation.traffic.settings:
        raise FgaiError("traffic is off. Start it with: traffic auto")
    simulation.traffic.set_density(share)


def stand(simulation: Simulation, name: str | None = None) -> Reply:
    """Has the traffic keep a stand free for the user: that one or the best. `none` gives it up."""
    world, dispatch = simulation.world, simulation.traffic.dispatch
    if not dispatch:
        _require_start(simulation)
        if simulation.traffic.settings:
            raise FgaiError("the traffic is at no airport yet, so every stand is free.")
        raise FgaiError("there is no traffic here, so every stand is free. Start it with: traffic auto")
    if name is not None and name.strip().lower() == "none":
        for each in simulation.traffic.region.awake.values():
            each.user_stand.give_up()
        simulation.traffic.show()
        return Reply(True)
    booking = dispatch.user_stand.ask(world.user_type or simulation.types[USUAL_TYPE], name)
    simulation.traffic.show()
    place = booking.stand.position
    data = {"stand": booking.stand.name, "jetway": bool(booking.jetways)}
    text = f"stand {booking.stand.name} at {dispatch.aerodrome.layout.icao}" + ", with a jetway" * bool(
        booking.jetways
    )
    if world.user:
        text += ": bearing {:03.0f}, {:.0f} m".format(*course_and_distance(world.user.position, place))
    return Reply(True, text, data | {"latitude-deg": place.lat_deg, "longitude-deg": place.lon_deg})


HANDLERS: list[Handler] = [density, stand, traffic]


def _awaited(simulation: Simulation) -> str:
    """What traffic that has been asked for waits for."""
    service = simulation.traffic
    if simulation.standstill() and (service.settings or service.is_coming()):
        return "FlightGear connects"
    return "FlightGear has loaded and is not paused" if service.is_coming() and not service.settings else ""


def _require_start(simulation: Simulation) -> None:
    if not simulation.traffic.settings and simulation.traffic.is_coming():
        raise FgaiError("traffic has not started yet.")


def _is_quiet(movement: NextMovement | None) -> bool:
    return movement is None or movement.in_s > QUIET_S


def _next(movement: NextMovement | None) -> str:
    if movement is None:
        return "no movement is due"
    hours, minutes = divmod(round(movement.in_s / 60), 60)
    when = f"in {hours} h {minutes} min" if hours else f"in {minutes} min" if minutes else "now"
    return f"next movement: the {movement.kind} of {movement.callsign}, due {when}"


def _wind(text: str | None) -> Wind | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,3})[/@](\d{1,3})", text.strip())) or int(found[1]) > 360:
        raise FgaiError(f'"{text[:40]}" is not a wind. Give its direction and knots, like 270/12.')
    return Wind(float(found[1]), float(found[2]))


def _runways(text: str | None) -> tuple[str, str] | None:
    if text is None:
        return None
    if len(names := [name.strip() for name in text.split(",")]) > 2 or not all(names):
        raise FgaiError(
            f'"{text[:40]}" is not runways. Give one, or those to land on and to leave from: 27L,27R.'
        )
    return names[0], names[-1]


def _start_s(text: str | None) -> float | None:
    if text is None:
        return None
    *day, time = text.lower().split() or [""]
    try:
        return DAYS.index("".join(day)[:3] or "mon") * DAY_S + parse_time(time)
    except ValueError:
        raise FgaiError(f'"{text[:40]}" is not a start. Give a UTC time, like "Sat 14:30".') from None
