"""The timeline and its filter."""
