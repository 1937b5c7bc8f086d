"""Tasks, and the controllers that run them."""
