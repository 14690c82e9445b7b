"""The SQLite library of matches, events, features and commentary."""

from touchline.library.store import Library

__all__ = ["Library"]
