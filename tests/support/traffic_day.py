"""Runs an airport's traffic in the core, writes what `fgai simulate` would, and has it audited."""

import csv
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from fgai.apron.plan import Plan
from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.output.recording import Recorder
from fgai.files.resources import EXAMPLES
from fgai.files.terrain import TerrainFiles
from fgai.link.installation import Installation
from fgai.sim.simulation import Inputs
from fgai.world.geodesy import LatLon
from fgai.world.track import Pose
from tests.support.traffic_audit import audit

USER_LENGTH_M, USER_SPAN_M = 39.0, 36.0


class _NoAcmi:
    def write(self, *_):
        pass


class Day:
    """`user` may be set to a pose at any time. It is written into the tracks, for the audit to see.

    The ground is level, unless `ground` gives its heights or `terrain` asks for FlightGear's. Without
    `services`, which take most of the time, the only vehicles that move are tugs.
    """

    def __init__(
        self,
        folder,
        icao,
        arguments="",
        scenery=(),
        fg_root=None,
        seed=0,
        user=None,
        ground=None,
        terrain=False,
        missions=(),
        examples=True,
        services=False,
    ):
        self.folder, self.icao, self.user, self.fg_root = Path(folder), icao, user, fg_root
        self.roots = [
            *scenery,
            *[EXAMPLES / "scenery"] * examples,
            *([fg_root / "Scenery"] if fg_root else []),
        ]
        self.events, self.notes, self.properties, self.user_type = [], [], {}, "B738"
        installation = Installation(None, fg_root)
        files = None if terrain else TerrainFiles([])
        self._offline = Offline(installation, self.roots, Silent(), seed, user, missions, terrain=files)
        self.simulation, self.world = self._offline.simulation, self._offline.simulation.world
        self.registry = self._offline.registry
        if not services:
            self.simulation.handling.plans = lambda icao: Plan()
        self.world.ground.oracle = ground or self.world.ground.oracle
        self._files = ExitStack()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._tracks, self._events = (
            self._files.enter_context((self.folder / name).open("w", encoding="utf-8", newline=""))
            for name in ("tracks.csv", "events.jsonl")
        )
        self._recorder, self._written = Recorder(self.world, self._tracks, self._events, _NoAcmi()), None
        if arguments is not None:
            self.send(f"traffic {icao} {arguments}")
        self.read_scenery()

    def read_scenery(self):
        """The jetways of the airports that are in use."""
        self._offline.user = self._offline.user or self.user
        self._note(self._offline.step(0))
        return self

    def send(self, line):
        reply = self.registry.execute(line)
        assert reply.ok, reply.text
        return reply

    def run(self, seconds):
        for _ in range(seconds):
            properties, self.properties = self.properties, {}
            self._note(self.simulation.step(1, Inputs(self.user, self.user, properties=properties)))
        return self

    def until(self, found, seconds=3600):
        """Gives what `found` does, once that is true."""
        for _ in range(seconds):
            if result := found():
                return result
            self.run(1)
        raise AssertionError(f"nothing was found in {seconds} s")

    def until_event(self, name, seconds=3600, **details):
        since = len(self.events)
        return self.until(lambda: next(iter(self.said(name, since, **details)), None), seconds)

    def said(self, name, since=0, **details):
        records = (event.record() for event in self.events[since:] if event.event == name)
        return [record for record in records if details.items() <= record.items()]

    def pose(self, name):
        return self.world.pose_of(name)

    def audit(self, tasks_may_fail=False, terrain=False, **known):
        """Faults that are the user's alone are left out. With `terrain`, heights are judged as well."""
        self._files.close()
        assert tasks_may_fail or not self.said("task-failed"), self.said("task-failed")[:3]
        oracle = self.world.ground.oracle
        ground = (lambda places: [oracle(LatLon(*each)) for each in places]) if terrain else None
        groundnet = self.file("groundnet")
        if self.simulation.airports[self.icao].source != "groundnet" or "icao" in known:
            groundnet, known = None, {"icao": self.icao} | known
        report = audit(self.folder, groundnet, self.file("threshold"), ground=ground, **known)
        for kind in ("deadlocks", "jumps", "removals"):
            setattr(report, kind, [fault for fault in getattr(report, kind) if "user" not in fault.ids])
        return report

    def file(self, kind):
        paths = (Path(root, "Airports", *self.icao[:3], f"{self.icao}.{kind}.xml") for root in self.roots)
        own = (path for root in self.roots for path in root.glob("NavData/apt/*.dat"))
        own = (path for path in own if self.icao.encode() in path.read_bytes())
        found = next((path for path in chain(paths, own) if path.exists()), None)
        return found or self.fg_root / "Airports" / "apt.dat.gz"

    def _note(self, outputs):
        self.events += outputs.events
        self.notes += outputs.notes
        self._recorder.record(outputs.changed, outputs.events)
        if (user := self.user) and user != self._written:
            self._written = user
            place = (
                user.lat_deg,
                user.lon_deg,
                user.alt_m / 0.3048,
                user.heading_deg,
                user.speed_mps * 1.944,
            )
            row = (round(self.world.now_s), "user", self.user_type, *place, int(user.on_ground))
            csv.writer(self._tracks, lineterminator="\n").writerow((*row, USER_LENGTH_M, USER_SPAN_M))


def standing(lat_deg, lon_deg, heading_deg=90.0, alt_m=40.0):
    return Pose(lat_deg, lon_deg, alt_m, heading_deg)
