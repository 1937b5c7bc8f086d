"""Builds the jetways and the docking display: `python -m property_lists.jetways.make_models`, in a checkout.

All in metres and in the model's axes: the tunnel runs along +x, y is to its left, and z is up. Each part has
one material, and takes its colours from a palette, which costs FlightGear least to draw.
"""

from itertools import pairwise, product
from pathlib import Path

import numpy as np
from matplotlib.image import imsave

from examples.harbour.make_models import SIDES

HERE = Path(__file__).parent
COLOURS = {
    "wall": (0.80, 0.81, 0.82), "roof": (0.62, 0.64, 0.66), "rib": (0.68, 0.70, 0.72),
    "steel": (0.30, 0.33, 0.37), "black": (0.06, 0.06, 0.07), "window": (0.13, 0.22, 0.30),
    "yellow": (0.90, 0.70, 0.10), "amber": (1.00, 0.45, 0.02), "bellows": (0.17, 0.17, 0.18),
    "blue": (0.10, 0.22, 0.45), "inside": (0.20, 0.19, 0.18), "chrome": (0.85, 0.86, 0.88),
}  # fmt: skip
LIT = {"window": (1.0, 0.90, 0.62), "inside": (0.9, 0.78, 0.55), "amber": (0.4, 0.18, 0.0)}
NIGHT, CELLS = 0.36, 16
AXIS_Y, FLOOR, ROTUNDA_X, CAB_X, LEGS_X, LIP_X = 0.04, 3.852, 2.04, 14.335, 11.6, 16.714


class Part:
    def __init__(self, name, *kids, glows=False):
        self.name, self.kids, self.glows, self.faces = name, kids, glows, []

    def prism(self, colour, first, second):
        """Between two convex outlines."""
        first, second = np.array(first, float), np.array(second, float)
        middle, ends = np.vstack((first, second)).mean(axis=0), range(len(first))
        sides = (np.array([first[i - 1], first[i], second[i], second[i - 1]]) for i in ends)
        for face in (first, second, *sides):
            normal = np.cross(face - face[0], np.roll(face, -1, axis=0) - face[0]).sum(axis=0)
            self.faces.append((colour, face if normal @ (face[0] - middle) > 0 else face[::-1]))
        return self

    def box(self, colour, xs, ys, zs):
        outline = [(xs[i], ys[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        return self.prism(colour, *([(x, y, z) for x, y in outline] for z in zs))

    def drum(self, colour, x, radius, zs, y=0.0, sides=12):
        ring = x + 1j * y + radius * np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides)
        return self.prism(colour, *([(each.real, each.imag, z) for each in ring] for z in zs))

    def across(self, colour, outline, ys):
        """An outline of x and z, drawn out sideways."""
        return self.prism(colour, *([(x, y, z) for x, z in outline] for y in ys))

    def lines(self):
        if self.kids:
            yield from ("OBJECT group", f'name "{self.name}"', f"kids {len(self.kids)}")
            for kid in self.kids:
                yield from kid.lines()
            return
        faces = [(colour, list(map(_vertex, face))) for colour, face in self.faces]
        points = {point: n for n, point in enumerate(dict.fromkeys(p for _, face in faces for p in face))}
        yield from ("OBJECT poly", f'name "{self.name}"', *['texture "palette.png"'] * (not self.glows))
        yield from ("crease 35", f"numvert {len(points)}", *points, f"numsurf {len(faces)}")
        for colour, face in faces:
            yield from ("SURF 0x10", f"mat {int(self.glows)}", f"refs {len(face)}")
            u = (list(COLOURS).index(colour) + 0.5) / (2 * CELLS)
            yield from (f"{points[point]} {u:g} 0.5" for point in face)
        yield "kids 0"


def _vertex(point):
    x, y, z = np.round(np.add(point, (0.0, AXIS_Y, 0.0)), 3)
    return f"{x:g} {z:g} {-y + 0.0:g}"


def save(file, *parts):
    head = (
        "AC3Db",
        'MATERIAL "painted" rgb 1 1 1 amb 1 1 1 emis 0.1 0.1 0.1 spec 0.1 0.1 0.1 shi 16 trans 0',
        'MATERIAL "lamp" rgb 0 0 0 amb 0 0 0 emis 1 0.3 0.02 spec 0 0 0 shi 0 trans 0',
        "OBJECT world",
        f"kids {len(parts)}",
    )
    file.write_text("\n".join([*head, *(line for part in parts for line in part.lines())]) + "\n")


def tunnel(name, xs, half, is_glass):
    """Each is a little larger than the one that slides into it."""
    part, (low, high) = Part(name), (FLOOR - half + 0.85, FLOOR + half + 1.2)
    part.box("wall", xs, (-half, half), (low, high))
    part.box("roof", xs, (-half + 0.1, half - 0.1), (high, high + 0.03))
    panes = (low + 0.3, high - 0.2) if is_glass else (FLOOR + 1.1, FLOOR + 1.75)
    part.box("window", (xs[0] + 0.2, xs[1] - 0.2), (-half - 0.01, half + 0.01), panes)
    for x in np.linspace(xs[0] + 0.1, xs[1] - 0.1, 6):
        part.box("rib", (x - 0.1, x + 0.1), (-half - 0.025, half + 0.025), (low - 0.02, high + 0.02))
    return part


def drum(name, x, radius):
    part = Part(name).drum("wall", x, radius, (FLOOR - 0.1, FLOOR + 2.45))
    return part.drum("steel", x, radius + 0.05, (FLOOR - 0.25, FLOOR)).drum(
        "roof", x, radius + 0.05, (FLOOR + 2.45, FLOOR + 2.6)
    )


def cab():
    """Only a narrow plank reaches the sill. The rest keeps behind the bulge of any fuselage."""
    front, knee = LIP_X - 0.62, FLOOR + 1.2
    body = Part("Entrance").box("wall", (CAB_X + 0.4, 15.75), (-1.3, 1.3), (FLOOR - 0.12, FLOOR + 2.5))
    body.box("window", (15.2, 15.65), (-1.31, 1.31), (FLOOR + 1.0, FLOOR + 2.0))
    body.box("inside", (15.7, 15.76), (-0.9, 0.9), (FLOOR, FLOOR + 2.2))
    plank, visor = Part("Plank"), Part("Visor")
    plank.box("steel", (15.7, front), (-1.25, 1.25), (FLOOR - 0.1, FLOOR - 0.01))
    tongue = [(front, -0.7), (LIP_X, -0.28), (LIP_X, 0.28), (front, 0.7)]
    plank.prism("yellow", *([(x, y, z) for x, y in tongue] for z in (FLOOR - 0.06, FLOOR)))
    fan = front + 1j * knee + 1.25 * np.exp(1j * np.radians(np.linspace(90, 135, 4)))
    for side in SIDES:
        for number, xs in enumerate(pairwise(np.linspace(15.75, front, 4))):
            ys = (1.1 * side, (1.26 - 0.05 * (number % 2)) * side)
            plank.box("bellows" if number % 2 else "black", xs, ys, (FLOOR, knee))
    for number, (a, b) in enumerate(pairwise(fan)):
        colour, half = ("bellows", 1.2) if number % 2 else ("black", 1.25)
        wedge = [(front, knee), (a.real, a.imag), (b.real, b.imag)]
        lid = [*wedge[1:], (b.real, b.imag - 0.08), (a.real, a.imag - 0.08)]
        visor.across(colour, wedge, (1.1, half)).across(colour, wedge, (-1.1, -half))
        visor.across(colour, lid, (-1.1, 1.1))
    return Part("Cab", body, Part("Hood", plank, visor))


def carriage():
    """It stands level on the ground. Its legs and its stairs stretch to the tunnel."""
    legs, sleeves, stairs = Part("Support"), Part("Sleeves"), Part("Stairs")
    for side in SIDES:
        legs.box("chrome", (LEGS_X - 0.1, LEGS_X + 0.1), (1.2 * side, 1.36 * side), (1.0, FLOOR))
        sleeves.box(
            "blue", (LEGS_X - 0.2, LEGS_X + 0.2), (1.19 * side, 1.45 * side), (FLOOR - 0.5, FLOOR + 2.9)
        )
    sleeves.box("blue", (LEGS_X - 0.2, LEGS_X + 0.2), (-1.2, 1.2), (FLOOR + 2.6, FLOOR + 2.85))
    sleeves.box("steel", (10.4, 11.35), (-2.25, -1.15), (FLOOR - 0.08, FLOOR))
    sleeves.box("yellow", (10.4, 11.35), (-2.25, -2.2), (FLOOR + 0.95, FLOOR + 1.0))
    sleeves.box("yellow", (11.3, 11.35), (-2.25, -2.2), (FLOOR, FLOOR + 0.95))
    foot, top, steps = 6.2, 10.4, 14
    for y in (-2.25, -1.45):
        for colour, low, high in ("steel", 0.0, 0.2), ("yellow", 0.94, 1.0):
            rise = FLOOR - 0.2 * (not low)
            rail = [(foot, low), (top, rise + low), (top, rise + high), (foot, high)]
            stairs.across(colour, rail, (y, y + 0.05))
        for share in (0.0, 0.5, 1.0):
            x, z = foot + share * (top - foot - 0.05), share * (FLOOR - 0.1)
            stairs.box("yellow", (x, x + 0.05), (y, y + 0.05), (z, z + 1.0))
    for step in range(1, steps):
        x, z = foot + step * (top - foot) / steps, step * FLOOR / steps
        stairs.box("roof", (x - 0.15, x + 0.15), (-2.2, -1.45), (z - 0.04, z))
    beam = Part("Beam").box("blue", (LEGS_X - 0.2, LEGS_X + 0.2), (-1.4, 1.4), (0.95, 1.15))
    axle = Part("Axle").box("yellow", (LEGS_X - 0.3, LEGS_X + 0.3), (-0.42, 0.42), (0.3, 0.95))
    wheels, ring = Part("Wheels"), np.exp(2j * np.pi * (np.arange(12) + 0.5) / 12)
    spoke = np.array([5 + 1j, 5 - 1j, -5 - 1j, -5 + 1j]) / 20
    discs = ("black", 0.466 * ring, 0.8), ("chrome", 0.27 * ring[::2], 0.82), ("steel", spoke, 0.84)
    for side, (colour, points, width) in product(SIDES, discs):
        wheels.across(
            colour, [(LEGS_X + each.real, 0.45 + each.imag) for each in points], (0.45 * side, width * side)
        )
    return Part("Carriage", legs, sleeves, stairs, beam, Part("Bogie", axle, wheels))


def jetway(is_glass):
    rotunda = drum("Rotunda1", ROTUNDA_X, 1.55).drum("steel", ROTUNDA_X, 0.55, (-2.0, FLOOR - 0.25))
    head = drum("Rotunda2", CAB_X, 1.45).drum("amber", CAB_X, 0.12, (FLOOR + 2.6, FLOOR + 2.85), sides=6)
    head.box("blue", (12.0, 13.0), (-1.2, 1.2), (FLOOR + 1.75, FLOOR + 2.3))
    flash = Part("Flash", glows=True).drum("amber", CAB_X, 0.24, (FLOOR + 2.62, FLOOR + 3.0), sides=8)
    outer = Part("Outer", tunnel("Tunnel4", (4.4, 13.2), 1.12, is_glass), head, cab())
    sliding = tunnel("Tunnel2", (3.1, 12.4), 0.98, is_glass), tunnel("Tunnel3", (3.9, 12.8), 1.05, is_glass)
    swing = Part("Swing", Part("Tilt", *sliding, outer), carriage())
    # The flash is apart, as the body's material overrides that of all its parts.
    return Part("Body", tunnel("Corridor", (-5.5, 0.9), 1.05, is_glass), rotunda, swing), flash


def display():
    """It faces +x."""
    part = Part("Board").box("steel", (-0.4, -0.15), (-0.16, 0.08), (-2.0, 5.5))
    part.box("yellow", (-0.16, -0.02), (-1.29, 1.21), (4.2, 6.6))
    part.box("black", (-0.1, 0.0), (-1.22, 1.14), (4.27, 6.53))
    return part, Part("Red", glows=True).box("amber", (0.0, 0.008), (-1.15, 1.07), (4.95, 5.8))


if __name__ == "__main__":
    day = np.resize(list(COLOURS.values()), (CELLS, 3))
    night = np.resize(
        [LIT.get(name, NIGHT * np.array(colour)) for name, colour in COLOURS.items()], (CELLS, 3)
    )
    imsave(
        HERE / "palette.png",
        np.vstack([day, night])[None].repeat(16, 0).repeat(8, 1),
        metadata={"Software": None},
    )
    save(HERE / "fgai-generic.ac", *jetway(False))
    save(HERE / "fgai-glass.ac", *jetway(True))
    save(HERE / "display.ac", *display())
