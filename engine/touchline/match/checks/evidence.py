"""Holds the goals to the scores that sources state, and finds the one reading of the log that fits them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from touchline.match.checks.gaps import has_every_goal
from touchline.match.checks.goals import Suspect
from touchline.match.checks.inquiry import Inquiry
from touchline.match.facts import Side, other
from touchline.match.match import Score
from touchline.match.moment import Moment
from touchline.match.scores import parse_score

_MOST_SUSPECTS, _MOST_GOALS = 6, 100
Choice = tuple[bool | None, ...]
Check = tuple[Score, Score]
"""The goals counted, and the score stated at that point."""


@dataclass(frozen=True)
class Reading:
    repairs: Choice
    """For each suspect."""
    turned: bool | None = False
    """Whether stated scores have the away side first. None where nothing shows which way round they are."""


def best_reading(log: Inquiry, suspects: Sequence[Suspect]) -> Reading:
    likely = tuple(suspect.likely for suspect in suspects)
    rows = [m for m in log.counted if (m.type in ("goal", "own_goal") or "score" in m.facts)]
    rows = [row for row in rows if not row.in_shoot_out]
    stated = [row for row in rows if "score" in row.facts]
    if not (stated or log.result):
        return Reading(likely)
    last = len(log.counted) if log.result else log.index(stated[-1])
    open_ = [i for i, s in enumerate(suspects) if log.index(s.goal) <= last and _is_open(log, s)]
    if len(open_) > _MOST_SUSPECTS or sum(row.scores for row in rows) > _MOST_GOALS:
        open_ = []
    guessed = log.match.home_guessed
    for by_result_alone in (
        (False, True) if log.result and stated else (False,)
    ):  # Live text misprints scores.
        fitting = []
        for values, turned in product(product((False, True), repeat=len(open_)), (False, True)):
            choice = tuple(dict(zip(open_, values, strict=True)).get(i, v) for i, v in enumerate(likely))
            checks = _checks(log, rows, suspects, choice, turned, by_result_alone)
            if all(counted == score for counted, score in checks):
                departures = sum(a is not None and a != b for a, b in zip(likely, choice, strict=True))
                fitting.append((departures + 1.5 * (turned and not guessed), turned, choice))
        if fitting:
            return _agreed(fitting, guessed)
    possible = [t for t in (False, True) if _possible(list(_checks(log, rows, suspects, likely, t, False)))]
    if len(possible) == 1:
        return Reading(likely, possible[0])
    return Reading(likely, None if guessed and (stated or log.match.result) else False)


def _is_open(log: Inquiry, suspect: Suspect) -> bool:
    """In a typed log, a doubled goal and a forgotten one may add up to the right result."""
    professional = has_every_goal(log) or bool(suspect.goal.event.text)
    return not suspect.certain and (professional or not suspect.likely)


def _agreed(fitting: list[tuple[float, bool, Choice]], guessed: bool) -> Reading:
    least = min(cost for cost, _, _ in fitting)
    best = [(turned, choice) for cost, turned, choice in fitting if cost == least]
    choices = {choice for _, choice in best}
    repairs = tuple(values[0] if len(set(values)) == 1 else None for values in zip(*choices, strict=True))
    turned = all(turned for turned, _ in best)
    if guessed and turned and any(not way for _, way, _ in fitting):
        return Reading(repairs, None)  # A lone own goal: either its team or the home side is the other.
    return Reading(repairs, turned)


def _checks(
    log: Inquiry,
    rows: Sequence[Moment],
    suspects: Sequence[Suspect],
    choice: Choice,
    turned: bool,
    by_result_alone: bool,
) -> Iterator[Check]:
    credited: dict[int, Side | None] = {id(row): row.credited for row in rows}
    void = set()
    for suspect, repaired in zip(suspects, choice, strict=True):
        side = credited[id(suspect.goal)]
        if suspect.repair == "turn":
            credited[id(suspect.goal)] = (
                other(side) if side and bool(repaired) != bool(suspect.likely) else side
            )
        elif repaired:
            credited[id(suspect.goal)] = None
            void.add(id(suspect.goal))
    home = away = 0
    for row in rows:
        home, away = home + (credited[id(row)] == "home"), away + (credited[id(row)] == "away")
        if not by_result_alone and id(row) not in void and (score := parse_score(row.facts.get("score"))):
            yield (home, away), score[::-1] if turned else score
    if log.result:
        by_position = turned and log.match.home_guessed and log.match.result
        yield (home, away), log.result[::-1] if by_position else log.result


def _possible(checks: list[Check]) -> bool:
    """Whether goals that the log lacks could explain every stated score."""
    lacking = (0, 0)
    for counted, score in checks:
        now = score[0] - counted[0], score[1] - counted[1]
        if now[0] < lacking[0] or now[1] < lacking[1]:
            return False
        lacking = now
    return True


def gather_scores(log: Inquiry) -> None:
    """A whistle's score may stand in any column. Some tools write a goal's as it was before the goal."""
    for whistle in log.of(["period_end"]):
        cells = [text for _, text in whistle.event.labels] + [whistle.facts.get("note", "")]
        if len(scores := set(filter(None, map(parse_score, (c for c in cells if ":" not in c))))) == 1:
            whistle.facts.setdefault("score", "{}-{}".format(*scores.pop()))
    goals = [goal for goal in log.of(["goal", "own_goal"]) if goal.scores]
    if goals and all("score" in goal.facts for goal in goals) and goals[0].facts["score"] == "0-0":
        for goal in goals:
            del goal.facts["score"]
