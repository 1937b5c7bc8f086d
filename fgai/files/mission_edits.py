"""Writes an edited mission so that its file differs from the original only where the mission does."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fgai.files.documents import LIMIT_JSON_BYTES, Document, write_document
from fgai.files.json_edits import edited
from fgai.files.missions import mission_data
from fgai.routes.mission import PLURALS, Mission
from fgai.world.schema import hyphenated
from stg_tools.comparing import is_same, items_of, origins
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes, write_atomically
from stg_tools.property_list import read_property_list
from stg_tools.rewrite import rewrite

PASSES = 3  # an edit may change what a later waypoint inherits, which then has to be written


def write_edited(original: Path | None, path: Path, data: Mapping[str, Any]) -> list[str]:
    """Gives what could not be kept, in words. Includes that are not beside the new file are copied there."""
    data, document = _plain(data), None
    with suppress(FileError):
        document = Document(original, PLURALS) if original else None
    wanted = _as_written(document.data, data) if document else data
    if not (original and document):
        write_document(path, wanted)
        return []
    if path.suffix.lower() != (".xml" if document.is_xml else ".json") and path != original:
        write_document(path, data)
        return ["JSON holds no comments and no includes. The XML file still has them."] * document.is_xml
    content, written_out = read_bytes(original, LIMIT_JSON_BYTES), list[str]()
    try:
        if document.is_xml:
            _copy_includes(original, path.parent)
            content, written_out = rewrite(content, path, wanted)
        else:
            content = edited(decode(content), wanted).encode()
    except ValueError as error:
        raise FileError(path, None, f"this format cannot hold a value ({error}). Change it.") from None
    write_atomically(path, content)
    return [
        f'"{each}" is no longer included: its parts are written out, as you rearranged them.'
        for each in written_out
    ]


def _copy_includes(original: Path, folder: Path) -> None:
    looked_at: list[Path] = []
    read_property_list(original, watch=looked_at.append)
    for file in filter(Path.is_file, looked_at):
        if not (copy := folder / file.relative_to(original.parent)).exists():
            write_atomically(copy, read_bytes(file, LIMIT_JSON_BYTES))


def _plain(data: Mapping[str, Any]) -> Any:
    """With lists, and with whole numbers as people write them."""
    return json.loads(
        json.dumps(data), parse_float=lambda text: int(it) if (it := float(text)).is_integer() else it
    )


def _as_written(written: Any, data: Mapping[str, Any]) -> Any:
    """`data`, with all that was not edited as the file has it: `FL125`, or a lock that is left out."""
    with suppress(ValidationError):
        meant = Mission.model_validate(data).model_dump()
        for _ in range(PASSES):
            mission = Mission.model_validate(written)
            if is_same(mission.model_dump(), meant):
                return written
            written = _merged(written, _plain(mission_data(mission)), data)
    return data


def _merged(written: Any, read: Any, wanted: Any) -> Any:
    """`read` is what `written` means."""
    if is_same(read, wanted):
        return written
    if not all(isinstance(each, Mapping) for each in (written, read, wanted)):
        return wanted
    names = {PLURALS.get(name, hyphenated(name)): name for name in written} | {name: name for name in written}
    merged = dict(written)
    for key in {**read, **wanted}:
        name = names.get(key, key)
        olds, reads, news = items_of(written.get(name)), items_of(read.get(key)), items_of(wanted.get(key))
        if is_same(reads, news):
            continue
        if len(olds) == len(reads):
            pairs = zip(origins(reads, news), news, strict=True)
            news = [new if at is None else _merged(olds[at], reads[at], new) for at, new in pairs]
        if key == "waypoint":
            news = [each | {"number": at} if "number" in each else each for at, each in enumerate(news)]
        if news:
            merged[name] = news if isinstance(wanted[key], list) else news[0]
        else:
            merged.pop(name, None)
    return merged
