"""Traffic at an airport: `service` runs it, and `dispatch` gives each visit of the schedule an aircraft."""
