"""Take off from a runway or a ramp."""

from typing import Literal

from pydantic import NonNegativeInt

from fgai.tasks.task import Task
from fgai.world.entity import Vehicle


class TakeOff(Task):
    """Take off from a runway or a stand, and climb straight ahead to 500 ft."""

    type_name = "take-off"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str | None = None
    runway: str | None = None
    stand: str | None = None
    start: Literal["runway", "ramp"] = "runway"  # where a new aircraft appears
    rank: NonNegativeInt = 0  # its place in its group

    def for_unit(self, rank: int) -> Task:
        return self.model_copy(update={"rank": rank})
