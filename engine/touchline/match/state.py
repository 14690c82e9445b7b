"""Checks a log against the laws of the game and all else that is known, and replays it into moments."""

from dataclasses import dataclass

from touchline.match.checks.ending import mark_ending, spans_the_match
from touchline.match.checks.gaps import only_side
from touchline.match.checks.goals import goal_suspects, own_goal_suspects
from touchline.match.checks.inquiry import Inquiry
from touchline.match.checks.people import infer_teams, spell_names
from touchline.match.checks.players import Pitch, team_size
from touchline.match.checks.score import keep_score
from touchline.match.checks.shootout import count_kicks, find_shootout
from touchline.match.events import Event
from touchline.match.facts import Side
from touchline.match.findings import Finding
from touchline.match.lineups import Player
from touchline.match.match import Score
from touchline.match.moment import Moment, Person
from touchline.match.review import best_guesses
from touchline.match.timeline import Timeline

__all__ = ["Moment", "Person", "Verdict", "check", "replay"]


@dataclass(frozen=True)
class Verdict:
    """What may be said of the match as a whole."""

    score: Score | None = None
    shootout: Score | None = None
    winner: Side | None = None
    abandoned: bool = False
    whole: bool = False
    """The log runs from the start of the match to its end."""
    team_size: int | None = None
    turned: bool = False
    """The scores that the log states have the away side first."""
    findings: tuple[Finding, ...] = ()


def replay(timeline: Timeline, include_suggested: bool = False) -> list[Moment]:
    return check(timeline, include_suggested)[0]


def check(timeline: Timeline, include_suggested: bool = False) -> tuple[list[Moment], Verdict]:
    """Moments in match order. Suggested events change no state unless they are included."""
    moments, guessed = [], []
    for event in timeline.events:
        facts = best_guesses(event) | event.values if include_suggested else dict(event.values)
        guesses = {name: facts.pop(name) for name in event.worked_out}
        moments.append(moment := _placed(timeline, event, facts))
        moment.counted = event.status == "confirmed" or include_suggested
        guessed += [(moment, guesses)] if guesses else []
    log = Inquiry(timeline, moments)
    infer_teams(log)
    find_shootout(log)
    suspects = own_goal_suspects(log)
    suspects += goal_suspects(log, spell_names(log))
    kicks = any(moment.in_shoot_out for moment in log.of(["goal", "penalty", "shot"]))
    scoreline = keep_score(log, suspects, kicks)
    size = team_size(log)
    Pitch(log, size, only_side(log)).play()
    for moment in moments if scoreline.lacking else ():
        moment.players = None, None  # A log that is short of goals may be short of cards too.
    shootout, kicks_winner = count_kicks(log)
    abandoned, score = mark_ending(log), scoreline.final
    whole = spans_the_match(log) and not abandoned
    winner: Side | None = None
    if score and score[0] == score[1]:
        winner = None if abandoned else kicks_winner
    elif score and not abandoned and not kicks and (whole or log.result):
        winner = "home" if score[0] > score[1] else "away"
    for moment, guesses in guessed:
        _add_guesses(moment, guesses, timeline.match.squad)
    findings = tuple(dict.fromkeys(sorted(log.findings, key=lambda finding: not finding.asks)))
    return moments, Verdict(score, shootout, winner, abandoned, whole, size, scoreline.turned, findings)


def _placed(timeline: Timeline, event: Event, facts: dict[str, str]) -> Moment:
    position = timeline.position(event)
    moment = Moment(event, position, timeline.video_ms(event), timeline.clock(event), facts)
    if timeline.cuts.stretches:
        moment.cut_ms = timeline.elapsed(event) - position
    return moment


def _add_guesses(moment: Moment, guesses: dict[str, str], squad: tuple[Player, ...]) -> None:
    """A guess that an edit has since contradicted is dropped."""
    if "player" in moment.facts:
        return
    side = moment.side or guesses.get("team")
    if not any(player.name == guesses.get("player") and player.side == side for player in squad):
        guesses.pop("player", None)
    moment.inferred = frozenset(guesses.keys() - moment.facts.keys())
    moment.facts = guesses | moment.facts
