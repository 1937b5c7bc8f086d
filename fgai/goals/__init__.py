"""Goals: scoring objectives, and the commanders that carry them out."""
