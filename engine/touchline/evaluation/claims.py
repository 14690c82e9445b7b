"""Checks each score, count and tally that a match's commentary states against facts counted independently."""

import re
from collections.abc import Iterator, Sequence

from touchline.evaluation.corpus_games import Corpus, Fact, Game
from touchline.evaluation.season_claims import number, season_checks
from touchline.match.lines import Entry, Sentence
from touchline.match.match import Score
from touchline.match.report import Report

Verdict = tuple[str, bool]
"""`scores`, `counts` or `season facts`, and whether the claim holds."""
_Span = tuple[tuple[int, float], tuple[int, float]]

_OF_PLAYER = {
    "brace": ("goal", 2), "hat_trick": ("goal", 3), "more_goals": ("goal", 0), "assists": ("assist", 0),
    "scored_again": ("goal", 0), "repeat_shot": ("shot", 0), "repeat_foul": ("foul", 0),
}  # fmt: skip
_OF_TEAM = ("team_count", "team_offences", "team_first", "ahead_on", "figures", "repeat_corner")
_LEVEL = ("level", "goalless", "equaliser", "next_goal", "change_level", "half_level", "ends_level")
_AHEAD = (
    "narrow_lead", "clear_lead", "pushing_on", "holding_on", "turned_round", "half_lead", "won", "ends_ahead",
    "change_ahead",
)  # fmt: skip
_BEHIND = ("chasing", "no_help", "change_behind")
_GOALS_TOLD = {"twice": 2, "a hat-trick": 3, "": 1, "an": 1}
_PASS_TO_GOAL_S = 30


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
            now = (clock.period, clock.ms / 1000 - self._slack), (clock.period, clock.ms / 1000 + self._slack)
            told: list[tuple[Sequence[Sentence | None], _Span, bool]] = [
                (line.preface, (start, start), False),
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

    def _check(self, entry: Entry, sentence: Sentence, span: _Span, a_goal: bool) -> Iterator[Verdict]:
        said, match, scores = dict(sentence.facts), self._report.match, self._scores(span, a_goal)
        topic = said.get("point") or said.get("relation", "")
        side = int(said["team"] != match.home if topic and "team" in said else entry.moment.side == "away")
        for home, away in re.findall(r"(?<![\w-])(\d+)-(\d+)(?![\w-])", sentence.text):
            yield "scores", (int(home), int(away)) in scores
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
                (span[0][0], span[0][1] - _PASS_TO_GOAL_S * (topic == "assists")),
            )
            near = {
                f.player
                for f in self._facts
                if (f.kind, f.side) == (kind, side) and start <= f[:2] <= span[1]
            }
            yield any(holds(count, [kind], side, player) for player in near)
        elif topic in _OF_TEAM and (count := count or int(topic == "team_first")):
            thing = (said.get("thing") or said.get("things") or "corner").removesuffix("s")
            yield holds(count, ["substitution" if thing == "change" else thing], side)
            yield from [holds(number(said["other"]), [thing], 1 - side)] if "other" in said else ()
        elif topic in ("match_cards", "first_card", "bookings"):
            yield holds(count or number(said.get("cards", "one")), yellows, None)
        elif topic == "team_cards" and count:
            yield holds(count, yellows, side)
        elif topic in ("down_to", "level_numbers", "short_handed_goal"):
            yield holds(11 - number(said["left"]), ("second_yellow", "red"), side)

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
        yield 0 in leads and (topic != "goalless" or (0, 0) in scores)
    elif topic in (*_AHEAD, *_BEHIND) and "team" in said:
        margin = number(said["margin"]) if "margin" in said else 1 if topic == "narrow_lead" else None
        yield any(lead and (lead > 0) == (topic in _AHEAD) and margin in (None, abs(lead)) for lead in leads)
    elif topic == "scorers":
        told = re.findall(r"scored (twice|a hat-trick|\w+(?= times))?|from (\w+) own goal", said["scorers"])
        total = sum(_GOALS_TOLD.get(times or own) or number(times or own) for times, own in told)
        yield total in {score[side] for score in scores}
