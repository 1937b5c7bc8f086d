"""How a command brings an entity into the world."""

import re

from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job, State
from fgai.tasks.task import Task
from fgai.world.entity import Entity
from fgai.world.errors import FgaiError

MAX_NAME = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def checked_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= MAX_NAME or _CONTROL.search(name):
        raise FgaiError(f"a name needs 1 to {MAX_NAME} characters, with no line break or control character.")
    return name


def create(simulation: Simulation, entity: Entity, first_task: Task) -> Job:
    """It is taken out again if the task is refused, or fails before it has placed it."""
    world = simulation.world
    world.add(entity)
    try:
        job = simulation.tasks.start(entity, first_task)
    except FgaiError:
        world.remove(entity)
        raise

    def forget_if_never_placed(job: Job) -> None:
        if job.state is State.FAILED and entity.track is None:
            world.remove(entity)

    job.on_end.append(forget_if_never_placed)
    return job
