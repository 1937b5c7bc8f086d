"""The pilots of other FlightGears. Traffic gives way to each, and jetways serve each, as for the user."""

from collections.abc import Mapping
from typing import Literal

from fgai.jetways.user.service import UserService
from fgai.scenery.paging import Switch
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Value
from fgai.world.pilot import Pilot
from fgai.world.track import Pose
from fgai.world.types import VehicleType

Order = Literal["dock", "retract", "to-stop"]  # the commands that concern a guest's own aircraft alone


class Guests:
    def __init__(self, manager: TaskManager, types: Mapping[str, VehicleType]) -> None:
        self.switch: Switch = "animated"
        self._manager, self._world, self._types = manager, manager.world, types
        self._services: dict[str, UserService] = {}

    def update(self, name: str, pose: Pose, properties: Mapping[str, Value]) -> None:
        """Call it with each report from the guest's FlightGear. The first one admits the guest."""
        if name not in self._services:
            pilot = self._world.guests[name] = Pilot(name)
            self._services[name] = UserService(self._manager, pilot, self._types, None)
        pilot = self._world.guests[name]
        pilot.pose = pose
        pilot.properties.watched.update(properties)
        self._services[name].step(self.switch)

    def obey(self, name: str, order: Order) -> str:
        """Gives the text of the reply. Raises FgaiError."""
        service = self._services[name]
        if order == "to-stop":
            return f"{service.stop_ahead_m():.2f} m"
        return (
            ""
            if (service.dock() if order == "dock" else service.retract())
            else "no jetway is at your aircraft"
        )

    def drop(self, name: str) -> None:
        """Its jetways go back to rest."""
        self._services.pop(name, None)
        if (pilot := self._world.guests.pop(name, None)) and pilot.aircraft:
            for let_go in pilot.aircraft.on_removed:
                let_go()
