"""Moves loosely timed events onto the whistle or the roar of the crowd that goes with them."""

from collections.abc import Collection, Sequence

from touchline.editing.editor import retimed
from touchline.importing.event_merge import RowKey
from touchline.library import Library
from touchline.match.broadcast import Scan, Sound
from touchline.match.clock import MINUTE, SECOND
from touchline.match.event_types import family, kind_of
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.match.timeline import Timeline
from touchline.notices import Notice

_SOUNDS = {"whistle": family("whistled"), "swell": family("cheered")}
# How far before and after its stated time an event may really lie. People write and tag after the fact.
_MINUTE_ONLY_MS, _LIVE_TEXT_MS, _MARK_MS = (
    (MINUTE, 5 * SECOND),
    (35 * SECOND, 15 * SECOND),
    (8 * SECOND, 4 * SECOND),
)
_THERE_ALREADY_MS = 250


def snap_match(library: Library, match_id: int) -> Notice:
    with library.writing():
        match = library.match(match_id)
        if not (scan := library.scan(match)):
            return Notice("No event was snapped, as no video's sound has been read")
        moved = library.save_events(match_id, snap_events(match, library.events(match_id), scan))
    return Notice(f"{len(moved)} events were snapped to a whistle or to the crowd")


def snap_events(
    match: Match, events: Sequence[Event], scan: Scan, chosen: Collection[int] | None = None
) -> list[Event]:
    """Of all a match's `events`, those that move, at their new times. Nothing is saved.

    Only the ids in `chosen` may move. Without it, only events that still lie where an imported file put
    them: a time that the user set or corrected stays. The order of play is kept.
    """
    timeline = Timeline(match, events)
    placed = [(ms, event) for event in timeline.events if (ms := timeline.video_ms(event)) is not None]
    kickoffs = set(timeline.kickoffs.values())
    live = [sound for sound in scan.sounds if not scan.in_replay(sound.start_ms)]
    moved, earliest = [], 0
    for index, (ms, event) in enumerate(placed):
        may_move = _as_imported(event, match) if chosen is None else event.id in chosen
        target = None
        if may_move and ms not in kickoffs:
            following = placed[index + 1][0] if index + 1 < len(placed) else match.duration_ms
            first = max([earliest, *(start for start in kickoffs if start < ms)])
            last = min([following, *(start for start in kickoffs if start > ms)])
            target = _target(event, ms, [sound for sound in live if first < sound.start_ms < last])
        if target is not None:
            moved.append(retimed(event, target, timeline))
            earliest = target
        elif not _minute_only(event):  # Its minute says nothing of where in it the next event lies.
            earliest = ms
    return moved


def _target(event: Event, ms: int, sounds: list[Sound]) -> int | None:
    """The start of the strongest sound of its kind within reach, nearer ones counting for more."""
    before, after = _reach(event)
    near = [s for s in sounds if kind_of(event.type) in _SOUNDS[s.kind] and -before < s.start_ms - ms < after]
    if not near or any(abs(sound.start_ms - ms) <= _THERE_ALREADY_MS for sound in near):
        return None
    return max(near, key=lambda sound: sound.strength - 0.4 * abs(sound.start_ms - ms) / before).start_ms


def _reach(event: Event) -> tuple[int, int]:
    return _MINUTE_ONLY_MS if _minute_only(event) else _LIVE_TEXT_MS if event.text else _MARK_MS


def _minute_only(event: Event) -> bool:
    """Imports put such an event at the very end of its minute."""
    return not isinstance(event.at, int) and event.at.ms % MINUTE == MINUTE - 1


def _as_imported(event: Event, match: Match) -> bool:
    return any(
        RowKey.parse(key).at == event.at for file, key in event.origins.items() if file in match.imports
    )
