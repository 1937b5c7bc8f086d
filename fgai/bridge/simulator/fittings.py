"""What the add-on adds to a type's model: an aircraft's lamps and sound, or a stand-in for a vehicle's."""

from fgai.layout.runways import JET_KT
from fgai.world.entity import Value
from fgai.world.types import BodyPoint, VehicleType

STAND_IN = "apron/catering.xml"
PROUD_M = 0.15  # of the skin


def fittings(type_: VehicleType) -> dict[str, Value]:
    if not type_.flies:
        return {"stand-in": STAND_IN} if type_.category == "vehicle" else {}
    length_m, origin, has_rotor = type_.length_m, type_.model_origin, type_.category == "helicopter"
    roof_m, belly_m = type_.roof_m or length_m / 6, type_.belly_m or length_m / 30
    half_m = 1.3 if has_rotor else type_.span_m / 2
    tip = type_.wing_tip or BodyPoint(right_m=half_m, up_m=(roof_m + belly_m) / 2)
    tail = type_.tail_cone or BodyPoint(forward_m=-length_m / 2, up_m=0.8 * roof_m)
    root_m, out_m = type_.main_gear_forward_m + 0.17 * length_m, length_m / 16
    lamps = (
        *((tip.forward_m + PROUD_M, side * (tip.right_m + PROUD_M), tip.up_m) for side in (-1, 1)),
        (tail.forward_m - PROUD_M, 0.0, tail.up_m),
        *((0.08 * length_m, 0.0, up_m) for up_m in (roof_m + PROUD_M, belly_m - PROUD_M)),
        *((tip.forward_m - 0.4, side * (tip.right_m + PROUD_M), tip.up_m) for side in (-1, 1)),
        *((root_m, side * out_m, belly_m + (roof_m - belly_m) / 4) for side in (-1, 1)),
        (type_.nose_gear_forward_m + 0.6, 0.0, 0.7 * belly_m),
    )
    engine = "rotor" if has_rotor else "jet" if type_.cruise_speed_kt > JET_KT else "propeller"
    places = (
        f"{origin.forward_m - x:.2f} {y - origin.right_m:.2f} {z - origin.up_m:.2f}" for x, y, z in lamps
    )
    return {"fittings": " ".join((engine, *places))}
