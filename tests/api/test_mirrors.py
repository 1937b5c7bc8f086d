"""Mirrors against the real Mosquitto, with a password and TLS."""

import asyncio
import json
import math
import random
import shutil

import pytest
from typer.testing import CliRunner

from fgai.api.mqtt import reconnecting
from fgai.bridge.mirroring import attendance, cockpit, feed, subscription
from fgai.bridge.mirroring.models import local_name
from fgai.bridge.mirroring.replica import Replica
from fgai.bridge.pace import Pace
from fgai.bridge.reporter import OnceEach, Silent
from fgai.bridge.simulator import addon_link
from fgai.cli.main import app
from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.world.entity import Entity, Look
from fgai.world.geodesy import GEOD, offset
from fgai.world.track import Curve, Pose, Track
from tests.support.mirrors import LOGIN, Simulator, bridge, mirror, until, url
from tests.support.mosquitto import Mosquitto, Watcher

SCENERY = [EXAMPLES / "scenery"]
ASIDE, ELSEWHERE = (52.56, 0.75, 30, 0, 0), (52.57, 0.75, 30, 0, 0)
AIRLINER = {
    "/fgai/user/names": "XMPL|737-800|",
    "/fgai/user/facts": "nose=-4.12 wheelbase=15.55 height=3 beacon=0",
}
POSITION = "position/latitude-deg,d52,position/longitude-deg,d1,position/altitude-ft,d9"
POSE = f"{POSITION},orientation/true-heading-deg,d0,orientation/pitch-deg,d0,orientation/roll-deg,d0"


@pytest.fixture
def broker(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "WHOLE_S", 0.1)
    monkeypatch.setattr(cockpit, "IDLE_S", 0.1)
    monkeypatch.setattr(addon_link, "GOODBYE_S", 0.05)
    monkeypatch.setattr(reconnecting, "LAST_RETRY_S", 0.25)
    with Mosquitto(tmp_path, LOGIN, tls=True) as broker:
        yield broker


def add(world, name, model="Models/thing.xml"):
    """It goes round at 4 m/s, so that each second's samples matter."""
    times_s = [world.now_s + second for second in range(3000)]
    poses = [Pose(*offset(Pose(*ASIDE[:4]).position, 2 * second, 115), 9, 0) for second in range(3000)]
    entity = world.add(Entity(name))
    entity.show(Look(str(model)))
    entity.move(Track(times_s, poses))
    return entity


def agree(one, other, name, within_m):
    """Not if either has run out of plan while its time runs."""
    if one.named().keys() != other.named().keys() or name not in one.named():
        return False
    (lat, lon, _), (other_lat, other_lon, _) = one.place(name), other.place(name)
    return GEOD.inv(lon, lat, other_lon, other_lat)[2] < within_m


def update(objects, number=1, is_whole=True, sent_s=0, pace=(0, 1, 0), **more):
    fields = {"stream": "s", "number": number, "is-whole": is_whole, "version": "0.1.0", "sent-s": sent_s}
    return json.dumps(fields | {"pace": pace, "objects": objects, "shown": {}, "notes": {}} | more)


def test_a_late_mirror_keeps_step_through_pause_speed_up_and_restarts(broker, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    (here / "Objects").mkdir(parents=True)
    (here / "Objects/boat.ac").touch()
    shutil.copytree(here, there)
    host, guest = Simulator(ASIDE, 500.0), Simulator(ELSEWHERE, 7.0)

    async def keep_step(within_m):
        await until(lambda: agree(host, guest, "boat", within_m))
        await asyncio.sleep(0.3)
        await until(lambda: agree(host, guest, "boat", within_m))

    async def play():
        async with bridge(url(broker), host, [here, *SCENERY]) as world:
            boat = add(world, "boat", here / "Objects/boat.ac")
            assert (await host.command("park XMPL stand=1")).startswith("ok")
            await until(lambda: {"boat", "FGAI1", "Gate 1"} <= host.named().keys())
            async with mirror(url(broker), guest, "anna", [there]):
                await keep_step(0.2)
                assert guest.value("boat", "path") == (there / "Objects/boat.ac").as_posix()
                assert guest.value("Gate 1", "path") == host.value("Gate 1", "path")
                for path in "path", "kind", "fittings", "callsign", "controls/lighting/beacon":
                    assert guest.value("FGAI1", path) == host.value("FGAI1", path)
                boat.set("lamp", "red, on")
                boat.animate("mast-deg", Curve((world.now_s, world.now_s + 5), (0, 90)))
                host.run_at(16)
                await until(
                    lambda: guest.named()["boat"].get("mast-deg") and guest.value("boat", "mast-deg") == 90
                )
                assert guest.value("boat", "lamp") == "red, on"
                await keep_step(3)
                host.run_at(0)
                await until(lambda: isinstance(guest.named()["boat"]["position/latitude-deg"], float))
                await keep_step(1)  # the bridge's own plan was thinned for the speed-up
                host.run_at(1)
                guest.run_at(4)
                guest.restart()
                await keep_step(0.2)
            world.remove(world.entities["FGAI1"])
            async with mirror(url(broker), guest, "anna", [there]):
                await keep_step(0.2)
                assert "FGAI1" not in guest.named()
        assert [text for text in guest.said if not text.startswith(("Waiting", "Connected", "Showing"))] == []

    asyncio.run(play())


def test_a_mirror_outlasts_the_broker_and_the_bridge(broker, monkeypatch):
    host, guest = Simulator(ASIDE), Simulator(ELSEWHERE)

    async def play():
        async with mirror(url(broker), guest, "anna"):
            async with bridge(url(broker), host) as world:
                kept, gone = add(world, "kept"), add(world, "gone")
                await until(lambda: agree(host, guest, "gone", 0.2))
                broker.stop()
                await until(lambda: any("lost" in text for text in guest.said))
                world.remove(gone)
                add(world, "new")
                kept.move(Track.at_rest(Pose(52.5, 0.7, 9, 0)))
                guest.messages.clear()
                broker.start()
                await until(lambda: agree(host, guest, "new", 0.2) and agree(host, guest, "kept", 0.01))
                assert sum("load" in message for message in guest.messages) == 1
            async with bridge(url(broker), host) as world:
                add(world, "another")
                await until(lambda: list(guest.named()) == ["another"])
            monkeypatch.setattr(subscription, "SILENCE_S", 0.2)
            await until(lambda: not guest.objects)
            assert "The bridge is silent" in guest.said[-1]

    asyncio.run(play())


def test_a_jetway_serves_a_mirrors_pilot_but_not_a_second_screen(broker, monkeypatch):
    stand = AirportFinder(SCENERY)("XMPL").stand("2")
    host = Simulator(ASIDE)

    def gate():
        return host.named().get("Gate 2", {}).get("jetway/state")

    async def play():
        async with bridge(url(broker), host, SCENERY) as world:
            await until(gate)
            feet = host.value("Gate 2", "position/altitude-ft") + 3 / 0.3048
            parked = *offset(stand.position, stand.heading_deg, 20), feet, stand.heading_deg, 0
            anna, screen, hosts_screen = (Simulator(each, 0, AIRLINER) for each in (parked, parked, ASIDE))
            host.run_at(60)
            async with mirror(url(broker), anna, "anna"):
                await until(lambda: world.guests)
                async with mirror(url(broker), screen, "left"), mirror(url(broker), hosts_screen, "right"):
                    await until(lambda: screen.named().get("Gate 2", {}).get("jetway/state") == "docked")
                    assert "second screen" in await screen.command("dock")
                    assert "second screen" in await hosts_screen.command("dock")
                    assert (
                        list(world.guests) == ["mirror anna"] and "B738" in anna.written["/fgai/jetways/door"]
                    )
                    for path in host.named()["Gate 2"]:
                        if path.startswith("jetway-position/"):
                            await until(
                                lambda p=path: abs(anna.value("Gate 2", p) - host.value("Gate 2", p)) < 0.01
                            )
                    assert "at the bridge" in await anna.command("remove FGAI1")
                    assert await anna.command("retract") == "ok"
                    await until(lambda: gate() == "parked")
                    assert await anna.command("dock") == "ok"
                    await until(lambda: gate() == "docked")
            monkeypatch.setattr(attendance, "SILENCE_S", 0.3)
            await until(lambda: gate() == "parked" and not world.guests)
        docked = [each for each in host.events if each.event == "docked"]
        assert [each.id for each in docked] == ["mirror anna"] * 2 and docked[0].details["gap_m"] < 0.05

    asyncio.run(play())


@pytest.mark.parametrize("has_traffic", [False, pytest.param(True, marks=pytest.mark.audit)])
def test_a_faulty_report_harms_nothing_else(broker, has_traffic):
    host, guest, rng = Simulator(ASIDE), Simulator(ELSEWHERE), random.Random(1)
    reports = ["{", "[]", "\xff", '{"sent-s": NaN}', '{"sent-s": 0, "order": [1, "remove FGAI1"]}']
    reports.append('{"sent-s": 0, "aircraft": [91, 0, 0, 0, 0, 0, 0, true]}')
    odd = []
    for _ in range(40):
        facts = " ".join(
            f"{key}={rng.choice([-999, 0, 1e-9, 999])}" for key in ("nose", "wheelbase", "height")
        )
        lat, lon = rng.choice(
            [(90, 180), offset(Pose(52.552, 0.75, 0, 0).position, rng.uniform(0, 360), 200)]
        )
        aircraft = [
            lat,
            lon,
            rng.choice([5, rng.uniform(0, 1e6)]),
            720,
            -720,
            90,
            rng.choice([0, -1e4, 1e4]),
            rng.random() < 0.5,
        ]
        told = {"/fgai/user/facts": facts, "/fgai/user/names": "../..|../x", "/fgai/radio/tuned": "nan x"}
        odd.append(json.dumps({"sent-s": 0, "aircraft": aircraft, "properties": told}))

    async def play():
        commands = ["traffic XMPL movements-per-hour=30"] * has_traffic
        host.values["/sim/time/gmt"] = "2024-06-21T13:00:00"
        async with bridge(url(broker), host, SCENERY, commands) as world, mirror(url(broker), guest, "anna"):
            await until(
                lambda: guest.written.get("/fgai/traffic/enabled") == "1" if has_traffic else guest.objects
            )
            with Watcher(broker, "nothing") as stranger:
                for number, text in enumerate(reports + odd):
                    stranger.client.publish(f"fgai/mirrors/m{number}", text)
                    stranger.client.publish("fgai/world", text)
                await until(lambda: len(world.guests) > 5 and any("m45" in text for text in host.said))
            host.run_at(20)
            then_s = add(world, "after").track.times_s[0]
            await until(lambda: "after" in guest.named() and world.now_s > then_s + 10)
        assert all(
            any(f'"m{number}" is ignored' in text for text in host.said) for number in range(len(reports))
        )
        assert sum("malformed" in text for text in guest.said) == 1

    asyncio.run(play())


def test_the_broker_can_name_no_file_and_set_no_other_property(broker, tmp_path):
    guest, secret = Simulator(ELSEWHERE), tmp_path / "secret.xml"
    secret.touch()
    smuggled = f"path-lowres,s{secret},stand-in,s{secret},livery,s../../x.png,native,s/sim,animate/start,b1"
    objects = [
        f"set,1,name,sgood,path,sModels/a.xml,kind,scarrier,lamp,b1,{smuggled},{POSE}",
        f"set,2,name,sabsolute,path,s{secret},{POSE}",
        f"set,3,name,sleaving,path,sModels/a.xml,../../../sim/x,d1,{POSE}",
        *("track,1,1|2,lamp,0|nan", "track,1,2|1,lamp,0|1", "track,1,1|2|3,lamp,0|1", "track,9,1,lamp,0"),
        *("set,1,lamp,dinf", "set,1,lamp", "write,/sim/x,b1", f"model,{secret}", "bye", ""),
        f"set,4,name,slast%3Bbye,path,sModels/a.xml,{POSE}",
    ]
    call = '118.3|atc|2|hello") (system "x'
    note = {"shown": {"/nasal/x/script": "1"}, "writes": [["/sim/x", 1], ["/fgai/radio/call", call]]}
    text = update(objects, shown={"/sim/y": 1}, notes={"anna": note})

    async def play():
        with Watcher(broker, "fgai/mirrors/anna") as stranger:
            async with mirror(url(broker), guest, "anna", is_screen=True):
                await until(
                    lambda: stranger.messages and any("FlightGear 2020" in each for each in guest.said)
                )
                stranger.publish("fgai/world", text)
                await until(lambda: "last;bye" in guest.named())
                assert {each[0] for each in guest.messages} == {"watch", "write", "set"}
        assert not any("aircraft" in report for _, report in stranger.messages)

    asyncio.run(play())
    assert guest.named().keys() == {"good", "last;bye"}
    good = {path: value for path, value in guest.named()["good"].items() if "/" not in path}
    assert good == {"name": "good", "path": "Models/a.xml", "kind": "static", "lamp": 1, "load": 1}
    assert all(path.startswith("/fgai/") for path in guest.written) and "secret" not in str(guest.messages)
    assert guest.written["/fgai/radio/call"] == call.replace('"', "'")
    assert any('"absolute" is not shown' in each and "--scenery" in each for each in guest.said)


@pytest.mark.parametrize(
    "name",
    [
        *("/etc/a.xml", "C:/a.xml", "Models/../../a.xml", "Models\\..\\..\\a.xml", "Models/.. /a.xml"),
        *("[addon=x]a.xml", "Models/a.nas", "gui/dialogs/a.xml", "Nasal/a.xml", "//host/share/a.ac", ""),
    ],
)
def test_a_name_that_is_no_models_is_refused(name, tmp_path):
    assert local_name(name, [tmp_path]) is None


def test_the_bridges_clock_is_found_however_far_off_and_slow_the_network_is():
    rng, lead_s, complain = random.Random(2), 86_400.0, OnceEach(pytest.fail)
    subscribed = subscription.Subscription("anna", Replica(complain), Silent(), complain)
    for second in range(30):
        there_s, back_s = (0.15 + rng.expovariate(20) for _ in range(2))
        came_s = second + there_s + lead_s
        note = {"anna": {"echo": [second, came_s]}}
        text = update([], second, not second, came_s + 0.1, (1000, 2, lead_s), notes=note)
        subscribed.hear(text.encode(), second + there_s + 0.1 + back_s)
    assert math.isclose(subscribed.pace.time_at(30), Pace(1000, 2, 0).time_at(30), abs_tol=0.03)
    assert not subscribed.wants_whole
    subscribed.hear(update([], 31, False).encode(), 31)
    assert subscribed.wants_whole


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "--mqtt"),
        (["--mqtt=mqtt://localhost", "--name=a/b"], "letters"),
        (["--mqtt=x", "a.xml"], "Missions"),
    ],
)
def test_wrong_usage_is_explained(words, cause):
    result = CliRunner().invoke(app, ["mirror", *words], catch_exceptions=False)
    assert result.exit_code == 2 and cause in result.output
