"""The English name of an event type, for messages and the window."""


def type_label(kind: str | None) -> str:
    """An event type in running text."""
    if kind is None:
        return "marked moment"
    special = {"kickoff": "kick-off", "throw_in": "throw-in", "period_end": "end of the period"}
    return special.get(kind, kind.replace("_", " "))
