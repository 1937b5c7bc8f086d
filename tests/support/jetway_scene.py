"""Jetways and parked aircraft in a world, and what FlightGear's property tree would hold for them."""

from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.files.tiles import TileReader
from fgai.files.types import load_types
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.retract import Retract
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway
from fgai.jetways.kinematics import JOINT_PATHS
from fgai.layout.stands import parked_pose
from fgai.scenery.objects import Definition, Placement
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.geodesy import M_PER_FT, offset
from fgai.world.track import Pose, Track
from fgai.world.world import World

TYPES = load_types()
B738 = TYPES["B738"]
APRON = Pose(52.0, 1.0, 40.0, 0.0)  # far from the example airport's gates


class Scene:
    def __init__(self, icao="XMPL", roots=(EXAMPLES / "scenery",), fg_root=None):
        airports = AirportFinder(roots, fg_root)
        self.airport = airports(icao)
        self.world = World()
        self.manager = TaskManager(self.world, airports, [Dock, Retract])
        changes = TileReader(roots, fg_root).poll([self.airport.position])
        assert changes.problems == []
        placements = [placement for tile in changes.tiles.values() for placement in tile]
        self.jetways = {each.definition.name: self.world.add(Jetway(each)) for each in placements}

    def park(self, stand, further_m=0.0, name="ICE1", type_=B738, **attitude):
        """An aircraft at the stop that suits the stand's jetway, or `further_m` beyond it."""
        jetway, place = self.jetways[f"Gate {stand}"], self.airport.stand(stand)
        stop_m = gate_stop_m([jetway], parked_pose(place, B738), B738) + further_m
        pose = parked_pose(place, type_, stop_m, jetway.placement.pose.alt_m)
        return self.stand(name, type_, pose._replace(**attitude))

    def build(self, name, north_m, east_m, rest=(), heading_deg=0.0, **geometry):
        """A generic jetway with its rotunda here, from APRON. At heading 0 its tunnel points south."""
        rotunda = offset(APRON.position, 0.0, north_m, east_m)
        pose = Pose(*offset(rotunda, heading_deg, 2.04, -0.04), APRON.alt_m, heading_deg)
        properties = dict(zip(JOINT_PATHS, rest, strict=False))
        properties |= {f"geometry/{key}": value for key, value in geometry.items()}
        definition = Definition(name, "jetways/generic.xml", type="jetway", properties=properties)
        return self.world.add(Jetway(Placement(definition, pose, "made-up.stg:1")))

    def stand(self, name, type_, pose):
        aircraft = self.world.add(Vehicle(name, type_))
        aircraft.move(Track.at_rest(pose))
        return aircraft

    def wait(self, seconds):
        self.manager.advance_to(self.world.now_s + seconds)

    def do(self, jetway, task):
        job = self.manager.start(jetway, task)
        self.wait(0)
        while job.state == "running":
            self.wait(1)
        return job

    def events(self, *names):
        return [event for event in self.world.take_events() if event.event in names]


def node(path, pose):
    return {
        "path": path,
        "position/latitude-deg": pose.lat_deg,
        "position/longitude-deg": pose.lon_deg,
        "position/altitude-ft": pose.alt_m / M_PER_FT,
        "orientation/true-heading-deg": pose.heading_deg,
        "orientation/pitch-deg": pose.pitch_deg,
        "orientation/roll-deg": pose.roll_deg,
    }


def jetway_node(jetway, time_s):
    values = {path: curve.at(time_s) for path, curve in jetway.curves.items()}
    return node(jetway.placement.definition.animated_model, jetway.placement.pose) | values


def aircraft_node(aircraft):
    pose, origin = aircraft.track.poses[-1], aircraft.type.model_origin
    lat_deg, lon_deg = offset(pose.position, pose.heading_deg, origin.forward_m, origin.right_m)
    return node(
        aircraft.type.model, pose._replace(lat_deg=lat_deg, lon_deg=lon_deg, alt_m=pose.alt_m + origin.up_m)
    )
