"""How ships and vehicles keep clear of their own kind, and ships of the land. A unit is either."""
