"""Making events by key."""
