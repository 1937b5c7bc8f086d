"""Turns tracks and curves into the add-on's `track` messages, a stretch at a time."""

import math
from bisect import bisect_right
from collections.abc import Sequence

from fgai.link.codec import escape, numbers
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, offset, wrap_deg
from fgai.world.track import Curve, Pose, Track
from fgai.world.wind import Wind

SAMPLES = 36  # fill one message at the most
SPACING_S = 0.75  # real seconds: the add-on samples once a second, so closer samples add nothing

LONGITUDE = "position/longitude-deg"
HEADING = "orientation/true-heading-deg"
AIRSPEED = "velocities/true-airspeed-kt"
VERTICAL_SPEED = "velocities/vertical-speed-fps"
GEAR = "gear/gear/position-norm"
DECIMALS = {AIRSPEED: 1, VERTICAL_SPEED: 1, "position/latitude-deg": 8, LONGITUDE: 8}


def pose_values(entity: Entity, pose: Pose, time_s: float = 0.0) -> dict[str, float]:
    """The properties that put the entity's model at `pose`."""
    position, alt_m = pose.position, pose.alt_m
    motion = {}
    if isinstance(entity, Vehicle):
        origin = entity.type.model_origin
        pitch, roll = math.radians(pose.pitch_deg), math.radians(pose.roll_deg)
        right_m = origin.right_m * math.cos(roll) + origin.up_m * math.sin(roll)
        up_m = origin.up_m * math.cos(roll) - origin.right_m * math.sin(roll)
        forward_m = origin.forward_m * math.cos(pitch) - up_m * math.sin(pitch)
        alt_m += origin.forward_m * math.sin(pitch) + up_m * math.cos(pitch)
        position = offset(position, pose.heading_deg, forward_m, right_m)
        speed_kt, gear = abs(pose.speed_mps) / MPS_PER_KT, entity.curves.get(GEAR)
        if entity.type.gear_below_kt and gear and gear.at(time_s) < 0.5:
            speed_kt = max(speed_kt, entity.type.gear_below_kt + 1)  # nothing else raises such a model's gear
        motion[AIRSPEED] = speed_kt
    return {
        "position/latitude-deg": float(position.lat_deg),
        LONGITUDE: float(position.lon_deg),
        "position/altitude-ft": alt_m / M_PER_FT,
        HEADING: pose.heading_deg % 360.0,
        "orientation/pitch-deg": float(pose.pitch_deg),
        "orientation/roll-deg": float(pose.roll_deg),
        **motion,
    }


def window(times_s: Sequence[float], now_s: float, rate: float) -> list[int]:
    """The samples to send, from the last one that has passed."""
    samples = [max(bisect_right(times_s, now_s) - 1, 0)]
    spacing_s, last = SPACING_S * rate, len(times_s) - 1
    for sample in range(samples[0] + 1, last + 1):
        if len(samples) == SAMPLES:
            break
        if (
            sample == last
            or max(times_s[sample] - times_s[samples[-1]], times_s[sample + 1] - times_s[sample]) >= spacing_s
        ):
            if times_s[sample] - times_s[samples[-1]] < 0.002:  # would round to the same time
                samples.pop()
            samples.append(sample)
    return samples


def message(
    index: int,
    entity: Entity,
    path: str,
    plan: Track | Curve,
    samples: list[int],
    offset_s: float,
    wind: Wind,
) -> str:
    if isinstance(plan, Curve):
        columns = {path: [plan.values[sample] for sample in samples]}
    else:
        poses = (
            entity.seen_at(plan.times_s[each], wind) if isinstance(entity, Vehicle) else plan.poses[each]
            for each in samples
        )
        rows = [
            pose_values(entity, pose, plan.times_s[each]) for each, pose in zip(samples, poses, strict=True)
        ]
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        if isinstance(entity, Vehicle) and entity.type.flies:
            columns[VERTICAL_SPEED] = [_vertical_speed_mps(plan, sample) / M_PER_FT for sample in samples]
        for name in (LONGITUDE, HEADING):
            _unwrap(columns[name])
    fields = ["track", str(index), numbers((plan.times_s[sample] + offset_s for sample in samples), 3)]
    for name, values in columns.items():
        constant = min(values) == max(values)
        fields += [escape(name), numbers(values[:1] if constant else values, DECIMALS.get(name, 3))]
    return ",".join(fields)


def _vertical_speed_mps(track: Track, sample: int) -> float:
    if sample + 1 == len(track.times_s) or track.poses[sample + 1].on_ground:
        return 0.0
    return (track.poses[sample + 1].alt_m - track.poses[sample].alt_m) / (
        track.times_s[sample + 1] - track.times_s[sample]
    )


def _unwrap(degrees: list[float]) -> None:
    """Takes out the jumps of 360, from the end back, so that the value that stays is in range."""
    for i in range(len(degrees) - 2, -1, -1):
        degrees[i] = degrees[i + 1] + wrap_deg(degrees[i] - degrees[i + 1])
