"""`fgai goals`."""

from pathlib import Path
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import complain, say, say_json
from fgai.world.errors import suggestion
from fgai.world.lines import Lines


def goals(
    script: Annotated[Path, typer.Argument(metavar="GOALS", help="A goal script.")],
    objectives: Annotated[
        Path, typer.Argument(metavar="OBJECTIVES.json", help='A list of {"type", "target", "importance"}.')
    ],
    country: Annotated[str, typer.Option(metavar="TAG", help="Whose goals count, such as ENG.")],
    as_json: options.Json = False,
) -> None:
    """Rank objectives by a country's goals, and show the arithmetic."""
    from fgai.files.catalogue import objective_types
    from fgai.files.goals import read_goals, read_objectives
    from fgai.goals.scoring import format_score, goals_for, why_no_goal

    if not (country := country.strip()):
        raise typer.BadParameter("give a country's tag, such as ENG.", param_hint="--country")
    known = [kind.type_name for kind in objective_types(complain)]
    scripted, listed = read_goals(script, known), read_objectives(objectives, known)
    tags = {tag for goal in scripted for tag in (*(goal.available_for or ()), *goal.blocked_for)}
    if country.upper() not in tags and (hint := suggestion(country, sorted(tags))):
        complain(f'{script} does not name the country "{country}".{hint}')
    own = {name: goals_for(scripted, name, country) for name in known}
    ranked = [(goal.score(each.importance), goal, each) for each in listed for goal in own[each.type]]
    ranked.sort(key=lambda row: -row[0])
    if as_json:
        say_json([{"goal": goal.name, "target": each.target, "score": score} for score, goal, each in ranked])
        return
    rows = [
        (str(rank), goal.name, each.target, f"{format_score(score)} = {goal.arithmetic(each.importance)}")
        for rank, (score, goal, each) in enumerate(ranked, 1)
    ]
    say(_table([("#", "Goal", "Target", "Score"), *rows]) if rows else f"{country} has nothing to carry out.")
    for each in listed:
        if not own[each.type]:
            say(f'Not scored: {each.type} "{each.target}": {why_no_goal(scripted, each.type, country)}.')


def _table(rows: list[tuple[str, str, str, str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return Lines("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
