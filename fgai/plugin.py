"""What a plug-in needs to add a type of task or of objective. See docs/reference/python.md."""

from fgai.behaviours.combat.harm import is_destroyed
from fgai.behaviours.underway.move_to import MoveTo
from fgai.behaviours.underway.orbit import Orbit
from fgai.behaviours.wait import Wait
from fgai.goals.forces import Force
from fgai.goals.objectives import Objective, ObjectiveType, Post, Situation
from fgai.tasks.background import Background
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Action, Task
from fgai.world.entity import Entity, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m, offset

__all__ = [
    "Action", "Background", "Context", "Entity", "FgaiError", "Force", "LatLon", "MoveTo", "Objective",
    "ObjectiveType", "Orbit", "Post", "Situation", "Steps", "Task", "Vehicle", "Wait",
    "distance_m", "is_destroyed", "offset",
]  # fmt: skip
