"""OBJECT_AI objects in forms that need no add-on."""
