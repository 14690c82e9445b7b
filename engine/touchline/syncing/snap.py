"""Moves loosely timed events onto the play: by the camera work, or else by a whistle or the crowd."""

from collections.abc import Collection, Sequence
from pathlib import Path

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
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.match_readings import camera_readings
from touchline.syncing.camera_times import camera_times, known_kind

_SOUNDS = {"whistle": family("whistled"), "swell": family("cheered")}
# How far before and after its stated time an event may really lie. People write and tag after the fact.
_MINUTE_ONLY_MS, _LIVE_TEXT_MS, _MARK_MS = (
    (MINUTE, SECOND),
    (35 * SECOND, 15 * SECOND),
    (8 * SECOND, 4 * SECOND),
)
_ROUNDED_MS, _LEAST_ROUNDED = (MINUTE // 2, MINUTE), 3
"""For a log whose every time is a whole minute written as 23:00, whether rounded or cut short."""
_THERE_ALREADY_MS, _AS_GOOD_MS = 250, 2 * SECOND


def snap_match(library: Library, match_id: int, weights: Path | None = None) -> Notice:
    camera_readings(library, library.match(match_id), library.events(match_id), weights)
    moved = snap_stored(library, match_id, None, weights)
    if moved is None:
        return Notice("No event was snapped, as no video and no camera files have been read")
    return Notice(f"{len(moved)} events were snapped to the play")


def snap_stored(
    library: Library, match_id: int, chosen: Collection[int] | None = None, weights: Path | None = None
) -> list[Event] | None:
    """Saves and returns those that move; None if nothing has been read. It loads no model."""
    with library.writing():
        match, events = library.match(match_id), library.events(match_id)
        readings = [r for r in camera_readings(library, match, events, weights, compute=False) if r.whole]
        if not ((scan := library.scan(match)) or readings):
            return None
        return library.save_events(match_id, snap_events(match, events, scan or Scan(), chosen, readings))


def snap_events(
    match: Match,
    events: Sequence[Event],
    scan: Scan,
    chosen: Collection[int] | None = None,
    readings: Sequence[Reading] = (),
) -> list[Event]:
    """Of all a match's `events`, those that move, at their new times. Nothing is saved.

    Only the ids in `chosen` may move. Without it, only events that still lie where an imported file put
    them: a time that the user set or corrected stays. Events of one type keep their order.
    """
    timeline = Timeline(match, events)
    free = {e.id for e in events if (_as_imported(e, match) if chosen is None else e.id in chosen)}
    loose = [
        e for e in timeline.events if readings and e.id in free and known_kind(e) and not _opens(e, timeline)
    ]
    rounded = len(loose) >= _LEAST_ROUNDED and all(_ms(event) % MINUTE == 0 for event in loose)
    seen = camera_times(loose, (lambda _: _ROUNDED_MS) if rounded else _reach, readings, timeline)
    before = {event.id: timeline.position(event) for event in loose}
    free -= {event.id for event in seen}
    # The model times to the second, so a nearer time is at least as good as its own.
    seen = [event for event in seen if abs(timeline.position(event) - before[event.id]) > _AS_GOOD_MS]
    moved = {event.id: event for event in seen}
    return [*seen, *_by_sound(Timeline(match, [moved.get(e.id, e) for e in events]), scan, free)]


def _opens(event: Event, timeline: Timeline) -> bool:
    return (event.type == "kickoff" and not _ms(event)) or timeline.video_ms(
        event
    ) in timeline.kickoffs.values()


def _ms(event: Event) -> int:
    return event.at if isinstance(event.at, int) else event.at.ms


def _by_sound(timeline: Timeline, scan: Scan, free: set[int]) -> list[Event]:
    """No event passes another."""
    match = timeline.match
    placed = [(ms, event) for event in timeline.events if (ms := timeline.video_ms(event)) is not None]
    kickoffs = set(timeline.kickoffs.values())
    live = [sound for sound in scan.sounds if not scan.in_replay(sound.start_ms)]
    moved, earliest = [], 0
    for index, (ms, event) in enumerate(placed):
        target = None
        if event.id in free and ms not in kickoffs:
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
