"""One aircraft's take-off and landing: the roll, the climb, the pattern, the final and the hover."""
