"""One file's events into those that a match has, keeping ids and everything that the user did."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from touchline.importing.time_pairs import Sighting, pair_nearest
from touchline.match.clock import HOUR, SECOND, Clock
from touchline.match.event_types import CARDS, DISMISSALS, GOALS
from touchline.match.events import Event
from touchline.match.facts import other
from touchline.match.findings import CHECKED
from touchline.match.match import Match
from touchline.match.names import same_person
from touchline.match.review import is_guess
from touchline.match.timeline import Timeline

_RARE = GOALS | CARDS | {"substitution", "penalty", "period_end", "added_time"}
_FREQUENT = frozenset({"pass", "cross", "dribble", "tackle", "interception", "block", "clearance", ""})
_NO_SECOND_GOAL_MS = 20 * SECOND


class RowKey(NamedTuple):
    """What a file last said of an event. Where the event differs, the user has changed it."""

    period: int
    ms: int
    narrated: int
    half: int
    digest: str

    @classmethod
    def parse(cls, text: str) -> "RowKey":
        period, ms, narrated, half, digest = text.split()
        return cls(int(period), int(ms), int(narrated), int(half), digest)

    @property
    def at(self) -> Clock | int:
        return Clock(self.period, self.ms) if self.period else self.ms

    def __str__(self) -> str:
        return " ".join(map(str, self))


@dataclass
class Merge:
    changed: list[Event] = field(default_factory=list)
    added: dict[int, Event] = field(default_factory=dict)
    """By the index of the draft."""
    ids: dict[int, int] = field(default_factory=dict)
    """The stored event that each other draft belongs to."""
    removed: list[int] = field(default_factory=list)
    joined: int = 0
    orphans: int = 0


def merge(match: Match, stored: Sequence[Event], drafts: Sequence[Event], origin: str) -> Merge:
    """`drafts` are the file's rows as events, each with this one origin."""
    timeline = Timeline(match, [*stored, *drafts])
    ours = {event.id: event for event in stored if origin in event.origins}
    theirs = {event.id: event for event in stored if origin not in event.origins and not is_guess(event)}
    free = dict(enumerate(drafts))
    result = Merge()

    def settle(index: int, event: Event) -> None:
        updated = _updated(event, free.pop(index), origin)
        result.ids[index] = event.id
        result.changed += [updated] if updated != event else []

    def pair(events: dict[int, Event], see: Callable[[Event], Sighting[Event] | None], strict: bool) -> int:
        firsts = {index: seen for index, draft in free.items() if (seen := see(draft))} if events else {}
        seconds = [seen for event in events.values() if (seen := see(event))]
        pairs = pair_nearest(list(firsts.values()), seconds, _compatible if strict else lambda *_: True)
        indexes = list(firsts)
        for first, second in pairs.items():
            settle(indexes[first], events.pop(seconds[second].subject.id))
        return len(pairs)

    def as_filed(event: Event) -> Event:
        facts = tuple(fact for fact in event.facts if fact.origin == origin)
        return replace(event, at=RowKey.parse(event.origins[origin]).at, facts=facts)

    def near(event: Event) -> Sighting[Event]:
        return Sighting(_kind(event), timeline.elapsed(event), _reach_ms(event), event)

    def on_the_spot(event: Event) -> Sighting[Event]:
        return Sighting("", timeline.elapsed(as_filed(event)), 0, event)

    def at_any_time(event: Event) -> Sighting[Event] | None:
        return (
            replace(near(event), reach_ms=3 * HOUR) if event.type in GOALS | CARDS and event.player else None
        )

    unchanged = defaultdict(list)
    for event in reversed(ours.values()):
        unchanged[RowKey.parse(event.origins[origin]).digest].append(event.id)
    for index, draft in enumerate(drafts):
        if waiting := unchanged[RowKey.parse(draft.origins[origin]).digest]:
            settle(index, ours.pop(waiting.pop()))
    pair(ours, lambda event: near(as_filed(event)), strict=True)
    pair(ours, on_the_spot, strict=False)
    result.joined = pair(theirs, near, strict=True)
    if not match.kickoffs and drafts:
        # With no kick-off, a match clock and a video position cannot be compared; names still can.
        unlike = {
            id_: e for id_, e in theirs.items() if isinstance(e.at, int) != isinstance(drafts[0].at, int)
        }
        result.joined += pair(unlike, at_any_time, strict=True)
    result.added = free
    for event in ours.values():
        if len(event.origins) > 1:
            result.changed.append(_updated(event, None, origin))
        elif is_touched(event):
            result.orphans += 1
        else:
            result.removed.append(event.id)
    return result


def same_events(match: Match, firsts: Sequence[Event], seconds: Sequence[Event]) -> dict[int, Event]:
    """For two accounts of one match: by the id of each of the first, its counterpart in the second."""
    timeline, rows = Timeline(match, [*firsts, *seconds]), defaultdict(list)
    for event in reversed(seconds):
        for key in _keys(event)[:1]:
            rows[key.digest].append(event)
    twins = {e.id: rows[key.digest].pop() for e in firsts for key in _keys(e)[:1] if rows[key.digest]}
    taken = {event.id for event in twins.values()}
    ours, theirs = (
        [Sighting(_kind(e), timeline.elapsed(e), _reach_ms(e), e) for e in events if e.id not in paired]
        for events, paired in ((firsts, twins.keys()), (seconds, taken))
    )
    pairs = pair_nearest(ours, theirs, _compatible)
    return twins | {ours[first].subject.id: theirs[second].subject for first, second in pairs.items()}


def _kind(event: Event) -> str:
    return "goal" if event.type in GOALS else "red_card" if event.type in DISMISSALS else event.type or ""


def _reach_ms(event: Event) -> int:
    """Live text is 17 s off on average, and reports give only the minute."""
    return (90 if event.type in _RARE else 3 if (event.type or "") in _FREQUENT else 25) * SECOND


def _compatible(first: Event, second: Event, gap_ms: int) -> bool:
    sides = {other(e.side) if e.type == "own_goal" else e.side for e in (first, second) if e.side}
    if len(sides) > 1:
        return False
    if first.type in GOALS and (first.type != second.type or (sides and gap_ms <= _NO_SECOND_GOAL_MS)):
        return gap_ms <= _reach_ms(first)  # Sources disagree about scorers.
    roles = ("player", "player_on", "player_off")
    return all(same_person(first.values.get(role), second.values.get(role)) for role in roles)


def _keys(event: Event) -> list[RowKey]:
    return [RowKey.parse(text) for text in event.origins.values()]


def _retimed(event: Event) -> bool:
    return all(key.at != event.at for key in _keys(event))


def _toggled(event: Event) -> bool:
    return event.narrated != any(key.narrated for key in _keys(event))


def is_touched(event: Event) -> bool:
    edits = event.edited_line is not None, event.variant, event.pinned_links, event.removed_links
    corrected = any(fact.source == "user" and not fact.origin for fact in event.facts)
    return corrected or any(edits) or event.status == "rejected" or _retimed(event) or _toggled(event)


def _updated(event: Event, draft: Event | None, origin: str) -> Event:
    """The event with what this file now says of it; None withdraws the file."""
    origins = {**event.origins, **(draft.origins if draft else {})}
    if draft is None:
        del origins[origin]
    elif draft.type == "own_goal" != event.type:
        origins = {**draft.origins, **origins}  # It knows more than a source that logs a plain goal.
    order = {name: rank for rank, name in enumerate(origins)}
    facts = [fact for fact in event.facts if fact.origin != origin]
    facts += [fact for fact in draft.facts if fact.origin] if draft else []
    facts.sort(key=lambda fact: order.get(fact.origin, -1))
    updated = replace(event, facts=tuple(facts), origins=origins)
    keys = _keys(updated)
    if not _retimed(event):  # The most exact source places it: a whole minute is stored as its last instant.
        updated = replace(updated, at=min(keys, key=lambda key: key.ms % 60_000 == 59_999).at)
    if not _toggled(event):
        updated = replace(updated, narrated=any(key.narrated for key in keys))
    if draft is None:
        return updated
    if list(event.origins) == [origin]:
        overruled = (label for label in event.labels if label[0] == CHECKED and label not in draft.labels)
        return replace(updated, labels=(*draft.labels, *overruled), text=draft.text)
    labels = (*event.labels, *(label for label in draft.labels if label not in event.labels))
    status = "confirmed" if event.status == "suggested" and origin not in event.origins else event.status
    return replace(updated, labels=labels, text=event.text or draft.text, status=status)
