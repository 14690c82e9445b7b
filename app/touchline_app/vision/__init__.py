"""The pitch, players and ball in the window."""
