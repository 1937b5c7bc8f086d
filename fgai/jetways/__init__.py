"""Jetways: their kinematics, the stops that they serve, docking, the user's service, and fitting new ones."""
