"""The ports and the command line refuse what is past a limit, and go on serving. All on loopback."""

import asyncio
import json
import socket
import sys
from contextlib import redirect_stderr
from io import StringIO

import aiohttp
import pytest

from fgai.api import mqtt, web
from fgai.api.mqtt.mailbox import COMMAND_BYTES
from fgai.api.web import clients
from fgai.bridge.hub import Hub
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.cli.main import main
from fgai.commands.parsing import MAX_LINE
from fgai.link import codec, control
from fgai.link.installation import Installation
from fgai.link.session import Session
from fgai.link.transport import LOOPBACK
from fgai.link.udp import UdpTransport
from tests.limits.caps import capped, needs_caps
from tests.support.mosquitto import Mosquitto, Watcher, program, until
from tests.support.ports import unused_port

pytestmark = needs_caps

TOO_LONG = f"at most {MAX_LINE:,} characters"
WORST_LINES = [
    "list" + " a" * (MAX_LINE // 2 - 2),
    "list " + '"' * (MAX_LINE - 5),
    "x" * MAX_LINE,
    '{"command": "list", "a": ' + "[" * 4900 + "]" * 4900 + "}",
    "task Van sequence " + "task/" * 1900 + "type=wait",
    "task Van wait " + "9" * 9000,
    "task Van sequence task[" + "9" * 9000 + "]/type=wait",
]


def new_hub(folder):
    route = [{"latitude-deg": 0, "longitude-deg": 0}]
    (path := folder / "m.json").write_text(
        json.dumps({"group": {"name": "Van", "type": "VAN", "waypoint": route}})
    )
    offline = Offline(Installation(None, None), [], Silent(), missions=[path])
    offline.step(1)
    return Hub(offline.playing, Silent())


def run(talk, *arguments):
    return asyncio.run(talk(*arguments))


async def over_the_command_port(folder, port):
    async with control.serve(port, new_hub(folder).answer):
        lines = [*WORST_LINES, "x" * (MAX_LINE + 1), "x" * control.LINE_BYTES, "list"]
        answers = [await asyncio.to_thread(control.send, port, line) for line in lines]
        crowd = []
        for _ in range(control.MAX_CLIENTS + 1):
            crowd.append(await asyncio.open_connection(LOOPBACK, port))
            crowd[-1][1].write(b'{"line": "list"}\n')
            answers.append(json.loads(await crowd[-1][0].readline()))
            if not answers[-1]["ok"]:
                break
        return answers


def test_the_command_port(tmp_path):
    answers = capped(run, over_the_command_port, tmp_path, unused_port())
    worst, (long, longer, *served, last) = answers[: len(WORST_LINES)], answers[len(WORST_LINES) :]
    assert [each["text"][:200] for each in worst if each["ok"] or "Error" in each["text"]] == []
    assert TOO_LONG in long["text"]
    assert f"at most {control.LINE_BYTES:,} bytes" in longer["text"]
    assert all(each["ok"] for each in served) and len(served) >= control.MAX_CLIENTS
    assert f"{control.MAX_CLIENTS} clients already" in last["text"]


async def over_the_websocket(folder, port):
    async def answer_to(body):
        async with session.ws_connect(f"http://{LOOPBACK}:{port}/socket") as link:
            await link.send_str(f"1 {body}")
            async for message in link:
                if "reply" in (reply := json.loads(message.data)):
                    return reply
            return link.close_code

    async with web.front_end(port, [])(new_hub(folder)), aiohttp.ClientSession() as session:
        return [
            await answer_to(json.dumps({"op": "command", "line": "x" * (MAX_LINE + 1)})),
            await answer_to("[" * (clients.MAX_MESSAGE_BYTES - 3)),
            await answer_to("[" * (clients.MAX_MESSAGE_BYTES - 1)),
            await answer_to(json.dumps({"op": "command", "line": "list"})),
        ]


def test_the_websocket(tmp_path):
    long, deep, past, usual = capped(run, over_the_websocket, tmp_path, unused_port())
    assert TOO_LONG in long["data"]["text"]
    assert "could not be handled" in deep["error"]
    # Closing on unread bytes may reset the connection before the reason has been read.
    assert past in (aiohttp.WSCloseCode.MESSAGE_TOO_BIG, aiohttp.WSCloseCode.ABNORMAL_CLOSURE)
    assert usual["data"]["ok"]


async def over_udp():
    transport, session = UdpTransport(0), Session(0, 1, 1.0)
    heard = asyncio.Queue()
    head = f"{codec.MAGIC},{session.id},1,1,0,1;0,1,animated" + ",0" * 11
    counts = []
    async with transport.open(lambda line: heard.put_nowait(session.receive(line, 0.0))):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            for text in [*(filler * 65_000 for filler in ";,9"), head + ";" * 65_000]:
                sender.sendto(text.encode(), (LOOPBACK, transport.reply_port))
                counts.append(len(await heard.get()))
    return counts


def test_the_largest_datagrams():
    assert capped(run, over_udp) == [0, 0, 0, 65_002]


async def over_mqtt(folder):
    def talk():
        with Watcher(broker, "fgai/replies/#", "fgai/status") as watcher:
            until(lambda: "online" in watcher.on("fgai/status"))
            return [watcher.ask(line) for line in ("[" * COMMAND_BYTES, "x" * (COMMAND_BYTES + 1), "list")]

    with Mosquitto(folder) as broker:
        async with mqtt.front_end(broker.url)(new_hub(folder)):
            return await asyncio.to_thread(talk)


def test_mqtt(tmp_path):
    program("mosquitto")
    within, past, usual = capped(run, over_mqtt, tmp_path)
    assert TOO_LONG in within and TOO_LONG in past
    assert usual.startswith("ok")


def refusals(folder, lines):
    said = []
    for line in lines:
        sys.argv = ["fgai", *(word.replace("DIR", str(folder)) for word in line.split())]
        with redirect_stderr(StringIO()) as stream, pytest.raises(SystemExit) as end:
            main()
        said.append(stream.getvalue() if end.value.code else "")
    return said


def test_numbers_on_the_command_line(tmp_path):
    simulate, add = "simulate --out DIR/out --for", "stg add DIR a.xml --lon 0"
    cases = {
        f"{simulate} 366d1s": "to 366d",
        f"{simulate} {'9' * 5000}": "to 366d",
        f"{simulate} 1s --seed {'9' * 5000}": "--seed",
        f"{simulate} 1s --user-at nan,0": "--user-at",
        f"{simulate} 1s --traffic XMPL --movements-per-hour 301": "300",
        f"{simulate} 1s --traffic XMPL --movements-per-hour nan": "movements-per-hour",
        f"{add} --lat 90.1 --elev 0": "--lat",
        f"{add} --lat nan --elev 0": "--lat",
        f"{add} --lat 0 --elev inf": "finite",
        f"{add} --lat 0 --elev 100001": "100 km",
        "send --command-port 65536 list": "65535",
    }
    said = capped(refusals, tmp_path, list(cases))
    assert [text[-300:] for text, words in zip(said, cases.values(), strict=True) if words not in text] == []
    assert not list(tmp_path.iterdir())
