"""Questions and orders that the add-on answers, and the rows that it shows below /fgai."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from fgai.link.codec import escape, packed, typed, unescape, untyped
from fgai.world.entity import Value
from fgai.world.errors import FgaiError
from fgai.world.properties import MAX_TEXT_BYTES

MAX_UNANSWERED = 5000  # properties
ROW_TEXT = 250  # characters: the longest that is sure to fit a message


@dataclass
class _Question:
    count: int
    done: Callable[[list[str]], None]
    answers: list[str] = field(default_factory=list)  # one for each thing asked, in order


class Exchange:
    """The core's `Simulator`. It lives as long as one connection."""

    def __init__(self, send: Callable[[str], None], model_path: Callable[[str], str]) -> None:
        self._send, self._model_path = send, model_path
        self._ids = itertools.count(1)
        self._questions: dict[str, _Question] = {}
        self._unanswered = 0
        self._rows: Mapping[str, Mapping[str, Value]] = {}

    def read(self, paths: Sequence[str], done: Callable[[list[Value | None], str], None]) -> None:
        def on_answers(answers: list[str]) -> None:
            long = f"{paths[answers.index('x')]} has over {MAX_TEXT_BYTES:,} bytes." if "x" in answers else ""
            done([_value(answer) for answer in answers], long)

        self._ask("get", [escape(path) for path in paths], on_answers)

    def write(self, values: Mapping[str, Value], done: Callable[[str], None]) -> None:
        def on_answers(answers: list[str]) -> None:
            refused = [path for path, answer in zip(values, answers, strict=True) if answer != "1"]
            done(f"FlightGear does not let {', '.join(refused[:5])} be set." if refused else "")

        self._ask("put", [f"{escape(path)},{typed(value)}" for path, value in values.items()], on_answers)

    def find_model(self, model: str, done: Callable[[bool], None]) -> None:
        self._ask("find", [escape(self._model_path(model))], lambda answers: done(answers == ["1"]))

    def show(self, rows: Mapping[str, Mapping[str, Value]]) -> None:
        before, self._rows = self._rows, rows
        gone = [path for path in before if path not in rows]
        for path, row in rows.items():
            if row != (old := before.get(path, {})):
                gone += [f"{path}/{name}" for name in old if name not in row]
                changed = (
                    f"{name},{typed(value[:ROW_TEXT] if isinstance(value, str) else value)}"
                    for name, value in row.items()
                    if old.get(name) != value
                )
                for message in packed(f"show,{path}", changed):
                    self._send(message)
        for message in packed("hide", gone):
            self._send(message)

    def on_answer(self, question_id: str, answers: list[str]) -> None:
        if question := self._questions.get(question_id):
            question.answers += answers
            if len(question.answers) >= question.count:
                del self._questions[question_id]
                self._unanswered -= question.count
                question.done(question.answers[: question.count])

    def _ask(self, verb: str, items: list[str], done: Callable[[list[str]], None]) -> None:
        if self._unanswered + len(items) > MAX_UNANSWERED:
            raise FgaiError(f"FlightGear has yet to answer for {self._unanswered:,} properties. Wait for it.")
        question_id = str(next(self._ids))
        self._questions[question_id] = _Question(len(items), done)
        self._unanswered += len(items)
        for message in packed(f"{verb},{question_id}", items):
            self._send(message)
        self.on_answer(question_id, [])  # there may be nothing to ask


def _value(answer: str) -> Value | None:
    if answer.startswith("t"):
        return unescape(answer[1:])
    return None if answer == "x" else untyped(answer)
