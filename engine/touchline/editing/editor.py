"""A user's edits to one match, with undo and redo.

An edit is committed before its call returns. It reads what it changes afresh, and undo takes back only the
fields that it changed, so that work done meanwhile by another window or by analysis is kept.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any, TypeVar

from touchline.errors import InputError
from touchline.library import Library
from touchline.library.drawings import drawings, save_drawing
from touchline.library.playlists import delete_playlist, playlists, save_playlist
from touchline.match.clock import Clock
from touchline.match.drawings import Drawing
from touchline.match.events import Event
from touchline.match.facts import Fact
from touchline.match.match import Match
from touchline.match.playlists import Playlist
from touchline.match.review import first_spotted
from touchline.match.speech import Transcript, Utterance
from touchline.match.timeline import Timeline

Record = TypeVar("Record", Match, Event)
Thing = TypeVar("Thing")
Changes = dict[int, tuple[Thing | None, Thing | None]]
"""Each thing before and after, by its id; None where it does not exist."""
Speech = dict[Transcript, list[Utterance]]
_serials = count()


@dataclass
class Step:
    label: str
    events: Changes[Event] = field(default_factory=dict)
    match: tuple[Match, Match] | None = None
    speech: tuple[Speech, Speech] | None = None
    """The transcripts that went, and those that came."""
    drawings: Changes[Drawing] = field(default_factory=dict)
    """By the position of their frame."""
    playlists: Changes[Playlist] = field(default_factory=dict)
    serial: int = field(default=0, compare=False)
    """The order in which steps were recorded, across editors."""

    def __bool__(self) -> bool:
        return bool(self.changes_log or self.drawings or self.playlists)

    @property
    def changes_log(self) -> bool:
        return bool(self.events or self.match or self.speech)

    def reversed(self) -> "Step":
        match, speech = self.match and self.match[::-1], self.speech and self.speech[::-1]
        return Step(
            self.label, _back(self.events), match, speech, _back(self.drawings), _back(self.playlists)
        )


class Editor:
    def __init__(self, library: Library, match_id: int) -> None:
        self.library = library
        self.match_id = match_id
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, label: str, event: Event) -> Event:
        [saved] = self.library.save_events(self.match_id, [event])
        self.record(Step(label, {saved.id: (None, saved)}))
        return saved

    def change(
        self, label: str, event_id: int, edit: Callable[[Event], Event | None], amend: bool = False
    ) -> None:
        """`edit` returns the new event, or None to remove it.

        With `amend`, it joins the last step, if that made the event or has the same label.
        """
        with self.library.writing():
            before = _events(self.library, self.match_id, [event_id]).get(event_id)
            if before is None:
                raise InputError("That event has been deleted")
            after = edit(before)
            if after == before:
                return
            _store(self.library, self.match_id, {event_id: after})
        if amend and self.done and (last := self.done[-1]).events.keys() == {event_id}:
            first = last.events[event_id][0]
            if first is None or last.label == label:
                label, before = self.done.pop().label, first
        self.record(Step(label, {event_id: (before, after)}))

    def delete(self, event_id: int) -> None:
        """An imported or suggested event stays as rejected, so that its source cannot bring it back."""

        def deleted(event: Event) -> Event | None:
            has_source = event.origins or event.status == "suggested" or first_spotted(event)
            return replace(event, status="rejected") if has_source else None

        self.change("Delete event", event_id, deleted)

    def change_match(self, label: str, edit: Callable[[Match], Match]) -> None:
        with self.library.writing():
            before = self.library.match(self.match_id)
            after = edit(before)
            if after == before:
                return
            self.library.save_match(after)
        self.record(Step(label, match=(before, after)))

    def draw(self, label: str, before: Drawing, after: Drawing) -> None:
        if after != before:
            save_drawing(self.library, self.match_id, after)
            self.record(Step(label, drawings={after.at_ms: (before, after)}))

    def change_playlist(self, label: str, before: Playlist | None, after: Playlist | None) -> Playlist | None:
        """None before makes one, and None after deletes it. Returns it as stored."""
        if after is not None and after != before:
            after = save_playlist(self.library, after)
            self.record(Step(label, playlists={after.id: (before, after)}))
        elif after is None and before is not None:
            delete_playlist(self.library, before.id)
            self.record(Step(label, playlists={before.id: (before, None)}))
        return after

    def record(self, step: Step) -> None:
        """Make a step that is already stored the next one to undo."""
        if step:
            step.serial = next(_serials)
            self.done.append(step)
            self.undone.clear()

    def undo(self) -> Step:
        apply_step(self.library, self.match_id, self.done[-1].reversed())
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        apply_step(self.library, self.match_id, self.undone[-1])
        self.done.append(self.undone.pop())
        return self.done[-1]


@contextmanager
def recording(library: Library, match_id: int, label: str) -> Iterator[Step]:
    """One transaction for a bulk change, such as an import. The step is filled in as the block ends."""
    step = Step(label)
    with library.writing():
        match, events = library.match(match_id), _events(library, match_id)
        speech, drawn, lists = stored_speech(library, match_id), _drawn(library, match_id), _lists(library)
        yield step
        step.drawings = _changes(drawn, _drawn(library, match_id))
        step.playlists = _changes(lists, _lists(library))
        new_match, new_events = library.match(match_id), _events(library, match_id)
        new_speech = stored_speech(library, match_id)
    if speech != new_speech:
        step.speech = _unlike(speech, new_speech), _unlike(new_speech, speech)
    step.match = (match, new_match) if match != new_match else None
    step.events = _changes(events, new_events)


def apply_step(library: Library, match_id: int, step: Step) -> None:
    with library.writing():
        if step.match:
            library.save_match(carried(*step.match, library.match(match_id)))
        if step.speech:
            replace_speech(library, match_id, *step.speech)
        stored = _events(library, match_id, step.events)
        wanted: dict[int, Event | None] = {}
        for event_id, (before, after) in step.events.items():
            if before is None or after is None:
                wanted[event_id] = after
            elif event_id in stored:
                wanted[event_id] = carried(before, after, stored[event_id])
            elif before.status == "suggested":
                wanted[event_id] = after  # Analysis has withdrawn it since, but the user's decision stands.
        _store(library, match_id, wanted)
        for at_ms, (_, drawing) in step.drawings.items():
            save_drawing(library, match_id, drawing or Drawing(at_ms))
        for playlist_id, (_, playlist) in step.playlists.items():
            save_playlist(library, playlist) if playlist else delete_playlist(library, playlist_id)


def carried(before: Record, after: Record, onto: Record) -> Record:
    """`onto`, with whatever differs between `before` and `after`."""
    changed: dict[str, Any] = {
        item.name: getattr(after, item.name)
        for item in fields(after)
        if getattr(before, item.name) != getattr(after, item.name)
    }
    if isinstance(onto, Event) and isinstance(before, Event) and "facts" in changed:
        changed["facts"] = _carried_facts(before.facts, changed["facts"], onto.facts)
    return replace(onto, **changed)


def retimed(event: Event, position: int, timeline: Timeline) -> Event:
    """Move an event on the timeline. One that was placed by match clock stays so, where a period holds it."""
    if isinstance(event.at, Clock):
        if event.at.period in timeline.kickoffs:
            return replace(event, at=timeline.clock_at(position) or position)
        return replace(event, at=clock_on_axis(timeline, position))
    return replace(event, at=position)


def nudged(event: Event, ms: int, latest: int) -> Event:
    """`latest` is the last video position allowed."""
    if isinstance(event.at, Clock):
        return replace(event, at=Clock(event.at.period, max(0, event.at.ms + ms)))
    return replace(event, at=min(max(0, event.at + ms), latest))


def clock_on_axis(timeline: Timeline, position: int) -> Clock:
    """The match clock at a position of `Timeline.position`, whether or not a video stands behind it."""
    if timeline.cuts.stretches and (clock := timeline.clock_at(position)):
        return clock
    period = max((period for period, start in timeline.starts.items() if start <= position), default=1)
    return Clock(period, max(0, position - timeline.starts[period]))


def with_pinned_link(event: Event, earlier: int, pinned: bool) -> Event:
    others = _without(event.pinned_links, earlier)
    return replace(
        event,
        pinned_links=(*others, earlier) if pinned else others,
        removed_links=_without(event.removed_links, earlier),
    )


def without_link(event: Event, earlier: int) -> Event:
    return replace(
        event,
        pinned_links=_without(event.pinned_links, earlier),
        removed_links=(*_without(event.removed_links, earlier), earlier),
    )


def _changes(before: dict[int, Thing], after: dict[int, Thing]) -> Changes[Thing]:
    pairs = ((key, before.get(key), after.get(key)) for key in sorted(before.keys() | after.keys()))
    return {key: (old, new) for key, old, new in pairs if old != new}


def _back(changes: Changes[Thing]) -> Changes[Thing]:
    return {key: (after, before) for key, (before, after) in changes.items()}


def _drawn(library: Library, match_id: int) -> dict[int, Drawing]:
    return {drawing.at_ms: drawing for drawing in drawings(library, match_id)}


def _lists(library: Library) -> dict[int, Playlist]:
    return {playlist.id: playlist for playlist in playlists(library)}


def _without(ids: tuple[int, ...], unwanted: int) -> tuple[int, ...]:
    return tuple(event_id for event_id in ids if event_id != unwanted)


def _carried_facts(before: Sequence[Fact], after: Sequence[Fact], onto: Sequence[Fact]) -> tuple[Fact, ...]:
    if onto == before:
        return tuple(after)
    touched = {(fact.name, fact.source, fact.origin) for fact in set(before) ^ set(after)}
    return (
        *(fact for fact in onto if (fact.name, fact.source, fact.origin) not in touched),
        *(fact for fact in after if (fact.name, fact.source, fact.origin) in touched),
    )


def _events(library: Library, match_id: int, ids: Collection[int] | None = None) -> dict[int, Event]:
    return {event.id: event for event in library.events(match_id, ids)}


def stored_speech(library: Library, match_id: int) -> Speech:
    return {source: library.utterances(match_id, source) for source in library.transcripts(match_id)}


def _unlike(speech: Speech, other: Speech) -> Speech:
    return {source: lines for source, lines in speech.items() if other.get(source) != lines}


def replace_speech(library: Library, match_id: int, old: Speech, new: Speech) -> None:
    library.delete_transcripts(match_id, [*old, *new])
    for source, lines in new.items():
        library.save_transcript(match_id, source, lines)


def _store(library: Library, match_id: int, events: dict[int, Event | None]) -> None:
    library.delete_events(event_id for event_id, event in events.items() if event is None)
    library.save_events(match_id, filter(None, events.values()))
