"""The tasks that move a unit through the air or over land and sea."""
