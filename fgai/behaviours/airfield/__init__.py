"""An aircraft's tasks at an airport, for missions, commands and the timetable: requests to its aerodrome."""
