"""Keeps other sites' pages out, and our page from loading anything but its own files and map tiles."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from fgai.api.web.allowance import Allowance

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data: https://tile.openstreetmap.org; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def guard(port: int) -> Middleware:
    hosts = {name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
    requests = Allowance(per_s=100, most=300)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        own = f"http://{host}"
        is_embedded = (
            request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
        )
        if is_embedded or host not in hosts or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden(text=f"Only fgai's own page may ask. Open http://127.0.0.1:{port}/")
        if not requests.take():
            raise web.HTTPTooManyRequests(text="Too many requests. Try again in a moment.")
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
