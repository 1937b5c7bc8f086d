"""Serves the page's files, on loopback."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

from fgai.api.web.guard import add_headers, guard
from fgai.bridge.hub import Hub
from fgai.link.transport import LOOPBACK
from fgai.world.errors import FgaiError


@asynccontextmanager
async def serving(hub: Hub, port: int, missions: Sequence[Path]) -> AsyncIterator[str]:
    async def listing(request: web.Request) -> web.Response:
        return web.Response(text=hub.registry.execute("list").text)

    app = web.Application(middlewares=[guard(port)])
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/", listing)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except OSError:
            raise FgaiError(
                f"port {port} is taken: is another bridge or demo running? "
                "Stop that one, or choose another port with --web-port."
            ) from None
        hub.reporter.news(f"The web page is at {(url := f'http://{LOOPBACK}:{port}/')}")
        yield url
    finally:
        await runner.cleanup()
