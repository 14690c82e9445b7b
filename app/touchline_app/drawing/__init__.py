"""Drawing on a paused frame."""
