"""Air traffic control: one `Aerodrome` for each open airport, whoever asks: timetable, mission or command."""
