"""Playlists: making, playing and presenting them."""
