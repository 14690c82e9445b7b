"""Plain data and rules: clock, facts, events, line-ups and match state."""
