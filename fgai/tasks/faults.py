"""A fault in the code of a task or an objective type, in words for its author."""

from traceback import walk_tb


def describe(error: Exception, culprit: type) -> str:
    """With the last line that it passed in the plug-in, if `culprit` is a plug-in's."""
    text, package = f"{type(error).__name__}: {error}", culprit.__module__.partition(".")[0]
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    return f"{places[-1]}: {text}" if places and package != "fgai" else text
