"""Many aircraft on one airport: ways that keep clear of what stands, and who goes first on them."""
