"""The airports' own vehicles: tugs, stairs, buses, fuel, catering and baggage."""
