"""Names the team and the player of a stored match's events that lack them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from touchline.library import Library
from touchline.library.players import KEPT_CANDIDATES
from touchline.match.event_types import ROLES
from touchline.match.events import digest
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact
from touchline.match.lineups import Player
from touchline.match.players import Question, Ranking, Reasoner
from touchline.match.report import Report
from touchline.match.speech import positioned, without_loops
from touchline.match.state import Moment
from touchline.players.close_ups import current_photos, frame_weights, read_missing, stored_close_ups
from touchline.players.subject import PLAYER, names_its_player, needs_name
from touchline.progress import Progress, silent

if TYPE_CHECKING:
    from touchline.players.ranker import Ranker
    from touchline.runtime.clip import Clip
    from touchline.runtime.weights import Weights

Attention = Mapping[int, Sequence[tuple[int, float]]]
_BLOCK = 300
"""Events ranked together. Each looks at all the others, so the cost of a block is its square."""


def name_players(
    library: Library,
    match_id: int,
    progress: Progress = silent,
    *,
    pictures: bool = True,
    clips: Mapping[int, "Clip"] | None = None,
    weights: "Weights | None" = None,
    reasoner: Reasoner | None = None,
    report: Report | None = None,
) -> bool:
    """Store a ranking for each nameless event, and a fact for what is sure. Returns whether a fact changed.

    With `pictures` off no video is opened, though earlier close-ups and answers still count.
    """
    report = report or library.report(match_id)
    match, photos = report.match, current_photos(library)
    asked = _nameless(report)
    stated = {
        e.event.id: facts
        for e in report.entries
        if (facts := [f for f in e.event.facts if f.source == "identity"])
    }
    keys = library.ranking_keys(match_id)
    if not (asked or stated or keys):
        return False
    if pictures:
        read_missing(library, match, asked, photos, progress)
    # A Q-Former that never saw video with its own text attends at random, which would only add noise.
    attends = bool(clips and weights and weights.training.get("clips", {}).get("paired with text"))
    rankers_used = reasoner and reasoner.name, attends and weights and (weights.identity, len(clips or ()))
    inputs = digest(_inputs(library, report), [moment.event.id for moment in asked], rankers_used)
    if library.naming_basis(match_id) == digest(inputs, sorted(stated.items()), sorted(keys)):
        return False

    attention = frame_weights(asked, clips, weights) if clips and weights and (attends or reasoner) else {}
    rankers = _rankers(library, report, asked, attention if attends else {})
    if reasoner:
        from touchline.players.questions import questions_of, reasoned

        posed = [question for ranker in rankers for question in questions_of(ranker, attention)]
        answers = reasoned(library, posed, reasoner, keys, progress, ask=pictures or not match.videos)
    else:
        found = (ranking for ranker in rankers for ranking in ranker.rankings(KEPT_CANDIDATES))
        answers = [(digest(replace(r, candidates=r.candidates[:KEPT_CANDIDATES])), r) for r in found]
    rankings = {moment.event.id: ranking for moment, (_, ranking) in zip(asked, answers, strict=True)}
    sure = {
        moment.event.id: facts for moment in asked if (facts := _facts(moment, rankings[moment.event.id]))
    }
    changed = {
        id_: sure.get(id_, []) for id_ in sure.keys() | stated.keys() if sure.get(id_) != stated.get(id_)
    }
    with library.writing():
        for event_id, (key, ranking) in zip(rankings, answers, strict=True):
            if not key or keys.get(event_id) != key:
                library.save_ranking(event_id, key, ranking)
        library.save_readings("identity", changed)
        basis = digest(inputs, sorted(sure.items()), sorted(rankings))
        library.finish_naming(match_id, basis if all(key for key, _ in answers) else "", rankings)
    return bool(changed)


def questions(library: Library, match_id: int, progress: Progress = silent) -> list[Question]:
    """What a reasoner would be asked about the events that lack a player."""
    report = library.report(match_id)
    return _questions(library, report, _nameless(report), progress)


def solved_questions(
    library: Library, match_id: int, progress: Progress = silent
) -> list[tuple[Question, Player]]:
    """The confirmed events whose player a source gives, each asked without its names, and the answer."""
    report = library.report(match_id)
    listed = {(player.side, player.name): player for player in report.match.squad}
    solved = [
        (_blanked(entry.moment), listed[person])
        for entry in report.counted
        if entry.event.narrated
        and (person := (entry.moment.side, entry.moment.known.get("player", ""))) in listed
    ]
    asked = _questions(library, report, [moment for moment, _ in solved], progress)
    return list(zip(asked, (player for _, player in solved), strict=True))


def _inputs(library: Library, report: Report) -> tuple[object, ...]:
    """All that a ranking can depend on."""
    match = report.match
    moments = (entry.moment for entry in report.entries if entry.event.narrated)
    return (
        (match.squad, match.home, match.away, match.colours, report.timeline.starts),
        [(m.event.id, m.position, m.counted, m.known, m.event.text) for m in moments],
        library.transcripts(match.id),
        [library.close_up_windows(part.fingerprint) for part in match.videos],
    )


def _blanked(moment: Moment) -> Moment:
    text = moment.event.text if PLAYER.search(moment.event.text) else ""
    return replace(
        moment,
        event=replace(moment.event, text=text, facts=()),
        facts={name: value for name, value in moment.facts.items() if name not in ("team", *ROLES)},
        sent_off=moment.sent_off - {(moment.side, moment.facts["player"])},
    )


def _nameless(report: Report) -> list[Moment]:
    """Suggestions come last, to be ranked apart: they may double a real event, or be no event at all."""
    moments = [entry.moment for entry in report.entries if report.match.squad and needs_name(entry.moment)]
    return sorted(moments, key=lambda moment: not moment.counted)


def _questions(library: Library, report: Report, asked: list[Moment], progress: Progress) -> list[Question]:
    from touchline.players.questions import questions_of

    read_missing(library, report.match, asked, current_photos(library), progress)
    return [
        question for ranker in _rankers(library, report, asked, {}) for question in questions_of(ranker, {})
    ]


def _rankers(
    library: Library, report: Report, asked: list[Moment], attention: Attention
) -> Iterator["Ranker"]:
    if not asked:
        return
    from touchline.players.context import told_events
    from touchline.players.ranker import Ranker
    from touchline.players.situation import Situation

    match, by_id = report.match, {moment.event.id: moment for moment in asked}
    moments = [by_id.get(entry.event.id, entry.moment) for entry in report.entries]
    speech = tuple(positioned(without_loops(library.transcript(match.id)), report.timeline))
    frames = stored_close_ups(library, match)
    groups = [list(group) for _, group in groupby(asked, lambda moment: moment.counted)]
    for block in (
        group[start : start + _BLOCK] for group in groups for start in range(0, len(group), _BLOCK)
    ):
        yield Ranker(
            Situation(match, moments, block, speech), told_events(match, moments, block), frames, attention
        )


def _facts(moment: Moment, ranking: Ranking) -> list[Fact]:
    facts = []
    side, side_confidence = ranking.side, ranking.side_confidence
    about_a_player = names_its_player(moment.event.text)
    if about_a_player and ranking.candidates and ranking.player_confidence >= SPOKEN_CONFIDENCE:
        player = ranking.candidates[0].player
        facts.append(Fact("player", player.name, "identity", ranking.player_confidence))
        side, side_confidence = player.side, max(side_confidence, ranking.player_confidence)
    if side and side_confidence >= SPOKEN_CONFIDENCE and "team" not in moment.known:
        facts.append(Fact("team", side, "identity", side_confidence))
    return facts
