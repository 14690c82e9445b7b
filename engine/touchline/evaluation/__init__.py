"""Measures commentary and retrieval on the test matches."""
