from dataclasses import replace

import numpy as np
import pytest

from matches import FIXTURE, events_of
from touchline.links.bank import MemoryBank
from touchline.links.retriever import LinkRanker
from touchline.links.similar import similar_moments
from touchline.links.traits import Memory
from touchline.match.lines import Commentary, Sentence

MATCHES = (
    "1 5:00 shot home Okafor body_part=head outcome=saved\n1 9:00 corner away Marsh\n1 20:00 goal home Abara",
    "1 3:00 shot away Roux outcome=blocked\n"
    "1 7:00 shot away Marsh body_part=head outcome=saved\n1 9:00 high_press home",
)


@pytest.fixture
def analysed(library, analyser):
    for script in MATCHES:
        match = library.save_match(FIXTURE)
        library.save_events(match.id, [replace(event, id=0) for event in events_of(script)])
        analyser.analyse(library, match.id)
    return lambda **query: [found.event_id for found in similar_moments(library, analyser.weights, **query)]


@pytest.mark.parametrize(
    ("words", "best"),
    [("saved header marsh", 5), ("Corners", 2), ("goals by Abara", 3), ("roux", 4), ("high press", 6)],
)
def test_typed_words_find_moments_in_any_match(analysed, words, best):
    assert analysed(words=words)[0] == best


def test_an_event_finds_its_like_in_another_match_and_nonsense_finds_nothing(analysed):
    assert analysed(event=(1, 1))[0] == 5
    assert analysed(words="xylophone") == []


def unit(*values):
    vector = np.resize(np.array(values, np.float32), 768)
    return vector / np.linalg.norm(vector)


def test_pictures_alone_find_moments_that_look_alike(library, analyser):
    match = library.save_match(FIXTURE)
    events = library.save_events(match.id, events_of("v 1 -\nv 2 -\nv 3 -"))
    looks = [unit(1, 1, 0), unit(0, 0, 1), unit(1, 0.9, 0)]
    pictures = [(analyser.weights.encoder, look.astype(np.float16).tobytes()) for look in looks]
    library.save_lines(
        match.id, {e.id: Commentary(Sentence("x"), picture=p) for e, p in zip(events, pictures, strict=True)}
    )
    assert [found.event_id for found in similar_moments(library, analyser.weights, event=(match.id, 1))] == [
        3
    ]


def test_the_shortlist_reaches_a_related_event_from_long_before(analyser):
    bank = MemoryBank(LinkRanker(analyser.weights), 768)
    bank.add(0, Memory({"type": "injury", "team": "home", "player": "Okafor"}, 0))
    for n in range(1, 200):
        bank.add(n, Memory({"type": "throw_in", "team": "away"}, n * 10_000))
    related = bank.related(
        Memory({"type": "substitution", "team": "home", "player_off": "Okafor"}, 2_100_000)
    )
    assert 0 in related
    assert len(related) <= 48
