"""An airport as it lies (model, network, runways, stands, relief), and in the folders how to move on it."""
