"""A new aircraft appears on a stand."""

from fgai.behaviours.airfield.ground_motion import airport_of
from fgai.behaviours.airfield.placing import appear, free_stands, spots
from fgai.layout.stands import parked_pose
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle


class Park(Task):
    """Appear on a stand, with the door in reach of its jetway. Only the `park` command gives this task."""

    type_name = "park"
    performers = (Vehicle,)
    categories = ("aircraft", "helicopter")

    airport: str
    stand: str | None = None

    def check(self, context: Context) -> None:
        free_stands(context, airport_of(context, self.airport), self.stand)

    def run(self, context: Context) -> Steps:
        vehicle: Vehicle = context.entity
        airport = airport_of(context, self.airport)
        spot = next(spots(context, airport, self.stand))
        pose = parked_pose(spot.stand, vehicle.type, spot.stop_m)
        vehicle.airport, vehicle.stand = airport.icao, spot.stand.name
        yield from appear(context, pose.position, pose.heading_deg)
        context.world.emit(vehicle, "on-stand", stand=spot.stand.name)
