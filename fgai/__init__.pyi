from fgai.api.client import Client

__version__: str

def connect(port: int | None = None) -> Client: ...
