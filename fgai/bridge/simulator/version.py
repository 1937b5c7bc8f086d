"""Tells the add-on the bridge's version, so that the simulator can say when the two differ."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fgai import __version__
from fgai.bridge.hub import Hub

VERSION = "/fgai/bridge/version"


@asynccontextmanager
async def tell_version(hub: Hub) -> AsyncIterator[None]:
    hub.simulation.world.properties.shown[VERSION] = __version__
    yield
