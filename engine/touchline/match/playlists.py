"""A playlist: clips from any matches, and title cards, in the user's order."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from touchline.match.clips import SHORTEST_CLIP_MS, Span, clip_of
from touchline.match.clock import SECOND
from touchline.match.event_types import ROLES, worth
from touchline.match.lines import Entry
from touchline.match.names import same_person
from touchline.match.report import Report

_TO_THE_PLAYERS_CREDIT = frozenset(
    {"goal", "shot", "save", "penalty", "free_kick", "corner", "cross", "pass", "dribble", "tackle"}
    | {"interception", "block", "clearance"}
)
_FAILURES = ("astray", "lost", "intercepted", "disallowed")


@dataclass(frozen=True)
class Clip:
    match_id: int
    start_ms: int
    end_ms: int
    """Positions in the match's video."""
    title: str = ""
    note: str = ""
    """Shown over the clip when it is presented or exported."""
    event_id: int | None = None
    event_ms: int | None = None
    """Where the event was when the clip was cut, so that the clip can follow a corrected kick-off."""

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms

    def trimmed(self, span: Span) -> "Clip":
        start = max(0, span[0])
        return replace(self, start_ms=start, end_ms=max(span[1], start + SHORTEST_CLIP_MS))

    def placed(self, report: Report) -> "Clip":
        """Moved as far as its event has moved since. Use it before playing or trimming a stored clip."""
        entry = report.by_id.get(self.event_id or 0)
        if entry is None or self.event_ms is None:
            return self
        shift = entry.moment.position - self.event_ms
        moved = self.trimmed((self.start_ms + shift, self.end_ms + shift)) if shift else self
        return replace(moved, event_ms=entry.moment.position)


@dataclass(frozen=True)
class Card:
    title: str
    note: str = ""
    length_ms: int = 3 * SECOND


Item = Clip | Card


@dataclass(frozen=True)
class Playlist:
    """Immutable, so an earlier value saved again is an undo."""

    name: str
    items: tuple[Item, ...] = ()
    id: int = 0
    """0 until the library has stored it."""

    @property
    def match_ids(self) -> list[int]:
        return list(dict.fromkeys(item.match_id for item in self.items if isinstance(item, Clip)))

    def with_items(self, items: Iterable[Item], at: int | None = None) -> "Playlist":
        at = len(self.items) if at is None else at
        return replace(self, items=(*self.items[:at], *items, *self.items[at:]))

    def without(self, indexes: Iterable[int]) -> "Playlist":
        gone = set(indexes)
        return replace(self, items=tuple(item for n, item in enumerate(self.items) if n not in gone))

    def changed(self, index: int, item: Item) -> "Playlist":
        return self.without([index]).with_items([item], index)

    def moved(self, index: int, to: int) -> "Playlist":
        """`to` is the item's index afterwards."""
        return self.without([index]).with_items([self.items[index]], to)


def event_clip(entry: Entry, report: Report, title: str = "", least_lag_ms: int = 0) -> Clip:
    span = clip_of(entry, report, least_lag_ms)
    return Clip(report.match.id, *span, title, "", entry.event.id, entry.moment.position)


def involves(entry: Entry, player: str) -> bool:
    return any(same_person(entry.moment.known.get(role), player) for role in ROLES)


def credit(entry: Entry, player: str) -> int:
    """How well an event shows the player; 0 for a foul, a card, a lost ball or another's deed."""
    facts = entry.moment.known
    outcome, weight = facts.get("outcome"), worth(facts)
    if facts.get("type") not in _TO_THE_PLAYERS_CREDIT or outcome in _FAILURES:
        return 0
    if same_person(facts.get("player"), player):
        return 0 if facts["type"] == "penalty" and outcome not in (None, "on_target") else weight
    if same_person(facts.get("assist"), player):
        return weight * 9 // 10
    return weight if outcome == "saved" and same_person(facts.get("keeper"), player) else 0
