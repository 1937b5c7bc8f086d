"""The user's calls for a tug and for the apron's vehicles."""

from typing import Annotated, Literal

from pydantic import Field

from fgai.apron.plan import Service
from fgai.apron.user_push import Way
from fgai.commands.registry import Handler, Reply
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job


def tug(simulation: Simulation, way: Way | Literal["stop"] = "taxi") -> Job | None:
    """Has you pushed back: for your way to the runway, straight, or with the tail left or right; or stops."""
    if way == "stop":
        simulation.user_apron.stop()
        return None
    return simulation.user_apron.push(way, simulation.control.callsign)


def service(
    simulation: Simulation,
    what: Service,
    minutes: Annotated[float | None, Field(gt=0.0, le=1440.0)] = None,
) -> Reply:
    """Calls stairs, a bus, fuel, catering or baggage to your aircraft, for so long or until you leave."""
    errand = simulation.user_apron.call(what, minutes)
    return Reply(True, f'"{errand.vehicle.id}" is on its way', {"vehicle": errand.vehicle.id})


def dismiss(simulation: Simulation, what: Service | None = None) -> None:
    """Sends that vehicle away from your aircraft, or all of them."""
    simulation.user_apron.send_away(what)


HANDLERS: list[Handler] = [dismiss, service, tug]
