"""Builds the apron's vehicles and the lamps: `python -m property_lists.apron.make_models`, in a checkout.

All in metres, about the vehicle's middle: x is aft, and z is up. What rises is built for a height of 1 m,
and what reaches out for a length of 1 m; the model's animations stretch it.
"""

import shutil
from pathlib import Path

import numpy as np
from matplotlib.image import imsave

from examples.harbour.make_models import SIDES
from property_lists.jetways import make_models as jetways
from property_lists.jetways.make_models import Part

HERE = Path(__file__).parent
LAMPS = HERE.parents[1] / "nasal" / "FGData" / "Models" / "fgai"
BOUND_M = 30.0  # two unseen specks so far out keep FlightGear from culling a far lamp as too small
GLOWS = {"red": "1 0.1 0.05", "green": "0.1 1 0.3", "white": "1 1 0.92"}


def chassis(length, width, axle, radius=0.42):
    """With its wheels, and its lamps."""
    body, half, front = Part("Body"), width / 2, -length / 2
    body.box("steel", (front, -front), (0.42 - half, half - 0.42), (0.3, 0.75))
    ring = radius * np.exp(2j * np.pi * (np.arange(12) / 12 - 0.25)) + 1j * radius
    for side in SIDES:
        for x in (-axle, axle):
            body.across(
                "black", [(x + each.real, each.imag) for each in ring], (side * (half - 0.4), side * half)
            )
        body.box("inside", (front, front + 0.1), (side * (half - 0.45), side * (half - 0.1)), (0.6, 0.8))
    return body


def cab(body, colour, xs, ys, top):
    body.box(colour, xs, ys, (0.75, top - 0.8)).box(colour, xs, ys, (top - 0.1, top))
    body.box("window", (xs[0] + 0.06, xs[1] - 0.06), (ys[0] + 0.06, ys[1] - 0.06), (top - 0.8, top - 0.1))
    return beacon(body, np.mean(xs), np.mean(ys), top)


def beacon(body, x, y, z):
    body.drum("amber", x, 0.1, (z, z + 0.18), y, sides=6)
    return Part("Flash", glows=True).drum("amber", x, 0.17, (z, z + 0.26), y, sides=6)


def rails(part, xs, half, z):
    for side in SIDES:
        ys = (side * half, side * (half - 0.05))
        part.box("yellow", xs, ys, (z + 0.95, z + 1.0)).box("wall", xs, ys, (z, z + 0.5))
    return part


def towtug():
    body = chassis(5.0, 2.4, 1.4, 0.5).box("wall", (-2.4, 2.4), (-1.15, 1.15), (0.7, 1.2))
    for end in SIDES:
        body.box("yellow", (end * 2.2, end * 2.5), (-1.2, 1.2), (0.85, 1.1))
    bar = Part("Reach").box("yellow", (-3.5, -2.5), (-0.09, 0.09), (0.32, 0.5))
    return body, cab(body, "wall", (-0.8, 0.8), (-1.0, 1.0), 2.1), bar


def stairs():
    body, flight, steps = chassis(7.0, 2.4, 2.0), Part("Stretch"), 18
    for step in range(steps):
        x, z = 3.5 - 5.6 * step / steps, 0.1 + 0.9 * (step + 1) / steps
        flight.box("rib", (x - 5.6 / steps, x), (-0.6, 0.6), (z - 1.0 / steps, z))
    for side in SIDES:
        flight.across(
            "wall", [(3.5, 0.1), (-2.1, 0.93), (-2.1, 1.25), (3.5, 0.42)], (side * 0.6, side * 0.68)
        )
        flight.box("steel", (-2.3, -2.1), (side * 0.45, side * 0.6), (0.15, 1.0))
    platform = rails(
        Part("Lift").box("rib", (-3.5, -2.1), (-0.75, 0.75), (0.9, 1.0)), (-3.45, -2.1), 0.75, 1.0
    )
    tongue = Part("Reach").box("yellow", (-4.5, -3.5), (-0.55, 0.55), (0.92, 0.99))
    return body, cab(body, "blue", (-3.45, -2.35), (-1.1, 1.1), 1.9), flight, platform, tongue


def catering():
    body, legs = chassis(7.6, 2.4, 2.2), Part("Stretch")
    for side in SIDES:
        for a, b in (-1.6, 3.4), (3.4, -1.6):
            legs.across("steel", [(a, 0.2), (b, 0.94), (b, 1.0), (a, 0.26)], (side * 0.6, side * 0.75))
    box = Part("Lift").box("wall", (-1.9, 3.8), (-1.18, 1.18), (0.9, 3.2))
    box.box("blue", (-1.5, 3.4), (-1.19, 1.19), (1.9, 2.4))
    deck = rails(Part("Deck").box("rib", (-3.8, -1.9), (-0.9, 0.9), (0.92, 1.0)), (-3.75, -1.9), 0.9, 1.0)
    tongue = Part("Reach").box("yellow", (-4.8, -3.8), (-0.55, 0.55), (0.92, 0.99))
    return body, cab(body, "wall", (-3.75, -2.0), (-1.15, 1.15), 2.05), legs, box, deck, tongue


def loader():
    body = chassis(6.0, 2.0, 1.6, 0.35).box("wall", (-2.6, 2.4), (-0.95, 0.95), (0.6, 0.8))
    belt = Part("Stretch").across("black", [(3.0, 0.25), (-3.0, 0.95), (-3.0, 1.0), (3.0, 0.3)], (-0.4, 0.4))
    for side in SIDES:
        belt.across(
            "yellow", [(3.0, 0.23), (-3.0, 0.93), (-3.0, 1.03), (3.0, 0.33)], (side * 0.4, side * 0.46)
        )
        belt.box("steel", (-2.1, -1.95), (side * 0.25, side * 0.38), (0.3, 0.83))
    tongue = Part("Reach").box("black", (-4.0, -3.0), (-0.4, 0.4), (0.9, 1.0))
    return body, cab(body, "blue", (-2.5, -1.3), (0.5, 0.98), 1.9), belt, tongue


def fueller():
    body = chassis(8.0, 2.4, 2.3, 0.5)
    ring = 1.15 * np.exp(2j * np.pi * (np.arange(12) + 0.5) / 12)
    for colour, xs, size in ("chrome", (-1.9, 4.0), 1.0), ("amber", (0.4, 1.6), 1.02):
        body.prism(
            colour, *([(x, size * each.real, 1.75 + 0.75 * size * each.imag) for each in ring] for x in xs)
        )
    mast = Part("Stretch").box("black", (-3.98, -3.86), (-0.06, 0.06), (0.25, 1.0))
    hose = Part("Reach").box("black", (-5.0, -4.0), (-0.05, 0.05), (0.9, 1.0))
    return body, cab(body, "wall", (-3.85, -2.1), (-1.15, 1.15), 2.4), mast, hose


def apronbus():
    body = chassis(10.0, 2.6, 2.7).box("blue", (-4.95, 5.0), (-1.27, 1.27), (0.45, 1.2))
    body.box("window", (-4.9, 4.95), (-1.22, 1.22), (1.2, 2.5)).box(
        "wall", (-4.95, 5.0), (-1.27, 1.27), (2.5, 2.9)
    )
    for x in np.linspace(-4.85, 4.9, 7):
        body.box("wall", (x - 0.09, x + 0.09), (-1.26, 1.26), (1.2, 2.5))
    return body, beacon(body, -4.2, 0.0, 2.9)


def save_lamps():
    """Each is a square of 1 m that faces the viewer."""
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    glow = np.clip(1.0 - np.hypot(x, y), 0.0, 1.0)
    imsave(
        LAMPS / "lamp.png",
        np.dstack([*np.ones((3, 64, 64)), np.minimum(2.5 * glow**2.5, 1.0)]),
        metadata={"Software": None},
    )
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    for name, colour in GLOWS.items():
        lines = ["AC3Db", f'MATERIAL "lamp" rgb 0 0 0 amb 0 0 0 emis {colour} spec 0 0 0 shi 0 trans 0.01']
        lines += ["OBJECT world", "kids 1", "OBJECT poly", 'name "Lamp"', 'texture "lamp.png"', "numvert 10"]
        lines += [f"{u - 0.5} {v - 0.5} 0.3" for u, v in corners]
        lines += [f"{side * BOUND_M + u / 100} {v / 100} 0" for side in SIDES for u, v in corners[:3]]
        lines += [
            "numsurf 3",
            "SURF 0x0",
            "mat 0",
            "refs 4",
            *(f"{n} {u} {v}" for n, (u, v) in enumerate(corners)),
        ]
        for first in 4, 7:
            lines += ["SURF 0x20", "mat 0", "refs 3", *(f"{first + n} 0 0" for n in range(3))]
        lines.append("kids 0")
        (LAMPS / f"{name}.ac").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    shutil.copy(jetways.HERE / "palette.png", HERE)
    for build in towtug, stairs, catering, loader, fueller, apronbus:
        parts = build()
        painted = Part("Painted", *(each for each in parts if not each.glows))
        jetways.save(HERE / f"{build.__name__}.ac", painted, *(each for each in parts if each.glows))
    save_lamps()
