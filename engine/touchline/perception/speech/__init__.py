"""The broadcast's speech: transcribing it, and spotting events in it."""
