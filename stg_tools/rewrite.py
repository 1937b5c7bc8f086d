"""Changes a PropertyList file so that it holds other data, and leaves the rest of its text alone.

An included file is never changed. A value of it is overridden with `n=`. No override can take a part away or
put one in between, so for that the include is written out.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from stg_tools.comparing import is_same, items_of, origins
from stg_tools.errors import FileError
from stg_tools.files import with_plain_ends
from stg_tools.property_list import Node, as_elements, read_property_list
from stg_tools.xml import decode_xml, line_of

PASSES = 6  # one that writes out an include, or changes what an alias points at, needs another

_PROLOG = re.compile(r"(?:[\s\ufeff]|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+", re.DOTALL)
_END = re.compile(r".*</PropertyList\s*>", re.DOTALL)

Element = etree._Element
Edit = Callable[[], object]


class Rewritten(NamedTuple):
    content: bytes
    written_out: list[str]  # the includes that are no more


def rewrite(content: bytes, path: Path, data: Mapping[str, Any]) -> Rewritten:
    """`content` is to lie at `path`. Raises FileError, and ValueError for what XML cannot hold."""
    written_out: list[str] = []
    for _ in range(PASSES):
        node = read_property_list(path, content=content)
        if is_same(node.to_data(), data):
            return Rewritten(content, written_out)
        saved = decode_xml(content)
        text = with_plain_ends(saved.text)
        head, end = _PROLOG.match(text), _END.match(text)
        before, after = head[0] if head else "", text[end.end() :] if end else "\n"
        root = etree.fromstring(
            "\n" * before.count("\n") + text[len(before) :], etree.XMLParser(resolve_entities=False)
        )
        for edit in _Part(node, root, None, written_out).edits(data):
            edit()
        text = before + etree.tostring(root, encoding="unicode") + after
        text = text.replace("\n", "\r\n") if "\r\n" in saved.text else text
        content = saved.mark + text.encode(saved.codec, "xmlcharrefreplace")
    raise FileError(path, None, "its includes or aliases undo this change. Make it in a text editor.")


class _Included(Exception):
    """What has to change comes from an include."""


class _Part:
    """A property, with the element that stands for it in the file itself, if any does."""

    def __init__(self, node: Node, element: Element | None, parent: "_Part | None", written_out: list[str]):
        self.node, self.element, self._parent, self._written_out = node, element, parent, written_out
        self.is_own = element is not None and not node.is_overridden

    @cached_property
    def parts(self) -> list["_Part"]:
        elements: dict[object, list[Element]] = defaultdict(list)
        for each in () if self.element is None else self.element.iterchildren(etree.Element):
            if each.get("omit-node") != "y":
                elements[self.node.file, line_of(each), each.tag].append(each)
        return [
            _Part(child, found.pop(0) if found else None, self, self._written_out)
            for child in sorted(self.node.children, key=lambda child: child.index)
            for found in [elements[child.file, child.line, child.name]]
        ]

    def edits(self, value: Any) -> list[Edit]:
        """All are planned before any is made, as the nodes tell of the file as it was."""
        if is_same(self.node.to_data(), value):
            return []
        if not (isinstance(value, Mapping) or self.node.children):
            return [partial(self._set, value)]
        try:
            wanted = value if isinstance(value, Mapping) else {}
            names = dict.fromkeys([*(each.name for each in self.node.children), *wanted])
            edits = [edit for name in names for edit in self._list_edits(name, items_of(wanted.get(name)))]
            return edits if self.node.children else [partial(self._set, ""), *edits]
        except _Included:
            if not self.is_own:
                raise
            return [self._write_out]

    def _list_edits(self, name: str, values: list[Any]) -> Iterator[Edit]:
        olds = [each for each in self.parts if each.node.name == name]
        found = origins([each.node.to_data() for each in olds], values)
        kept = [index for index in found if index is not None]
        gone = [olds[index] for index in sorted(set(range(len(olds))).difference(kept))]
        is_numbered = any(each.element is None or not each.is_own or each.element.get("n") for each in olds)
        if any(not each.is_own for each in gone) or (is_numbered and found[: len(kept)] != sorted(kept)):
            raise _Included
        for index, value in zip(found, values, strict=True):
            if index is not None:
                yield from olds[index].edits(value)
        if found != list(range(len(olds))):
            yield partial(self._arrange, name, olds, found, values, is_numbered)
        yield from (partial(_remove, each.made()) for each in gone)

    def _arrange(
        self, name: str, olds: list["_Part"], found: list[int | None], values: list[Any], is_numbered: bool
    ) -> None:
        parent, previous, last = self.made(), None, -1
        number = max((each.node.index for each in olds), default=0)
        for index, value in zip(found, values, strict=True):
            if index is not None and index > last:
                previous, last = olds[index].element, index
                continue
            element = _new(name, value) if index is None else _remove(olds[index].made())
            if is_numbered:
                element.set("n", str(number := number + 1))
            if is_numbered or not olds:
                previous = parent[-1] if len(parent) else None
            elif previous is None:
                previous = next(olds[0].made().itersiblings(etree.Element, preceding=True), None)
            previous = _insert(parent, previous, element, is_new=index is None)

    def made(self) -> Element:
        if self.element is None:
            assert self._parent
            parent, override = self._parent.made(), etree.Element(self.node.name, n=str(self.node.index))
            self.element = _insert(parent, parent[-1] if len(parent) else None, override)
        return self.element

    def _set(self, value: Any) -> None:
        element, new = self.made(), as_elements({"value": value})[0]
        element.attrib.pop("alias", "")
        if self.node.type or new.get("type") == "string":
            element.set("type", new.get("type", "string"))
        element.text = new.text

    def _write_out(self) -> None:
        """Afterwards its element holds all of it, with no numbers. Includes below it stay."""
        element, lasts = self.made(), dict[str, Element]()
        spliced = [each for each in element.iterchildren(etree.Element) if each.get("omit-node") == "y"]
        self._written_out += filter(
            None, (str(each.attrib.pop("include", "")) for each in (element, *spliced))
        )
        for each in spliced:
            _remove(each)
        for part in self.parts:
            name, own = part.node.name, part.element
            if own is not None:
                own.attrib.pop("n", "")
                if part.node.children and not part.is_own:
                    part._write_out()
            previous = lasts.get(name)
            if own is None:
                after = previous if name in lasts else next(reversed(lasts.values()), None)
                own = _insert(element, after, _new(name, part.node.to_data()))
            elif previous is not None and element.index(own) < element.index(previous):
                _insert(element, previous, _remove(own), is_new=False)
            lasts[name] = own


def _new(name: str, value: Any) -> Element:
    """With a type only where the text could be taken for another value."""
    element = as_elements({name: value})[0]
    for each in element.iter():
        if each.get("type") != "string":
            each.attrib.pop("type", "")
    return element


def _space_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    return (previous.tail if previous is not None else parent is not None and parent.text) or ""


def _insert(parent: Element, after: Element | None, element: Element, is_new: bool = True) -> Element:
    """After that child and the comments on its line, or else first. It is laid out as its neighbours are."""
    first = next(parent.iterchildren(etree.Element), None)
    space = "" if first is None else _space_before(first)
    if is_new and "\n" in space:
        etree.indent(element, level=len(space.rpartition("\n")[2]) // 2)
    if after is None:
        element.tail, parent.text = parent.text, space
        parent.insert(0, element)
        return element
    beside = takewhile(
        lambda each: not isinstance(each.tag, str) and "\n" not in _space_before(each), after.itersiblings()
    )
    *_, after = after, *beside
    element.tail, after.tail = after.tail, space
    parent.insert(parent.index(after) + 1, element)
    return element


def _remove(element: Element) -> Element:
    previous, parent = element.getprevious(), element.getparent()
    assert parent is not None
    if previous is None:
        parent.text = element.tail
    else:
        previous.tail = element.tail
    parent.remove(element)
    return element
