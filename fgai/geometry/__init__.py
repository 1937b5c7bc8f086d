"""Shapes in an airport's plane: paths that an aircraft can steer, and the room that it takes."""
