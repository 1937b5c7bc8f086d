"""A client of FlightGear's telnet server that shares nothing with the bridge's."""

import re
import socket
import time

MAP_ENTRIES = 10_000  # from this index, a node aircraft[n] only shows a static object on the map
FLEET = re.compile(r"[A-Z]{4} (tug|stairs|bus|fuel|catering|baggage) \d+")  # the airports' own vehicles
IN_FLEET = """
    var in_fleet = {};
    foreach (var node; props.getNode("/ai/models").getChildren("object")) {
        var words = split(" ", node.getValue("name") or "");
        if (size(words) == 3 and find(words[1], "tug stairs bus fuel catering baggage") >= 0)
            in_fleet[node.getPath()] = in_fleet[node.getValue("native") or ""] = 1;
    }"""


def wait_until(condition, seconds=20, what=""):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what or condition}"
        time.sleep(0.05)
    return value


class Telnet:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")
        self.send("data")

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def get_all(self, *paths):
        """Up to some sixty values come from one frame."""
        values = []
        for start in range(0, len(paths), 60):
            batch = paths[start : start + 60]
            self.send(*(f"get {path}" for path in batch))
            for _ in batch:
                if not (line := self.lines.readline()):
                    raise ConnectionError("FlightGear closed the connection")
                values.append(line.decode(errors="replace").rstrip("\r\n"))
        return values

    def get(self, path):
        return self.get_all(path)[0]

    def number(self, path):
        return float(self.get(path))

    def set(self, path, value):
        self.fill("", {path.lstrip("/"): value})

    def fill(self, node, values):
        """Returns when FlightGear has taken them."""
        spelled = (
            (path, str(value).lower() if isinstance(value, bool) else value) for path, value in values.items()
        )
        self.send(*(f"set {node}/{path} {value}" for path, value in spelled))
        self.get("/sim/time/elapsed-sec")

    def read(self, node, *paths):
        return dict(zip(paths, self.get_all(*(f"{node}/{path}" for path in paths)), strict=True))

    def wait_for(self, path, value, seconds=20):
        wait_until(lambda: self.get(path) == value, seconds, f"{path} to be {value!r}")

    def nasal(self, source):
        """Runs the body of a function, and gives its result as text."""
        self.send("nasal", f'setprop("/test/result", (func {{ {source} }})() ~ ""); nil;', "##EOF##")
        return self.get("/test/result")

    def objects(self, with_fleet=False):
        """The paths of /ai/models/object[n]."""
        return self._paths('props.getNode("/ai/models").getChildren("object")', "1", with_fleet)

    def natives(self, with_fleet=False):
        """The paths of the AI manager's live static objects, aircraft and ships."""
        nodes = " ~ ".join(
            f'props.getNode("/ai/models").getChildren("{kind}")' for kind in ("static", "aircraft", "ship")
        )
        return self._paths(nodes, f'node.getValue("valid") and node.getIndex() < {MAP_ENTRIES}', with_fleet)

    def named(self, with_fleet=False):
        """The objects by name."""
        paths = self.objects(with_fleet)
        return dict(zip(self.get_all(*(f"{path}/name" for path in paths)), paths, strict=True))

    def command(self, line, name="test"):
        self.set(f"/fgai/commands/{name}", line)
        return wait_until(lambda: self.get(f"/fgai/replies/{name}"), 30, f"the reply to {line}")

    def _paths(self, nodes, condition, with_fleet):
        condition += "" if with_fleet else " and !contains(in_fleet, node.getPath())"
        source = (
            f'var s = ""; foreach (var node; {nodes}) if ({condition}) s ~= node.getPath() ~ " "; return s;'
        )
        return self.nasal(IN_FLEET + source).split()
