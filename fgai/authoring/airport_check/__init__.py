"""`fgai airport check`: what the traffic can use of an airport, and what is wrong with the rest."""
