"""Timetable traffic: schedules, the tower, and the turnaround."""
