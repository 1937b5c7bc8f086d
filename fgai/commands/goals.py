"""The command that shows what the commanders are thinking."""

from typing import Any

from fgai.commands.registry import Handler, Reply
from fgai.goals.commander import Commander, Entry
from fgai.goals.scoring import format_score
from fgai.sim.simulation import Simulation
from fgai.world.errors import FgaiError, suggestion
from fgai.world.lines import Lines


def goals(simulation: Simulation, country: str | None = None) -> Reply:
    """Lists each commander's objectives, best first: the score, and who serves it or why nobody does."""
    commanders = simulation.theatre.commanders
    if country is not None and country.strip().upper() not in commanders:
        cure = f"These have one: {', '.join(commanders)}." if commanders else "Give it one in a mission."
        raise FgaiError(f'"{country}" has no commander.{suggestion(country, commanders)} {cure}')
    chosen = list(commanders.values()) if country is None else [commanders[country.strip().upper()]]
    data = [_describe(simulation, commander) for commander in chosen]
    text = Lines(line for each in data for line in _lines(each))
    return Reply(True, text or "no country has a commander", data)


HANDLERS: list[Handler] = [goals]


def _describe(simulation: Simulation, commander: Commander) -> dict[str, Any]:
    serving = {force: entry.key for entry in commander.entries for force in entry.served_by}
    groups = [
        {
            "name": force.name,
            "objective": dict(zip(("type", "target"), serving[force], strict=True))
            if force in serving
            else None,
            "other-orders": commander.other_orders(force) or None,
        }
        for force in commander.forces
    ]
    return {
        "country": commander.country,
        "active": simulation.tasks.current(commander) is not None,
        "objectives": [_objective(commander, entry) for entry in commander.entries],
        "groups": groups,
        "faults": dict(commander.faults),
    }


def _objective(commander: Commander, entry: Entry) -> dict[str, Any]:
    objective, goal = entry.objective, entry.goal
    return {
        "type": entry.kind.type_name,
        "target": objective.target,
        "goal": goal and goal.name,
        "score": goal and entry.score(),
        "arithmetic": goal and goal.arithmetic(objective.importance),
        "importance": objective.importance,
        "basis": objective.basis,
        "latitude-deg": objective.position.lat_deg,
        "longitude-deg": objective.position.lon_deg,
        "served-by": [force.name for force in entry.served_by],
        "reason": None if entry.served_by else commander.why_unserved(entry),
    }


def _lines(commander: dict[str, Any]) -> list[str]:
    tag, lines = commander["country"], []
    for each in commander["objectives"]:
        score = f"{format_score(each['score'])} = {each['arithmetic']}" if each["goal"] else "no score"
        basis = f" ({each['basis']})" if each["basis"] else ""
        names = ", ".join(f'"{name}"' for name in each["served-by"])
        service = f"served by {names}" if names else f"not served: {each['reason']}"
        lines.append(f'{tag} {each["type"]} "{each["target"]}": {score}{basis}; {service}')
    lines += [f"{tag} {name} is given up: {fault}" for name, fault in commander["faults"].items()]
    return lines or [f"{tag} has no objective" if commander["active"] else f"{tag}'s commander is stopped"]
