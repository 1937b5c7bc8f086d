"""The times and distances by which ships, and vehicles, keep clear of their own kind."""

from typing import NamedTuple


class Scale(NamedTuple):
    berth_m: float  # kept from a stranger, besides what their sizes need
    near_m: float  # from a waypoint, besides the room to turn: from here it checks that the place is free
    sidestep: float  # how much wider than a berth it may step aside, to pass a whole formation
    abeam_m: float  # while it keeps clear, a waypoint this near counts as passed
    fastest_mps: float  # of the others
    least_horizon_s: float
    most_horizon_s: float
    look_s: float  # between looks, with others in sight
    alone_look_s: float
    stand_on_s: float  # one with the right of way acts only this late
    waiting_s: float  # standing still for this long costs as much as making no way at all


SCALES = {
    "ship": Scale(20.0, 500.0, 1.0, 0.0, 16.0, 120.0, 270.0, 10.0, 30.0, 80.0, 60.0),
    "vehicle": Scale(0.0, 40.0, 1.5, 40.0, 25.0, 40.0, 40.0, 3.0, 10.0, 12.0, 15.0),
}
