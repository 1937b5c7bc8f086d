"""Keeps a line break in a user's text, such as a name, from splitting the line that reports it."""

from collections.abc import Iterable


class Lines(str):
    """Text that is meant to have several lines. Any other text is reported as one."""

    def __new__(cls, lines: Iterable[str]) -> "Lines":
        return super().__new__(cls, "\n".join(map(as_reported, lines)))

    def __str__(self) -> str:
        return self  # so that it is still `Lines` as the text of an exception

    def __getnewargs__(self) -> tuple[list[str]]:  # type: ignore[override]
        return (self.split("\n"),)


def as_reported(text: str) -> str:
    """With `\\n` written for each line break, but for those between `Lines`."""
    return text if isinstance(text, Lines) else "\\n".join(text.splitlines())
