"""Talking to FlightGear: the message codec, UDP, telnet, finding and launching it."""
