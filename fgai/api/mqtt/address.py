"""Where the broker is, and how to log in. No message repeats the URL, which may hold a password."""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from fgai.api.mqtt.wire import level
from fgai.world.errors import FgaiError

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_FORM = "Write mqtt://[USER[:PASSWORD]@]HOST[:PORT][/PREFIX], or mqtts://... for TLS."
_LOGIN_BYTES = 65_535


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    prefix: str
    username: str | None
    password: str | None = field(repr=False)
    tls: ssl.SSLContext | None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def read_address(url: str, environment: Mapping[str, str]) -> Address:
    try:
        parts = urlsplit(url.strip())
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise _fault("has a faulty host or port", _FORM) from None
    if parts.scheme not in _PORTS:
        raise _fault("does not start with mqtt:// or mqtts://", _FORM)
    if "#" in url or "@" in parts.path + parts.query:
        raise _fault("has a stray /, ?, # or @", "In a password or a path write them as %2F, %3F, %23, %40.")
    if not re.fullmatch(r"[\w.:%-]+", host) or port == 0:
        raise _fault("has a faulty host or port", _FORM)
    prefix = unquote(parts.path).strip("/") or "fgai"
    if prefix.startswith("$") or any(level(part) != part for part in prefix.split("/")):
        raise _fault("has a prefix that cannot start a topic", "Use letters, digits, - and /.")
    key, _, ca_file = parts.query.partition("=")
    if parts.query and (key != "ca-file" or not ca_file):
        raise _fault("has an unknown option", "The only one is ?ca-file=PATH.")
    if ca_file and parts.scheme == "mqtt":
        raise _fault("names a CA file, but not TLS", "Start it with mqtts://.")
    username = unquote(parts.username or "") or environment.get("FGAI_MQTT_USERNAME") or None
    password = unquote(parts.password or "") or environment.get("FGAI_MQTT_PASSWORD") or None
    if password and not username:
        raise _fault("has no user for the password", "Write mqtt://USER@HOST, or set FGAI_MQTT_USERNAME.")
    if not all(map(_fits_login, filter(None, (username, password)))):
        raise FgaiError(f"the MQTT user and password must be UTF-8 text of at most {_LOGIN_BYTES:,} bytes.")
    tls = _tls(unquote(ca_file) or environment.get("FGAI_MQTT_CA_FILE")) if parts.scheme == "mqtts" else None
    return Address(host, port or _PORTS[parts.scheme], prefix, username, password, tls)


def _fits_login(text: str) -> bool:
    try:
        return len(text.encode()) <= _LOGIN_BYTES
    except UnicodeError:
        return False


def _tls(ca_file: str | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=Path(ca_file).expanduser() if ca_file else None)
    except (OSError, ValueError, RuntimeError):
        raise FgaiError(
            f"{ca_file}: no certificate can be read there. Name the PEM file of the broker's authority."
        ) from None


def _fault(cause: str, cure: str) -> FgaiError:
    return FgaiError(f"the MQTT URL {cause}. {cure}")
