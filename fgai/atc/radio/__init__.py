"""Who speaks when on each frequency, and how callsigns and numbers are said."""
