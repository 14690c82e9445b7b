"""Trains the event model on real broadcasts."""
