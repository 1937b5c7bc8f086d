"""One registry for every front end. Parsing, checking and help all come from the handlers' signatures."""

import inspect
import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from fgai.commands.parsing import ParsedCommand, parse
from fgai.commands.task_text import described
from fgai.sim import unresolved_names
from fgai.sim.simulation import Simulation
from fgai.tasks.job import Job, State
from fgai.world.errors import FgaiError, suggestion
from fgai.world.lines import Lines, as_reported
from fgai.world.loading import Pending
from fgai.world.schema import explain

log = logging.getLogger(__name__)

_LENIENT = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Reply:
    ok: bool
    text: str = ""  # for people; `Lines` if it has several
    data: Any = None  # the same for programs
    job: Job | None = None  # the task that it started, whose report is for whoever sent the line
    pending: "LaterReply | None" = None  # the real reply, which FlightGear has yet to give
    loading: Pending | None = None  # the command has done nothing: run it again when this is ready

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", as_reported(self.text))

    def when_final(self, tell: Callable[["Reply"], None]) -> None:
        if self.pending is None:
            tell(self)
        elif self.pending.reply:
            tell(self.pending.reply)
        else:
            self.pending.listeners.append(tell)

    def answer(self) -> dict[str, Any]:
        return {"ok": self.ok, "text": self.text, "data": self.data}

    @property
    def line(self) -> str:
        """For the property tree, where a line break would upset telnet clients."""
        return f"{'ok' if self.ok else 'error'} {' | '.join(self.text.splitlines())}".rstrip()


class LaterReply:
    def __init__(self) -> None:
        self.reply: Reply | None = None
        self.listeners: list[Callable[[Reply], None]] = []

    def finish(self, reply: Reply) -> None:
        """The first counts."""
        if self.reply is None:
            self.reply = reply
            for tell in self.listeners:
                tell(reply)


# Takes the Simulation, then the user's arguments. Its docstring is its help.
Handler = Callable[..., Reply | Job | None]


def report(job: Job) -> Reply:
    """How a task has ended."""
    data = {"task-id": job.id, "id": job.entity.id, "type": job.task.type_name, "state": str(job.state)}
    text = f"{job.id} {job.task.type_name} {job.state}" + (f": {job.reason}" if job.reason else "")
    return Reply(job.state is State.DONE, text, data | {"reason": job.reason})


class Command:
    def __init__(self, handler: Handler) -> None:
        self.handler = handler
        self.name = handler.__name__.rstrip("_").replace("_", "-")
        self.summary = " ".join((handler.__doc__ or "").split())
        hints = get_type_hints(handler, include_extras=True)
        everything = list(inspect.signature(handler).parameters.values())[1:]
        self._open_ended = any(parameter.kind is parameter.VAR_KEYWORD for parameter in everything)
        self._parameters = {p.name: p for p in everything if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
        self._adapters = {name: TypeAdapter(hints[name], config=_LENIENT) for name in self._parameters}

    @property
    def usage(self) -> str:
        words = [self.name]
        for name, parameter in self._parameters.items():
            spelled = name.replace("_", "-")
            if parameter.default is parameter.empty:
                words.append(spelled.upper())
            else:
                words.append(f"[{spelled}={'...' if parameter.default is None else parameter.default}]")
        return " ".join([*words, "[ARGUMENT=VALUE ...]"] if self._open_ended else words)

    def run(self, simulation: Simulation, call: ParsedCommand) -> Reply | Job | None:
        given = dict(zip(self._parameters, call.values, strict=False))
        spare = call.values[len(given) :]
        if spare and not self._open_ended:
            raise FgaiError(
                f'"{spare[0]}" is one word too many; put quotes round a name with spaces. Use: {self.usage}'
            )
        extra = {}
        for key, value in call.named.items():
            name = key.replace("-", "_")
            if name in self._parameters and name not in given:
                given[name] = value
            elif self._open_ended:
                extra[key.replace("_", "-")] = value
            else:
                cause = "is given twice" if name in given else "is not an argument"
                spellings = (each.replace("_", "-") for each in self._parameters if name not in given)
                raise FgaiError(f"{key} {cause}.{suggestion(key, spellings)} Use: {self.usage}")
        values = [self._value(name, given) for name in self._parameters]
        return self.handler(simulation, *values, *spare, **extra)

    def _value(self, name: str, given: Mapping[str, Any]) -> Any:
        parameter, spelled = self._parameters[name], name.replace("_", "-")
        if name not in given:
            if parameter.default is parameter.empty:
                raise FgaiError(f"{spelled.upper()} is missing. Use: {self.usage}")
            return parameter.default
        try:
            return self._adapters[name].validate_python(given[name])
        except ValidationError as error:
            raise FgaiError(explain(error).replace("the value", spelled, 1)) from None


class Registry:
    def __init__(self, simulation: Simulation, handlers: Iterable[Handler]) -> None:
        self.simulation = simulation

        def help_(simulation: Simulation, command: str | None = None) -> Reply:
            """Lists the commands, or explains one command or task."""
            name = (command or "").lower()
            if name not in self.commands and name in simulation.tasks.types:
                row = described(simulation.tasks.types[name])
                return Reply(True, f"task NAME {row['usage']}: {row['summary']}", [row])
            chosen = [self._find(command)] if command else list(self.commands.values())
            data = [{"command": each.name, "usage": each.usage, "summary": each.summary} for each in chosen]
            return Reply(True, Lines(f"{each.usage}: {each.summary}" for each in chosen), data)

        commands = sorted(map(Command, [help_, *handlers]), key=lambda command: command.name)
        self.commands = {command.name: command for command in commands}

    def execute(self, line: str) -> Reply:
        """Never raises."""
        try:
            call = parse(line)
            result = self._find(call.name).run(self.simulation, call)
        except Pending as pending:
            return Reply(False, str(pending), loading=pending)
        except FgaiError as error:
            text = str(error)
            if standstill := self.simulation.standstill():
                text += f"{'' if text.endswith(('.', '?')) else '.'} {standstill}"
            return Reply(False, text)
        except Exception as error:  # a faulty handler must not take the world down
            log.debug("%r raised", line, exc_info=True)
            return Reply(False, f"a fault in fgai: {type(error).__name__}: {error}")
        if isinstance(result, Job):
            return self._accepted(result)
        return result or Reply(True)

    def _accepted(self, job: Job) -> Reply:
        """Its text is the ID alone, which scripts read, so a warning goes in its data."""
        data = {"task-id": job.id, "id": job.entity.id}
        note = unresolved_names.note(self.simulation, job.entity, job.task)
        warning = f"{note} {self.simulation.standstill()}".strip()
        return Reply(True, str(job.id), data | ({"warning": warning} if warning else {}), job)

    def _find(self, name: str) -> Command:
        if name.lower() not in self.commands:
            raise FgaiError(
                f'there is no command "{name}".{suggestion(name, self.commands)} `help` lists them.'
            )
        return self.commands[name.lower()]
