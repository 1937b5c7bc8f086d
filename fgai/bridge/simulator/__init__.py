"""The bridge's side of one connection to the add-on."""
