"""The score after each event and at the end, wherever it can be trusted."""

from dataclasses import dataclass, replace

from touchline.match.checks.evidence import best_reading, gather_scores
from touchline.match.checks.gaps import (
    ask_if_goal,
    gap_finding,
    has_every_goal,
    possible_goals,
    whole_log_doubt,
)
from touchline.match.checks.goals import Suspect, settle
from touchline.match.checks.inquiry import Inquiry, gap
from touchline.match.clock import MINUTE
from touchline.match.event_types import GOALS
from touchline.match.facts import SIDES
from touchline.match.findings import WHISTLE, Finding, Fix, edit
from touchline.match.match import Score
from touchline.match.moment import Moment
from touchline.match.scoreboard.shown_scores import final_score, screened_scores
from touchline.match.scores import Tally, parse_score, running_scores

_SILENT, _DOUBT = Tally(), Tally(doubt=True)
_MOST_QUESTIONS = 20


@dataclass(frozen=True)
class Scoreline:
    final: Score | None
    turned: bool
    """Stated scores have the away side first."""
    lacking: bool
    """The log is known to be short of goals."""


def keep_score(log: Inquiry, suspects: list[Suspect], kicks: bool) -> Scoreline:
    """`kicks` says that a shoot-out follows."""
    gather_scores(log)
    early = _early_whistles(log)
    reading = best_reading(log, suspects)
    doubted = set()
    for suspect, repaired in zip(suspects, reading.repairs, strict=True):
        settle(log, suspect, repaired)
        doubted |= {id(suspect.goal)} if repaired is None else set()
    goals = [goal for goal in log.of(GOALS) if goal.scores]
    maybe = [] if _adds_up(log, goals) else list(possible_goals(log))
    doubted |= {id(moment) for moment, _ in maybe}
    result, doubt = _orient(log, reading.turned), whole_log_doubt(log)
    unoriented = reading.turned is None or (log.match.home_guessed and bool(log.timeline.levels))
    level = 2 * sum(goal.credited == "home" for goal in goals) == len(goals)
    if kicks and not (level or doubt or doubted or result or has_every_goal(log)):
        doubt = gap_finding("A shoot-out follows a score that is not level")

    tallies = [_tally(moment, bool(doubt) or id(moment) in doubted) for moment in log.moments]
    play = [moment for moment in log.counted if moment.counted and not moment.in_shoot_out]
    closed = bool(play) and play[-1].type == "period_end" and "score" in play[-1].facts
    tallies.append(_DOUBT if doubt and not closed else _SILENT)
    positions, levels = [moment.position for moment in log.moments], log.timeline.levels
    scores = running_scores(tallies, result)
    last = scores[-1]
    if levels:
        scores = screened_scores(tallies[:-1], positions, result, levels)
        counted = [score for score, moment in zip(scores, log.moments, strict=True) if moment.counted]
        last = counted[-1] if counted else levels[0].score
    final = final_score(result, last if levels or log.counted else None, levels)
    if unoriented:
        scores, final = [None] * len(scores), log.match.listed_result
    for moment, score in zip(log.moments, scores, strict=False):
        moment.score = None if id(moment) in early else score

    if unoriented:
        fixes = (
            Fix(f"{log.team('home')} are at home", "teams"),
            Fix(f"{log.team('away')} are at home", "swap"),
        )
        text = "Nothing shows which team the stated scores put first, so no score is given"
        log.ask("teams", None, text, *fixes, remedy="teams")
    elif doubt and final is None:
        log.findings.append(doubt)
    for moment, words in maybe[:_MOST_QUESTIONS]:
        if moment.score is None:
            ask_if_goal(log, moment, words)
    lacking = bool(final) and sum(final or ()) > len(goals)
    _tell_of_gaps(log, [] if unoriented else goals, None if unoriented else final)
    return Scoreline(final, bool(reading.turned), lacking)


def _adds_up(log: Inquiry, goals: list[Moment]) -> bool:
    return log.result == tuple(sum(goal.credited == side for goal in goals) for side in SIDES)


def _tally(moment: Moment, doubt: bool) -> Tally:
    if not moment.counted or moment.in_shoot_out:
        return _SILENT
    if moment.type in GOALS or "score" in moment.facts:
        return Tally(moment.scores, moment.credited, parse_score(moment.facts.get("score")), doubt)
    return _DOUBT if doubt else _SILENT


def _orient(log: Inquiry, turned: bool | None) -> Score | None:
    """Put stated scores home first, and return the result."""
    if turned is False:
        return log.result
    for moment in log.moments:
        if score := parse_score(moment.facts.pop("score", None)):
            moment.facts |= {"score": f"{score[1]}-{score[0]}"} if turned else {}
    if turned:
        log.note("turned", None, f"The stated scores put {log.team('away')} first, and were read that way")
    result = log.match.result
    return result[::-1] if result and turned and log.match.home_guessed else log.result


def _early_whistles(log: Inquiry) -> set[int]:
    """A whistle that is typed as 45 or 90 comes before the goals of added time, and has no score."""
    early, whistle = set(), None
    for moment in log.of(["period_end", *GOALS]):
        if moment.type == "period_end":
            whistle = moment if moment.clock or (WHISTLE, "match") in moment.event.labels else None
        elif whistle and moment.scores and gap(whistle, moment) <= 15 * MINUTE:
            early.add(id(whistle))
            whistle.facts.pop("score", None)
    return early


def _tell_of_gaps(log: Inquiry, goals: list[Moment], final: Score | None) -> None:
    unknown = [goal for goal in goals if goal.side is None and goal.score is None]
    for goal in unknown[:_MOST_QUESTIONS]:
        fixes = (edit(f"The scorer plays for {log.team(side)}", team=side) for side in SIDES)
        log.ask("no_team", goal, "this goal has no team, so no score is given from here on", *fixes)
    home, away = (sum(goal.credited == side for goal in goals) for side in SIDES)
    if final and final != (home, away) and all(goal.side for goal in goals) and not log.timeline.levels:
        text = "The match ended {}-{}, but the log's goals make it {}-{}".format(*final, home, away)
        finding = Finding("result", f"{text}, so a score is given only where it is stated", True)
        log.findings.append(replace(finding, fixes=(Fix("Check the set-up", "open"),)))
