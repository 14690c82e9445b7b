"""A stored match with line-ups, for tests of naming."""

from dataclasses import replace

from matches import FIXTURE, events_of
from touchline.demo.sample import SAMPLE
from touchline.match.speech import Transcript, Utterance

SQUAD = SAMPLE.match.squad


def stored(library, script, said=(), **settings):
    """`said` is (seconds into the first half, words). A `_` in a scripted name is a space."""
    match = library.save_match(replace(FIXTURE, **{"squad": SQUAD, **settings}))
    events = [
        replace(event, id=0).with_facts(
            **{k: v.replace("_", " ") for k, v in event.values.items() if v[0].isupper()}
        )
        for event in events_of(script)
    ]
    library.save_events(match.id, events)
    if said:
        spoken = [Utterance(1000 * second, 1000 * second + 3000, words, 1) for second, words in said]
        library.save_transcript(match.id, Transcript("talk.srt", "1", 1), spoken)
    return match.id


def moments(library, match_id):
    return [entry.moment for entry in library.report(match_id).entries]
