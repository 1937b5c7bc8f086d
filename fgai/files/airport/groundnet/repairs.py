"""Mends the faults of a ground network whose cure is plain from the rest of it, and lists the gaps left."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from fgai.files.airport.groundnet.draft import Draft
from fgai.geometry.points import nearest_on_segments, turn
from fgai.layout.model import AirportLayout, Fault, Stand
from fgai.layout.network import MAX_TURN, SHORT_ARC_M, Arc, GroundNetwork
from fgai.layout.stands import crossings_behind, drawn_place

GAP_M = 3.0
MAX_JOINS = 30
SPIKE_WIDTH_M = 12.0
LEAST_PART_M = 100.0  # a smaller one is a marking that was traced with the taxi lines
ASKEW = math.radians(5.0)
UNUSABLE = math.radians(60.0)
BACKWARDS = math.radians(150.0)


def close_gaps(draft: Draft) -> None:
    for _ in range(MAX_JOINS):
        if not (miss := _near_miss(draft.network())):
            return
        loose, arc = miss
        draft.report(
            "gap", loose, f"node {loose} all but touches another line, and is joined to it. Join them."
        )
        gap_m, twin = min((abs(draft.nodes[i].point - draft.nodes[loose].point), i) for i in arc)
        if gap_m < 2 * GAP_M:
            draft.same_as = {i: twin if same == loose else same for i, same in draft.same_as.items()}
            for old in [each for each in draft.arcs if loose in each]:
                draft.arcs[Arc(*(draft.same_as[index] for index in old))] = draft.arcs.pop(old)
            del draft.nodes[loose]
            continue
        for old in draft.arcs.keys() & {arc, Arc(arc.end, arc.begin)}:
            draft.arcs[Arc(old.begin, loose)] = draft.arcs[Arc(loose, old.end)] = draft.arcs.pop(old)


def bypass_spikes(draft: Draft) -> None:
    """Where a line doubles back on itself, as many do at a pushback point, add an arc past the tip."""
    drawn = draft.network()
    for index, neighbours in drawn.neighbours.items():
        if len(neighbours) != 2 or draft.nodes[index].is_stand:
            continue
        legs = (draft.nodes[other].point - draft.nodes[index].point for other in neighbours)
        short, long = sorted(legs, key=abs)
        angle = turn(short, long)
        if angle < math.pi - MAX_TURN and abs(short) * math.sin(angle) < SPIKE_WIDTH_M:
            draft.report(
                "spike",
                index,
                f"the line doubles back at node {index}, which is bypassed. Straighten it.",
            )
            for begin, end in (neighbours, neighbours[::-1]):
                if (begin, index) in draft.arcs and (index, end) in draft.arcs:
                    draft.arcs.setdefault(Arc(begin, end), False)


def turn_stands(draft: Draft) -> None:
    turned = {}
    for stand, heading_deg, cause in _wrong_headings(draft.airport()):
        turned[stand] = replace(stand, heading_deg=heading_deg)
        message = (
            f'stand "{stand.name}" {cause}, so it is turned along its line. Write heading="{heading_deg:g}".'
        )
        draft.report("stand-heading", stand.node, message)
    draft.stands = [turned.get(stand, stand) for stand in draft.stands]


def report_gaps(draft: Draft) -> None:
    if not draft.arcs:
        message = "there are no arcs, so nothing can taxi to its stands. Add taxi lines."
        draft.faults.append(Fault("no-arcs", message, str(draft.path)))
        return
    network = draft.network()
    for island in network.parts[1:]:
        first = min(island)
        draft.report("island", first, f"node {first} and {len(island) - 1} more form an island. Join it up.")
    for index, node in draft.nodes.items():
        if network.neighbours[index] and not (node.is_stand or node.on_runway or network.successors[index]):
            draft.report("dead-end", index, f"node {index} is a one-way dead end. Add an arc out of it.")
        if node.is_stand and not network.neighbours[index]:
            draft.report(
                "no-lead-in", index, f"no arc touches the stand with index {index}. Add a lead-in line."
            )


def _near_miss(network: GroundNetwork) -> tuple[int, Arc] | None:
    """The loose end of a line, and an arc of another part that it all but touches."""
    if len(network.parts) < 2:
        return None
    part_of = {index: number for number, part in enumerate(network.parts) for index in part}
    parts = np.array([part_of[arc.begin] for arc in network.arcs])
    two_way = np.array([arc.begin in network.successors[arc.end] for arc in network.arcs])
    large = np.bincount(parts, np.abs(network.ends - network.begins) / (1 + two_way)) >= LEAST_PART_M
    open_arcs = large[parts] & [not any(network.nodes[i].is_stand for i in arc) for arc in network.arcs]
    ends = np.stack([network.begins, network.ends], axis=1)
    lines = shapely.STRtree(shapely.linestrings(ends.real, ends.imag))
    for index, part in part_of.items():
        node = network.nodes[index]
        if large[part] and len(network.neighbours[index]) == 1 and not node.is_stand:
            x, y = node.point.real, node.point.imag
            near = np.sort(lines.query(shapely.box(x - GAP_M, y - GAP_M, x + GAP_M, y + GAP_M)))
            near = near[open_arcs[near] & (parts[near] != part)]
            gaps_m = np.abs(nearest_on_segments(node.point, *ends[near].T) - node.point)
            if gaps_m.min(initial=math.inf) < GAP_M:
                return index, network.arcs[near[gaps_m.argmin()]]
    return None


def _wrong_headings(airport: AirportLayout) -> Iterator[tuple[Stand, float, str]]:
    """Stands to be turned along their lead-in lines, each with its new heading and the cause."""
    network = airport.network
    entries = {}  # of each stand, the line that agrees best with its heading, and by how much it differs
    for stand in airport.stands:
        here = network.nodes[stand.node].point
        lines = [here - network.nodes[index].point for index in network.neighbours[stand.node]]
        if min(map(abs, lines), default=0.0) >= SHORT_ARC_M:
            turns = ((turn(drawn_place(network, stand).direction, line), line) for line in lines)
            entries[stand] = min(turns, key=lambda each: each[0])
    # Old editors wrote 0 for every stand whose heading the author did not set.
    north = [angle for stand, (angle, _) in entries.items() if stand.heading_deg == 0]
    unset = 2 * len(north) > len(entries) and 4 * sum(angle > UNUSABLE for angle in north) > len(north)
    for stand, (angle, line) in entries.items():
        heading_deg = round(90.0 - math.degrees(cmath.phase(line)), 1) % 360.0
        if stand.heading_deg == 0 and unset:
            if angle > ASKEW:
                yield stand, heading_deg, "has the heading 0, as most here do"
        elif angle > (BACKWARDS if stand.heading_deg else UNUSABLE) and not crossings_behind(
            airport, stand, drawn_place(network, stand)
        ):
            yield stand, heading_deg, "cannot be entered at its heading"
