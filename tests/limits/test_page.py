"""docs/limits.md states what the code enforces."""

import re

from fgai.api.client import events
from fgai.api.mqtt import intake, mailbox, service
from fgai.api.web import clients, editor, operations
from fgai.apron import plan
from fgai.authoring import folder, model_files, posing
from fgai.authoring.exports import model_upload, static
from fgai.behaviours.mechanisms import declaration
from fgai.bridge import hub
from fgai.bridge.mirroring import attendance, replica
from fgai.bridge.simulator import exchange
from fgai.cli import simulate
from fgai.commands import creation, objects, parsing, task_text, traffic
from fgai.files import (
    btg,
    definitions,
    documents,
    goals,
    jetways_xml,
    json_text,
    settings_file,
    tiles,
    timetable_records,
    timetables,
    user_track,
)
from fgai.files.airport import apt_chart, apt_dat, dat_index, runway_use, structures
from fgai.files.airport.groundnet import reader
from fgai.goals import script
from fgai.jetways.user import facts
from fgai.link import codec, control, fgfsrc, launcher, stand_ins, telnet
from fgai.motion.keeping_clear import view
from fgai.routes import mission
from fgai.setup import changes
from fgai.tasks import manager, task
from fgai.world import properties
from stg_tools import check, property_list, stg, xml
from tests.support.paths import REPO

UNITS = {" MB": 1_000_000, " kB": 1000, " km": 1000, " days": 86_400, "%": 0.01, "": 1}


def nasal(file, name):
    return int(re.search(rf"\b{name}: (\d+)", (REPO / "nasal" / file).read_text(encoding="utf-8"))[1])


def enforced():
    """Each row's numbers, in its order."""
    return {
        "Any XML file": [
            xml.LIMIT_BYTES, xml.LIMIT_TAGS, xml.LIMIT_ATTRIBUTES, xml.LIMIT_ELEMENT_ATTRIBUTES,
            xml.LIMIT_DEPTH,
        ],
        "Any PropertyList, with its includes": [
            xml.LIMIT_BYTES, property_list.LIMIT_NODES, property_list.LIMIT_INCLUDES, xml.LIMIT_DEPTH,
            property_list.LIMIT_NAME_LENGTH,
        ],
        "Any JSON file": [json_text.LIMIT_VALUES, xml.LIMIT_DEPTH, json_text.MOST_OUTLINED],
        "STG file": [stg.LIMIT_BYTES, stg.LIMIT_LINES, stg.LIMIT_PROBLEMS],
        "STG record": [stg.LIMIT_LINE_LENGTH],
        "`OBJECT_AI` lines": [tiles.LIMIT_OBJECTS, check.STRAY_LIMIT_M],
        "An object's property file, with its includes": [
            definitions.LIMIT_BYTES, definitions.LIMIT_PROPERTIES, definitions.LIMIT_TEXT_LENGTH,
            declaration.MAX_PARTS,
        ],
        "Model, to export or merge": [
            model_files.LIMIT_BYTES, model_files.LIMIT_TEXTURES, static.MOST_LEVELS, model_upload.MOST_PIXELS,
        ],
        "`ICAO.jetways.xml`": [jetways_xml.LIMIT_JETWAYS, jetways_xml.LIMIT_ELEMENTS],
        "Ground network": [
            reader.LIMIT_STANDS, reader.LIMIT_NODES, reader.LIMIT_ARCS, reader.LIMIT_JUNCTION_ARCS,
            reader.MAX_RADIUS_M,
        ],
        "Thresholds": [apt_dat.LIMIT_RUNWAYS],
        "`apt.dat`": [
            dat_index.LIMIT_BYTES, dat_index.LIMIT_ROWS, apt_dat.LIMIT_RUNWAYS, apt_chart.LIMIT_ROWS,
        ],
        "Model, to film or to check its names": [posing.LIMIT_PARTS],
        "A static jetway's model or texture": [stand_ins.LIMIT_BYTES],
        "`ICAO.rwyuse.xml`": [runway_use.LIMIT_USES],
        "Models that stands keep clear of": [
            structures.LIMIT_BYTES, structures.LIMIT_ALL_BYTES, structures.LIMIT_PARTS,
        ],
        "Timetable file, with its includes": [
            timetable_records.LIMIT_BYTES, timetable_records.LIMIT_FLIGHTS, timetable_records.LIMIT_INCLUDES,
            timetable_records.LIMIT_INCLUDE_DEPTH, xml.LIMIT_TAGS,
        ],
        "An airport's timetable": [timetables.LIMIT_MOVEMENTS, timetables.LIMIT_AIRCRAFT],
        "Mission file": [documents.LIMIT_JSON_BYTES, documents.LIMIT_NAMES],
        "Mission": [
            mission.MAX_GROUPS, mission.MAX_MISSION_UNITS, mission.MAX_MISSION_TASKS, mission.MAX_COMMANDERS,
            mission.MAX_AREAS,
        ],
        "Group": [mission.MAX_UNITS, mission.MAX_WAYPOINTS, mission.MAX_ACTIONS],
        "Commander; minefield": [mission.MAX_OBJECTIVES, mission.MAX_MINES],
        "Goal script": [goals.LIMIT_SCRIPT_BYTES, script.MAX_GOALS, script.MAX_WORD],
        "Objectives for `fgai goals`": [goals.LIMIT_OBJECTIVES_BYTES, goals.LIMIT_OBJECTIVES],
        "Vehicle type": [],
        "The user's track": [user_track.LIMIT_BYTES],
        "Terrain file": [btg.LIMIT_BYTES],
        "A turnaround's plan": [plan.MAX_STEPS],
        "Door file": [facts.MAX_DOORS],
        "`settings.toml`": [settings_file.LIMIT_BYTES, settings_file.LIMIT_DOTS],
        "FlightGear's `fgfsrc`; its launcher's settings": [fgfsrc.LIMIT_BYTES, launcher.LIMIT_BYTES],
        "A file that `fgai install` replaces": [changes.LIMIT_BYTES],
        "An overlay's record of its files": [folder.LIMIT_MANIFEST_BYTES],
        "Line": [parsing.MAX_LINE, creation.MAX_NAME],
        "Tasks": [
            task.MAX_NESTING, task.MAX_SUBTASKS, task_text.MAX_STEPS,
            manager.MAX_JOBS, properties.MAX_WATCHED,
        ],
        "Spawned objects": [objects.MAX_OBJECTS, objects.MAX_VALUES],
        "FlightGear's properties": [properties.MAX_TEXT_BYTES, exchange.MAX_UNANSWERED, hub.ANSWER_S],
        "A crowd of ships or vehicles": [view.MOST_IN_VIEW],
        "Traffic": [traffic.MOST_MOVEMENTS, traffic.MOST_DRAWN],
        "`simulate --for`": [simulate.LONGEST_S],
        "Command port: clients; a request": [control.MAX_CLIENTS, control.LINE_BYTES],
        "Command port: all commands together": [hub.SHARE],
        "Command port: what a client has not read": [control.UNREAD_BYTES],
        "Events that a script has not taken": [events.MAX_UNREAD_EVENTS],
        "`/fgai/commands`": [nasal("Commands.nas", "MAX_BYTES"), nasal("Commands.nas", "MAX_BACKLOG")],
        "A track given to the add-on": [nasal("Animation.nas", "MAX_SAMPLES")],
        "The link: a message; a line over telnet": [codec.MESSAGE_BYTES, telnet.LINE_BYTES],
        "The link over UDP": [],
        "Web: open pages; a message": [clients.MAX_CLIENTS, clients.MAX_MESSAGE_BYTES],
        "Web: requests": [
            clients.REQUESTS_PER_S, clients.REQUESTS_AT_ONCE, clients.MAX_PENDING, operations.SHARE_OF_TIME,
        ],
        "Web: taking in an update": [clients.STALLED_S],
        "Web: a mission": [editor.MAX_MISSION_BYTES, editor.MAX_UNITS],
        "MQTT: a command": [mailbox.COMMAND_BYTES],
        "MQTT: commands run": [service.COMMANDS_PER_S],
        "MQTT: commands waiting": [mailbox.WAITING_PER_NAME, mailbox.WAITING],
        "MQTT: refused commands read": [1 / intake.REFUSAL_S],
        "MQTT: state": [service.STATES_PER_S],
        "MQTT: messages waiting to go out": [mailbox.OUTGOING_MESSAGES, mailbox.OUTGOING_BYTES],
        "Mirrors; a report from one; objects in one": [
            attendance.MAX_MIRRORS, intake.REPORT_BYTES, replica.MAX_OBJECTS,
        ],
    }  # fmt: skip


def test_the_page_has_the_numbers_of_the_code():
    page = (REPO / "docs" / "limits.md").read_text(encoding="utf-8")
    number = re.compile(rf"\b(\d+(?:,\d\d\d)*)({'|'.join(UNITS)})")
    stated = {
        what: [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in number.findall(limit)]
        for what, limit in re.findall(r"^\| (.+?) \| (.+?) \|", page, re.MULTILINE)
        if what != "What"
    }
    assert stated == enforced()


def test_the_add_on_and_the_bridge_agree_on_the_longest_text():
    assert nasal("Bridge.nas", "MAX_TEXT_BYTES") == properties.MAX_TEXT_BYTES
