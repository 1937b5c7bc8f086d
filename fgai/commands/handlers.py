"""All the commands. Each takes the simulation, then the user's arguments; its docstring is its help."""

from fgai.commands import (
    apron,
    atc,
    goals,
    inspection,
    jetways,
    objects,
    properties,
    tasking,
    traffic,
    vehicles,
)
from fgai.commands.registry import Handler

HANDLERS: list[Handler] = [
    handler
    for subject in (apron, atc, goals, inspection, jetways, objects, properties, tasking, traffic, vehicles)
    for handler in subject.HANDLERS
]
