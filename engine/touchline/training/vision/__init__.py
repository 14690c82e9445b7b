"""Trains the networks that find the pitch, the people and the ball."""
