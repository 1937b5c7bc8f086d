"""Makes the settings file's values the defaults of the commands' options."""

from typing import Any

from fgai.cli.output import complain
from fgai.files.settings_file import read_settings, settings_path

_LIVE = ("run", "fly")
_LIVE_KEYS = ("traffic", "movements_per_hour", "max_aircraft", "mqtt", "web")
_READ_SCENERY = (*_LIVE, "mirror", "simulate", "airport", "route", "stg")
_SUBCOMMANDS = ("check", "add", "move", "remove", "adopt", "convert", "export")


def defaults_for(command: str) -> dict[str, Any]:
    settings = read_settings()
    keys = ("port", "command_port", "web_port", *(_LIVE_KEYS if command in _LIVE else ()))
    defaults = {key: settings[key] for key in keys if key in settings}
    if command == "mirror" and str(settings.get("mqtt", "off")).lower() != "off":
        defaults["mqtt"] = settings["mqtt"]
    if command in _READ_SCENERY and "scenery" in settings:
        defaults["scenery"] = [folder for folder in settings["scenery"] if folder.is_dir()]
        for folder in settings["scenery"]:
            if folder not in defaults["scenery"]:  # perhaps on a drive that is unplugged
                complain(f"{settings_path()}: there is no scenery folder {folder}, so it is left out.")
    return defaults | dict.fromkeys(_SUBCOMMANDS, defaults)
