"""The world on an MQTT broker: see docs/reference/mqtt.md."""

import os
from functools import partial

from fgai.api.mqtt.address import read_address
from fgai.api.mqtt.service import serve
from fgai.bridge.hub import FrontEnd


def front_end(url: str) -> FrontEnd:
    """Raises FgaiError for a faulty URL. A broker that is away is no fault."""
    return partial(serve, read_address(url, os.environ))
