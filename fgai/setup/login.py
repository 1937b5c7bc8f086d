"""The file that starts the bridge when the user logs in."""

import os
import plistlib
import re
from collections.abc import Sequence
from pathlib import Path

from fgai.link import places

LABEL = "org.flightgear.addons.fgai"


def login_file() -> Path:
    if places.SYSTEM == "win32":
        return places.roaming() / "Microsoft/Windows/Start Menu/Programs/Startup/fgai-bridge.cmd"
    if places.SYSTEM == "darwin":
        return Path.home() / "Library/LaunchAgents" / f"{LABEL}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "autostart/fgai-bridge.desktop")


def login_entry(command: Sequence[str]) -> bytes:
    if places.SYSTEM == "win32":
        words = " ".join('"' + word.replace("%", "%%") + '"' for word in command)
        return f'@echo off\r\nchcp 65001 >nul\r\nstart "fgai" /min {words}\r\n'.encode()
    if places.SYSTEM == "darwin":
        return plistlib.dumps({"Label": LABEL, "ProgramArguments": list(command), "RunAtLoad": True})
    words = " ".join(map(_desktop_word, command))
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=fgai bridge\nExec={words}\nTerminal=false\n")


def _desktop_word(word: str) -> str:
    """Escaped twice: as an argument, and as a value of the file."""
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") + '"'
