"""Reads the text of a goal script."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from fgai.goals.scoring import Goal
from fgai.world.errors import FgaiError, suggestion

MAX_GOALS = 1000
MAX_WORD = 200
MAX_PRIORITY = 1e9

KEYS = ("objective_type", "min_priority", "max_priority", "available_for", "blocked_for")
REQUIRED = KEYS[:3]

_GRAMMAR = r"""
    start: goal*
    goal: WORD "=" "{" field* "}"
    field: WORD "=" (WORD | tags)
    tags: OPEN WORD* "}"
    OPEN: "{"
    WORD: /"[^"\n]*"/ | /[^\s{}=#"]+/
    %ignore /\s+/
    %ignore /#[^\n]*/
"""
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_TAG = re.compile(r"\w[\w .-]*")


class ScriptError(FgaiError):
    def __init__(self, line: int, column: int, message: str) -> None:
        super().__init__(f"line {line}, column {column}: {message}")
        self.line, self.column, self.message = line, column, message


def parse_goals(text: str, objective_types: Collection[str]) -> list[Goal]:
    """Raises ScriptError at the first fault."""
    goals: dict[str, Goal] = {}
    for tree in _parse(re.sub(r"\r+(\n)?", lambda run: run[1] or "\n" * len(run[0]), text)).children:
        token, *fields = tree.children
        if len(goals) == MAX_GOALS:
            raise _error(token, f"the limit is {MAX_GOALS:,} goals. Use fewer.")
        if (name := _text(token)).casefold() in goals:
            raise _error(token, f'an earlier goal is called "{name}" too. Rename one.')
        goals[name.casefold()] = _goal(token, fields, objective_types)
    return list(goals.values())


def unknown_type(name: str, known: Collection[str]) -> str:
    cure = suggestion(name, known) or f" Use one of: {', '.join(known)}."
    return f'there is no objective type "{name}".{cure}'


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _parse(text: str) -> Any:
    parser: Any = _parser().parse_interactive(text)
    tokens: list[Token] = []
    try:
        for token in parser.iter_parse():
            tokens.append(token)
        return parser.feed_eof()
    except UnexpectedCharacters as error:
        raise ScriptError(error.line, error.column, 'this quote is not closed on its line. Add ".') from None
    except UnexpectedToken as error:
        raise _misplaced(tokens, error) from None


def _misplaced(tokens: list[Token], error: UnexpectedToken) -> ScriptError:
    ended = error.token.type == "$END"
    before = tokens if ended else tokens[:-1]
    opened: list[Token] = []
    for token in before:
        if token == "{":
            opened.append(token)
        elif token == "}":
            opened.pop()
    if ended and opened:
        return _error(opened[-1], "this { is never closed. Add }.")
    if "EQUAL" in error.expected:
        return _error(before[-1], f'"{before[-1][:60]}" has no = after it. Write name = value.')
    if ended or before[-1:] == ["="]:
        wanted = "a value" if opened else "a goal's { }"
        return _error(before[-1], f'{wanted} must follow "{before[-2][:60]} =". Add it.')
    if len(opened) == 2:
        name = before[max(at for at, token in enumerate(before) if token is opened[-1]) - 2]
        if error.token == "=" and name.lower() not in KEYS and before[-1].lower() in KEYS:
            return _error(name, f"the {{ on line {opened[0].line} is not closed before this goal. Add }}.")
        cure = f"Is a }} missing before it? The last {{ is on line {opened[-1].line}."
        return _error(error.token, f"{error.token} cannot stand in a list of countries. {cure}")
    if error.token == "=" and before[-2:-1] == ["="] and before[-1].lower() in KEYS:
        return _error(before[-3], f"{before[-3][:60]} has no value. Add one.")
    if error.token == "}":
        return _error(error.token, "this } closes nothing. Remove it.")
    return _error(error.token, f"a name must come before this {error.token}. Write name = value.")


def _goal(name: Token, fields: Iterable[Any], objective_types: Collection[str]) -> Goal:
    given: dict[str, Any] = {}
    for field in fields:
        token, value = field.children
        if (key := _text(token).lower()) not in KEYS:
            cure = suggestion(key, KEYS) or f" Use one of: {', '.join(KEYS)}."
            raise _error(token, f'a goal has no "{token}".{cure}')
        if key in given:
            raise _error(token, f"{key} is given twice in this goal. Keep one.")
        if key not in REQUIRED:
            given[key] = _tags(key, value)
        elif isinstance(value, Tree):
            raise _error(token, f"{key} takes one value. Remove the braces.")
        else:
            given[key] = _type(value, objective_types) if key == "objective_type" else _priority(key, value)
        if given.get("min_priority", -MAX_PRIORITY) > given.get("max_priority", MAX_PRIORITY):
            raise _error(value, "min_priority is above max_priority. Swap them.")
    for key in REQUIRED:
        if key not in given:
            raise _error(name, f'the goal "{_text(name)}" has no {key}. Add it.')
    return Goal(_text(name), **given)


def _type(token: Token, known: Collection[str]) -> str:
    if (name := _text(token).lower()) in known:
        return name
    if name == "[type]":
        raise _error(token, f"[type] stands for an objective type. Write one of: {', '.join(known)}.")
    raise _error(token, unknown_type(_text(token), known))


def _priority(key: str, token: Token) -> float:
    if not _NUMBER.fullmatch(text := _text(token)):
        raise _error(token, f'{key} is "{text}". Write a number, like 5 or 7.5.')
    if abs(float(text)) > MAX_PRIORITY:
        raise _error(token, f"{key} is past the limit of {MAX_PRIORITY:,.0f}. Use a smaller number.")
    return float(text)


def _tags(key: str, value: Any) -> frozenset[str]:
    if not isinstance(value, Tree):
        raise _error(value, f"{key} takes countries in braces. Write {key} = {{ {_text(value)} }}.")
    tokens: list[Any] = value.children[1:]
    for token in tokens:
        if not _TAG.fullmatch(_text(token)):
            raise _error(token, f'"{token}" is not a country. Put only spaces or lines between the tags.')
    return frozenset(_text(token).upper() for token in tokens)


def _text(token: Token) -> str:
    if not 0 < len(text := token.strip('"').strip()) <= MAX_WORD:
        raise _error(token, f"a word needs 1 to {MAX_WORD} characters. Change this one.")
    return text


def _error(token: Token, message: str) -> ScriptError:
    return ScriptError(token.line or 1, token.column or 1, message)
