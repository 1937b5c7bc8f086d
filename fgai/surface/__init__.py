"""The one ground mover: routes over an airport, who goes first on them, and who has which stand."""
