"""Land, and taxi to a stand."""

from pydantic import NonNegativeInt, PositiveFloat

from fgai.tasks.task import Task
from fgai.world.entity import Vehicle


class Land(Task):
    """Fly to an airport, land, and taxi to a stand."""

    type_name = "land"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str
    runway: str | None = None
    stand: str | None = None
    due_s: float | None = None  # when to cross the threshold
    speed_kt: PositiveFloat | None = None  # on the way to the approach
    altitude_ft: float | None = None
    rank: NonNegativeInt = 0  # its place in its group

    def for_unit(self, rank: int) -> Task:
        return self.model_copy(update={"rank": rank})
