from fgai.api.client import Client
from fgai.api.client import CommandError as CommandError
from fgai.api.client import FgaiError as FgaiError
from fgai.api.client import NoBridge as NoBridge
from fgai.api.client import TaskError as TaskError

__version__: str

def connect(port: int | None = None) -> Client: ...
