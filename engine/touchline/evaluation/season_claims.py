"""Checks what a remark says of earlier matches against the corpus's results."""

import datetime
import re
from collections.abc import Iterator
from itertools import takewhile

from touchline.evaluation.corpus_games import Corpus, Game
from touchline.match.match import Score

_CARDINALS = "none one two three four five six seven eight nine ten"
_ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words.split())} | {
    "a": 1,
    "no": 0,
}
_RUNS = {"winning_run": "W", "losing_run": "L", "unbeaten_run": "WD", "winless_run": "DL", "run_goes_on": "W"}
_TALLIES = {
    "season_goals": ("goal",),
    "season_assists": ("assist",),
    "season_bookings": ("yellow",),
    "season_reds": ("second_yellow", "red"),
}


def number(text: str) -> int:
    word = text.split()[0]
    return _NUMBERS[word] if word in _NUMBERS else int(re.sub(r"\D", "", word))


def season_checks(
    corpus: Corpus, game: Game, topic: str, said: dict[str, str], side: int, scores: set[Score]
) -> Iterator[bool]:
    team, player = game.teams[side], said.get("player", "")
    count = number(said.get("count") or said.get("nth") or "none")
    games = corpus.of(team, game.season, game.competition, game.date)
    goals = [earlier.goals if earlier.teams[0] == team else earlier.goals[::-1] for earlier in games]
    results, scored = (
        "".join("W" if a > b else "D" if a == b else "L" for a, b in goals),
        sum(a for a, _ in goals),
    )
    truth = {"games": len(games), "wins": results.count("W")}
    yield from (number(said[slot]) == value for slot, value in truth.items() if slot in said)

    def total(name: str) -> int:
        return sum(earlier.totals[name][earlier.teams.index(team)] for earlier in games)

    def logged(kinds: tuple[str, ...], among: list[Game]) -> int:
        return sum(
            f.kind in kinds and player in f.player for g in among for f in g.facts if g.teams[f.side] == team
        )

    if topic in _RUNS:
        yield count == len(results) - len(results.rstrip(_RUNS[topic])) + (topic == "run_goes_on")
    elif topic == "form":
        yield count == results[-5:].count("W")
    elif topic in ("clean_sheets_end", "drought_ends"):
        yield count == len(list(takewhile(lambda pair: not pair[topic != "drought_ends"], reversed(goals))))
    elif topic == "season_scorer":
        yield number(said["goals"]) == logged(("goal",), games)
    elif topic == "season_team_goals":
        yield count in {scored + score[side] for score in scores}
    elif topic in ("met_before", "drew_before"):
        month = datetime.datetime.strptime(said["month"], "%B %Y").date()
        met = [g for g in corpus.games if {*g.teams} == {*game.teams} and g.date.replace(day=1) == month]
        margins = {
            (g.goals[0] - g.goals[1]) * (1 if g.teams[0] == team else -1) for g in met if g.date < game.date
        }
        if month >= min(other.date for other in corpus.games).replace(day=1):
            yield number(said.get("margin", "none")) in margins
    elif topic in _TALLIES:
        tabled = topic == "season_reds" and all("red_cards" in earlier.totals for earlier in games)
        before = total("red_cards") if tabled else logged(_TALLIES[topic], games)
        yield before < count <= before + logged(_TALLIES[topic], [game])
