"""The data folders that ship with fgai: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "nasal").is_dir() else _PACKAGE.parent

ADDON = _ROOT / "nasal"
PROPERTY_LISTS = _ROOT / "property_lists"
EXAMPLES = _ROOT / "examples"
