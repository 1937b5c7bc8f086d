"""Going to one place."""

from typing import Literal

from pydantic import Field, PositiveFloat

from fgai.behaviours.piloting.across_airports import drive_legs
from fgai.behaviours.piloting.legs import Leg, perform, report_height, require_under_way
from fgai.motion.route import follow_legs
from fgai.tasks.context import Context
from fgai.tasks.job import Steps
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon
from fgai.world.notation import Altitude, Latitude, Longitude


class MoveTo(Task):
    """Go to a place. An aircraft crosses it; a helicopter, a vehicle or a ship stops on it."""

    type_name = "move-to"
    performers = (Vehicle,)

    latitude_deg: Latitude
    longitude_deg: Longitude
    altitude_ft: Altitude | None = Field(default=None, ge=-1500)
    altitude_type: Literal["baro", "radio"] = "baro"
    speed_kt: PositiveFloat | None = None
    may_touch: str | None = None  # the one entity that a ship or a vehicle does not keep clear of

    def check(self, context: Context) -> None:
        require_under_way(context)

    def run(self, context: Context) -> Steps:
        require_under_way(context)
        place = LatLon(self.latitude_deg, self.longitude_deg)
        altitude_m = None if self.altitude_ft is None else self.altitude_ft * M_PER_FT
        speed_mps = (self.speed_kt or 0.0) * MPS_PER_KT
        legs = [Leg(0, place, altitude_m, self.altitude_type == "radio", "end", speed_mps, bool(speed_mps))]
        if not context.entity.type.flies:
            yield from drive_legs(context, legs, 0, lambda mark: True, self.may_touch)
            return
        hovers = context.entity.type.category == "helicopter"
        yield from perform(context, lambda pilot: follow_legs(pilot, legs, 0), lambda mark: True, hovers)
        report_height(context, legs[0])
