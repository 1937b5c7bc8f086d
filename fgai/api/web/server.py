"""Serves the page's files, on loopback."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from xstatic.pkg import leaflet

from fgai.api.web.clients import Clients
from fgai.api.web.editor import Editor
from fgai.api.web.guard import add_headers, guard
from fgai.api.web.library import Library, missions_folder
from fgai.api.web.operations import operations
from fgai.api.web.scene import Scene
from fgai.api.web.tiles import Tiles
from fgai.bridge.hub import Hub
from fgai.link.transport import LOOPBACK
from fgai.world.errors import FgaiError

STATIC = Path(__file__).with_name("static")
LEAFLET = [Path(leaflet.BASE_DIR, name) for name in ("leaflet-src.esm.js", "leaflet.css")]
# Not left to `mimetypes`, which on Windows may call a script plain text.
CONTENT_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

log = logging.getLogger(__name__)
# Whoever sends what is not HTTP gets a 400. It is no fault of ours, and so needs no traceback.
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


@asynccontextmanager
async def serving(hub: Hub, port: int, missions: Sequence[Path]) -> AsyncIterator[str]:
    scene = Scene(hub)
    clients = Clients(scene, operations(hub, scene, Editor(hub, Library(missions_folder(), missions))))
    app = web.Application(middlewares=[guard(port)])
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/socket", clients.talk)
    app.router.add_get(r"/{kind:coast|terrain}/{z:\d\d?}/{x:\d{1,5}}/{y:\d{1,5}}.png", Tiles(hub.playing).get)
    for file in (*STATIC.iterdir(), *LEAFLET):
        if file.suffix in CONTENT_TYPES:
            app.router.add_get("/" if file.name == "index.html" else f"/{file.name}", _file(file))
    runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except OSError:
            raise FgaiError(
                f"port {port} is taken: is another bridge or demo running? "
                "End that one with `fgai stop`, or choose another port with --web-port."
            ) from None
        hub.reporter.news(f"The web page is at {(url := f'http://{LOOPBACK}:{port}/')}")
        with hub.listening(scene.stepped):
            yield url
    finally:
        clients.drop_all()
        await runner.cleanup()


def _file(path: Path) -> Handler:
    body = path.read_bytes()

    async def get(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=CONTENT_TYPES[path.suffix], charset="utf-8")

    return get
