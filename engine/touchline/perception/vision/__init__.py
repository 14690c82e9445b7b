"""Sees the game: the pitch, the people and the ball."""
