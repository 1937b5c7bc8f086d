"""An aircraft calls the jetways of its stand, and sends them away."""

from fgai.behaviours.dock import Dock
from fgai.behaviours.ground_motion import wait_until_free
from fgai.behaviours.retract import Retract
from fgai.scenery.jetway import Jetway
from fgai.tasks.context import Context
from fgai.tasks.job import Job, State, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m


class ConnectJetways(Task):
    """Have every jetway that can serve the aircraft where it stands dock at it."""

    type_name = "connect-jetways"
    performers = (Vehicle,)

    def run(self, context: Context) -> Steps:
        jobs = connect_jetways(context.manager, context.entity, context.entity.id)
        yield from _all_over(jobs)
        if not any(job.state is State.DONE for job in jobs):
            raise FgaiError(jobs[0].reason)


class ReleaseJetways(Task):
    """Have the aircraft's jetways retract, and wait until they are parked."""

    type_name = "release-jetways"
    performers = (Vehicle,)

    def run(self, context: Context) -> Steps:
        yield from _all_over(release_jetways(context.manager, context.entity, context.entity.id))
        yield from wait_until_free(context)


def connect_jetways(manager: TaskManager, aircraft: Vehicle, issuer: str) -> list[Job]:
    """Start the docking, and give the jetways' jobs. Raises FgaiError, with the cure, if none can dock."""
    if aircraft.track is None:
        raise FgaiError(f'"{aircraft.id}" has not been placed yet.')
    pose = aircraft.track.at(manager.world.now_s)
    near = [jetway for jetway in manager.world.all(Jetway) if jetway.is_near(pose, aircraft.type)]
    errors = []
    for jetway in sorted(near, key=lambda each: distance_m(each.placement.pose.position, pose.position)):
        try:
            return [manager.start(jetway, Dock(aircraft=aircraft.id), issuer)]
        except FgaiError as error:
            errors.append(error)
    errors.sort(key=lambda error: "use another stand" in str(error))
    raise errors[0] if errors else FgaiError(f'no jetway is near "{aircraft.id}". Taxi to a gate.')


def release_jetways(manager: TaskManager, aircraft: Vehicle, issuer: str) -> list[Job]:
    """Start the retracting, and give the jetways' jobs: none if the aircraft is free."""
    return [manager.start(manager.world.find(name), Retract(), issuer) for name in sorted(aircraft.attached)]


def _all_over(jobs: list[Job]) -> Steps:
    for job in jobs:
        while not job.is_over:
            yield job
