"""The one exception that users see."""


class FgaiError(Exception):
    """A fault in the input or a refused request. Its text gives the place, the cause and the cure."""
