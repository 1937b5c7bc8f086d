import random

import numpy as np
import pytest

from fgai.bridge.simulator.connection import Connection
from fgai.bridge.simulator.probes import RETRY_S, Probes
from fgai.files.resources import PROPERTY_LISTS
from fgai.link.codec import MESSAGE_BYTES, Status, unescape
from fgai.sim.simulation import Outputs
from fgai.world.entity import Entity, Look, Vehicle
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose, Track
from fgai.world.world import World
from tests.support.jetway_scene import B738

HERE = Pose(64.0, -22.0, 50.0, 0.0)


class Rig:
    def __init__(self, clock_s=0.0, local=True, folders=()):
        self.world, self.sent, self.complaints = World(), [], []
        status = Status(clock_s, 1.0, "animated", HERE, HERE)
        self.connection = Connection(self.world, self.sent.append, status, local, self.complaints.append)
        self.connection.shared_folders = list(folders)

    def add(self, poses=(HERE,), model="a.ac", entity=None, step_s=1.0):
        entity = self.world.add(entity or Entity("thing"))
        entity.show(Look(str(model)))
        entity.move(Track([n * step_s for n in range(len(poses))], poses))
        return entity

    def show(self, rate=1.0):
        self.connection.show(Outputs(self.world.take_changed(), [], [], []), rate)
        assert all(len(message) <= MESSAGE_BYTES for message in self.sent)
        messages = [message.split(",") for message in self.sent]
        self.sent.clear()
        return messages

    def tracks(self, rate=1.0):
        return [
            {
                name: [float(number) for number in text.split("|")]
                for name, text in zip(["time", *fields[3::2]], fields[2::2], strict=True)
            }
            for fields in self.show(rate)
            if fields[0] == "track"
        ]


def test_the_longest_track_fits_a_message():
    rng, rig = random.Random(1), Rig(clock_s=99_999_999.123)
    ranges = ((-89, -80), (-179, -170), (30_000, 40_000), (0, 1), (-89, -80), (-179, -170), (900, 999))
    poses = [Pose(*(rng.uniform(*each) for each in ranges), False) for _ in range(100)]
    spinning = [pose._replace(heading_deg=n * 179.123 % 360) for n, pose in enumerate(poses)]
    rig.add(spinning, entity=Vehicle("fast", B738))
    (track,) = rig.tracks()
    assert {len(column) for column in track.values()} == {36}


def test_many_properties_are_split_and_one_too_long_is_reported():
    rig = Rig()
    entity = rig.add()
    for n in range(300):
        entity.set(f"sign[{n}]", "þ" * 20)
    entity.set("essay", "x" * 5000)
    paths = [unescape(path) for fields in rig.show() for path in fields[2::2]]
    assert {f"sign[{n}]" for n in range(300)} < set(paths)
    assert paths[-1] == "load" and "essay" not in paths
    assert len(rig.complaints) == 1 and "essay" in rig.complaints[0]


@pytest.mark.parametrize("rate", [1.0, 4.0, 32.0])
@pytest.mark.parametrize("step_s", [0.1, 1.0])
def test_the_simulator_never_runs_out_of_plan(rate, step_s):
    rig, count = Rig(), round(200 * rate / step_s)
    rig.add([HERE._replace(lat_deg=10 + n * step_s * 1e-4) for n in range(count + 1)], step_s=step_s)
    windows = []
    for second in range(210):
        rig.world.now_s = second * rate
        windows += rig.tracks(rate)
        times = windows[-1]["time"]
        assert times[0] <= rig.world.now_s
        assert times[-1] >= min(second + 10, 200) * rate
    assert len(windows) < 20  # thinned: a faster clock takes no more messages
    for window in windows:
        assert window["position/latitude-deg"] == pytest.approx(10 + np.array(window["time"]) * 1e-4)


def test_north_and_the_date_line_are_crossed_the_short_way():
    rig = Rig()
    rig.add([Pose(0, lon, 0, heading) for lon, heading in ((179.8, 350), (179.9, 359), (-179.9, 8))])
    (track,) = rig.tracks()
    assert track["orientation/true-heading-deg"] == [-10, -1, 8]
    assert track["position/longitude-deg"] == [-180.2, -180.1, -179.9]


def test_indices_are_never_shared_and_nothing_is_sent_twice():
    rng, rig, entities, shown = random.Random(2), Rig(), [], set()
    for _ in range(200):
        for _ in range(3):
            if entities and rng.random() < 0.45:
                rig.world.remove(entities.pop(rng.randrange(len(entities))))
            else:
                entities.append(rig.add())
        for verb, index, *_ in rig.show():
            assert (index in shown) == (verb == "remove") and int(index) >= 1000
            shown ^= {index}
        assert len(shown) == len(entities)
    assert rig.show() == []


def test_a_remote_simulator_gets_relative_model_paths(tmp_path):
    rig = Rig(local=False, folders=[tmp_path])
    rig.add(model=tmp_path / "Objects" / "a b.xml")
    rig.add(model=PROPERTY_LISTS / "jetways" / "generic.xml")
    paths = [unescape(fields[fields.index("path") + 1]) for fields in rig.show()]
    assert paths == ["sObjects/a b.xml", "sjetways/generic.xml"]


@pytest.mark.parametrize("heights", ["5||", "5", "5|nan|inf"])
def test_ground_that_is_not_answered_is_asked_for_again(heights):
    sent, points = [], [LatLon(n, 10 + n) for n in range(3)]
    probes = Probes(sent.append)
    for _ in range(2):
        probes.ask(points, 0.0)
    probes.on_answer("1", heights, 0.0)
    assert probes.take_answers() == {points[0]: 5.0}
    probes.ask(points[1:], RETRY_S / 2)
    probes.ask(points[1:], RETRY_S * 2)
    assert sent == ["probe,1,0|1|2,10|11|12", "probe,2,1|2,11|12"]


def test_a_track_that_was_thinned_for_speed_up_is_sent_again_in_full():
    rig = Rig()
    rig.add([HERE._replace(alt_m=float(n)) for n in range(900)])
    (coarse,) = rig.tracks(rate=16.0)
    (fine,) = rig.tracks(rate=1.0)
    assert min(np.diff(coarse["time"])) >= 12 and set(np.diff(fine["time"])) == {1.0}
    assert rig.tracks(rate=1.0) == []
