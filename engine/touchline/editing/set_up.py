"""Storing a match's set-up, whose video files may have been added, removed or put in another order."""

from dataclasses import replace

from touchline.editing.editor import Speech, carried, replace_speech, stored_speech
from touchline.library import Library
from touchline.library.drawings import drawings, save_drawing
from touchline.library.playlists import playlists, save_playlist
from touchline.match.drawings import Drawing
from touchline.match.match import Match
from touchline.match.playlists import Clip, Item
from touchline.match.speech import Utterance


def rearranged(position: int, before: Match, after: Match) -> int:
    """Where a video position lies once parts have been added, removed or put in another order."""
    if place := before.locate(position):
        for index, part in enumerate(after.videos):
            if part.fingerprint == before.videos[place[0]].fingerprint:
                return after.part_start(index) + place[1]
    return position


def save_set_up(library: Library, before: Match, after: Match) -> None:
    """Store what differs between the two. Whatever is placed by video stays with its pictures."""
    with library.writing():
        stored = library.match(before.id)
        saved = library.save_match(carried(before, after, stored))
        if [part.fingerprint for part in saved.videos] != [part.fingerprint for part in stored.videos]:
            moved = [
                replace(event, at=rearranged(event.at, stored, saved))
                for event in library.events(saved.id)
                if isinstance(event.at, int)
            ]
            library.save_events(saved.id, moved)
            speech = stored_speech(library, saved.id)
            replace_speech(library, saved.id, speech, _rearranged_speech(speech, stored, saved))
            _rearrange_drawings(library, stored, saved)
            for playlist in playlists(library):
                items = tuple(_rearranged_item(item, stored, saved) for item in playlist.items)
                if items != playlist.items:
                    save_playlist(library, replace(playlist, items=items))


def _rearrange_drawings(library: Library, before: Match, after: Match) -> None:
    stored = drawings(library, after.id)
    for drawing in stored:
        save_drawing(library, after.id, Drawing(drawing.at_ms))
    for drawing in stored:
        shift = rearranged(drawing.at_ms, before, after) - drawing.at_ms
        shapes = (replace(s, path=tuple((ms + shift, x, y) for ms, x, y in s.path)) for s in drawing.shapes)
        save_drawing(library, after.id, replace(drawing, at_ms=drawing.at_ms + shift, shapes=tuple(shapes)))


def _rearranged_item(item: Item, before: Match, after: Match) -> Item:
    """A clip of an event follows the event instead."""
    if not isinstance(item, Clip) or item.match_id != after.id or item.event_id:
        return item
    start = rearranged(item.start_ms, before, after)
    return item.trimmed((start, start + item.length_ms))


def _rearranged_speech(speech: Speech, before: Match, after: Match) -> Speech:
    """The transcript of a file goes where the file goes."""
    numbers = {part.fingerprint: number for number, part in enumerate(after.videos, 1)}
    owners = {number: numbers.get(part.fingerprint) for number, part in enumerate(before.videos, 1)}

    def moved(said: Utterance) -> Utterance:
        shift = 0 if said.period else rearranged(said.start_ms, before, after) - said.start_ms
        return replace(said, start_ms=said.start_ms + shift, end_ms=said.end_ms + shift)

    return {
        replace(source, part=owners.get(source.part) or 0): sorted(map(moved, lines))
        for source, lines in speech.items()
        if not source.part or owners.get(source.part)
    }
