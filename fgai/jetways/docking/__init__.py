"""The tasks of jetways, and of the aircraft that call them."""
