"""Builds the .ac files of the crane, the bridge, the hangar and the quay. Run it in a checkout of fgai.

All in metres and in FlightGear's model axes: x aft, y right, z up.
"""

from itertools import pairwise, product
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
COLOURS = {
    "yellow": (0.95, 0.68, 0.08), "steel": (0.16, 0.17, 0.19), "concrete": (0.66, 0.65, 0.61),
    "white": (0.92, 0.92, 0.9), "glass": (0.12, 0.25, 0.35), "red": (0.72, 0.15, 0.1),
    "blue": (0.12, 0.33, 0.62), "asphalt": (0.25, 0.25, 0.26), "green": (0.16, 0.42, 0.32),
    "grey": (0.5, 0.54, 0.58),
}  # fmt: skip
FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
SIDES = (-1, 1)


class Model:
    """Named parts, each made of solids with eight corners."""

    def __init__(self):
        self.parts = {}

    def part(self, name):
        self.solids = self.parts.setdefault(name, [])

    def solid(self, colour, corners):
        self.solids.append((list(COLOURS).index(colour), np.array(list(corners), float)))

    def box(self, colour, xs, ys, zs):
        self.solid(colour, product(xs, ys, zs))

    def beam(self, colour, start, end, width, depth=None):
        along = np.subtract(end, start, dtype=float)
        side = np.cross(along, (0, 0, 1) if along[:2].any() else (1, 0, 0))
        up = np.cross(side, along)
        side, up = side * width / 2 / np.linalg.norm(side), up * (depth or width) / 2 / np.linalg.norm(up)
        self.solid(colour, (at + a * side + b * up for at, a, b in product((start, end), SIDES, SIDES)))

    def truss(self, colour, first, second, bays, width):
        """The zigzag between two chords, each given by its ends."""
        chords = [np.linspace(*chord, bays + 1) for chord in (first, second)]
        for start, end in pairwise(chords[bay % 2][bay] for bay in range(bays + 1)):
            self.beam(colour, start, end, width)

    def save(self, file):
        lines = ["AC3Db"]
        for name, colour in COLOURS.items():
            rgb, glow = (" ".join(f"{share * c:.2f}" for c in colour) for share in (1, 0.08))
            lines.append(f'MATERIAL "{name}" rgb {rgb} amb {rgb} emis {glow} spec 0.1 0.1 0.1 shi 16 trans 0')
        lines += ["OBJECT world", f"kids {len(self.parts)}"]
        for name, solids in self.parts.items():
            lines += ["OBJECT poly", f'name "{name}"', "crease 10", f"numvert {8 * len(solids)}"]
            for _, corners in solids:
                lines += [f"{x:g} {z:g} {-y:g}" for x, y, z in corners.round(2)]
            lines.append(f"numsurf {6 * len(solids)}")
            for (number, (colour, corners)), face in product(enumerate(solids), FACES):
                a, b, c, d = corners[list(face)]
                outward = np.cross(c - a, d - b) @ (a + c - 2 * corners.mean(axis=0)) > 0
                lines += ["SURF 0x0", f"mat {colour}", "refs 4"]
                lines += [f"{8 * number + corner} 0 0" for corner in (face if outward else face[::-1])]
            lines.append("kids 0")
        file.write_text("\n".join(lines) + "\n")


def container(m, colour, x, y, z, ribs):
    m.box(colour, (x - 1.2, x + 1.2), (y - 3, y + 3), (z, z + 2.6))
    for at in np.linspace(y - 2.9, y + 2.9, 9 if ribs else 0):
        m.box(colour, (x - 1.28, x + 1.28), (at - 0.12, at + 0.12), (z, z + 2.58))


def crane(fine):
    """The jib points along +x. At rest the trolley is 12 m out, and the load 24 m."""
    m = Model()
    m.part("portal")
    for a, b in product(SIDES, SIDES):
        m.beam("blue", (4 * a, 4 * b, 0.4), (1.8 * a, 1.8 * b, 9), 0.9)
        m.box("steel", (4 * a - 1, 4 * a + 1), (4 * b - 0.7, 4 * b + 0.7), (-1, 0.8))
        if fine:
            m.beam("blue", (3 * a, 3 * b, 4.4), (3 * b, -3 * a, 4.4), 0.45)
    m.box("blue", (-2.5, 2.5), (-2.5, 2.5), (8.5, 9.8))
    m.part("jib")
    m.box("steel", (-1.7, 1.7), (-1.7, 1.7), (9.8, 10.5))
    for a, b in product(SIDES, SIDES):
        leg = ((1.2 * a, 1.2 * b, 10.5), (1.2 * a, 1.2 * b, 23))
        m.beam("yellow", *leg, 0.4)
        m.beam("yellow", leg[1], (0, 0, 31), 0.3)
        if fine:
            m.truss("yellow", leg, [(y, -x, z) for x, y, z in leg], 6, 0.2)
    ridge = ((1.2, 0, 24.6), (29, 0, 23.6))
    m.beam("yellow", *ridge, 0.35)
    for side in SIDES:
        chord = ((-11, side, 22.3), (30, side, 22.3))
        m.beam("yellow", *chord, 0.35, 0.5)
        m.truss("yellow", ((1.2, side, 22.3), chord[1]), ridge, 18 if fine else 4, 0.16)
    m.box("white", (-9, -3.5), (-1.7, 1.7), (22.5, 25.2))
    m.box("concrete", (-11.5, -9), (-1.5, 1.5), (20.3, 24))
    m.box("white", (0, 2.8), (1.3, 3.3), (19.4, 22.2))
    m.box("glass", (1.4, 2.85), (1.25, 3.35), (20.2, 21.5))
    for end in ((20, 0, 24), (-10, 0, 24)):
        m.beam("steel", (0, 0, 31), end, 0.12)
    m.part("trolley")
    m.box("red", (10.8, 13.2), (-1.4, 1.4), (21.4, 22.05))
    m.part("ropes")
    for a, b in product(SIDES, SIDES):
        m.beam("steel", (12 + 0.6 * a, b, 21.5), (12 + 0.6 * a, b, 18.5), 0.09)
    m.part("spreader")
    m.box("steel", (11.2, 12.8), (-1.2, 1.2), (18, 18.6))
    m.box("yellow", (11.5, 12.5), (-3, 3), (17.6, 18))
    for side, name in zip(SIDES, ("jaw-left", "jaw-right"), strict=True):
        m.part(name)
        m.box("yellow", (11.7, 12.3), (2.5 * side, 3.6 * side), (17.65, 17.95))
        m.box("yellow", (10.7, 13.3), (3.5 * side, 3.75 * side), (17, 18))
    m.part("cargo")
    container(m, "red", 24, 0, 0, fine)
    return m


def bridge(fine):
    """The channel runs along x, and the road along y, 7 m up. The leaves turn about y = -22 and 22."""
    m = Model()
    for s, name in zip(SIDES, ("left", "right"), strict=True):
        m.part("piers")
        m.box("concrete", (-9, 9), (20 * s, 32 * s), (-4, 5))
        m.box("concrete", (-5.5, 5.5), (23.5 * s, 32 * s), (5, 6.9))
        m.box("steel", (-12, 12), (19.4 * s, 20 * s), (-4, 1.5))
        m.box("asphalt", (-4, 4), (22.3 * s, 36 * s), (6.8, 7))
        m.box("concrete", (-5.5, 5.5), (32 * s, 36 * s), (6, 6.9))
        m.box("white", (6.1, 8.9), (26 * s, 31 * s), (5, 12))
        m.box("glass", (6.05, 8.95), (25.95 * s, 31.05 * s), (10.1, 11.4))
        m.box("red", (5.7, 9.3), (25.6 * s, 31.4 * s), (12, 12.4))
        m.box("steel", (4.3 * s, 4.9 * s), (33.7 * s, 34.3 * s), (6.9, 8.3))
        top, foot = np.array((0, 36 * s, 7)), np.array((0, 100 * s, 2.5))
        m.beam("concrete", top - (0, 0, 0.55), foot - (0, 0, 0.55), 11, 0.9)
        m.beam("asphalt", top - (0, 0, 0.1), foot - (0, 0, 0.1), 8, 0.2)
        for _, y, z in np.linspace(top, foot, 5)[1:]:
            m.box("concrete", (-4, 4), (y - 0.8, y + 0.8), (-4, z - 0.8))
        for x in SIDES:
            m.beam("white", *np.add((top, foot), (5.3 * x, 0, 0.3)), 0.25, 0.8)
        m.part(f"leaf-{name}")
        m.box("green", (-5.2, 5.2), (0.03 * s, 22.2 * s), (6.4, 6.9))
        m.box("asphalt", (-4, 4), (0.03 * s, 22.2 * s), (6.9, 7))
        for x in SIDES:
            girder = ((0.03, 5.9), (0.03, 6.4), (22, 5.1), (22, 6.4))
            m.solid("green", ((at * x, y * s, z) for at in (3.6, 4.3) for y, z in girder))
            rail = ((5 * x, 0.3 * s, 8.2), (5 * x, 21.5 * s, 9.6))
            m.beam("green", *rail, 0.35)
            m.truss("green", ((5 * x, 0.3 * s, 6.9), (5 * x, 21.5 * s, 6.9)), rail, 10 if fine else 2, 0.25)
        for y in range(2, 21, 4) if fine else ():
            m.box("white", (-0.12, 0.12), (y * s, (y + 2) * s), (7, 7.03))
            m.box("green", (-3.6, 3.6), (y * s, (y + 0.4) * s), (5.9, 6.4))
        if fine:
            m.part(f"barrier-{name}")
            for i in range(8):
                colour = ("red", "white")[i % 2]
                m.beam(colour, (4.6 * s, 34 * s, 8 + 1.1 * i), (4.6 * s, 34 * s, 9.1 + 1.1 * i), 0.25)
    return m


def hangar():
    """The doorway faces +x."""
    m = Model()
    m.part("shed")
    m.box("grey", (-12, -11.7), (-12, 12), (0, 8))
    m.solid("grey", ((x, y, z) for x in (-12, 12) for y, z in ((-12, 7), (-12, 8), (0, 7), (0, 11))))
    m.solid("grey", ((x, y, z) for x in (-12, 12) for y, z in ((12, 7), (12, 8), (0, 7), (0, 11))))
    m.box("steel", (12, 12.5), (-12.3, 12.3), (7, 7.3))
    for s, name in zip(SIDES, ("left", "right"), strict=True):
        m.part("shed")
        m.box("grey", (-12, 12), (11.7 * s, 12 * s), (0, 7))
        m.box("grey", (11.7, 12), (6 * s, 11.7 * s), (0, 7))
        m.beam("red", (0, 0, 11.1), (0, 12.6 * s, 7.95), 25, 0.25)
        m.part(f"door-{name}")
        m.box("blue", (12.1, 12.4), (0.02 * s, 6.1 * s), (0, 7))
        m.box("glass", (12.05, 12.45), (0.8 * s, 5.3 * s), (4.5, 5.5))
    return m


def quay():
    """About the bridge's origin: a causeway from the shore, and an island 2.5 m high."""
    m = Model()
    m.part("quay")
    m.box("concrete", (-7, 7), (-190, -100), (-4, 2.4))
    m.box("asphalt", (-4, 4), (-190, -100), (2.4, 2.5))
    m.box("concrete", (-42, 42), (100, 200), (-4, 2.5))
    for y in range(105, 200, 10):
        m.box("steel", (42, 42.5), (y - 0.6, y + 0.6), (-0.5, 2.2))
    for number, colour in enumerate(("blue", "green", "white", "red", "yellow", "blue", "green")):
        container(m, colour, -36 + 3 * (number % 4), 150, 2.5 + 2.6 * (number // 4), True)
    return m


if __name__ == "__main__":
    ours, example = HERE.parents[1] / "property_lists" / "mechanisms", HERE / "scenery" / "Models" / "Harbour"
    for make in (crane, bridge):
        make(True).save(ours / f"{make.__name__}.ac")
        make(False).save(ours / f"{make.__name__}-static.ac")
    for make in (hangar, quay):
        make().save(example / f"{make.__name__}.ac")
