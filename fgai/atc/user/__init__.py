"""The same service for the user as for the traffic: pushback, taxi, take-off, landing and a stand."""
