"""A file's error as one of an airport's faults."""

from fgai.layout.model import Fault
from stg_tools.errors import FileError


def fault_of(code: str, error: FileError) -> Fault:
    return Fault(code, error.message, str(error.file), error.line)
