"""One world in several FlightGears: the bridge's `feed`, and the `follower` that `fgai mirror` runs."""
