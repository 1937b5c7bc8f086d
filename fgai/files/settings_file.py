"""The user's settings: one TOML file, which stands in for flags that are not given."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from stg_tools.errors import FileError
from stg_tools.files import read_text

LIMIT_BYTES = 100_000
LIMIT_DOTS = 200  # in a line: TOML nests keys with them, and tomllib takes the square of their number


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip()) and value.isprintable()


_PORT = (lambda value: type(value) is int and 0 < value < 65536, "a number from 1 to 65535")
_PATH = (_is_text, "a path in single quotes")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "scenery": (
        lambda value: all(map(_is_text, value if isinstance(value, list) else [value])),
        "a list of folders, like ['~/Scenery']",
    ),
    "traffic": (_is_text, "an airport's code, 'auto', 'on' or 'off', in quotes"),
    "movements-per-hour": (
        lambda value: type(value) in (int, float) and 0 < value <= 300,
        "a number above 0, up to 300",
    ),
    "max-aircraft": (lambda value: type(value) is int and 0 < value <= 2000, "a number from 1 to 2000"),
    "port": _PORT,
    "command-port": _PORT,
    "mqtt": (_is_text, "a URL in quotes, like 'mqtt://localhost'"),
    "web": (lambda value: isinstance(value, bool), "true or false"),
    "web-port": _PORT,
    "fgfs": _PATH,
    "fg-root": _PATH,
}


def settings_path() -> Path:
    given = os.environ.get("FGAI_SETTINGS")
    return Path(given) if given else user_config_path("fgai", appauthor=False) / "settings.toml"


def read_settings() -> dict[str, Any]:
    """By key, with `_` for `-`. Empty if there is no file. Raises FileError."""
    file = settings_path()
    if not os.path.lexists(file):
        return {}
    text = read_text(file, LIMIT_BYTES)
    for number, row in enumerate(text.split("\n"), 1):
        if row.count(".") > LIMIT_DOTS:
            raise FileError(file, number, f"the line has more than {LIMIT_DOTS} dots. Break it up.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = str(error).partition(" (at ")[0]
        raise FileError(
            file,
            int(line[1]) if line else len(text.splitlines()),
            f"this is not TOML ({cause}). Write key = value, with text and paths in single quotes.",
        ) from None

    settings = {}
    for written, value in table.items():
        key = written.lower().replace("_", "-")
        if key not in _KEYS:
            close = difflib.get_close_matches(key, _KEYS, n=1)
            cure = f'Did you mean "{close[0]}"?' if close else f"There are: {', '.join(_KEYS)}."
            raise FileError(file, _line_of(text, written), f'there is no setting "{written}". {cure}')
        is_valid, wanted = _KEYS[key]
        if not is_valid(value):
            raise FileError(file, _line_of(text, written), f"{key} must be {wanted}.")
        if key == "scenery":
            value = [_path(file, each) for each in (value if isinstance(value, list) else [value])]
        elif _KEYS[key] is _PATH:
            value = _path(file, value)
        settings[key.replace("-", "_")] = value
    return settings


def _path(file: Path, text: str) -> Path:
    return file.absolute().parent / os.path.expanduser(text)


def _line_of(text: str, key: str) -> int | None:
    start = re.compile(rf"""[\s\["']*{re.escape(key)}(?![\w-])""")
    return next((number for number, line in enumerate(text.split("\n"), 1) if start.match(line)), None)
