"""The transcript: following it, searching it and importing it."""
