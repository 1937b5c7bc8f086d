"""The user's requests to air traffic control."""

from typing import Literal

from fgai.atc.user.service import Request
from fgai.commands.registry import Handler, Reply
from fgai.sim.simulation import Simulation
from fgai.world.errors import FgaiError


def request(
    simulation: Simulation,
    what: Request | Literal["cancel"] | None = None,
    name: str | None = None,
    airport: str | None = None,
) -> Reply:
    """Asks for pushback, taxi, line-up, take-off, landing or a stand. Alone, for what comes next."""
    if what == "cancel":
        simulation.control.cancel()
        simulation.user_apron.stop()
        return Reply(True)
    traffic = simulation.traffic
    if not traffic.settings:
        raise FgaiError("traffic is off, and so is its control. Start it with: traffic auto")
    awake = traffic.region.awake
    if not (dispatch := awake.get(airport.strip().upper()) if airport else traffic.dispatch):
        cause = f'"{airport[:40]}" is not awake' if airport else "no airport is near"
        raise FgaiError(f"{cause}. Give airport= one of: {', '.join(awake) or 'none yet'}.")
    what = what or simulation.control.comes_next(dispatch.aerodrome)
    if what == "pushback" and simulation.user_apron.can_be_pushed:
        simulation.control.cancel()
        simulation.user_apron.push("taxi", simulation.control.callsign)
        return Reply(True, "the tug is on its way", {"answer": "the tug is on its way", "route": []})
    answer = simulation.control.request(dispatch.aerodrome, what, name)
    traffic.show()
    return Reply(True, answer, {"answer": answer, "route": [list(each) for each in simulation.control.route]})


HANDLERS: list[Handler] = [request]
