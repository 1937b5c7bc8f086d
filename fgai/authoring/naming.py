"""Names new jetways after the stands that they serve."""

import math
import re
from collections.abc import Sequence

from fgai.authoring.nearby import Nearby
from fgai.authoring.new_jetways import NewJetway, known_types, without_gate
from fgai.jetways.jetway import best_stop_m
from fgai.jetways.stops import MAX_SHIFT_M
from fgai.layout.model import Stand
from fgai.layout.stands import parked_pose
from fgai.world.geodesy import course_and_distance
from fgai.world.track import Pose
from fgai.world.types import VehicleType

TRIAL_TYPE = "B738"  # a jetway serves a stand if it can dock at this type there
WIDE_TYPE = "B763"  # or else at any door of this one, on a stand that is wide enough
STAND_WITHIN_M = 150.0  # of a jetway that may reach it


def name_after_stands(jetways: Sequence[NewJetway], icao: str, stands: Sequence[Stand]) -> list[str]:
    """Gives each its stand, name and file name. Returns a note for each that reaches no stand."""
    _choose_stands(jetways, stands, known_types()[TRIAL_TYPE])
    wide = known_types()[WIDE_TYPE]
    _choose_stands(jetways, [stand for stand in stands if 2 * stand.radius_m >= wide.span_m], wide)
    taken: set[str] = set()
    for number, each in enumerate(jetways, 1):
        stem = f"Jetway {number}" if each.stand is None else "Gate " + without_gate(each.stand)
        for count in range(1, len(jetways) + 1):
            each.name = stem if count == 1 else f"{stem} ({count})"
            each.file_name = f"{icao}-{'-'.join(re.findall('[a-z0-9]+', each.name.lower()))}.xml"
            if each.file_name not in taken:
                break
        taken.add(each.file_name)
    return [
        f'{each.source}: "{each.name}" reaches the door of a {TRIAL_TYPE} on no stand.'
        for each in jetways
        if each.stand is None
    ]


def _choose_stands(jetways: Sequence[NewJetway], stands: Sequence[Stand], type_: VehicleType) -> None:
    """Each jetway takes the stand whose stop it moves least, and one of its own where it can."""
    parked = Nearby(STAND_WITHIN_M, ((s.position, (s.name, parked_pose(s, type_))) for s in stands))
    options = []
    for number, each in ((number, each) for number, each in enumerate(jetways) if each.stand is None):
        near = {name: pose for name, pose in parked.at(each.rotunda) if _may_reach(each, pose, type_)}
        stops = {name: best_stop_m(each.jetway, pose, type_) for name, pose in near.items()}
        options += [(abs(stop_m), number, name) for name, stop_m in stops.items() if stop_m is not None]
    served = {each.stand for each in jetways}
    for may_share in (False, True):
        for _, number, stand in sorted(options):
            if jetways[number].stand is None and (may_share or stand not in served):
                jetways[number].stand = stand
                served.add(stand)


def _may_reach(new: NewJetway, pose: Pose, type_: VehicleType) -> bool:
    """Whether a door passes within the arm's length. It spares most stands the search for a stop."""
    assert type_.door
    shape = new.jetway.geometry
    course_deg, metres = course_and_distance(pose.position, new.rotunda)
    bearing = math.radians(course_deg - pose.heading_deg)
    ahead_m = min(abs(metres * math.cos(bearing) - door.forward_m) for door in type_.doors)
    along_m = max(ahead_m - MAX_SHIFT_M, 0.0)
    across_m = metres * math.sin(bearing) - type_.door.right_m
    return math.hypot(along_m, across_m) < shape.lip_x_m - shape.rotunda_x_m + shape.max_extension_m + 1.0
