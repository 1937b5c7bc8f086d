"""The user's cache folder. Without one, the next start is only slower."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from platformdirs import user_cache_path

from fgai.files.resources import EXAMPLES, PROPERTY_LISTS
from stg_tools.errors import FileError
from stg_tools.files import write_atomically

Result = TypeVar("Result")


def cache_folder() -> Path:
    return user_cache_path("fgai", appauthor=False)


def cache_file(kind: str, key: object, suffix: str) -> Path:
    return cache_folder() / kind / f"{_digest(key).hex()[:24]}{suffix}"


def cached(kind: str, key: object, made_from: object, work: Callable[[], Result]) -> Result:
    """One result is kept for each key, and is good while it is `made_from` the same by the same code."""
    file, mark = cache_file(kind, key, ".pickle"), _digest((made_from, _own_code()))
    with suppress(Exception), file.open("rb") as stream:  # a damaged pickle may raise anything
        if stream.read(len(mark)) == mark:
            return pickle.load(stream)  # type: ignore[no-any-return]
    result = work()
    with suppress(FileError):
        write_atomically(file, mark + pickle.dumps(result))
    return result


@cache
def _own_code() -> list[int]:
    """By its content, so that two copies of one version do not undo each other's work."""
    code = (
        file for file in Path(__file__).resolve().parents[1].rglob("*.py") if EXAMPLES not in file.parents
    )
    return sorted(crc32(file.read_bytes()) for file in (*code, *PROPERTY_LISTS.glob("types/**/*.*")))


def _digest(value: object) -> bytes:
    return hashlib.sha256(ascii(value).encode()).digest()
