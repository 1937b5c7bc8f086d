"""Builds the models in this folder: `python -m property_lists.combat.make_models`, in a checkout of fgai.

All in metres and in FlightGear's model axes: x aft, y right, z up.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.image import imsave

from examples.harbour.make_models import SIDES, Model

HERE = Path(__file__).parent
SIZE = "<property>effect/size-m</property>"
# Each puff of an effect: its place along x, its width, and its colour. The first two are in `effect/size-m`.
FIRE, SOOT, HAZE = (1.0, 0.55, 0.1), (0.1, 0.1, 0.1), (0.22, 0.22, 0.22)
GLOW = (1.0, 0.95, 0.6)
EFFECTS = {
    "tracer": [(x + 0.3 * n, 1 - n / 6, FIRE if n else GLOW) for x in (0, 5, 10) for n in range(4)],
    "flash": [(0.0, 2.0, FIRE), (0.05, 1.1, GLOW)],
    "smoke": [
        (0.1, 0.8, FIRE),
        *((0.3 * n**1.2, 0.7 + 0.16 * n, SOOT if n < 6 else HAZE) for n in range(1, 12)),
    ],
}


def tank():
    m = Model()
    m.part("tank")
    for side in SIDES:
        m.box("steel", (-3.2, 3.4), (side * 1.2, side * 1.8), (0, 1.0))
    m.box("green", (-3.7, 3.7), (-1.7, 1.7), (0.6, 1.5))
    m.box("green", (-1.3, 2.2), (-1.25, 1.25), (1.5, 2.3))
    m.box("green", (0.3, 1.1), (0.1, 0.9), (2.3, 2.55))
    m.beam("steel", (-1.3, 0, 1.9), (-5.7, 0, 2.0), 0.2)
    return m


def launcher():
    m = Model()
    m.part("launcher")
    for side in SIDES:
        for x in (-2.9, 2.9):
            m.box("steel", (x - 0.55, x + 0.55), (side * 0.9, side * 1.4), (0, 1.1))
        m.beam("white", (4.0, side * 0.6, 2.0), (-1.0, side * 0.6, 4.4), 0.5)
    m.box("green", (-4.5, 4.5), (-1.3, 1.3), (0.8, 1.6))
    m.box("green", (-4.5, -2.5), (-1.3, 1.3), (1.6, 2.9))
    m.box("glass", (-4.52, -4.0), (-1.1, 1.1), (2.1, 2.7))
    m.box("steel", (1.0, 2.0), (-0.7, 0.7), (1.6, 3.0))
    return m


def boat(length, beam, armed):
    m, nose, stern, deck = Model(), -length / 2, length / 2, length / 11

    def section(x, half, keel, top):
        return [(x, side * half * (1 if z > 0 else 0.7), z) for side in SIDES for z in (keel, top)]

    m.part("boat")
    m.solid("grey", section(nose / 3, beam / 2, -0.3, deck) + section(stern, beam / 2, -0.3, deck))
    m.solid("grey", section(nose, 0.05, 0.4, 1.3 * deck) + section(nose / 3, beam / 2, -0.3, deck))
    m.box("grey", (nose / 4, stern / 3), (-beam / 3.5, beam / 3.5), (deck, 2.2 * deck))
    m.box("glass", (nose / 3.9, 0), (-beam / 3.4, beam / 3.4), (1.7 * deck, 2 * deck))
    m.beam("steel", (0.5, 0, 2.2 * deck), (1, 0, 4 * deck), 0.2)
    if armed:
        m.box("steel", (nose * 0.56, nose * 0.42), (-0.7, 0.7), (deck, 1.8 * deck))
        m.beam("steel", (nose / 2, 0, 1.6 * deck), (nose * 0.8, 0, 1.9 * deck), 0.2)
    else:
        m.box("red", (nose * 0.6, nose * 0.35), (-0.5, 0.5), (deck, 1.6 * deck))
    return m


def warthog():
    """The A-10, of which FlightGear's own data has no model."""
    m = Model()

    def ring(x, half, low, high):
        return [(x, side * half, z) for side in SIDES for z in (low, high)]

    def panel(root, tip):
        """Each end is its leading and trailing edges, how far right and up it is, and its thickness."""
        ends = (root, tip)
        m.solid("grey", [(x, y, z + up * deep) for *xs, y, z, deep in ends for x in xs for up in (0, 1)])

    m.part("body")
    stations = (
        (-7.7, 0.25, 1.75, 2.15),
        (-6.3, 0.65, 1.35, 2.65),
        (-3.0, 0.75, 1.3, 2.85),
        (0.5, 0.75, 1.3, 2.8),
    )
    stations += (3.0, 0.7, 1.45, 2.65), (8.13, 0.15, 2.1, 2.45)
    for front, back in pairwise(stations):
        m.solid("grey", ring(*front) + ring(*back))
    canopy = (-6.0, 0.3, 2.6, 2.7), (-5.1, 0.42, 2.6, 3.4), (-4.0, 0.42, 2.6, 3.45), (-2.7, 0.25, 2.6, 2.85)
    for front, back in pairwise(canopy):
        m.solid("glass", ring(*front) + ring(*back))
    m.beam("steel", (-8.13, 0, 1.8), (-7.4, 0, 1.8), 0.25)
    for side in SIDES:
        panel((-1.5, 1.55, 0.0, 1.4, 0.4), (-1.5, 1.55, side * 2.9, 1.4, 0.4))
        panel((-1.5, 1.55, side * 2.9, 1.4, 0.4), (-0.9, 1.1, side * 8.76, 2.15, 0.2))
        panel((5.9, 7.8, 0.0, 2.3, 0.15), (5.9, 7.8, side * 2.87, 2.3, 0.15))
        fin = ((5.8, 7.9, 1.8), (6.3, 7.7, 4.47))
        m.solid("grey", [(x, side * y, z) for *xs, z in fin for x in xs for y in (2.8, 2.92)])
        for turn in (0.0, np.pi / 4):  # two square tubes make a nacelle with eight sides
            angles = turn + np.array([0, 1, 3, 2]) * np.pi / 2
            ends = ((1.5, 0.8), (4.7, 0.62))
            m.solid(
                "grey",
                [(x, side * 1.45 + r * np.cos(a), 3.2 + r * np.sin(a)) for x, r in ends for a in angles],
            )
        m.box("steel", (1.47, 1.5), (side * 1.0, side * 1.9), (2.75, 3.65))
        m.box("grey", (-2.4, 0.9), (side * 2.3, side * 2.95), (1.05, 1.6))
    m.part("gear")
    for x, y, radius in (-5.3, 0.0, 0.3), (0.1, -2.62, 0.45), (0.1, 2.62, 0.45):
        m.beam("white", (x, y, radius), (x, y, 1.5), 0.14)
        m.box("steel", (x - radius, x + radius), (y - 0.14, y + 0.14), (0, 2 * radius))
    return m


def save_puff():
    """A white blot that fades to nothing at its rim."""
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    rim = np.hypot(x, y) * (1.06 + 0.06 * np.sin(5 * np.arctan2(y, x)))
    imsave(HERE / "puff.png", np.dstack([*np.ones((3, 64, 64)), np.clip(1.3 * (1 - rim), 0, 0.95) ** 1.2]))


def save_effect(name, puffs):
    """Each puff is a square that faces the viewer and gives its own light."""
    ac, xml = ["AC3Db"], []
    for _, _, colour in puffs:
        glow = " ".join(map(str, colour))
        ac.append(f'MATERIAL "puff" rgb 0 0 0 amb 0 0 0 emis {glow} spec 0 0 0 shi 0 trans 0')
    ac += ["OBJECT world", f"kids {len(puffs)}"]
    for n, (x, width, _) in enumerate(puffs):
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        ac += ["OBJECT poly", f'name "puff{n}"', 'texture "puff.png"', "numvert 4"]
        ac += [f"{(u - 0.5) * width:.3f} {(v - 0.5) * width:.3f} 0" for u, v in corners]
        ac += ["numsurf 1", "SURF 0x20", f"mat {n}", "refs 4"]
        ac += [*(f"{i} {u} {v}" for i, (u, v) in enumerate(corners)), "kids 0"]
        for kind, rest in (
            ("translate", f"{SIZE}<factor>{x:.2f}</factor><axis><x>1</x></axis>"),
            ("billboard", "<spherical>true</spherical>"),
            ("scale", SIZE),
        ):
            xml.append(
                f"  <animation><type>{kind}</type><object-name>puff{n}</object-name>{rest}</animation>"
            )
    head = ['<?xml version="1.0" encoding="UTF-8"?>', "<!-- Made by make_models.py. -->", "<PropertyList>"]
    tail = ["  <animation><enable-hot>false</enable-hot></animation>", "</PropertyList>"]
    (HERE / f"{name}.ac").write_text("\n".join(ac) + "\n")
    (HERE / f"{name}.xml").write_text("\n".join([*head, f"  <path>{name}.ac</path>", *xml, *tail]) + "\n")


if __name__ == "__main__":
    warthog().save(HERE / "a-10.ac")
    tank().save(HERE / "tank.ac")
    launcher().save(HERE / "launcher.ac")
    boat(22, 6, armed=True).save(HERE / "gunboat.ac")
    boat(11, 3.4, armed=False).save(HERE / "ramboat.ac")
    save_puff()
    for effect in EFFECTS.items():
        save_effect(*effect)
