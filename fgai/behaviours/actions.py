"""Commands and changes of option: actions that take no time. Given to a group, they reach its members."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from fgai.tasks.background import Background
from fgai.tasks.context import Context
from fgai.tasks.task import Action
from fgai.world.entity import Entity, Group, Value, Vehicle, units_of, vehicles_of
from fgai.world.errors import FgaiError
from fgai.world.guarded import Unsaved, why_guarded
from fgai.world.options import OptionChange
from fgai.world.properties import PropertyPath, as_value
from fgai.world.world import USER

MESSAGE = "/sim/messages/ai-plane"
AnyValue = Annotated[Value, BeforeValidator(as_value)]


class SetFrequency(Action):
    """Tune the radio."""

    type_name = "set-frequency"
    performers = (Vehicle, Group)

    mhz: float = Field(gt=0, le=3000)

    def apply(self, context: Context) -> None:
        for vehicle in vehicles_of(context.entity):
            vehicle.set(Vehicle.FREQUENCY, self.mhz)


class Say(Action):
    """Call the player on the frequency that `set-frequency` chose; with none, show them a message."""

    type_name = "say"
    performers = (Vehicle, Group)

    text: str = Field(min_length=1, max_length=200)
    radio: bool = True

    def apply(self, context: Context) -> None:
        text, speaker = " ".join(self.text.replace("|", " ").split()), next(vehicles_of(context.entity), None)
        if speaker and self.radio and (mhz := speaker.properties.get(Vehicle.FREQUENCY)):
            context.manager.aerodromes.radio.call_user(speaker, float(mhz), text)
        else:
            context.world.emit(context.entity, "message", text=text)
            context.world.properties.write(MESSAGE, f"{context.entity.id}: {text}")


class Jettison(Action):
    """Drop the payload, and the ammunition with it."""

    type_name = "jettison"
    performers = (Vehicle, Group)

    def apply(self, context: Context) -> None:
        for vehicle in vehicles_of(context.entity):
            context.world.emit(vehicle, "jettison", payload_kg=vehicle.properties[Vehicle.PAYLOAD])
            vehicle.set(Vehicle.PAYLOAD, 0.0)
            vehicle.set(Vehicle.AMMUNITION, 0)


class Restore(Action):
    """Fill up with fuel, ammunition or both."""

    type_name = "restore"
    performers = (Vehicle, Group)

    what: Literal["fuel", "ammunition", "both"] = "both"

    def apply(self, context: Context) -> None:
        for vehicle in vehicles_of(context.entity):
            if self.what != "ammunition":
                vehicle.fuelled_s = context.now_s
            if self.what != "fuel":
                vehicle.set(Vehicle.AMMUNITION, vehicle.type.ammunition)


class SetFlag(Action):
    """Set a flag, which the conditions of every entity can test."""

    type_name = "set-flag"
    performers = (Entity,)

    flag: str
    value: AnyValue = True

    def apply(self, context: Context) -> None:
        context.world.flags[self.flag] = self.value

    def reported(self) -> dict[str, Value]:
        return {"flag": self.flag}


class SetProperty(Action):
    """Set a property in FlightGear."""

    type_name = "set-property"
    performers = (Entity,)

    property: PropertyPath
    value: AnyValue

    def apply(self, context: Context) -> None:
        is_trusted = context.entity.is_trusted or context.job.top.issuer == USER
        if not is_trusted and (why := why_guarded(self.property)):
            raise FgaiError(why)
        context.world.properties.write(self.property if is_trusted else Unsaved(self.property), self.value)


class SetOption(Action, OptionChange):
    """Change behaviour options. A speed limit or spacing of 0 takes it away."""

    type_name = "set-option"
    performers = (Entity,)

    def apply(self, context: Context) -> None:
        for entity in dict.fromkeys([context.entity, *units_of(context.entity)]):
            if (options := self.applied_to(entity.options)) != entity.options:
                entity.options = options
                context.manager.replan(entity)


class StopBackground(Action):
    """End the background task with this name, or all of them."""

    type_name = "stop-background"
    performers = (Entity,)

    name: str | None = None

    def apply(self, context: Context) -> None:
        jobs = context.manager.controller(context.entity).jobs
        chosen = [
            job for job in jobs if isinstance(job.task, Background) and self.name in (None, job.task.name)
        ]
        if self.name is not None and not chosen:
            raise FgaiError(f'"{context.entity.id}" has no background task named "{self.name}".')
        for job in chosen:
            context.manager.end(job, "it was told to stop")
