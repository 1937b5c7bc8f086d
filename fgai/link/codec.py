"""The text of the link's packets. Bytes in, values out; no socket.

The format is private. One-line packets pass through `/fgai/link/in` and `/fgai/link/out`, over UDP or telnet:

    to the add-on    fgai1,BRIDGE,EPOCH,PORT,NUMBER,ACK,LENGTH;message;message...
    to the bridge    fgai1,BRIDGE,EPOCH,COUNT,ACK,FIRST;status;message;message...

BRIDGE names a process, and EPOCH a connection to it; a new epoch starts both streams afresh. The bridge
numbers its packets (0 is a heartbeat) and repeats each until it is acknowledged. LENGTH counts the bytes
after it, so that a packet that FlightGear has cut is dropped. The add-on numbers its messages, and repeats
all from FIRST until they are acknowledged; a packet with an old COUNT is dropped. In a replay, `status` has
the rate 0 and the user's last real place.

Fields are parted by `,` and lists by `|`. Text is percent-encoded UTF-8, and is never compiled as Nasal. A
value starts with its type: b, i, d or s.

To the add-on:

    set,INDEX,PATH,VALUE...             writes below object[INDEX]
    track,INDEX,TIMES,PATH,VALUES...    plays values at simulator times
    remove,INDEX                        removes the object
    model,PATH                          says that the file exists, where Nasal may not look
    probe,ID,LATITUDES,LONGITUDES       asks for terrain heights
    watch,PATH                          asks to be told of a property
    write,PATH,VALUE                    sets one; write-unsaved does not if it is a saved setting
    get,ID,PATH...                      reads properties; this and the next two get answer,ID,...
    put,ID,PATH,VALUE...                sets properties
    find,ID,MODEL...                    looks for models
    show,PATH,NAME,VALUE...             fills a node below /fgai; hide,PATH... removes nodes
    reply,ID,TEXT                       answers a command
    bye                                 ends the connection

To the bridge:

    scenery,FOLDER  data,FOLDER  layer,NAME  simulator,DATA,VERSION,ADDON    what FlightGear uses
    ground,ID,HEIGHTS                   metres, with w after those of water; empty where nothing is loaded
    value,PATH,VALUE                    a watched property has changed
    command,ID,NAME,LINE                a line was written to /fgai/commands
    failed,INDEX,REASON  fault,TEXT     an object or a message was refused
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from fgai.world.entity import Value
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT
from fgai.world.properties import as_value
from fgai.world.track import Pose

MAGIC = "fgai1"
MESSAGE_BYTES = 3800  # telnet reads 4 KB at a time
ON_GROUND_BELOW_FT = 30.0  # above the terrain, for the reference point of the user's aircraft


def escape(text: str) -> str:
    """Leaves no separator, space or line break. Property values end at a NUL, so those go."""
    return quote(text.replace("\0", ""), safe="/[]:=()'\"", errors="replace")


def unescape(field: str) -> str:
    return unquote(field, errors="replace")


def typed(value: Value) -> str:
    if isinstance(value, bool):
        return f"b{value:d}"
    if isinstance(value, int) and abs(value) < 2**31:
        return f"i{value}"
    return f"s{escape(value)}" if isinstance(value, str) else f"d{float(value)!r}"


def untyped(field: str) -> Value | None:
    """A property's value from the add-on. Text that spells a number is one: telnet writes nothing else."""
    if not field:
        return None
    value: Value = as_value(unescape(field[1:])) if field[0] == "s" else float(field[1:])
    return bool(value) if field[0] == "b" else value


def numbers(values: Iterable[float], decimals: int) -> str:
    return "|".join(f"{value:.{decimals}f}".rstrip("0").rstrip(".") for value in values)


def packed(head: str, items: Iterable[str]) -> Iterator[str]:
    """The fewest messages that hold the items, each beginning with `head`."""
    message = head
    for item in items:
        if len(message) + len(item) >= MESSAGE_BYTES:
            yield message
            message = head
        message += f",{item}"
    if message != head:
        yield message


@dataclass(frozen=True, slots=True)
class Status:
    """What every packet from the add-on says about the simulator."""

    time_s: float
    rate: float  # simulator seconds in a real one: 0 while paused
    switch: str
    viewer: Pose
    user: Pose


@dataclass(frozen=True, slots=True)
class AddonPacket:
    bridge: str
    epoch: int  # names the connection, and rises from each to the next
    count: int
    ack: int  # packets of ours that it has taken
    first: int  # the number of its first message
    status: Status
    messages: list[list[str]]


def encode(bridge: str, epoch: int, port: int, number: int, ack: int, body: str = "") -> str:
    rest = f";{body}" if body else ""
    return f"{MAGIC},{bridge},{epoch},{port},{number},{ack},{len(rest)}{rest}"


def decode(line: str) -> AddonPacket | None:
    """None for anything that is not a whole packet."""
    try:
        head, status, *messages = (part.split(",") for part in line.strip().split(";"))
        magic, bridge, epoch, count, ack, first = head
        if magic != MAGIC:
            return None
        return AddonPacket(bridge, int(epoch), int(count), int(ack), int(first), _status(status), messages)
    except ValueError:
        return None


def _status(fields: list[str]) -> Status:
    time_s, rate, switch, *rest = fields
    values = [float(field) for field in (time_s, rate, *rest)]
    if not all(map(math.isfinite, values)):
        raise ValueError("not finite")
    view_lat, view_lon, view_ft, lat, lon, alt_ft, heading, pitch, roll, speed_kt, agl_ft = values[2:]
    viewer = Pose(view_lat, view_lon, view_ft * M_PER_FT, 0.0)
    user = Pose(
        lat, lon, alt_ft * M_PER_FT, heading, pitch, roll, speed_kt * MPS_PER_KT, agl_ft < ON_GROUND_BELOW_FT
    )
    return Status(values[0], values[1], unescape(switch), viewer, user)
