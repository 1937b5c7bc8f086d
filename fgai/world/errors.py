"""The one exception that users see, and help with its wording."""

import difflib
from collections.abc import Iterable


class FgaiError(Exception):
    """A fault in the input or a refused request. Its text gives the place, the cause and the cure."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """` Did you mean ...?` for the end of an error message, or nothing."""
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lower, n=1)
    return f' Did you mean "{by_lower[close[0]]}"?' if close else ""
