"""An airport as it lies: its runways, taxi lines and stands."""
