"""A home folder of a test's own."""

FOLDERS = {
    "HOME": "",
    "USERPROFILE": "",
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_CACHE_HOME": ".cache",
    "FG_HOME": ".fgfs",
    "FGAI_SETTINGS": ".config/fgai/settings.toml",
}


def move_to(folder, monkeypatch):
    for name, below in FOLDERS.items():
        monkeypatch.setenv(name, str(folder / below))
    for name in ("FG_SCENERY", "FGAI_PORT", "FGAI_COMMAND_PORT", "FGAI_WEB_PORT"):
        monkeypatch.delenv(name, raising=False)
    return folder


def write(folder, files):
    """Any of them may be run."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        (folder / name).chmod(0o755)
    return folder


def contents(folder):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mode) for path in folder.rglob("*")}
