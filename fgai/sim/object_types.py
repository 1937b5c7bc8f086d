"""The types of scenery object, and the tasks that they carry out."""

from fgai.behaviours.dock import Dock
from fgai.behaviours.retract import Retract
from fgai.scenery.jetway import Jetway
from fgai.tasks.task import Task

OBJECT_TYPES = {"jetway": Jetway}
OBJECT_TASKS: tuple[type[Task], ...] = (Dock, Retract)
