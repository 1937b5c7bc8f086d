"""Who flies when: `service` runs an airport's schedule, and a `call` is made of airfield tasks."""
