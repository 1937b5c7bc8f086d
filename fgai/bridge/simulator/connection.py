"""What the bridge knows of one connection to the add-on. A new connection starts a new one."""

import time
from collections.abc import Callable
from pathlib import Path

from fgai.bridge.simulator.exchange import Exchange
from fgai.bridge.simulator.mirror import Mirror
from fgai.bridge.simulator.probes import Probes
from fgai.files.resources import PROPERTY_LISTS
from fgai.link.codec import MESSAGE_BYTES, Status, escape, typed, unescape, untyped
from fgai.sim.simulation import Outputs
from fgai.world.entity import Value
from fgai.world.guarded import Unsaved
from fgai.world.world import World

REPLY_BYTES = 3600


class Connection:
    def __init__(
        self,
        world: World,
        send: Callable[[str], None],
        status: Status,
        local: bool,
        complain: Callable[[str], None],
    ) -> None:
        self.clock_offset_s = status.time_s - world.now_s
        self.scenery: list[Path] = []
        self.data_folders: list[Path] = []
        self.layers: list[str] = []
        self.shared_folders: list[Path] | None = (
            None  # ours that the simulator searches too; None until it has said
        )
        self.probes = Probes(send)
        self.local = local  # the simulator sees this machine's files
        self._send, self._complain = send, complain
        self._mirror = Mirror(world, send, self._model_path, complain)
        self._exchange = world.properties.simulator = Exchange(send, self._model_path)
        self._vouched: set[str] = set()
        self._world = world
        self._watching: set[str] = set()
        self._shown: dict[str, Value] = {}
        self._values: dict[str, Value | None] = {}  # not yet handed to the world
        self.heard: dict[str, Value | None] = {}  # each watched property's last value; None if it has none

    def on_message(self, fields: list[str]) -> None:
        try:
            match fields:
                case ["scenery", folder]:
                    self.scenery.append(Path(unescape(folder)))
                case ["data", folder]:
                    self.data_folders.append(Path(unescape(folder)))
                case ["layer", name]:
                    self.layers.append(unescape(name))
                case ["ground", batch, heights]:
                    self.probes.on_answer(batch, heights, time.monotonic())
                case ["answer", question, *answers]:
                    self._exchange.on_answer(question, answers)
                case ["value", path, value]:
                    self.heard[unescape(path)] = self._values[unescape(path)] = untyped(value)
                case ["failed", index, reason]:
                    self._complain(f"{self._mirror.describe(int(index))} is not shown: {unescape(reason)}.")
                case ["fault", text]:
                    self._complain(f"The add-on refused a message ({unescape(text)}).")
        except ValueError:
            self._complain(f"The add-on sent a malformed `{fields[0]}` message. Is it of this version?")

    def reply(self, request: str, line: str) -> None:
        text = escape(line)
        if len(text) > REPLY_BYTES:
            text = text[: text.rfind("%20", 0, REPLY_BYTES)] + escape(" ... (`fgai send` shows it all)")
        self._send(f"reply,{escape(request)},{text}")

    def watch(self, path: str) -> None:
        if path not in self._watching:
            self._watching.add(path)
            self._send(f"watch,{escape(path)}")

    def write(self, path: str, value: Value) -> None:
        verb = "write-unsaved" if isinstance(path, Unsaved) else "write"
        if len(message := f"{verb},{escape(path)},{typed(value)}") <= MESSAGE_BYTES:
            self._send(message)
        else:
            self._complain(f"{path} is not set: shorten its value to 1,000 characters.")

    def take_values(self) -> dict[str, Value | None]:
        values, self._values = self._values, {}
        return {path: value for path, value in values.items() if path in self._world.properties.watched}

    def jump(self, seconds: float) -> None:
        """The world has moved on by this much while the simulator's clock has not."""
        self.clock_offset_s -= seconds
        self._mirror.note(self._world.entities.values())

    def show(self, outputs: Outputs, rate: float) -> None:
        for path, value in outputs.writes:
            self.write(path, value)
        for path, value in self._world.properties.shown.items():
            if self._shown.get(path) != value:
                self._shown[path] = value
                self.write(path, value)
        for path in self._world.properties.watched:
            self.watch(path)
        self._mirror.note(outputs.changed)
        if self.shared_folders is not None:
            self._mirror.update(self.clock_offset_s, rate)
        self.probes.ask(outputs.probes, time.monotonic())

    def _model_path(self, model: str) -> str:
        """The model's name in the simulator, which may have its folders elsewhere."""
        path = Path(model)
        if not path.is_absolute():
            return model
        if not self.local:
            for folder in [PROPERTY_LISTS, *(self.shared_folders or [])]:
                if path.is_relative_to(folder):
                    return path.relative_to(folder).as_posix()
        elif model not in self._vouched and path.is_file():
            self._vouched.add(model)
            self._send(f"model,{escape(path.as_posix())}")
        return path.as_posix()
