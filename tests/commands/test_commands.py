import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.commands.parsing import parse, quote
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation
from tests.support.paths import REPO


class Session:
    def __init__(self, *lines):
        offline = Offline(Installation(None, None), [EXAMPLES / "scenery"], Silent())
        self.registry, self.world = offline.registry, offline.simulation.world
        self._steps = offline.steps(100_000)
        for line in lines:
            self.do(line, 3)

    def do(self, line, seconds=0):
        """The events that follow."""
        reply = self.registry.execute(line)
        assert reply.ok, reply.text
        return [event for _ in range(seconds) for event in next(self._steps).events]


@pytest.fixture(scope="module")
def parked():
    return Session("park XMPL 1")


@pytest.mark.parametrize(
    ("line", "values", "named"),
    [
        ('  dock "Gate 4"\r\n', ["Gate 4"], {}),
        ("dock 'Gate \"4\"' O'Hare", ['Gate "4"', "O'Hare"], {}),
        ('dock "a ""b""" "" C:\\x "k=v"', ['a "b"', "", "C:\\x", "k=v"], {}),
        ('dock a-b="c d" e= f=g=h', [], {"a-b": "c d", "e": "", "f": "g=h"}),
        ('{"command": "dock", "jetway": 4}', [], {"jetway": 4}),
    ],
)
def test_parsing(line, values, named):
    assert parse(line) == ("dock", values, named)


@given(st.text().filter(lambda text: "=" not in text), st.text())
def test_a_shell_argument_stays_one_word(word, value):
    assert parse(f"do {quote(word)} {quote(f'key={value}')}") == ("do", [word], {"key": value})


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "no command"),
        ("dokc", 'Did you mean "dock"'),
        ("dock", "JETWAY is missing"),
        ('dock "Gate 1', "not closed"),
        ("retract Gate 1", "put quotes"),
        ("retract Gate1", 'Did you mean "Gate 1"'),
        ("retract a jetway=b", "given twice"),
        ("retract a speed=2", "not an argument"),
        ("retract FGAI1", "cannot retract"),
        ('remove "Gate 1"', "is scenery"),
        ("arrive XMPL stay-s=soon", 'stay-s is "soon"'),
        ("arrive XMPL stay-s=nan", "should be a number"),
        ("arrive XMPL stay-s=-1", "stay-s"),
        ("arrive XMPL type=B738X", 'Did you mean "B738"'),
        ("arrive XMPL 1", "holds stand"),
        ("arrive QQQQ", "QQQQ"),
        ('arrive XMPL name="a\nb"', "line break"),
        ("task FGAI1 taxy", 'Did you mean "taxi"'),
        ("task FGAI1 taxi stnd=2", 'stnd is not known. Did you mean "stand"'),
        ("task FGAI1 taxi 2 stop-when/duraton-s=2", 'Did you mean "duration-s"'),
        ("task FGAI1 repeat task/type=wait task/second=2", 'Did you mean "seconds"'),
        ("task FGAI1 taxi 2 zzz=1", "zzz is not known. Check its spelling"),
        ("task FGAI1 taxi", "stand is missing"),
        ("task FGAI1 taxi 1 stand=2", "given twice"),
        ("task FGAI1 pushback now", "too many"),
        ('{"command": "dock"', "like JSON"),
        ('{"jetway": "a"}', 'needs a "command"'),
        ('{"command": "dock", "jetway": []}', "should be text"),
        pytest.param('{"a":' + "[" * 9000, "like JSON", id="deep"),
        pytest.param(f"task FGAI1 sequence {'task/' * 1900}type=wait", "100 steps", id="steps"),
        pytest.param(f"task FGAI1 sequence task[{'9' * 9000}]/type=wait", "9 digits", id="index"),
        pytest.param("x" * 10_001, "at most", id="long"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(parked, line, says):
    before = parked.registry.execute("list")
    reply = parked.registry.execute(line)
    assert not reply.ok and says in reply.text
    assert parked.registry.execute("list") == before


COMMANDS = st.sampled_from(
    ["help", "list", "dock", "retract", "task", "tasks", "stop", "arrive", "park", "remove"]
)
WORDS = st.sampled_from(["XMPL", "FGAI1", "Gate 1", "taxi", "dock", "2", "stop-m=1e999"]) | st.text()
KEYS = st.sampled_from(["name", "type", "airport", "stand", "jetway", "stay-s", "kind", "simulation"])
VALUES = WORDS | st.none() | st.floats() | st.integers() | st.lists(st.booleans())


@given(
    st.text()
    | st.builds(lambda name, words: " ".join([name, *map(quote, words)]), COMMANDS, st.lists(WORDS))
    | st.builds(
        lambda name, rest: json.dumps({"command": name, **rest}), COMMANDS, st.dictionaries(KEYS, VALUES)
    )
)
def test_no_text_is_a_fault_of_ours(line):
    reply = Session().registry.execute(line)
    assert "a fault in fgai" not in reply.text
    assert len(reply.line.splitlines()) == 1


def test_help_and_the_manual_agree(parked):
    manual = "".join(page.read_text("utf-8") for page in (REPO / "docs").rglob("*.md"))
    usages = [row["usage"] for line in ("help", "tasks") for row in parked.registry.execute(line).data]
    assert [usage for usage in usages if f"`{usage}`" not in manual] == []


def test_only_what_heeds_options_shows_them(parked):
    aircraft, jetway = (parked.registry.execute(f'show "{name}"') for name in ("FGAI1", "Gate 1"))
    assert "roe weapons-free" in aircraft.text and aircraft.data["roe"] == "weapons-free"
    assert jetway.ok and "roe" not in jetway.text and "formation" not in jetway.data


def test_a_combo_of_too_many_tasks_is_refused(parked):
    line = json.dumps({"command": "task", "args": ["FGAI1", "sequence"], "task": ["x"] * 1001})
    assert "the limit is 1,000" in parked.registry.execute(line).text


def test_help_explains_a_task_too(parked):
    assert parked.registry.execute("help Orbit").text.startswith("task NAME orbit [")
    assert parked.registry.execute("help dock").text.startswith("dock [jetway")


def test_json_and_letter_case():
    session = Session('{"command": "PARK", "airport": "xmpl", "stand": 2, "name": " Hlið "}')
    events = session.do('task "gate 2" DOCK hlið', 120)
    assert [event.id for event in events if event.event == "docked"] == ["Hlið"]


def test_a_turnaround_carries_on_from_a_docked_stand():
    session = Session("park XMPL 2")
    session.do('dock "Gate 2"', 120)
    events = session.do("task FGAI1 turnaround stay-s=1", 400)
    own = [event.event for event in events if event.id == "FGAI1" and "parent_id" not in event.details]
    own = [name for name in own if name not in ("radio", "waiting")]
    assert own == ["on-stand", "undocked", "tug-attached", "pushback", "task-complete", "tug-detached"]


def test_an_aircraft_stopped_before_it_appears_frees_its_stand():
    session = Session()
    terrain, session.world.ground.oracle = session.world.ground.oracle, None
    session.do("arrive XMPL 1", 1)
    session.do("stop FGAI1")
    session.world.ground.oracle = terrain
    assert "on-stand" in [event.event for event in session.do("park XMPL 1", 3)]


def test_removed_is_an_aircrafts_last_event():
    events = Session("arrive XMPL").do("remove FGAI1", 2)
    assert [event.event for event in events] == ["task-stopped", "task-stopped", "removed"]
