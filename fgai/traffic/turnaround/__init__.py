"""An aircraft's tasks, from its approach to its climb out of sight."""
