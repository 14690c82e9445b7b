"""The checks that `match.state` holds every log to. Each repairs moments, never the stored events."""
