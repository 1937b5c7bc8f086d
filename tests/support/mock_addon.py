"""A live bridge whose simulator is a few lines of Python, on flat ground, with no socket."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager

from fgai.bridge.live import Bridge
from fgai.bridge.settings import Settings
from fgai.link.codec import escape, unescape
from fgai.link.installation import Installation

FRAME_S = 0.02


@asynccontextmanager
async def in_background(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()


class MockAddon:
    """It is the bridge's Transport, and its Reporter."""

    local, window, resend_s, reply_port = True, 8, 1.0, 0

    def __init__(self, position, fg_root=None, scenery=(), commands=(), missions=()):
        self.position, self.replies, self.said, self.events = position, {}, [], []
        self.values = {"/sim/time/gmt": "2024-06-21T13:00:00", "/fgai/traffic/wind": "270 5"}
        self.late_s = []  # for each frame, until the bridge could take it
        self._bridge_id, self._ack, self._sent, self._asked = None, 0, 0, 0
        self._outbox = [f"simulator,{escape(str(fg_root or 'nowhere'))},2020.3.16,"]
        self.news = self.problem = self.said.append
        self.event = self.events.append
        settings = Settings(scenery, commands, None, 0, 0, missions=missions)
        self.bridge = Bridge(self, Installation(None, fg_root), settings, self)

    @asynccontextmanager
    async def running(self):
        async with asyncio.TaskGroup() as tasks:
            bridge = tasks.create_task(self.bridge.run())
            await until(lambda: self.bridge.hub.connected)
            yield self
            bridge.cancel()

    async def command(self, line):
        """As if it were written to /fgai/commands."""
        self._asked = request = self._asked + 1
        self._outbox.append(f"command,{request},test,{escape(line)}")
        return await until(lambda: self.replies.get(request))

    def open(self, on_packet):
        return in_background(self._frames(on_packet))

    def send(self, packet):
        head, *messages = (part.split(",") for part in packet.split(";"))
        self._bridge_id = head[1]
        if int(head[4]) != self._ack + 1:
            return
        self._ack += 1
        for message in messages:
            match message:
                case ["reply", request, text]:
                    self.replies[int(request)] = unescape(text)
                case ["probe", batch, latitudes, _]:
                    self._outbox.append(f"ground,{batch},{'|'.join('5' for _ in latitudes.split('|'))}")
                case ["watch", path]:
                    value = self.values.get(path)
                    self._outbox.append(f"value,{path},{f's{escape(value)}' if value else ''}")

    async def _frames(self, on_packet):
        began_s, place = time.monotonic(), "{},{},500".format(*self.position)
        for frame in itertools.count(1):
            due_s = time.monotonic() + FRAME_S
            await asyncio.sleep(FRAME_S)
            self.late_s.append(time.monotonic() - due_s)
            if self._bridge_id:
                head = f"fgai1,{self._bridge_id},1,{frame},{self._ack},{self._sent + 1}"
                status = f"{time.monotonic() - began_s},1,animated,{place},{place},0,0,0,0,400"
                messages, self._outbox = self._outbox, []
                self._sent += len(messages)
                on_packet(";".join([head, status, *messages]))


async def until(condition):
    async with asyncio.timeout(120):
        while not (result := condition()):
            await asyncio.sleep(FRAME_S)
    return result
