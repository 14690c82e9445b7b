"""Checks each score, count and tally that a match's commentary states against facts counted independently."""

import math
import re
from collections.abc import Iterator, Sequence

from touchline.evaluation.corpus_games import Corpus, Fact, Game
from touchline.evaluation.season_claims import number, season_checks
from touchline.match.clock import SHOOT_OUT, Clock
from touchline.match.lines import Entry, Sentence
from touchline.match.match import Score
from touchline.match.report import Report

Verdict = tuple[str, bool]
"""`scores`, `counts` or `season facts`, and whether the claim holds."""
_Span = tuple[tuple[int, float], tuple[int, float]]

_OF_PLAYER = {
    "brace": ("goal", 2), "hat_trick": ("goal", 3), "more_goals": ("goal", 0), "assists": ("assist", 0),
    "scored_again": ("goal", 0), "keeps_trying": ("shot", 0), "repeat_foul": ("foul", 0),
    "fouls_add_up": ("foul", 0),
}  # fmt: skip
_OF_TEAM = {
    "shot": "half_lead_on_top half_lead_outshot half_level_outshot shot_count first_shot told_first_half "
    "total_shots total_shots_in_vain total_shots_level",
    "corner": "total_corners total_corners_level",
}
_COUNTED = {topic: kind for kind, topics in _OF_TEAM.items() for topic in topics.split()}
_LEVEL = (
    "fight_back",
    "could_have_led",
    "half_level",
    "half_level_outshot",
    "drawn",
    "drawn_goalless",
    "half_goalless",
)
_AHEAD = (
    "turned_round", "pulling_away", "half_lead", "half_lead_on_top", "half_lead_outshot", "won",
    "won_from_behind", "won_late", "won_by_scorer", "won_by_scorers",
    "told_half_lead",
    "lede_won", "lede_rout", "lede_thriller", "lede_comeback",
    "lede_late_winner", "lede_only_goal", "lede_brace", "lede_hat_trick",
)  # fmt: skip
_BEHIND = ("lifeline", "could_have_levelled")
_BEFORE_S = {"assists": 30, "fouls_add_up": 180}
"""How long before the line's event the counted one may lie."""


class Checker:
    """`slack` is how many seconds the facts' times may be off; events that close may count either way."""

    def __init__(
        self, report: Report, facts: Sequence[Fact], slack: float, season: tuple[Corpus, Game] | None = None
    ) -> None:
        self._report, self._facts, self._slack, self._season = report, facts, slack, season

    def verdicts(self) -> Iterator[tuple[Verdict, Entry, Sentence]]:
        for entry in self._report.counted:
            line, clock = entry.generated, entry.moment.clock
            if not (line and clock):
                continue
            start, end = ((clock.period + later, -1.0) for later in (0, 1))
            now = self._around(clock)
            told: list[tuple[Sequence[Sentence | None], _Span, bool]] = [
                (line.preface, (start, start), False),
                *((sentences, span, False) for sentences, span in self._spans(line.article)),
                (line.summary, (start, start) if entry.moment.type == "kickoff" else (now[0], end), False),
                (
                    (line.description, line.context, *line.remarks),
                    (now[0], end) if entry.moment.type == "period_end" else now,
                    entry.moment.scores,
                ),
            ]
            for sentences, span, scores in told:
                for sentence in filter(None, sentences):
                    yield from ((v, entry, sentence) for v in self._check(entry, sentence, span, scores))

    def _spans(self, article: Sequence[Sentence]) -> Iterator[tuple[list[Sentence], _Span]]:
        """A report's sentence speaks of the end of the match, of half-time, or of one event."""
        for sentence in article:
            topic, end = dict(sentence.facts)["point"], (SHOOT_OUT, -1.0)
            if topic in ("told_first_half", "told_half_lead", "told_half_level"):
                yield [sentence], ((2, -1.0), (2, -1.0))
            elif not topic.startswith("told_"):
                yield [sentence], (end, end)
            elif clock := self._report.by_id[sentence.events[0]].moment.clock:
                yield [sentence], self._around(clock)

    def _around(self, clock: Clock) -> _Span:
        return (clock.period, clock.ms / 1000 - self._slack), (clock.period, clock.ms / 1000 + self._slack)

    def _check(self, entry: Entry, sentence: Sentence, span: _Span, a_goal: bool) -> Iterator[Verdict]:
        said, match, scores = dict(sentence.facts), self._report.match, self._scores(span, a_goal)
        topic = said.get("point") or said.get("relation", "")
        side = int(said["team"] != match.home if topic and "team" in said else entry.moment.side == "away")
        if topic and "rival" in said and "team" not in said:
            side = int(said["rival"] == match.home)
        text = "" if topic == "total_corners" else sentence.text.replace(said.get("tally", "\0"), "", 1)
        for first, second in re.findall(r"(?<![\w-])(\d+)-(\d+)(?![\w-])", text):
            # The report gives the larger number first.
            orders = scores if "paragraph" not in said else {(max(score), min(score)) for score in scores}
            yield "scores", (int(first), int(second)) in orders
        yield from (("scores", holds) for holds in _standing_checks(topic, said, side, scores))
        if "query" not in said:
            yield from (("counts", holds) for holds in self._count_checks(topic, said, side, span))
        elif self._season and (checks := list(season_checks(*self._season, topic, said, side, scores))):
            yield "season facts", all(checks)

    def _count_checks(self, topic: str, said: dict[str, str], side: int, span: _Span) -> Iterator[bool]:
        def holds(claimed: int, kinds: Sequence[str], team: int | None, player: str | None = None) -> bool:
            theirs = (f for f in self._facts if team in (None, f.side) and player in (None, f.player))
            times = [fact[:2] for fact in theirs if fact.kind in kinds]
            return sum(time < span[0] for time in times) <= claimed <= sum(time <= span[1] for time in times)

        count, yellows = (
            number(said.get("count") or said.get("nth") or "none"),
            ("yellow", "second_yellow", "listed"),
        )
        if topic in _OF_PLAYER and (count := count or _OF_PLAYER[topic][1]):
            kind, start = (
                _OF_PLAYER[topic][0],
                (span[0][0], span[0][1] - _BEFORE_S.get(topic, 0)),
            )
            near = {
                f.player
                for f in self._facts
                if (f.kind, f.side) == (kind, side) and start <= f[:2] <= span[1]
            }
            yield any(holds(count, [kind], side, player) for player in near)
        elif topic in _COUNTED:
            side ^= topic == "half_lead_outshot"
            rivals = number(said["other"]) if "other" in said else count if topic.endswith("level") else None
            yield holds(count or 1, [_COUNTED[topic]], side)
            yield from [holds(rivals, [_COUNTED[topic]], 1 - side)] if rivals is not None else ()
        elif topic in ("spell", "corner_run", "against_the_run"):
            yield self._run_holds(topic, count, said, side, span)
        elif topic in ("match_cards", "bookings", "total_cards"):
            yield holds(count or number(said["cards"]), yellows, None)
        elif topic in ("down_to", "level_numbers", "short_handed_goal"):
            yield holds(11 - number(said["left"]), ("second_yellow", "red"), side)

    def _run_holds(self, topic: str, count: int, said: dict[str, str], side: int, span: _Span) -> bool:
        """Whether the last `count` shots or corners were one side's, and came within the minutes stated."""
        kind = "corner" if topic == "corner_run" else "shot"
        theirs = (f for f in self._facts if f.kind == kind and (kind == "shot" or f.side == side))
        logged = sorted((f for f in theirs if f[:2] <= span[1]), key=lambda fact: fact[:2])
        within_s = 60 * number(said["span"]) + 2 * self._slack if "span" in said else math.inf
        against = topic == "against_the_run"
        for last in range(sum(f[:2] < span[0] for f in logged), len(logged)):
            run = logged[max(0, last + 1 - against - count) : last + 1 - against]
            one_sided = len(run) == count and all(f.side == side ^ against for f in run)
            if one_sided and run[-1][1] - run[0][1] <= within_s:
                return True
        return False

    def _scores(self, span: _Span, a_goal: bool) -> set[Score]:
        goals = sorted((f for f in self._facts if f.kind in ("goal", "own_goal")), key=lambda fact: fact[:2])
        sides = [goal.side ^ (goal.kind == "own_goal") for goal in goals]
        if self._season and (len(goals) - sum(sides), sum(sides)) != self._season[1].goals:
            return {self._season[1].goals} if span[1][0] > 2 else set()  # Only the result is certain.
        least, most = sum(goal[:2] < span[0] for goal in goals), sum(goal[:2] <= span[1] for goal in goals)
        return {(n - sum(sides[:n]), sum(sides[:n])) for n in range(least + a_goal, most + 1)}


def _standing_checks(topic: str, said: dict[str, str], side: int, scores: set[Score]) -> Iterator[bool]:
    leads = {score[side] - score[1 - side] for score in scores}
    if topic in _LEVEL:
        yield 0 in leads
    elif topic in (*_AHEAD, *_BEHIND) and {"team", "rival"} & said.keys():
        margin = number(said["margin"]) if "margin" in said else 1 if topic in _BEHIND else None
        yield any(lead and (lead > 0) == (topic in _AHEAD) and margin in (None, abs(lead)) for lead in leads)
    if "scorers" in said and (minutes := re.findall(r"\d'", said["scorers"])):
        yield len(minutes) in {score[side] for score in scores}
