"""Playback and the picture."""
