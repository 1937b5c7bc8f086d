"""What a plug-in needs to add a type of task. See docs/tasks.md."""

from fgai.behaviours.move_to import MoveTo
from fgai.behaviours.orbit import Orbit
from fgai.behaviours.wait import Wait
from fgai.tasks.background import Background
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Action, Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError

__all__ = [
    "Action", "Background", "Context", "Entity", "FgaiError", "MoveTo", "Orbit",
    "Steps", "Task", "Vehicle", "Wait",
]  # fmt: skip
