"""OBJECT_AI objects: paging, and jetway kinematics."""
