"""A new aircraft appears on a stand."""

from fgai.behaviours.airfield.placing import put_on_stand
from fgai.behaviours.airfield.state import require_stand
from fgai.behaviours.piloting.under_control import join, tasked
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

    def check(self, context: Context[Vehicle]) -> None:
        require_stand(context, self.airport, self.stand)

    def run(self, context: Context[Vehicle]) -> Steps:
        if context.entity.track is None:
            aerodrome, aircraft = yield from join(context, self.airport)
            aircraft.want(None if self.stand is None else aerodrome.layout.stand(self.stand))
            with tasked(context, aircraft):
                yield from put_on_stand(context, aerodrome, aircraft)
            context.world.emit(context.entity, "on-stand", stand=context.entity.stand or "")
