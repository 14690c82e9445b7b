from pathlib import Path

import numpy as np
import pytest

from touchline.errors import InputError
from touchline.links import picture_search
from touchline.links.picture_search import search_pictures
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.clip import SAMPLING

LOOKS = np.array([[1, 0, 0], [0, 1, 0], [0.8, 0, 0.6]], np.float16)


@pytest.fixture
def events(library):
    """Each in a match of its own, whose frames were encoded before its video went away."""
    found = []
    for number, look in enumerate(LOOKS):
        match = library.save_match(Match(videos=(VideoPart(Path("gone.mp4"), 60_000, str(number)),)))
        (event,) = library.save_events(match.id, [Event(9000).with_facts(type="shot")])
        library.save_window(
            str(number), f"{DEFAULT_ENCODER} {SAMPLING}", 9000, [9000], {9000: look.tobytes()}
        )
        found.append((match.id, event.id))
    return found


def keys(moments):
    return [(moment.match_id, moment.event_id) for moment in moments]


def test_an_example_ranks_the_others_by_their_pictures(library, events):
    assert keys(search_pictures(library, event=events[0])) == [events[2], events[1]]
    with pytest.raises(InputError, match="event 99"):
        search_pictures(library, event=(1, 99))


def test_words_rank_by_their_vector(library, events, monkeypatch):
    monkeypatch.setattr(picture_search, "child_results", lambda *_: [[0, 0.6, 0.8]])
    assert keys(search_pictures(library, words="a dive", most=2)) == [events[1], events[2]]
