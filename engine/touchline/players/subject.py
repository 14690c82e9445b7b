"""Which events need a name, and which placeholder of an anonymous comment is the one to name."""

import re
from functools import lru_cache

from touchline.languages.en.live_text import read
from touchline.languages.en.masks import mask
from touchline.match.state import Moment

PLAYER = re.compile(r"\[PLAYER\w*\]")
_NOBODY_S = frozenset({None, "kickoff", "period_end", "added_time", "substitution", "possession"})


def needs_name(moment: Moment) -> bool:
    if not moment.event.narrated or moment.type == "substitution" or "player" in moment.known:
        return False
    if any(fact.name == "player" and fact.source == "user" for fact in moment.event.facts):
        return False  # The user has cleared the name.
    return moment.type not in _NOBODY_S or subject(moment.event.text) is not None


@lru_cache(maxsize=4096)
def placeholder_roles(text: str) -> tuple[str | None, ...]:
    """The role of each [PLAYER], in order."""
    if not PLAYER.search(text):
        return ()
    masked = mask(text)
    roles = zip(masked.people, read(masked).roles, strict=True)
    return tuple(role for name, role in roles if PLAYER.fullmatch(name))


def subject(text: str) -> int | None:
    """Which [PLAYER] is the event's player."""
    roles = placeholder_roles(text)
    if "player" in roles:
        return roles.index("player")
    return 0 if roles == (None,) else None


def names_its_player(text: str) -> bool:
    """False for an anonymous comment that speaks only of a team, the referee or a goalkeeper."""
    return "[" not in text or subject(text) is not None
