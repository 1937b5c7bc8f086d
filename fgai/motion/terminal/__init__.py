"""Flight round an airport, in its plane: approach, go-around, hold, climb-out and hover, clear of terrain."""
