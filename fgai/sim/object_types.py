"""The types of scenery object, and the tasks that they carry out."""

from collections.abc import Callable

from fgai.behaviours.mechanisms.automatic import Auto
from fgai.behaviours.mechanisms.machines import build
from fgai.behaviours.mechanisms.orders import Lift, RunCycle, TakePose
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.retract import Retract
from fgai.jetways.jetway import Jetway
from fgai.scenery.objects import Placement, SceneryObject
from fgai.tasks.task import Task

OBJECT_TYPES: dict[str, Callable[[Placement], SceneryObject]] = {
    "jetway": Jetway,
    "crane": build,
    "bridge": build,
    "generic": build,
}
OBJECT_TASKS: tuple[type[Task], ...] = (Dock, Retract, TakePose, RunCycle, Lift, Auto)
