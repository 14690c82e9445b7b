"""How facts and their sources are named on screen."""

from touchline.match.event_types import DETAILS
from touchline.match.facts import SIDES
from touchline.match.lines import Entry
from touchline.match.match import Match
from touchline.match.review import proposal
from touchline_app.snapshot import shown_player, team_name, type_name

_FACT_NAMES = {
    "player_on": "Coming on",
    "player_off": "Going off",
    "keeper": "Goalkeeper",
    "distance": "Distance (m)",
    "added": "Added (min)",
    "score": "Score after",
    "build_up": "Build-up",
    "view": "Camera",
    "seen": "On screen",
    "in_box": "In the box",
    "was": "Earlier",
    "was_outcome": "Earlier outcome",
}
_SOURCES = {
    "user": "you",
    "feed": "import",
    "picture": "pictures",
    "vision": "pictures",
    "spotter": "suggested",
    "identity": "worked out",
}


def readable(name: str) -> str:
    return name.replace("_", " ").capitalize()


def fact_name(name: str) -> str:
    return _FACT_NAMES.get(name) or readable(name)


def fact_text(match: Match, name: str, value: str) -> str:
    if name == "type":
        return type_name(value)
    if name == "team" and value in SIDES:
        return team_name(match, "home" if value == "home" else "away")
    if name in ("team", "player", "scoreline"):
        return shown_player(value)
    if name == "score" and not value[:1].isdigit():
        return readable(value)  # What the goal does to the standing, such as "pulls back".
    coded = name in (*DETAILS, "phase", "was_outcome")
    return f"{fact_name(name)}: {value.replace('_', ' ') if coded else value}"


def percent(share: float) -> str:
    """Never 0% or 100%: no guess is that sure."""
    return f"{min(max(share, 0.01), 0.99):.0%}"


def guess_text(entry: Entry) -> str:
    """The type that a bare anchor may be, or that this is a suggestion, and how likely; else nothing."""
    if proposed := proposal(entry.event):
        return f"{type_name(proposed.value)}? {percent(proposed.confidence)}"
    return f"Suggested {percent(entry.event.confidence)}" if entry.event.status == "suggested" else ""


def worked_out(entry: Entry) -> str:
    names = [name for name in ("player", "team") if name in entry.moment.inferred]
    verb = "were" if len(names) > 1 else "was"
    return f"The {' and '.join(names)} {verb} worked out, and not yet confirmed." if names else ""


def fact_source(entry: Entry, name: str) -> str:
    fact = entry.event.best.get(name)
    if fact and fact.source == "identity" and name not in entry.moment.inferred:
        fact = None
    return _SOURCES.get(fact.source, fact.source) if fact else "match state"
