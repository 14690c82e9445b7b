"""Trains the ranker that names players."""
