"""Storing a match's set-up, whose video files may have been added, removed or put in another order."""

from dataclasses import replace

from touchline.editing.editor import Speech, carried, replace_speech, stored_speech
from touchline.library import Library
from touchline.match.match import Match
from touchline.match.speech import Utterance


def rearranged(position: int, before: Match, after: Match) -> int:
    """Where a video position lies once parts have been added, removed or put in another order."""
    if place := before.locate(position):
        for index, part in enumerate(after.videos):
            if part.fingerprint == before.videos[place[0]].fingerprint:
                return after.part_start(index) + place[1]
    return position


def save_set_up(library: Library, before: Match, after: Match) -> None:
    """Store what differs between the two. Events and speech placed by video stay with their pictures."""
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
