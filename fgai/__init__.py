"""fgai makes FlightGear's world move. `__init__.pyi` has the types."""

from importlib import import_module

__version__ = "0.1.0"


def connect(port=None):
    """Connects to the running bridge, for `with` or `async with`. The port is that of `fgai send`."""
    # Every layer loads this file, so it must load none of them.
    return import_module("fgai.api.client").Client(port)


def __getattr__(name):
    if name in ("CommandError", "FgaiError", "NoBridge", "TaskError"):
        return getattr(import_module("fgai.api.client"), name)
    raise AttributeError(f"module 'fgai' has no attribute {name!r}")
