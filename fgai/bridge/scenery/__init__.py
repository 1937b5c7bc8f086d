"""Follows what the scenery has near the viewer."""
