"""Suggests events, and types for bare anchors, from speech, pictures, sound and the scoreboard."""

from touchline.suggestions.suggester import Suggested, suggest_events

__all__ = ["Suggested", "suggest_events"]
