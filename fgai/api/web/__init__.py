"""The web page: a live map, the mission editor and the goals."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from fgai.bridge.hub import FrontEnd, Hub


def front_end(port: int, missions: Sequence[Path]) -> FrontEnd:
    """The editor may open and save `missions`, besides those in the user's missions folder."""

    def enter(hub: Hub) -> AbstractAsyncContextManager[object]:
        from fgai.api.web.server import serving

        return serving(hub, port, missions)

    return enter
