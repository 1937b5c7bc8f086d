"""The one exception for a file that cannot be used."""

from pathlib import Path


class FileError(Exception):
    def __init__(self, file: Path | str, line: int | None, message: str) -> None:
        super().__init__(file, line, message)
        self.file = Path(file)
        self.line = line
        self.message = message

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.message}"
