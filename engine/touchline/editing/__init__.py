"""A user's changes to a match, with undo."""
