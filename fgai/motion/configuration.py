"""An aircraft's gear, flaps and lights."""

from fgai.world.entity import Vehicle
from fgai.world.track import Curve

GEAR = ("gear/gear/position-norm", *(f"gear/gear[{index}]/position-norm" for index in range(1, 6)))
FLAPS = "surface-positions/flap-pos-norm"
GEAR_TRAVEL_S = 8.0
FLAP_TRAVEL_S = 20.0  # from up to fully down
TAKE_OFF_FLAPS = 0.3


def set_gear(vehicle: Vehicle, now_s: float, down: bool, at_once: bool = False) -> None:
    for path in GEAR:
        _drive(vehicle, path, now_s, float(down), 0.0 if at_once else GEAR_TRAVEL_S)


def set_flaps(vehicle: Vehicle, now_s: float, norm: float, at_once: bool = False) -> None:
    if vehicle.type.category == "aircraft":
        _drive(vehicle, FLAPS, now_s, norm, 0.0 if at_once else FLAP_TRAVEL_S)


def set_lights(
    vehicle: Vehicle, *, beacon: bool = True, strobe: bool = False, landing: bool = False, taxi: bool = False
) -> None:
    """The navigation lights go with the beacon."""
    vehicle.set_beacon(beacon)
    lights = {"nav-lights": beacon, "strobe": strobe, "landing-lights": landing, "taxi-light": taxi}
    for name, on in lights.items():
        vehicle.set(f"controls/lighting/{name}", on)


def configure_for_flight(vehicle: Vehicle, now_s: float, at_once: bool = True) -> None:
    """Gear and flaps up, beacon and strobes on."""
    if vehicle.type.flies:
        set_gear(vehicle, now_s, False, at_once)
        set_flaps(vehicle, now_s, 0.0, at_once)
        set_lights(vehicle, strobe=True)


def configure_for_ground(vehicle: Vehicle, now_s: float, at_once: bool = True) -> None:
    """Gear down, flaps up, lights off."""
    if vehicle.type.flies:
        set_gear(vehicle, now_s, True, at_once)
        set_flaps(vehicle, now_s, 0.0, at_once)
        set_lights(vehicle, beacon=False)


def _drive(vehicle: Vehicle, path: str, now_s: float, to: float, travel_s: float) -> None:
    """From wherever the part is; `travel_s` is the time from 0 to 1."""
    curve = vehicle.curves.get(path)
    start = curve.at(now_s) if curve else 1.0 - to if path in GEAR else 0.0
    if curve and curve.values[-1] == to and (travel_s or start == to):
        return
    if not travel_s or start == to:
        vehicle.animate(path, Curve.constant(to))
    else:
        vehicle.animate(path, Curve((now_s, now_s + abs(to - start) * travel_s), (start, to)))
