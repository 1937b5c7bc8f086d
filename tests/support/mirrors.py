"""Bridges and mirrors on a real broker, each with a simulator of a few lines that plays what it is sent."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager
from urllib.parse import quote, unquote

import numpy as np

from fgai.api.mqtt import front_end
from fgai.api.mqtt.address import read_address
from fgai.api.mqtt.mirror_link import MirrorLink
from fgai.bridge.live import Bridge
from fgai.bridge.mirroring.follower import Follower
from fgai.bridge.settings import Settings
from fgai.link.installation import Installation
from tests.support.mock_addon import in_background

LOGIN = "crew", "s3cret"
PLACE = "position/latitude-deg", "position/longitude-deg", "position/altitude-ft"


def url(broker):
    return broker.url.replace("//", "//{}:{}@".format(*LOGIN)) + f"?ca-file={broker.ca_file}"


class Simulator:
    """A Transport and a Reporter. `pose` is latitude, longitude, feet, heading and knots."""

    local, window, resend_s, reply_port = True, 8, 1.0, 0

    def __init__(self, pose, time_s=0.0, values=(), frame_s=0.02, ground_m=5.0, height_ft=9):
        self.pose, self.values, self.written = pose, dict(values), {}
        self.said, self.events, self.replies, self.messages = [], [], {}, []
        self.news = self.problem = self.said.append
        self.event = self.events.append
        self._pace, self._frame_s, self._ground_m = (time_s, 1.0, time.monotonic()), frame_s, ground_m
        self._epoch, self._height_ft = 0, height_ft
        self.restart()

    def restart(self):
        self.objects, self._watched, self._bridge, self._ack, self._sent = {}, {}, None, 0, 0
        self._outbox, self._epoch = ["layer,Objects", "simulator,nowhere,2020.3.16,"], self._epoch + 1

    @property
    def now_s(self):
        time_s, rate, at_s = self._pace
        return time_s + rate * (time.monotonic() - at_s)

    def run_at(self, rate):
        self._pace = self.now_s, rate, time.monotonic()

    def named(self):
        return {each.get("name"): each for each in self.objects.values()}

    def value(self, name, path):
        value = self.named()[name][path]
        return float(np.interp(self.now_s, *value)) if isinstance(value, tuple) else value

    def place(self, name):
        return [self.value(name, path) for path in PLACE]

    async def command(self, line):
        request = str(len(self.replies))
        self._outbox.append(f"command,{request},test,{quote(line)}")
        return await until(lambda: self.replies.get(request))

    def open(self, on_packet):
        self.restart()
        return in_background(self._frames(on_packet))

    def send(self, packet):
        (_, self._bridge, epoch, _, number, *_), *messages = (part.split(",") for part in packet.split(";"))
        if (int(epoch), int(number)) == (self._epoch, self._ack + 1):
            self._ack += 1
            for message in messages:
                self.messages.append(message)
                self._obey([unquote(field) for field in message])

    def _obey(self, message):
        match message:
            case ["set", index, *pairs]:
                values = (text[1:] if text[0] == "s" else float(text[1:]) for text in pairs[1::2])
                self.objects.setdefault(index, {}).update(zip(pairs[::2], values, strict=True))
            case ["track", index, times, *pairs]:
                for path, text in zip(pairs[::2], pairs[1::2], strict=True):
                    times_s, values = ([*map(float, each.split("|"))] for each in (times, text))
                    self.objects[index][path] = (times_s, values) if len(values) > 1 else values[0]
            case ["remove", index]:
                del self.objects[index]
            case ["reply", request, text]:
                self.replies[request] = text
            case ["write", path, value]:
                self.written[path] = value[1:]
            case ["watch", path]:
                self._watched[path] = None
            case ["probe", batch, latitudes, _]:
                self._outbox.append(
                    f"ground,{batch},{'|'.join(str(self._ground_m) for _ in latitudes.split('|'))}"
                )

    async def _frames(self, on_packet):
        for count in itertools.count(1):
            await asyncio.sleep(self._frame_s)
            for path, told in self._watched.items():
                if told != (value := self.values.get(path, "")):
                    self._watched[path] = value
                    self._outbox.append(f"value,{path},{f's{quote(value)}' if value else ''}")
            if self._bridge:
                lat, lon, feet, heading, knots = self.pose
                head = f"fgai1,{self._bridge},{self._epoch},{count},{self._ack},{self._sent + 1}"
                place = f"{lat},{lon},{feet}"
                status = f"{self.now_s},{self._pace[1]},animated,{place},{place},{heading},0,0,{knots}"
                messages, self._outbox = self._outbox, []
                self._sent += len(messages)
                on_packet(";".join([head, f"{status},{self._height_ft}", *messages]))


@asynccontextmanager
async def running(work):
    async with asyncio.TaskGroup() as tasks:
        task = tasks.create_task(work)
        yield
        task.cancel()


@asynccontextmanager
async def bridge(address, simulator, scenery=(), commands=(), fg_root=None):
    """Gives its world."""
    live = Bridge(simulator, Installation(None, fg_root), Settings(scenery, commands, None, 0, 0), simulator)
    async with front_end(address)(live.hub), running(live.run()):
        await until(lambda: live.hub.connected)
        yield live.simulation.world


def mirror(address, simulator, name, scenery=(), is_screen=False):
    link = MirrorLink(read_address(address, {}), name)
    return running(Follower(name, link, simulator, scenery, is_screen, simulator).run())


async def until(condition):
    async with asyncio.timeout(60):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result
