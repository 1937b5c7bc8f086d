"""An AI object's model, standing still in its rest pose without the add-on."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from lxml import etree

from fgai.authoring.model_files import ModelFiles
from fgai.authoring.object_set import AiObject
from fgai.files.resources import PROPERTY_LISTS
from fgai.world.entity import Value
from stg_tools.errors import FileError
from stg_tools.property_list import Node, read_property_list

_UNITS = {"rotate": "deg", "translate": "m"}


def far_model(item: AiObject) -> Path:
    definition = item.placement.definition
    return Path(definition.static_model or definition.animated_model)


def rest_values(item: AiObject) -> dict[str, Value]:
    return {**item.built.properties, **item.built.rest_pose}


class StillModel:
    """A model XML with its includes worked in, and constants for the object's own properties."""

    def __init__(self, file: Path, values: Mapping[str, Value], files: ModelFiles) -> None:
        """Raises FileError."""
        self._file, self._values = file, values
        root = read_property_list(file, files.roots)
        texture_path = root.get("texture-path")
        self.texture_folders = files.texture_folders(
            str(texture_path.value) if texture_path else "", file.parent
        )
        self.named: dict[etree._Element, Path] = {}  # the elements that name files
        self.is_changed = False
        self._files = files
        self._root = etree.Element("PropertyList")
        self._copy(root, self._root)
        for element in list(self._root.iter("property")):
            if (name := (element.text or "").strip()) in values:
                self._fix(element, values[name])

    @property
    def shape(self) -> Path | None:
        """What its own <path> names."""
        path = self._root.find("path")
        return None if path is None else self.named.get(path)

    def write(self, new_name: Callable[[Path], str], texture_path: str = "") -> bytes:
        for element, file in self.named.items():
            element.text = new_name(file)
        if texture_path:
            _set(self._root, "texture-path", texture_path)
        etree.indent(self._root)
        return (
            b'<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(self._root, encoding="utf-8") + b"\n"
        )

    def _copy(self, node: Node, element: etree._Element) -> None:
        is_ours = self._file.is_relative_to(PROPERTY_LISTS)
        counts: Counter[str] = Counter()
        for child in sorted(node.children, key=lambda child: child.index):
            kind = child.get("type")
            talks_to_addon = is_ours and (
                child.name == "nasal" or (kind is not None and kind.value == "pick")
            )
            if talks_to_addon or (element is self._root and child.name == "texture-path"):
                continue
            copy = etree.SubElement(element, child.name, {"type": child.type} if child.type else {})
            if child.index != counts[child.name]:
                copy.set("n", str(child.index))
            counts[child.name] += 1
            if child.value is None:
                self._copy(child, copy)
                continue
            copy.text = text = str(child.value).lower() if isinstance(child.value, bool) else str(child.value)
            if found := self._files.find(text, self._file.parent, child.file.parent, *self.texture_folders):
                self.named[copy] = found
            elif child.name == "path" and text:
                raise FileError(child.file, child.line, f'the model "{text}" is missing. Correct the path.')

    def _fix(self, element: etree._Element, value: Value) -> None:
        """A use that is not handled here reads a property that nothing sets, which is 0."""
        parent = element.getparent()
        assert parent is not None
        kind = parent.findtext("type") or ""
        if parent.tag == "text":
            _set(parent, "type", "literal")
            _set(parent, "text", value)
        elif isinstance(value, str):
            return
        elif any(above.tag == "expression" for above in element.iterancestors()):
            element.addnext(constant := etree.Element("value"))
            constant.text = str(float(value))
        elif kind in _UNITS and parent.find("interpolation") is not None:
            _set(parent, f"starting-position-{_UNITS[kind]}", float(value))
        elif kind in _UNITS:
            _fold(parent, value, "factor", f"offset-{_UNITS[kind]}")
        elif kind == "scale" and parent.find("interpolation") is None:
            for axis in "xyz":
                _fold(parent, value, f"{axis}-factor", f"{axis}-offset")
        else:
            return
        parent.remove(element)
        self.is_changed = True


def _fold(animation: etree._Element, value: float, factor: str, offset: str) -> None:
    try:
        total = value * float(animation.findtext(factor) or 1) + float(animation.findtext(offset) or 0)
    except ValueError:  # such as a <random> range
        total = value
    _set(animation, offset, round(total, 6))


def _set(parent: etree._Element, name: str, value: Value) -> None:
    for old in parent.findall(name):
        parent.remove(old)
    etree.SubElement(parent, name).text = str(value)
