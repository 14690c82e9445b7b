"""Data providers' feeds. Each module turns raw events into the records that its dialect understands."""
