"""The Touchline window."""
