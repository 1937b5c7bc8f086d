"""An aircraft calls the jetways of its stand, and sends them away."""

from fgai.jetways.docking.dock import start_docking
from fgai.jetways.docking.dock_plan import plan_docking
from fgai.jetways.docking.retract import start_retracting
from fgai.jetways.docking.waits import wait_until_free, while_any
from fgai.jetways.gates import is_serving
from fgai.jetways.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Job, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError

SEND_AGAIN_S = 90.0  # a jetway that somebody has docked anew, or that has stuck


class ConnectJetways(Task):
    """Have every jetway that can serve the aircraft where it stands dock at it."""

    type_name = "connect-jetways"
    performers = (Vehicle,)

    def run(self, context: Context) -> Steps:
        yield from connect(context)


class ReleaseJetways(Task):
    """Have the aircraft's jetways retract, and wait until they are parked."""

    type_name = "release-jetways"
    performers = (Vehicle,)

    def run(self, context: Context) -> Steps:
        while True:
            jetways = _jetways(release_jetways(context.manager, context.entity, context.entity.id))
            yield from while_any(context, jetways, "retracting")
            if not context.entity.attached:
                return
            yield from wait_until_free(context, context.now_s + SEND_AGAIN_S)


def connect_jetways(manager: TaskManager, aircraft: Vehicle, issuer: str, at_once: bool = False) -> list[Job]:
    """Start the docking, and give the jetways' jobs. Raises FgaiError, with the cure, if none can dock."""
    at = manager.aerodromes.of(aircraft)
    plan = plan_docking(manager.world, aircraft, promised=at[0].stands.promised(aircraft.id) if at else ())
    return start_docking(manager, aircraft, plan, issuer, at_once=at_once)


def release_jetways(manager: TaskManager, aircraft: Vehicle, issuer: str) -> list[Job]:
    """Start the retracting, and give the jetways' jobs: none if the aircraft is free."""
    jetways = [each for each in manager.world.all(Jetway) if each.aircraft is aircraft]
    return start_retracting(manager, jetways, issuer)


def connect(context: Context[Vehicle], at_once: bool = False) -> Steps:
    """The steps of `ConnectJetways`, for a task that goes on if they raise FgaiError."""
    aircraft = context.entity
    jobs = connect_jetways(context.manager, aircraft, aircraft.id, at_once)
    yield from while_any(context, _jetways(jobs), "docking")
    if not any(is_serving(jetway, aircraft) for jetway in _jetways(jobs)):
        raise FgaiError(f'"{jobs[0].entity.id}" did not dock: {jobs[0].reason or "it was retracted."}')


def _jetways(jobs: list[Job]) -> list[Jetway]:
    return [job.entity for job in jobs if isinstance(job.entity, Jetway)]
