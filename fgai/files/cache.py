"""The user's cache folder. Without one, the next start is only slower."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from stg_tools.errors import FileError
from stg_tools.files import write_atomically

Result = TypeVar("Result")


def cache_folder() -> Path:
    return user_cache_path("fgai", appauthor=False)


def cache_file(kind: str, key: object, suffix: str) -> Path:
    return cache_folder() / kind / f"{_digest(key).hex()[:24]}{suffix}"


def cached(kind: str, key: object, made_from: object, work: Callable[[], Result]) -> Result:
    """One result is kept for each key, and is good while it is `made_from` the same."""
    file, mark = cache_file(kind, key, ".pickle"), _digest(made_from)
    with suppress(Exception), file.open("rb") as stream:  # a damaged pickle may raise anything
        if stream.read(len(mark)) == mark:
            return pickle.load(stream)  # type: ignore[no-any-return]
    result = work()
    with suppress(FileError):
        write_atomically(file, mark + pickle.dumps(result))
    return result


def _digest(value: object) -> bytes:
    return hashlib.sha256(ascii(value).encode()).digest()
