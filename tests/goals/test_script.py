import json

import pytest

from fgai.files.goals import read_goals, read_objectives
from fgai.files.resources import EXAMPLES
from fgai.goals.naval import NAVAL_NAMES
from fgai.goals.scoring import Goal
from fgai.goals.script import MAX_GOALS, ScriptError, parse_goals
from stg_tools.errors import FileError
from tests.support.sea import goal

SCRIPT = """goal_name = {
    objective_type = coast_defense # See *Objective Types* below
    available_for = {
        ENG # If present, only these have it
    }
    blocked_for = {
        GER # If present, these do not: café
    }
    \n    min_priority = 5 # The minimum, see *Goal/Objective Scoring* above
    max_priority = 10
}
"""
GOAL = Goal("goal_name", "coast_defense", 5, 10, frozenset(["ENG"]), frozenset(["GER"]))
FILES = [EXAMPLES / "missions" / name for name in ("naval-goals.txt", "naval-objectives.json")]


def test_objectives_of_different_goals_are_ranked_together(fgai):
    assert json.loads(fgai("goals", *FILES, "--country", "eng", "--json").stdout) == [
        {"goal": "support_invasions", "target": "Iwo Jima", "score": 9.0},
        {"goal": "protect_convoys", "target": "France", "score": 7.5},
        {"goal": "support_invasions", "target": "Okinawa", "score": 7.0},
        {"goal": "protect_convoys", "target": "Spain", "score": 5.0},
    ]


def test_the_arithmetic_is_shown_and_so_is_why_an_objective_has_no_score(fgai, tmp_path):
    (tmp_path / "g.txt").write_text(goal("convoy_protection", 3, 8))
    text = fgai("goals", tmp_path / "g.txt", FILES[1], "--country", "ENG").stdout
    assert "France  7.5 = 3 + (8 - 3) x 0.9" in text
    assert '"Okinawa": no goal has the type naval_invasion_support' in text


def test_a_country_that_is_nearly_one_of_the_scripts_gets_a_suggestion(fgai, tmp_path):
    (script := tmp_path / "g.txt").write_text(goal("convoy_protection", more="available_for = { ENG }"))
    assert 'Did you mean "ENG"?' in fgai("goals", script, FILES[1], "--country", "EGN").stderr
    assert not fgai("goals", script, FILES[1], "--country", "USA").stderr


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_is_read_however_it_was_saved(tmp_path, codec, ending):
    path = tmp_path / "my goals.txt"
    path.write_bytes(SCRIPT.replace("ENG", "eng").replace("min_", "Min_").replace("\n", ending).encode(codec))
    assert read_goals(path, NAVAL_NAMES) == [GOAL]


@pytest.mark.parametrize(
    ("lists", "countries"),
    [
        ("", ["ENG", "GER", "USA"]),
        ("available_for={ENG USA}", ["ENG", "USA"]),
        ("available_for = { }", []),
        ('blocked_for = { "GER" }', ["ENG", "USA"]),
        ("available_for = { ENG GER } blocked_for = { GER }", ["ENG"]),
    ],
)
def test_who_has_a_goal(lists, countries):
    (parsed,) = parse_goals(goal("coast_defense", more=lists), NAVAL_NAMES)
    assert [tag for tag in ("ENG", "GER", "USA") if not parsed.refusal(tag)] == countries


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "words"),
    [
        ("coast_defense", "[type]", 2, 22, "Write one of"),
        ("coast_defense", "coast_defence", 2, 22, 'Did you mean "coast_defense"'),
        ("min_priority", "min_prority", 10, 5, 'Did you mean "min_priority"'),
        ("= 5", "= 5,5", 10, 20, "Write a number"),
        ("= 5", "= nan", 10, 20, "Write a number"),
        ("= 5", "= 1e999", 10, 20, "limit"),
        ("= 5", "= 11", 11, 20, "above max_priority"),
        ("= 5", "5", 10, 5, "no = after it"),
        ("= 5", "=", 10, 5, "min_priority has no value"),
        ("= 5", "= { 5 }", 10, 5, "one value"),
        ("= 10", "=", 11, 18, "must follow"),
        ("max_priority = 10", "", 1, 1, "no max_priority"),
        ("max_priority", "min_priority", 11, 5, "twice"),
        ("10\n}", "10", 1, 13, "never closed"),
        ("10\n}", "10\n" + SCRIPT, 12, 1, "line 1 is not closed"),
        ("10\n}", "10\n}}", 12, 2, "closes nothing"),
        ("it\n    }", "it\n", 6, 17, "} missing"),
        ("ENG", "ENG, USA", 4, 9, "not a country"),
        ("ENG", '"ENG', 4, 9, "quote"),
        ("ENG", "{" * 100_000, 4, 9, "list of countries"),
        ("10\n}", "10\n}\n" + SCRIPT, 13, 1, "earlier goal"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_by_line_and_column(old, new, line, column, words):
    with pytest.raises(ScriptError, match=words) as caught:
        parse_goals(SCRIPT.replace(old, new), NAVAL_NAMES)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_no_cut_or_missing_word_gives_another_kind_of_error():
    words = goal("coast_defense", more="blocked_for = { GER }").split()
    for n in range(len(words)):
        for damaged in (words[: n or 1], words[n or 1 :], words[:n] + words[n + 1 :]):
            if damaged != [word for word in words if word != "GER"]:
                with pytest.raises(ScriptError):
                    parse_goals(" ".join(damaged), NAVAL_NAMES)


def test_limits(tmp_path):
    path = tmp_path / "g.txt"
    path.write_text("".join(f"g{n}{goal('coast_defense')}" for n in range(MAX_GOALS + 1)))
    with pytest.raises(FileError, match=r"g\.txt:1001:1: the limit is 1,000 goals"):
        read_goals(path, NAVAL_NAMES)
    path.write_text("#" * 500_001)
    with pytest.raises(FileError, match="over the limit"):
        read_goals(path, NAVAL_NAMES)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("0.9", "1.2", ":4: objective 3: importance"),
        ("0.9", "NaN", ":4: objective 3: importance"),
        ("0.9", "true", ":4: objective 3: importance"),
        ("0.9", "0,9", ":4: broken JSON"),
        ('"target": "Spain",', "", ":5: objective 4: target is missing"),
        ("convoy_protection", "convoy_escort", ":4: objective 3: there is no objective type"),
    ],
)
def test_a_bad_objective_is_named_by_its_line(tmp_path, old, new, words):
    (path := tmp_path / "o.json").write_text(FILES[1].read_text().replace(old, new))
    with pytest.raises(FileError, match=words):
        read_objectives(path, NAVAL_NAMES)
