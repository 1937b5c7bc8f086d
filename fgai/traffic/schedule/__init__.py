"""Who comes and when: from a timetable, or made up."""
