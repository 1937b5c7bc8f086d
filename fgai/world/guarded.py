"""Which of FlightGear's properties a stranger's mission may set."""

import re

TRUST = "If you trust the mission, run it with --trust-missions."
# FlightGear's own machinery: it loads code and models, opens ports and files, and keeps settings.
_TREES = r"sim|nasal|addons|input|devices|command|logging|io|canvas|models|ai|scenery|local-weather|fgai"
_HARMLESS = r"sim/((messages|failure-manager|freeze|current-view)/.*|time/warp|speed-up)|fgai/user/country"
_NAMES = r"script|binding|module|file|filename|path|dir|directory|url|host|port"


class Unsaved(str):
    """The path of a write that the add-on refuses if the property is a saved setting, or an alias."""


def why_guarded(path: str) -> str:
    """Empty if a mission may set it."""
    plain = re.sub(r"\[\d+\]", "", path).lower().removeprefix("/")
    if re.search(rf"(^|[/_-])({_NAMES})(/|$)", plain):
        return f"{path} may name a file, a port or code, so a mission may not set it. {TRUST}"
    if re.fullmatch(rf"({_TREES})(/.*)?", plain) and not re.fullmatch(_HARMLESS, plain):
        return f"{path} is among the simulator's own settings, so a mission may not set it. {TRUST}"
    return ""
