"""Each reader refuses input just past a limit, and gets through the worst that is within it."""

# ruff: noqa: E501

import gzip
import io
import json
import os
import shutil
from functools import partial
from math import cos, sin

import pytest
from PIL import Image

from fgai.authoring import folder as overlay_folder
from fgai.authoring import model_files
from fgai.authoring.exports import model_upload, static
from fgai.behaviours.mechanisms.declaration import MAX_PARTS
from fgai.files import (
    definitions,
    documents,
    goals,
    jetways_xml,
    json_text,
    settings_file,
    tiles,
    timetable_records,
    timetables,
)
from fgai.files.airport import apt_dat, dat_index
from fgai.files.airport.groundnet import reader
from fgai.files.doors import DoorFiles
from fgai.files.types import load_types
from fgai.goals import script
from fgai.goals.naval import NAVAL_NAMES
from fgai.jetways.user.facts import MAX_DOORS
from fgai.routes import mission as plans
from fgai.tasks.task import MAX_NESTING, MAX_SUBTASKS
from fgai.world.errors import FgaiError
from stg_tools import property_list, stg, xml
from stg_tools.errors import FileError
from tests.limits.caps import capped, needs_caps
from tests.limits.inputs import (
    GROUNDNET,
    MODEL,
    THRESHOLDS,
    TILE,
    TIMETABLE,
    aircraft,
    airport,
    each,
    export_as,
    flight,
    groundnet,
    jetway_list,
    mission,
    objects,
    properties,
    read_airport,
    read_flights,
    read_mission,
    read_tile,
    thresholds,
    timetable,
    write,
)  # fmt: skip

pytestmark = needs_caps

APT = "NavData/apt/a.dat"
LONE_NODE = {GROUNDNET: groundnet([(0, 0)], [])}
RUNWAY = "100 60 1 0 0 1 3 1 09 0.06 0.06 0 0 3 8 1 0 27 0.06 0.08 0 0 3 8 1 0\n"
GOAL = "g{}={{objective_type=coast_defense min_priority=1 max_priority=2}}\n"
OBJECTIVE = {"type": "convoy_raiding", "target": "G0", "importance": 1}
DOOR = "<door><forward-m>10</forward-m><right-m>-2</right-m><up-m>3</up-m></door>"
AREA = {"name": "A", "latitude-deg": 0, "longitude-deg": 0, "country": "C"}
WAIT = {"type": "wait", "seconds": 1}


def read_stg(folder):
    found = stg.read_stg(folder / "a")
    return len(found.records), *(problem.message for problem in found.problems[:1])


def read_properties(folder):
    return len(property_list.read_property_list(folder / "a").children)


def read_jetways(folder):
    found, faults = jetways_xml.read_jetways(folder / "a")
    return len(found), *map(str, faults[:1])


def read_goals(folder):
    return len(goals.read_goals(folder / "a", NAVAL_NAMES))


def read_objectives(folder):
    return len(goals.read_objectives(folder / "a", NAVAL_NAMES))


def read_settings(folder):
    os.environ["FGAI_SETTINGS"] = str(folder / "a")
    return len(settings_file.read_settings())


def read_doors(folder):
    return len(DoorFiles(folder).load("a"))


export_static, export_upload = partial(export_as, "static"), partial(export_as, "sceneryweb")


def outcome(read, folder):
    try:
        return f"read {read(folder)}"
    except (FileError, FgaiError) as error:
        return f"refused: {error}"


def outcomes(read, folders):
    return [outcome(read, folder).replace(str(folder), "") for folder in folders]


def one(content):
    return {"a": content}


def nested(depth, inside="", name="n"):
    return f"<{name}>" * depth + inside + f"</{name}>" * depth


def star(arcs):
    tips = [(500 * cos(n / 32), 500 * sin(n / 32)) for n in range(arcs)]
    return {
        GROUNDNET: groundnet([(0, 0), *tips], [(0, n + 1) for n in range(arcs)]),
        THRESHOLDS: thresholds(),
    }


def included(count, inside=""):
    return {TIMETABLE: timetable('<a include="b.inc"/>' * count), "AI/Traffic/A/b.inc": timetable(inside)}


def include_chain(depth):
    files = {f"AI/Traffic/A/{n}.inc": timetable(f'<a include="{n + 1}.inc"/>') for n in range(1, depth)}
    return files | {TIMETABLE: timetable('<a include="1.inc"/>'), f"AI/Traffic/A/{depth}.inc": "<a/>"}


def parts(depth):
    """Each level has the next 20 times."""
    part = "<model><path>{}.xml</path></model>"
    files = {TILE.with_name(f"{n}.xml"): properties(part.format(n + 1) * 20) for n in range(depth)}
    return objects(model="0.xml") | files | {TILE.with_name(f"{depth}.xml"): properties("<path>m.ac</path>")}


def textured(lines, picture=b""):
    return objects() | {TILE.with_name("m.ac"): MODEL.format(lines), TILE.with_name("t.png"): picture}


def png(width, height):
    Image.new("1", (width, height)).save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def combo(depth):
    return {"type": "sequence", "task": combo(depth - 1)} if depth > 1 else WAIT


def plan(groups=1, waypoints=1, group=None, **more):
    return {"m.json": mission(groups, waypoints, group, **more), "g": GOAL.format(0)}


def commanders(count, objectives=0):
    return [{"country": f"C{n}", "goals": "g", "objective": [OBJECTIVE] * objectives} for n in range(count)]


# The reader, the limit, and the files for a count.
EDGES = {
    "xml depth": (read_properties, xml.LIMIT_DEPTH, lambda n: one(properties(nested(n - 1)))),
    "xml attributes of one": (read_properties, xml.LIMIT_ELEMENT_ATTRIBUTES, lambda n: one(properties("", each(' a{}=""', n)))),
    "name": (read_properties, property_list.LIMIT_NAME_LENGTH, lambda n: one(properties(nested(1, name="n" * n)))),
    "includes": (read_properties, property_list.LIMIT_INCLUDES, lambda n: {"a": properties('<a include="b"/>' * n), "b": properties("")}),
    "stg record": (read_stg, stg.LIMIT_LINE_LENGTH, lambda n: one("OBJECT_BASE ".ljust(n, "a"))),
    "stg faults": (read_stg, stg.LIMIT_PROBLEMS, lambda n: one("OBJECT_SHARED a 1 x\n" * n)),
    "objects": (read_tile, tiles.LIMIT_OBJECTS, objects),
    "object values": (read_tile, definitions.LIMIT_PROPERTIES, lambda n: objects(1, "<a>1</a>" * (n - 1))),
    "object text": (read_tile, definitions.LIMIT_TEXT_LENGTH, lambda n: objects(1, nested(1, "x" * n))),
    "textures": (export_static, model_files.LIMIT_TEXTURES, lambda n: textured(each('texture "{}"\n', n))),
    "parts": (export_static, static.MOST_LEVELS, parts),
    "jetways": (read_jetways, jetways_xml.LIMIT_JETWAYS, lambda n: one(jetway_list(n))),
    "jetway elements": (read_jetways, jetways_xml.LIMIT_ELEMENTS, lambda n: one(jetway_list(1, "<a/>" * (n - 3)))),
    "junction": (read_airport, reader.LIMIT_JUNCTION_ARCS, star),
    "thresholds": (read_airport, apt_dat.LIMIT_RUNWAYS, lambda n: {THRESHOLDS: thresholds(n)}),
    "apt.dat runways": (read_airport, apt_dat.LIMIT_RUNWAYS, lambda n: LONE_NODE | {APT: "I\n1 0 0 0 XMPL X\n" + RUNWAY * n}),
    "timetable includes": (read_flights, timetable_records.LIMIT_INCLUDES, included),
    "timetable depth": (read_flights, timetable_records.LIMIT_INCLUDE_DEPTH, include_chain),
    "aircraft": (read_flights, timetables.LIMIT_AIRCRAFT, lambda n: {TIMETABLE: timetable(flight("A") + aircraft() * n)}),
    "units": (read_mission, plans.MAX_UNITS, lambda n: plan(group={"units": n})),
    "waypoints": (read_mission, plans.MAX_WAYPOINTS, lambda n: plan(1, n)),
    "tasks": (read_mission, plans.MAX_ACTIONS, lambda n: plan(group={"task": [WAIT] * n})),
    "task depth": (read_mission, MAX_NESTING, lambda n: plan(group={"task": combo(n)})),
    "subtasks": (read_mission, MAX_SUBTASKS, lambda n: plan(group={"task": {"type": "sequence", "task": [WAIT] * n}})),
    "objectives": (read_mission, plans.MAX_OBJECTIVES, lambda n: plan(group={"country": "C0"}, commander=commanders(1, n))),
    "mines": (read_mission, plans.MAX_MINES, lambda n: plan(group={"country": "C"}, minefield=AREA | {"mines": n})),
    "goals": (read_goals, script.MAX_GOALS, lambda n: one(each(GOAL, n))),
    "goal word": (read_goals, script.MAX_WORD, lambda n: one(GOAL.format("g" * (n - 1)))),
    "listed objectives": (read_objectives, goals.LIMIT_OBJECTIVES, lambda n: one(json.dumps([OBJECTIVE] * n))),
    "doors": (read_doors, MAX_DOORS, lambda n: {"a.xml": properties(DOOR * n)}),
    "settings dots": (read_settings, settings_file.LIMIT_DOTS, lambda n: one("a." * n + "a = 1")),
}  # fmt: skip

# The same, where a case of WORST stands for what is within the limit.
PAST = {
    "xml bytes": (read_properties, xml.LIMIT_BYTES, one),
    "xml tags": (read_properties, xml.LIMIT_TAGS, lambda n: one(properties("<a/>" * (n - 2)))),
    "xml attributes": (read_properties, xml.LIMIT_ATTRIBUTES, lambda n: one(properties("", ' a=""' * n))),
    "properties": (read_properties, property_list.LIMIT_NODES, lambda n: one(properties("<a/>" * n))),
    "stg bytes": (read_stg, stg.LIMIT_BYTES, one),
    "stg lines": (read_stg, stg.LIMIT_LINES, lambda n: one("\n" * n)),
    "object bytes": (read_tile, definitions.LIMIT_BYTES, lambda n: objects() | {TILE.with_name("o.xml"): n}),
    "mechanism": (read_tile, MAX_PARTS, lambda n: objects(1, nested(1, nested(1, nested(1, "p", "property"), "joint") * n, "mechanism"))),
    "model bytes": (export_static, model_files.LIMIT_BYTES, lambda n: objects() | {TILE.with_name("m.ac"): n}),
    "pixels": (export_upload, model_upload.MOST_PIXELS, lambda n: textured('texture "t.png"\n', png(n, n - 1))),
    "stands": (read_airport, reader.LIMIT_STANDS, lambda n: {GROUNDNET: nested(1, "<Parking/>" * n, "groundnet")}),
    "nodes": (read_airport, reader.LIMIT_NODES, lambda n: {GROUNDNET: nested(1, "<node/>" * n, "groundnet")}),
    "arcs": (read_airport, reader.LIMIT_ARCS, lambda n: {GROUNDNET: nested(1, "<arc/>" * n, "groundnet")}),
    "apt.dat bytes": (read_airport, dat_index.LIMIT_BYTES, lambda n: LONE_NODE | {APT: n}),
    "apt.dat unpacked": (read_airport, dat_index.LIMIT_BYTES, lambda n: LONE_NODE | {APT + ".gz": gzip.compress(bytes(10**7)) * (n // 10**7) + gzip.compress(b"\n")}),
    "timetable bytes": (read_flights, timetable_records.LIMIT_BYTES, lambda n: {TIMETABLE: n}),
    "timetable bytes with includes": (read_flights, timetable_records.LIMIT_BYTES, lambda n: included(100, " " * (n // 100))),
    "timetable tags with includes": (read_flights, xml.LIMIT_TAGS, lambda n: included(100, "<!---->" * (n // 100))),
    "flights": (read_flights, timetable_records.LIMIT_FLIGHTS, lambda n: {TIMETABLE: timetable("XMPL" + "<flight></flight>" * n)}),
    "movements": (read_flights, timetables.LIMIT_MOVEMENTS, lambda n: {TIMETABLE: timetable(aircraft() + flight("A", repeat="1Hr") * (n // 168 + 1))}),
    "json bytes": (read_mission, documents.LIMIT_JSON_BYTES, lambda n: {"m.json": n}),
    "json values": (read_mission, json_text.LIMIT_VALUES, lambda n: {"m.json": "[" + "0," * (n - 1) + "0]"}),
    "json depth": (read_mission, xml.LIMIT_DEPTH, lambda n: {"m.json": '{"a":' * n + "0" + "}" * n}),
    "names": (read_mission, documents.LIMIT_NAMES, lambda n: {"m.xml": properties(each("<a{}/>", n))}),
    "groups": (read_mission, plans.MAX_GROUPS, plan),
    "mission units": (read_mission, plans.MAX_MISSION_UNITS, lambda n: plan(n // 100 + 1, group={"units": 100})),
    "mission tasks": (read_mission, plans.MAX_MISSION_TASKS, lambda n: plan(n // 100 + 1, group={"task": ["wait"] * 100})),
    "commanders": (read_mission, plans.MAX_COMMANDERS, lambda n: plan(commander=commanders(n))),
    "coasts": (read_mission, plans.MAX_AREAS, lambda n: plan(coast=[AREA] * n)),
    "script bytes": (read_goals, goals.LIMIT_SCRIPT_BYTES, one),
    "objectives bytes": (read_objectives, goals.LIMIT_OBJECTIVES_BYTES, one),
    "type bytes": (load_types, xml.LIMIT_BYTES, lambda n: {"a.xml": n}),
    "settings bytes": (read_settings, settings_file.LIMIT_BYTES, one),
    "manifest bytes": (overlay_folder.read_manifest, overlay_folder.LIMIT_MANIFEST_BYTES, lambda n: {overlay_folder.MANIFEST: n}),
}  # fmt: skip


def fullest_stg():
    line = "OBJECT_SHARED a 1 2 3 4 5 6\n"
    return one(
        line.replace("a", "a" * (stg.LIMIT_BYTES // stg.LIMIT_LINES - len(line) + 1)) * stg.LIMIT_LINES
    )


def fullest_properties():
    """At the greatest depth, with the longest names, and a fifth of them in one chain of aliases."""
    depth, links = xml.LIMIT_DEPTH - 2, property_list.LIMIT_NODES // 5
    chain = "".join(f'<a alias="/a[{n + 1}]"/>' for n in range(links - 1)) + "<a>1</a>"
    leaves = "<b/>" * (property_list.LIMIT_NODES - links - depth)
    return one(properties(chain + nested(depth, leaves, "n" * property_list.LIMIT_NAME_LENGTH)))


def fullest_mission():
    """The last group is the target of each objective, and its type is unknown."""
    data = json.loads(mission(plans.MAX_GROUPS, commander=commanders(plans.MAX_COMMANDERS, 200)))
    for number, group in enumerate(reversed(data["group"])):
        group |= {"name": f"G{number}", "country": f"C{number}"}
    data["group"][-1]["type"] = "VAM"
    return {"m.json": json.dumps(data), "g": each(GOAL, script.MAX_GOALS)}


def far_pushbacks():
    count = 2000
    nodes = [(n % 100 * 30, n // 100 * 30) for n in range(count)]
    stands = [(3 * n, -50, count - 1) for n in range(count // 10)]
    arcs = [(n, n + 1) for n in range(count - 1)] + [(count + n, n) for n in range(len(stands))]
    return {GROUNDNET: groundnet(nodes, arcs, stands), THRESHOLDS: thresholds()}


# The reader, the files, and what it says.
WORST = {
    "full stg": (read_stg, fullest_stg, "read (1000000,)"),
    "one stg line": (read_stg, lambda: one("OBJECT " + "ab " * (stg.LIMIT_BYTES // 3 - 3)), "2,000 characters"),
    "one wide stg line": (read_stg, lambda: one(("#" * (stg.LIMIT_BYTES // 2 - 1)).encode("utf-16")), "UTF-16"),
    "full properties": (read_properties, fullest_properties, "read 100001"),
    "entity bomb": (read_properties, lambda: one('<!DOCTYPE a [<!ENTITY a "&a;&a;">]>' + properties("&a;")), "entities are not expanded"),
    "include loop": (read_properties, lambda: one(properties("", ' include="a"')), "Break the loop"),
    "misspelt joints": (read_tile, lambda: objects(1, "<type>jetway</type>" + each("<jetway{}/>", 30_000)), "more than 500"),
    "wide model": (export_static, lambda: objects(model="p.xml") | {TILE.with_name("p.xml"): properties("<path>m.ac</path>" + "<a/>" * 20_000)}, "read 1"),
    "full picture": (export_upload, lambda: textured('texture "t.png"\n', png(*[model_upload.MOST_PIXELS] * 2)), "read 1"),
    "endless kids": (export_upload, lambda: objects() | {TILE.with_name("m.ac"): MODEL.format("").replace("kids 0\n", "kids 99999999\n" * 50)}, "read 1"),
    "full ground network": (read_airport, lambda: airport(reader.LIMIT_NODES, reader.LIMIT_STANDS), "read (12000, 1)"),
    "far pushbacks": (read_airport, far_pushbacks, "read (2200, 1"),
    "fleets with no aircraft": (read_flights, lambda: {TIMETABLE: timetable(each(flight("A", "F{}"), 5000)), "AI/Traffic/B/b.xml": timetable(aircraft("Q") * 20_000)}, "no usable <aircraft>"),
    "full mission": (read_mission, fullest_mission, 'there is no type "VAM"'),
    "empty waypoints": (read_mission, lambda: plan(200, group={"waypoint": [{}] * 1000}), "it has no position"),
    "empty groups": (read_mission, lambda: {"m.json": '{"group":[' + "{}," * (json_text.LIMIT_VALUES // 2 - 9) + "{}]}"}, "the limit is 20,000"),
    "line ends": (read_mission, lambda: {"m.json": "{" + "\r" * 16_000_000 + '"group": 0}'}, "m.json:16000001: "),
    "full script": (read_goals, lambda: one(GOAL.format(0).replace("}", " blocked_for={" + "a " * (goals.LIMIT_SCRIPT_BYTES // 2 - 50) + "}}")), "read 1"),
    "full settings": (read_settings, lambda: one(each("k{}" + ".a" * settings_file.LIMIT_DOTS + "=1\n", 240)), 'no setting "k0"'),
}  # fmt: skip


@pytest.fixture
def said(tmp_path):
    """What a reader says to each of some sets of files."""

    def run(read, *inputs):
        folders = [tmp_path / str(number) / "scenery" for number in range(len(inputs))]
        for folder, files in zip(folders, inputs, strict=True):
            write(folder, files)
        return capped(outcomes, read, folders)

    yield run
    shutil.rmtree(tmp_path)


def names(text, limit):
    return any(f" {number}{end}" in text for number in (f"{limit:,}", limit) for end in " .")


@pytest.mark.parametrize(
    "case", [pytest.param(each, marks=[pytest.mark.audit] * (each == "apt.dat unpacked")) for each in PAST]
)
def test_just_past_a_limit_the_error_names_it(case, said):
    read, limit, files = PAST[case]
    assert names(said(read, files(limit + 1))[0], limit)


@pytest.mark.parametrize("case", EDGES)
def test_input_at_a_limit_is_read_and_the_next_is_not(case, said):
    read, limit, files = EDGES[case]
    text, past = said(read, files(limit), files(limit + 1))
    assert names(past, limit)
    assert 'no setting "a"' in text if read is read_settings else text.startswith("read")
    assert not names(text.removeprefix("read "), limit)


@pytest.mark.audit
@pytest.mark.parametrize("case", WORST)
def test_the_worst_input_within_the_limits_is_handled(case, said):
    read, files, words = WORST[case]
    assert words in said(read, files())[0]


def test_the_cap_on_memory_holds():
    with pytest.raises(AssertionError, match="MemoryError"):
        capped(bytearray, 2_000_000_000)
