"""Reading a jetway or an aircraft from the property tree."""

POSE = (
    "position/latitude-deg",
    "position/longitude-deg",
    "position/altitude-ft",
    "orientation/true-heading-deg",
    "orientation/pitch-deg",
    "orientation/roll-deg",
)
JOINTS = tuple(
    f"jetway/{name}" for name in ("extension-m", "heading-deg", "pitch-deg", "cab-heading-deg", "hood-deg")
)


def read_object(fg, node):
    """The numbers come from the native node, which is what FlightGear draws."""
    own = fg.read(node, "path", "native", "jetway/state")
    numbers = fg.read(own.pop("native"), *POSE, *JOINTS)
    return own | {path: float(value) for path, value in numbers.items() if value}
