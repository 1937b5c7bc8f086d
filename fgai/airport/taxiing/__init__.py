"""One aircraft's way over the taxi lines, as if it were alone: off a stand, to a runway, and back."""
