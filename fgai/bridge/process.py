"""The life of the bridge's process: its ports, the FlightGear that it may start, and how it ends."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fgai.bridge import scripts
from fgai.bridge.collector import collect_seldom
from fgai.bridge.hub import Hub
from fgai.bridge.live import Bridge
from fgai.bridge.reporter import Reporter
from fgai.bridge.settings import Settings
from fgai.link import stand_ins
from fgai.link.installation import Installation, find_installation
from fgai.link.launch import fgfs_command
from fgai.link.telnet import TelnetTransport
from fgai.link.transport import Transport
from fgai.link.udp import UdpTransport
from fgai.world.errors import FgaiError
from fgai.world.lines import Lines

QUIT_S = 10.0

Work = Callable[[], Coroutine[None, None, None]]


def serve(settings: Settings, reporter: Reporter, fgfs_options: Sequence[str] | None = None) -> None:
    """Runs until interrupted. With `fgfs_options` it starts FlightGear, and each ends with the other."""
    collect_seldom()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(settings, reporter, fgfs_options))


async def _serve(settings: Settings, reporter: Reporter, fgfs_options: Sequence[str] | None) -> None:
    installation = replace(find_installation(), options=fgfs_options or ())
    transport: Transport = (
        TelnetTransport(*settings.telnet) if settings.telnet else UdpTransport(settings.port)
    )
    bridge = Bridge(transport, installation, settings, reporter)
    _cancel_on_sigterm()
    async with AsyncExitStack() as ports:
        await _open_ports(ports, bridge.hub, settings, owns_flight=fgfs_options is not None)
        if fgfs_options is None:
            return await bridge.run()
        if isinstance(transport, UdpTransport):
            _require_free(transport, "use `fgai run` beside it")
        cure = "The bridge has failed, and FlightGear flies on. Start another bridge with `fgai run`."
        work = partial(_run_beside_flight, bridge.run, ports, reporter, cure)
        await _fly(installation, settings.scenery, settings.port, work)


def serve_mirror(
    run: Work,
    transport: UdpTransport,
    scenery: Sequence[Path],
    reporter: Reporter,
    fgfs_options: Sequence[str] | None,
) -> None:
    """As `serve`, for a mirror."""

    async def follow() -> None:
        _cancel_on_sigterm()
        if fgfs_options is None:
            return await run()
        _require_free(transport, "leave out the options for it")
        cure = "The mirror has failed, and FlightGear flies on. Start another with `fgai mirror`."
        work = partial(_run_beside_flight, run, AsyncExitStack(), reporter, cure)
        await _fly(replace(find_installation(), options=fgfs_options), scenery, transport.port, work)

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(follow())


def _cancel_on_sigterm() -> None:
    loop, this = asyncio.get_running_loop(), asyncio.current_task()
    assert this
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(this.cancel))


def _require_free(transport: UdpTransport, cure: str) -> None:
    if transport.has_listener():
        raise FgaiError(
            f"{transport} is taken. If FlightGear is running already, {cure}. "
            "Otherwise choose another port with --port."
        )


async def _fly(installation: Installation, scenery: Sequence[Path], port: int, work: Work) -> None:
    """Starts FlightGear, and does the work until that ends."""
    data = stand_ins.write_stand_ins(installation, scenery)
    command = fgfs_command(installation, scenery, port, installation.options, data)
    fgfs = await _start(command, os.environ | stand_ins.environment(data))
    try:
        async with asyncio.TaskGroup() as workers:
            running = workers.create_task(work())
            code = await fgfs.wait()
            running.cancel()
    finally:
        await _stop(fgfs)
    if code:
        raise FgaiError(f"FlightGear ended with status {code}. Its messages are above, and in its fgfs.log.")
    if not running.cancelled():
        raise FgaiError("the bridge failed during the flight. The cause is above.")


async def _open_ports(ports: AsyncExitStack, hub: Hub, settings: Settings, owns_flight: bool) -> None:
    udp_port = None if settings.telnet else settings.port
    try:
        await ports.enter_async_context(
            scripts.command_port(hub, settings.command_port, udp_port, owns_flight)
        )
    except OSError:
        raise FgaiError(
            f"port {settings.command_port} is taken: is another bridge running? "
            "End that one with `fgai stop`, or choose another port with --command-port."
        ) from None
    for front_end in settings.front_ends:
        await ports.enter_async_context(front_end(hub))


async def _run_beside_flight(run: Work, ports: AsyncExitStack, reporter: Reporter, cure: str) -> None:
    """A fault of ours must not end the pilot's flight."""
    try:
        await run()
    except Exception:
        await ports.aclose()  # for the next bridge
        with suppress(OSError):  # the fault may be that the report cannot be written
            reporter.problem(Lines([*traceback.format_exc().splitlines(), cure]))


async def _start(command: Sequence[str], environment: Mapping[str, str]) -> asyncio.subprocess.Process:
    try:
        # Our stdout is for our report.
        return await asyncio.create_subprocess_exec(*command, stdout=sys.stderr, env=environment)
    except OSError as error:
        raise FgaiError(
            f"cannot start {command[0]} ({error.strerror}). Set FGFS to the fgfs program."
        ) from None


async def _stop(fgfs: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        fgfs.terminate()
        try:
            await asyncio.wait_for(fgfs.wait(), QUIT_S)
        except TimeoutError:
            fgfs.kill()
            await fgfs.wait()
