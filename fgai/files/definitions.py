"""From an OBJECT_AI record and its property file to a placement."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from fgai.files import mechanisms
from fgai.files.resources import PROPERTY_LISTS
from fgai.jetways.kinematics import JOINT_PATHS
from fgai.scenery.objects import DEFAULT_RANGE_M, Definition, Placement
from fgai.sim.object_types import OBJECT_TYPES
from fgai.world.entity import Value
from fgai.world.errors import suggestion
from fgai.world.properties import RESERVED
from fgai.world.track import Pose
from stg_tools.errors import FileError
from stg_tools.files import Watcher, find_nearby, is_absolute
from stg_tools.property_list import Node, guess_type, read_property_list
from stg_tools.stg import Record
from stg_tools.tiles import scenery_root

LIMIT_BYTES = 1_000_000  # with its includes
# All of them go to the simulator each time that the object is loaded.
LIMIT_PROPERTIES = 500
LIMIT_TEXT_LENGTH = 1000

_SETTINGS = ("name", "type", "animated-model", "static-model", "range-m")
_JETWAY_PARTS = ("geometry", "jetway")
# A file may give first values to some of the names that no task may animate.
_RESERVED = RESERVED - {"jetway", "callsign", "velocities", "id", "valid", *_SETTINGS}


def pose_of(record: Record) -> Pose:
    """The pose at which an AI model is drawn as an OBJECT_STATIC with the record's numbers is.

    An STG line turns the model about its own axes (x aft, z up) and an AI object about the body's
    (x forward, z down). They share y, so pitch keeps its sign while heading and roll lose theirs.
    """
    if record.lat is None or record.lon is None:
        raise ValueError(f"{record.token} has no position")
    heading_deg, roll_deg = -(record.heading or 0.0) % 360.0, 0.0 - (record.roll or 0.0)
    return Pose(record.lat, record.lon, record.elev or 0.0, heading_deg, record.pitch or 0.0, roll_deg)


class DefinitionReader:
    """Reads each property file once, so make a new reader to see changes."""

    def __init__(
        self,
        scenery_roots: Sequence[Path],
        fg_root: Path | None,
        warn: Callable[[FileError], object] = lambda warning: None,
        watch: Watcher | None = None,
    ) -> None:
        roots = [*scenery_roots, *([fg_root] if fg_root else []), PROPERTY_LISTS]
        self._roots = [Path(root).absolute() for root in roots]
        self._warn = warn
        self._watch = watch
        self._known: dict[tuple[Path, str], Definition | FileError] = {}

    def place(self, record: Record, stg_file: Path) -> Placement:
        """Raises FileError, which names the property file or the STG line, whichever is at fault."""
        folder, name = stg_file.absolute().parent, record.path or ""
        if (folder, name) not in self._known:
            file = find_nearby(folder, name, [folder, *self._roots], self._watch)
            if file is None:
                message = _not_found("property file", name, "STG file")
                raise FileError(stg_file, record.line, message + suggestion(name, _stock_files(name)))
            try:
                self._known[folder, name] = self._read(file, [folder, *self._roots])
            except FileError as error:
                self._known[folder, name] = error
        definition = self._known[folder, name]
        if isinstance(definition, FileError):
            raise definition.with_traceback(None)
        if record.roll:
            message = (
                "FlightGear draws AI scenery objects without roll. Put the tilt in the model's <offsets>."
            )
            self._warn(FileError(stg_file, record.line, message))
        return Placement(definition, pose_of(record), f"{stg_file.name}:{record.line}")

    def place_file(self, file: Path) -> Placement:
        """At no place in particular. It may be named as in an STG line. Raises FileError."""
        found = file if file.is_file() else find_nearby(Path.cwd(), file.as_posix(), self._roots)
        if found is None:
            raise FileError(file, None, "there is no such file. Check the path.")
        found = found.absolute()
        definition = self._read(found, [found.parent, scenery_root(found), *self._roots])
        return Placement(definition, Pose(0.0, 0.0, 0.0, 0.0), found.name)

    def _read(self, file: Path, roots: list[Path]) -> Definition:
        if file.suffix.lower() == ".ac":
            raise FileError(file, None, "this is a model. Name a property file with it as <animated-model>.")
        root = read_property_list(file, roots, self._watch, LIMIT_BYTES)
        if not _text(root, "animated-model"):
            if root.all("path"):
                raise root.error(
                    "<animated-model> is missing: this is a model. Name it as that in a property file, "
                    "or place it with OBJECT_SHARED or OBJECT_STATIC."
                )
            raise root.error("<animated-model> is missing or empty. Name the object's model in it.")
        if any(islice((node for _, node in root.walk() if node.value is not None), LIMIT_PROPERTIES, None)):
            raise root.error(f"there are more than {LIMIT_PROPERTIES} properties. Keep to those in use.")
        animated_model, static_model = self._model(root, "animated-model", roots), None
        if _text(root, "static-model"):
            try:
                static_model = self._model(root, "static-model", roots)
            except FileError as error:
                self._warn(FileError(error.file, error.line, f"{error.message} The animated one stands in."))
        type_ = _text(root, "type").lower() or "generic"
        if type_ not in OBJECT_TYPES:
            cure = suggestion(type_, OBJECT_TYPES) or f" Use one of {', '.join(OBJECT_TYPES)}."
            self._warn(
                root.all("type")[0].error(f'the type "{type_}" is unknown, and acts as generic.{cure}')
            )
        range_m = guess_type(_text(root, "range-m") or str(DEFAULT_RANGE_M))
        if isinstance(range_m, str | bool) or range_m < 0:
            raise root.all("range-m")[0].error(f'<range-m> is "{range_m}". Give metres, such as 100 or 62.5.')
        name = " ".join(_text(root, "name").split()) or file.stem
        declared = [node for node in root.all(mechanisms.ELEMENT) if mechanisms.is_declaration(node)]
        for warning in _ignored(root, type_):
            self._warn(warning)
        if type_ == "jetway" and (geometry := root.get("geometry")):
            mechanisms.check_geometry(geometry)
        if not declared or type_ == "jetway":
            return Definition(name, animated_model, static_model, type_, float(range_m), self._extras(root))
        if len(declared) > 1:
            raise declared[1].error("<mechanism> is given again. Put all joints and poses in one.")
        extras, mechanism = self._extras(root, mechanisms.ELEMENT), mechanisms.read_mechanism(declared[0])
        type_ = type_ if type_ in OBJECT_TYPES else "generic"
        return Definition(name, animated_model, static_model, type_, float(range_m), extras, mechanism)

    def _model(self, root: Node, setting: str, roots: list[Path]) -> str:
        node, name = root.all(setting)[0], _text(root, setting)
        # A setting that comes from an include is looked for beside that file first.
        for folder in dict.fromkeys([node.file.parent, root.file.parent]):
            found = find_nearby(folder, name, [root.file.parent, *roots], self._watch)
            if found == root.file:
                raise node.error(f"<{setting}> names this property file. Name the model's own file.")
            if found:
                return str(found)
        raise node.error(_not_found("model", name, "property file"))

    def _extras(self, root: Node, *declared: str) -> dict[str, Value]:
        for node in root.children:
            if node.name in _RESERVED:
                self._warn(node.error(f"<{node.name}> is dropped: the add-on uses that name. Rename it."))
            elif node.name in _SETTINGS:
                if node is not root.all(node.name)[0]:
                    self._warn(node.error(f"<{node.name}> is given again, and the first counts. Remove one."))
            elif close := difflib.get_close_matches(node.name.lower(), _SETTINGS, 1, 0.82):
                self._warn(node.error(f"<{node.name}> is not a setting. Did you mean <{close[0]}>?"))
        return {
            path: _typed_value(node)
            for path, node in root.walk()
            if node.value is not None
            and re.split(r"[\[/]", path)[0] not in (*_RESERVED, *_SETTINGS, *declared)
        }


def _ignored(root: Node, type_: str) -> Iterator[FileError]:
    """What is copied like any other property, though its author surely meant it to move something."""
    for node in root.children:
        if mechanisms.is_declaration(node):
            if node.name != mechanisms.ELEMENT:
                yield node.error(f"<{node.name}> moves nothing. Did you mean <{mechanisms.ELEMENT}>?")
            elif type_ == "jetway":
                yield node.error(f"a jetway's <{node.name}> moves nothing. Make it an object of its own.")
    if type_ == "jetway":
        for node in root.children:
            if node.children and node.name not in _JETWAY_PARTS:
                for part in difflib.get_close_matches(node.name.lower(), _JETWAY_PARTS, 1, 0.82):
                    yield node.error(f"<{node.name}> is not read. Did you mean <{part}>?")
        for path, node in root.walk():
            if node.value is None or path in JOINT_PATHS or path.count("/") > 1:
                continue
            if close := difflib.get_close_matches(
                f"jetway/{path.lower().removeprefix('jetway/')}", JOINT_PATHS, 1, 0.9
            ):
                yield node.error(f"{path} is no joint. Did you mean {close[0]}?")


def _typed_value(node: Node) -> Value:
    text = _short_text(node)
    return guess_type(text) if node.value is None or node.type in (None, "unspecified") else node.value


def _text(root: Node, setting: str) -> str:
    nodes = root.all(setting)
    if nodes and nodes[0].value is None:
        raise nodes[0].error(f"<{setting}> holds other elements. Give it plain text.")
    return _short_text(nodes[0]).strip() if nodes else ""


def _short_text(node: Node) -> str:
    if len(text := str(node.value)) > LIMIT_TEXT_LENGTH:
        raise node.error(f"<{node.name}> is longer than {LIMIT_TEXT_LENGTH} characters. Shorten it.")
    return text


def _stock_files(name: str) -> list[str]:
    """Those that come with fgai, in the folder that `name` begins with."""
    folder = name.partition("/")[0]
    pattern = {"mechanisms": "*.xml", "jetways": "*-jetway.xml"}.get(folder)
    return [f"{folder}/{file.name}" for file in (PROPERTY_LISTS / folder).glob(pattern)] if pattern else []


def _not_found(what: str, name: str, neighbour: str) -> str:
    if is_absolute(name):
        return f'the {what} "{name}" has an absolute path. Give its path from the {neighbour}\'s folder.'
    return (
        f'the {what} "{name}" is not beside the {neighbour}, in a scenery folder or in FlightGear\'s data. '
        "Put it there, or correct the path."
    )
