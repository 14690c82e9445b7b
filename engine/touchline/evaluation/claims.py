"""Checks each score, count and tally that a match's commentary states against facts counted independently."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from touchline.evaluation.corpus_games import Corpus, Fact, Game
from touchline.match.report import Entry, Report, Sentence

Verdict = tuple[str, bool]
"""`scores`, `counts` or `season facts`, and whether the claim holds."""

_CARDINALS = "none one two three four five six seven eight nine ten"
_ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words.split())} | {"a": 1}
_YELLOWS, _REDS = ("yellow", "second_yellow"), ("second_yellow", "red")
_THINGS = {"change": "substitution", "card": "yellow"}
_OF_PLAYER = {
    "brace": ("goal", 2), "hat_trick": ("goal", 3), "more_goals": ("goal", None), "assists": ("assist", None),
    "scored_again": ("goal", None), "repeat_shot": ("shot", None), "repeat_foul": ("foul", None),
}  # fmt: skip
_LEADS = (
    "clear_lead",
    "half_lead",
    "won",
    "ends_ahead",
    "change_ahead",
    "chasing",
    "no_help",
    "change_behind",
)
_LEVEL = ("level", "goalless", "equaliser", "next_goal", "change_level", "half_level", "ends_level")
_SIGNS = {
    **dict.fromkeys(("narrow_lead", "pushing_on", "holding_on", "turned_round", *_LEADS[:5]), 1),
    **dict.fromkeys(_LEADS[5:], -1),
}
_RUNS = {"winning_run": "W", "losing_run": "L", "unbeaten_run": "WD", "winless_run": "DL", "run_goes_on": "W"}


def number(text: str) -> int:
    word = text.split()[0]
    return _NUMBERS[word] if word in _NUMBERS else int(re.sub(r"\D", "", word))


class Checker:
    """`slack` is how many seconds the facts' times may be off, and events that close may count either way."""

    def __init__(
        self, report: Report, facts: Sequence[Fact], slack: float, season: tuple[Corpus, Game] | None = None
    ) -> None:
        self._report, self._facts, self._slack, self._season = report, facts, slack, season

    def verdicts(self) -> Iterator[tuple[Verdict, Entry, Sentence]]:
        for entry in self._report.counted:
            if line := entry.generated:
                for sentence in (*line.preface, line.description, line.context, *line.remarks, *line.summary):
                    for verdict in self._check(entry, sentence) if sentence else ():
                        assert sentence
                        yield verdict, entry, sentence

    def _span(self, entry: Entry, sentence: Sentence) -> tuple[tuple[int, float], tuple[int, float]]:
        clock = entry.moment.clock
        assert clock and entry.generated
        if sentence in entry.generated.preface:
            return ((clock.period, -1.0),) * 2
        if entry.moment.type == "period_end" or sentence in entry.generated.summary:
            return ((clock.period + 1, -1.0),) * 2
        return (clock.period, clock.ms / 1000 - self._slack), (clock.period, clock.ms / 1000 + self._slack)

    def _check(self, entry: Entry, sentence: Sentence) -> Iterator[Verdict]:
        said, span, match = dict(sentence.facts), self._span(entry, sentence), self._report.match
        topic = said.get("point") or said.get("relation", "")
        named = said.get("team") and (match.home, match.away).index(said["team"]) if topic else None
        side = int(named if "team" in said and topic else entry.moment.side == "away")

        def holds(claimed: int, kinds: Sequence[str], team: int | None, player: str | None = None) -> Verdict:
            times = [
                f[:2]
                for f in self._facts
                if f.kind in kinds and team in (None, f.side) and player in (None, f.player)
            ]
            return "counts", sum(time < span[0] for time in times) <= claimed <= sum(
                time <= span[1] for time in times
            )

        scores = self._scores(span, entry.moment.scores and sentence not in entry.generated.preface)  # type: ignore[union-attr]
        for home, away in re.findall(r"(?<![\w-])(\d+)-(\d+)(?![\w-])", sentence.text):
            yield "scores", (int(home), int(away)) in scores
        leads = {(score[0] - score[1]) * (-1 if side else 1) for score in scores}
        if topic in _LEVEL:
            yield "scores", 0 in leads and (topic != "goalless" or (0, 0) in scores)
        elif topic in _SIGNS and "team" in said:
            margin = number(said["margin"]) if "margin" in said else 1 if topic == "narrow_lead" else None
            yield "scores", any(lead * _SIGNS[topic] > 0 and margin in (None, abs(lead)) for lead in leads)
        count = next((number(said[slot]) for slot in ("count", "nth") if slot in said), None)
        if "query" in said and self._season:
            yield from self._of_season(topic, said, side, count, scores)
        elif topic in _OF_PLAYER and (count := count or _OF_PLAYER[topic][1]):
            kind, wide = _OF_PLAYER[topic][0], (span[0][0], span[0][1] - 30 * (topic == "assists"))
            near = {
                f.player for f in self._facts if (f.kind, f.side) == (kind, side) and wide <= f[:2] <= span[1]
            }
            if any(fact.kind == kind for fact in self._facts):
                yield "counts", any(holds(count, [kind], side, player)[1] for player in near)
        elif topic in ("team_count", "team_offences", "team_first", "ahead_on", "figures", "repeat_corner"):
            thing = (said.get("thing") or said.get("things") or "corner").removesuffix("s")
            if count or topic == "team_first":
                yield holds(count or 1, [_THINGS.get(thing, thing)], side)
            yield from [holds(number(said["other"]), [thing], 1 - side)] if "other" in said else ()
        elif topic in ("match_cards", "first_card", "bookings"):
            yield holds(count or number(said.get("cards", "one")), _YELLOWS, None)
        elif topic == "team_cards" and count:
            yield holds(count, _YELLOWS, side)
        elif "left" in said and topic != "clock":
            yield holds(11 - number(said["left"]), _REDS, side)
        elif topic == "scorers":
            told = re.findall(
                r"scored (twice|a hat-trick|\w+(?= times))?|from (\w+) own goal", said["scorers"]
            )
            total = sum(
                {"twice": 2, "a hat-trick": 3, "": 1, "an": 1}.get(a or b) or number(a or b) for a, b in told
            )
            yield "scores", total in {score[side] for score in scores}

    def _scores(
        self, span: tuple[tuple[int, float], tuple[int, float]], after_a_goal: bool
    ) -> set[tuple[int, int]]:
        goals = sorted((f for f in self._facts if f.kind in ("goal", "own_goal")), key=lambda fact: fact[:2])
        sides = [goal.side ^ (goal.kind == "own_goal") for goal in goals]
        least, most = sum(goal[:2] < span[0] for goal in goals), sum(goal[:2] <= span[1] for goal in goals)
        found = {(n - sum(sides[:n]), sum(sides[:n])) for n in range(least + after_a_goal, most + 1)}
        if self._season and (len(goals) - sum(sides), sum(sides)) != self._season[1].goals:
            return {self._season[1].goals} if span[0] > (2, 3600) else set()  # Only the result is certain.
        return found

    def _of_season(
        self, topic: str, said: dict[str, str], side: int, count: int | None, scores: set[tuple[int, int]]
    ) -> Iterator[Verdict]:
        assert self._season
        corpus, game = self._season
        team = game.teams[side]
        games = corpus.of(team, game.season, game.competition, game.date)
        goals = [g.goals if g.teams[0] == team else g.goals[::-1] for g in games]
        results = "".join("W" if a > b else "D" if a == b else "L" for a, b in goals)
        truth: dict[str, object] = {
            "games": len(games), "wins": results.count("W"), "draws": results.count("D"),
            "losses": results.count("L"), "goals_against": sum(b for _, b in goals),
            "clean_sheets": sum(not b for _, b in goals),
        }  # fmt: skip
        checks = [number(said[slot]) == value for slot, value in truth.items() if slot in said]

        def total(name: str) -> int:
            return sum(g.totals[name][g.teams.index(team)] for g in games)

        def logged(*kinds: str) -> int:
            facts = (f for g in games for f in g.facts if g.teams[f.side] == team and f.kind in kinds)
            return sum(said.get("player", "") in fact.player for fact in facts)

        if topic in _RUNS:
            run = len(results) - len(results.rstrip(_RUNS[topic]))
            checks.append(count == run + (topic == "run_goes_on"))
        elif topic == "form":
            checks.append(count == results[-5:].count("W"))
        elif topic in ("clean_sheets_end", "drought_ends"):
            blank = takewhile(lambda pair: not pair[topic == "clean_sheets_end"], reversed(goals))
            checks.append(count == len(list(blank)))
        elif topic == "season_scoring":
            checks.append(number(said["goals"]) == sum(a for a, _ in goals))
        elif topic == "season_team_goals":
            checks.append(count in {sum(a for a, _ in goals) + score[side] for score in scores})
        elif topic == "season_average":
            summed = total(said["things"].replace(" ", "_"))
            checks.append(
                said.get("mean", "") == f"{summed / len(games):.1f}"
                or (said.get("total")
                and number(said["total"]) == summed)
            )
        elif topic.startswith("last_"):
            checks.append(results[-1] == {"last_won": "W", "last_drew": "D", "last_lost": "L"}[topic])
            checks.append(number(said.get("margin", "none")) == abs(goals[-1][0] - goals[-1][1]))
        elif topic in ("met_before", "drew_before"):
            month = datetime.datetime.strptime(said["month"], "%B %Y").date()
            met = [
                g for g in corpus.games if set(g.teams) == set(game.teams) and g.date.replace(day=1) == month
            ]
            margins = {
                (g.goals[0] - g.goals[1]) * (1 if g.teams[0] == team else -1)
                for g in met
                if g.date < game.date
            }
            checks += (
                [number(said.get("margin", "none")) in margins] if month >= datetime.date(2014, 7, 1) else []
            )
        elif topic == "season_scorer":
            checks.append(number(said["goals"]) == logged("goal"))
        elif topic in _TALLIES and count:
            kinds = _TALLIES[topic]
            today = sum(
                f.kind in kinds and f.side == side and said.get("player", "") in f.player for f in self._facts
            )
            before = (
                total("red_cards")
                if topic == "season_reds" and all("red_cards" in g.totals for g in games)
                else logged(*kinds)
            )
            checks.append(before < count <= before + today)
        yield from [("season facts", all(checks))] if checks else ()


_TALLIES = {
    "season_goals": ("goal",),
    "season_assists": ("assist",),
    "season_bookings": ("yellow",),
    "season_reds": _REDS,
}
