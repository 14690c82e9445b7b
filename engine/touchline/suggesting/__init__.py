"""Suggests events, and types for bare anchors, from speech, pictures, sound and the scoreboard."""

from touchline.suggesting.applying import Suggested, suggest_events

__all__ = ["Suggested", "suggest_events"]
