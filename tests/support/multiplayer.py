"""A multiplayer aircraft: position messages of FlightGear's protocol, sent to its port on loopback."""

import socket
import struct
import threading
import time
from contextlib import contextmanager, suppress

import numpy as np
from pyproj import Transformer

MAGIC, VERSION, POSITION = 0x46474653, 0x00010001, 7
MODEL = b"Aircraft/ufo/Models/ufo.xml"
TO_EARTH = Transformer.from_crs("EPSG:4979", "EPSG:4978")


def _attitude(lat, lon, heading):
    """The turn from the earth's axes to those of a level aircraft, as an axis times its angle."""

    def about(axis, degrees):
        half = np.radians(degrees) / 2
        return np.cos(half), np.sin(half) * np.eye(3)[axis]

    w, v = about(2, lon)
    for next_w, next_v in (about(1, -90 - lat), about(2, heading)):
        w, v = w * next_w - v @ next_v, w * next_v + next_w * v + np.cross(v, next_v)
    return v / np.linalg.norm(v) * 2 * np.arccos(w)


@contextmanager
def standing_player(port, callsign, lat, lon, alt_m, heading):
    place, gone = (*TO_EARTH.transform(lat, lon, alt_m), *_attitude(lat, lon, heading)), threading.Event()

    def send():
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            while not gone.wait(0.1):
                body = struct.pack(">96s2d3d3f52x", MODEL, time.monotonic(), 0.1, *place)
                head = struct.pack(">6I8s", MAGIC, VERSION, POSITION, 32 + len(body), 0, 0, callsign.encode())
                sender.sendto(head + body, ("127.0.0.1", port))

    thread = threading.Thread(target=send)
    thread.start()
    try:
        yield
    finally:
        gone.set()
        thread.join()


@contextmanager
def server():
    """Gives FlightGear's options for a server that never answers, and the port that FlightGear listens on."""
    with _bound() as silent:
        with _bound() as probe:
            port = probe.getsockname()[1]
        out = f"--multiplay=out,1,127.0.0.1,{silent.getsockname()[1]}"
        yield [out, f"--multiplay=in,10,127.0.0.1,{port}"], port


def _bound():
    """FlightGear keeps these ports in 15 bits, and the system's free ones are higher."""
    bound = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    for port in range(25_000, 26_000):
        with suppress(OSError):
            bound.bind(("127.0.0.1", port))
            return bound
    raise AssertionError("no port is free")
