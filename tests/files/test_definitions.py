import numpy as np
import pytest

from fgai.files import definitions
from fgai.files.definitions import DefinitionReader, pose_of
from stg_tools.errors import FileError
from stg_tools.files import write_atomically
from stg_tools.stg import Record

TILE = "scenery/Objects/w030n60/w023n63"
MODEL = "<animated-model>gate.ac</animated-model>"


class Scenery:
    def __init__(self, folder):
        self.folder = folder
        self.warnings = []
        self.save(f"{TILE}/gate.ac")

    def save(self, name, body=""):
        write_atomically(self.folder / name, f"<PropertyList>\n{body}\n</PropertyList>".encode())
        return self.folder / name

    def place(self, body=None, path="gate-4.xml", roll=0.0):
        if body is not None:
            self.save(f"{TILE}/gate-4.xml", body)
        reader = DefinitionReader([self.folder / "scenery"], self.folder / "data", self.warnings.append)
        record = Record(7, "OBJECT_AI", path, -22.6, 63.99, 50.0, 90.0, 0.0, roll)
        return reader.place(record, self.folder / TILE / "2582136.stg")


@pytest.fixture
def scenery(tmp_path, monkeypatch):
    monkeypatch.setattr(definitions, "PROPERTY_LISTS", tmp_path / "ours")
    return Scenery(tmp_path)


def turn(axis, degrees):
    i, j = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    matrix, angle = np.eye(3), np.radians(degrees)
    matrix[[i, j, j, i], [i, j, i, j]] = np.cos(angle), np.cos(angle), np.sin(angle), -np.sin(angle)
    return matrix


def test_the_pose_turns_a_model_as_the_stg_line_does():
    pose = pose_of(Record(1, "OBJECT_AI", "a.xml", -22.6, 63.99, 50.0, 37.0, 11.0, -23.0))
    # From model to north-east-down, by SimGear's ReaderWriterSTG and by its SGModelPlacement.
    static = turn("y", 180) @ turn("z", 37) @ turn("y", 11) @ turn("x", -23)
    ai = turn("z", pose.heading_deg) @ turn("y", pose.pitch_deg) @ turn("x", pose.roll_deg) @ turn("y", 180)
    assert np.allclose(static, ai)
    assert pose[:4] == (63.99, -22.6, 50.0, 323.0)


def test_defaults(scenery):
    placement = scenery.place(MODEL)
    model = str(scenery.folder / TILE / "gate.ac")
    assert placement.definition == definitions.Definition("gate-4", model, None, "generic", 100.0, {})
    assert (placement.source, scenery.warnings) == ("2582136.stg:7", [])


def test_a_full_file(scenery):
    far = scenery.save(f"{TILE}/far.ac")
    definition = scenery.place(
        f"""{MODEL}<name> 007 </name><type>Jetway</type><static-model>far.ac</static-model>
        <range-m>62.5</range-m>
        <jetway><extension-m>2.5</extension-m><state>parked</state><door>1</door><door>true</door></jetway>
        <gate type="string">04</gate>"""
    ).definition
    assert (definition.name, definition.type, definition.range_m) == ("007", "jetway", 62.5)
    assert (definition.static_model, scenery.warnings) == (str(far), [])
    extras = {"extension-m": 2.5, "state": "parked", "door": 1, "door[1]": True}
    assert repr(definition.properties) == repr({f"jetway/{k}": v for k, v in extras.items()} | {"gate": "04"})


def test_the_order_of_look_up(scenery):
    for place in ("ours", "data", "scenery", TILE):
        scenery.save(f"{place}/Gates/a.xml", f"<name>{place}</name>{MODEL}")
        assert scenery.place(path="gates\\A.xml").definition.name == place
    for place in ("ours", "data", "scenery", TILE, f"{TILE}/Gates"):
        model = scenery.save(f"{place}/Models/m.ac")
        scenery.save(f"{TILE}/Gates/a.xml", "<animated-model>Models/m.ac</animated-model>")
        assert scenery.place(path="Gates/a.xml").definition.animated_model == str(model)


def test_a_shared_definition_brings_its_model(scenery):
    scenery.save("ours/Jetways/base.xml", "<type>jetway</type><animated-model>m.xml</animated-model>")
    model = scenery.save("ours/Jetways/m.xml")
    definition = scenery.place('<x include="Jetways/base.xml" omit-node="y"/><name>A</name>').definition
    assert (definition.name, definition.type, definition.animated_model) == ("A", "jetway", str(model))


def test_paths_never_leave_the_roots(scenery):
    outside = scenery.save("outside.xml", MODEL)
    scenery.save("scenery/inside.xml", MODEL)
    assert scenery.place(path="../../../inside.xml").definition.name == "inside"
    for path in ("../../../../outside.xml", str(outside)):
        with pytest.raises(FileError, match=r"2582136\.stg:7: the property file"):
            scenery.place(path=path)
        with pytest.raises(FileError, match=r"gate-4\.xml:2: the model"):
            scenery.place(f"<animated-model>{path}</animated-model>")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<path>gate.ac</path>", ":1: <animated-model> is missing"),
        ("<animated-model>gate-4.xml</animated-model>", ":2: .* names this property file"),
        (f"{MODEL}<range-m>100 m</range-m>", ":2: .*Give metres"),
        (f"{MODEL}<range-m>-1</range-m>", ":2: .*Give metres"),
        (f"{MODEL}<name><a/></name>", ":2: .*plain text"),
        (MODEL + "<a/>" * 500, "more than 500"),
        (f"{MODEL}<a>{'x' * 1001}</a>", "longer than"),
    ],
    ids=lambda value: value[-25:],
)
def test_errors(scenery, body, cause):
    with pytest.raises(FileError, match=cause):
        scenery.place(body)


@pytest.mark.parametrize(
    ("body", "cause", "kept"),
    [
        ("<unload>true</unload>", "<unload> is dropped", {}),
        ('<position n="1"><altitude-ft>1</altitude-ft></position>', "<position> is dropped", {}),
        ("<static-model>none.ac</static-model>", "stands in", {}),
        ("<type>jetwya</type>", 'Did you mean "jetway"', {}),
        (MODEL, "given again", {}),
        ("<range_m>5</range_m>", "Did you mean <range-m>", {"range_m": 5}),
    ],
)
def test_warnings(scenery, body, cause, kept):
    assert scenery.place(MODEL + body).definition.properties == kept
    (warning,) = scenery.warnings
    assert (warning.line, cause in warning.message) == (2, True)


def test_roll_is_warned_of(scenery):
    scenery.place(MODEL, roll=3.0)
    (warning,) = scenery.warnings
    assert (warning.line, "without roll" in warning.message) == (7, True)
