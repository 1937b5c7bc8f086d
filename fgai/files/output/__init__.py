"""The files that `fgai simulate` writes."""
