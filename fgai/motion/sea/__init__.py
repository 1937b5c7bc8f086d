"""Where a ship can sail: the chart of land and sea, and the way round land."""
