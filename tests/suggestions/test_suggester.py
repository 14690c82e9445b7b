from dataclasses import replace
from pathlib import Path

import pytest

from imported import written
from touchline.importing.loading import Request, load
from touchline.match.broadcast import Scan, Sound
from touchline.match.clock import MINUTE, Clock
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.match.review import accept, awaits_review, proposed_type, reject, retype
from touchline.match.scoreboard.screen import Level, Screen
from touchline.match.speech import Transcript, Utterance
from touchline.match.spots import Spot
from touchline.suggestions import suggest_events, suggester

FILMED = Match(videos=(VideoPart(Path("match.mp4"), 20 * MINUTE, "print"),))


@pytest.fixture
def match(library):
    return library.save_match(FILMED)


@pytest.fixture
def suggest(library, match, monkeypatch):
    """Suggests from given spots, as (second, type, confidence), in place of the speech branch's."""
    library.save_transcript(match.id, Transcript("match.srt", ""), [Utterance(0, 500, "Heard.")])

    def run(*spots, scan=None):
        heard = [Spot(second * 1000, kind, chance, ("Heard.",)) for second, kind, chance in spots]
        monkeypatch.setattr(suggester, "heard_spots", lambda *_: heard)
        count = suggest_events(library, match.id, scan).waiting
        waiting = [event for event in library.events(match.id) if event.status == "suggested"]
        assert count == len(waiting)
        return sorted(waiting, key=lambda event: event.at)

    return run


def told(events):
    return [(event.at // 1000, event.type) for event in events]


def test_suggestions_count_only_once_accepted_or_included(library, match, suggest):
    (goal,) = suggest((100, "goal", 0.6), (300, "corner", 0.1))
    assert (goal.type, goal.confidence, goal.evidence) == ("goal", 0.6, ("Heard.",))
    assert not library.report(match.id).counted
    assert library.report(match.id, include_suggested=True).counted[0].moment.type == "goal"
    library.save_events(match.id, [accept(goal)])
    assert library.report(match.id).counted[0].moment.facts == {"type": "goal"}


def test_running_again_writes_nothing_and_keeps_ids(library, suggest):
    first = suggest((100, "goal", 0.6), (300, "corner", 0.5))
    changes = library.db.conn.total_changes
    assert suggest((100, "goal", 0.6), (300, "corner", 0.5)) == first
    assert library.db.conn.total_changes == changes
    assert [(event.id, event.at) for event in suggest((104, "goal", 0.7))] == [(first[0].id, 104_000)]


@pytest.mark.parametrize(
    "answer",
    [
        accept,
        reject,
        lambda event: retype(event, "offside"),
        lambda event: replace(accept(event), at=500_000),
        lambda event: replace(event, at=500_000),
        lambda event: event.with_facts(team="home"),
    ],
)
def test_an_answer_stands_and_spares_the_neighbours(library, match, suggest, answer):
    first, second = suggest((100, "foul", 0.6), (125, "foul", 0.5))
    library.save_events(match.id, [answer(first)])
    suggest((102, "foul", 0.9), (125, "foul", 0.5))
    assert library.events(match.id) == [answer(first), second]


def test_a_rejection_holds_when_a_later_scan_moves_the_moment(library, match, suggest):
    library.save_events(match.id, map(reject, suggest((170, "offside", 0.6))))
    whistle = Scan((), (Sound("whistle", 163_000, 163_400, 0.8),))
    assert "offside" not in [event.type for event in suggest((170, "offside", 0.6), scan=whistle)]


def test_nothing_is_suggested_that_the_log_has(library, match, suggest):
    spots = (
        (100, "goal", 0.4),
        (58, "shot", 0.7),
        (300, "corner", 0.6),
        (600, "foul", 0.6),
        (900, "corner", 0.6),
    )
    assert len(suggest(*spots)) == 5
    library.save_events(
        match.id, [Event(60_000).with_facts(type="own_goal"), Event(320_000).with_facts(type="corner")]
    )
    library.save_match(replace(match, complete_types=frozenset({"foul"})))
    assert told(suggest(*spots)) == [(900, "corner")]


def test_a_feed_is_not_swallowed_by_a_rejected_suggestion(library, tmp_path, monkeypatch):
    monkeypatch.setattr(suggester, "heard_spots", lambda *_: [Spot(Clock(1, 100_000), "corner", 0.6)])
    request = Request(transcripts=[written(tmp_path / "1.srt", "00:00:01,000 --> 00:00:02,000\nHello")])
    match = load(library, request).match
    suggest_events(library, match.id)
    library.save_events(match.id, map(reject, library.events(match.id)))
    load(library, replace(request, events=[written(tmp_path / "log.csv", "period,time,type\n1,1:50,corner")]))
    assert [entry.event.at for entry in library.report(match.id).counted] == [Clock(1, 110_000)]


def test_a_whistle_raises_a_foul_and_times_it(suggest):
    assert suggest((100, "foul", 0.2)) == []
    (foul,) = suggest((100, "foul", 0.2), scan=Scan((), (Sound("whistle", 96_000, 96_400, 0.8),)))
    assert (foul.at, foul.evidence) == (96_000, ("Heard.", "A whistle is heard."))


def test_video_without_speech_is_enough(suggest):
    swells = (Sound("swell", ms, ms + 4000, 1) for ms in (400_500, 600_000))
    sounds = Sound("whistle", 400_000, 400_400, 1), *swells
    assert told(suggest(scan=Scan((), sounds))) == [(400, "foul"), (600, "shot")]


def test_a_whistle_that_the_log_explains_is_no_foul(library, match, suggest):
    library.save_match(replace(match, kickoffs={1: 10_000}))
    library.save_events(match.id, [Event(900_000).with_facts(type="period_end")])
    whistles = tuple(Sound("whistle", ms, ms + 400, 1) for ms in (10_000, 400_000, 901_000))
    assert told(suggest(scan=Scan((), whistles))) == [(400, "foul")]


def test_a_spoken_goal_is_doubted_while_the_scoreboard_stands_still(library, match, suggest):
    spots = (100, "goal", 0.8), (400, "goal", 0.94), (900, "goal", 0.8)
    library.save_screen(match, Screen(levels=(Level((0, 0), 0, 10 * MINUTE),)))
    assert told(suggest(*spots)) == [(900, "goal")]


def test_a_logged_foul_makes_a_card_likelier(library, match, suggest):
    (before,) = suggest((100, "yellow_card", 0.4))
    library.save_events(match.id, [Event(85_000).with_facts(type="foul")])
    (after,) = suggest((100, "yellow_card", 0.4))
    assert after.confidence > before.confidence
    assert "It follows the foul in the log." in after.evidence


def test_talk_before_kick_off_suggests_nothing(library, match, suggest):
    library.save_match(replace(match, kickoffs={1: 5 * MINUTE}))
    assert told(suggest((100, "goal", 0.8), (400, "goal", 0.8))) == [(400, "goal")]


def test_a_bare_anchor_gets_a_type_that_is_unspoken_until_accepted(library, match, suggest):
    library.save_events(match.id, [Event(100_000), Event(500_000)])
    spots = (103, "corner", 0.9), (92, "foul", 0.1)
    assert suggest(*spots) == []
    near, far = library.events(match.id)
    assert (near.type, proposed_type(near), near.evidence) == (None, "corner", ("Heard.",))
    assert awaits_review(near)
    assert far == Event(500_000, id=far.id)
    assert (accept(near).type, retype(near, "cross").type) == ("corner", "cross")
    library.save_events(match.id, [reject(near)])
    suggest(*spots)
    declined = library.events(match.id)[0]
    assert (declined.status, awaits_review(declined)) == ("confirmed", False)
