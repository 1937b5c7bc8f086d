"""A type of task, added through an entry point."""

from fgai.plugin import Context, MoveTo, Steps, Task, Vehicle, Wait


class Shuttle(Task):
    """Go to a place, wait there, and come back."""

    type_name = "shuttle"
    performers = (Vehicle,)

    latitude_deg: float
    longitude_deg: float
    stay_s: float = 60.0

    def run(self, context: Context) -> Steps:
        home = context.entity.track.at(context.now_s)
        yield from context.do(MoveTo(latitude_deg=self.latitude_deg, longitude_deg=self.longitude_deg))
        yield from context.do(Wait(seconds=self.stay_s))
        yield from context.do(MoveTo(latitude_deg=home.lat_deg, longitude_deg=home.lon_deg))
