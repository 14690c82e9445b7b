"""Questions made from wordings, on random teams, players and days, against answers counted independently.

A set is a TOML file of `kind = ["wording", ...]`. The slots that a wording holds are its limits.
"""

import datetime
import random
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.errors import InputError
from touchline.evaluation.corpus_games import COMPETITIONS, Corpus, Fact, Game
from touchline.library import Library
from touchline.statistics.ask import ask
from touchline.statistics.importer import import_statistics
from touchline.statistics.questions import Answer

SOURCES = ("results", "bbc", "events/soccernet-caption", "events/statsbomb")
_DAY = datetime.timedelta(days=1)
_CARDS = ("yellow", "second_yellow", "red")
_LOGGED = {
    "player_goals": ("goal",), "player_yellows": ("yellow",), "player_assists": ("assist",),
    "player_fouls": ("foul",), "player_cards": _CARDS, "player_discipline": _CARDS,
    "list_yellows": ("yellow",), "list_free_kicks": ("free_kick",), "team_penalties": ("kick", "award"),
}  # fmt: skip
_DATES = ("{0:%Y-%m-%d}", "{0:%Y-%m-%d}", "{0:%B} {0.day}, {0:%Y}", "{0.day} {0:%B %Y}", "{0.day} {0:%b %Y}")
_SEASONS = ("{0}-{1}", "{0}-{2}", "{0}/{2}", "{0}/{1}")


@dataclass(frozen=True)
class Case:
    text: str
    value: Any
    partial: bool
    """The corpus lacks some of the matches' events, so the answer must not pass for a total."""


def load_statistics(library: Library, corpus: Path) -> None:
    import_statistics(library, [corpus / source for source in SOURCES])


def measure(corpus: Path, count: int = 250) -> dict[str, dict[str, Any]]:
    games, found = Corpus(corpus), {}
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        load_statistics(library, corpus)
        for path in sorted(Path(__file__).parent.glob("questions-*.toml")):
            outcomes = Counter(verdict for _, verdict, _ in judge(library, cases(games, path, count)))
            found[f"{path.stem.removeprefix('questions-')} wordings"] = {
                "questions": count,
                "answered": (count - outcomes["refused"]) / count,
                "refused": outcomes["refused"],
                "wrong": outcomes["wrong"],
            }
    return found


def judge(library: Library, asked: Iterator[Case]) -> Iterator[tuple[Case, str, str]]:
    """Each case with `right`, `wrong` or `refused`, and what was said."""
    for case in asked:
        try:
            answer = ask(library, case.text)
        except InputError as error:
            yield case, "refused", str(error)
            continue
        right = _agrees(answer, case.value) and not (case.partial and answer.complete)
        yield case, "right" if right else "wrong", answer.answer


def _agrees(answer: Answer, expected: Any) -> bool:
    """A wording may fairly ask for a record's results one by one, or for cards by colour or in all."""
    value = answer.value
    if isinstance(expected, dict) and "wins" in expected and isinstance(value, list):
        value = _record([(row["goals_for"], row["goals_against"]) for row in answer.rows])
    if (
        isinstance(expected, dict)
        and "red_cards" in expected
        and "wins" not in expected
        and isinstance(value, int)
    ):
        return bool(value == sum(expected.values()))
    if isinstance(expected, dict):
        return isinstance(value, dict) and expected.items() <= value.items()
    return bool(value == expected)


def cases(corpus: Corpus, wordings: Path, count: int, seed: int = 0) -> Iterator[Case]:
    chance = random.Random(f"{wordings.name} {seed}")
    listed = [(kind, w) for kind, texts in tomllib.loads(wordings.read_text("utf-8")).items() for w in texts]
    chance.shuffle(listed)
    reported = [game for game in corpus.games if game.report]
    for index in range(count):
        kind, wording = listed[index % len(listed)]
        pool = reported if kind in _LOGGED or index % 2 else corpus.games
        drawn = (_case(corpus, kind, wording, chance.choice(pool), chance) for _ in range(1000))
        yield next(filter(None, drawn))


def _case(corpus: Corpus, kind: str, wording: str, seen: Game, chance: random.Random) -> Case | None:
    side = chance.randrange(2)
    team, competition = seen.teams[side], seen.competition if "{competition}" in wording else None
    later = [
        game for game in corpus.of(team, seen.season, competition, datetime.date.max) if game.date > seen.date
    ]
    named = [fact.player for fact in seen.facts if fact.side == side and fact.player]
    telling = [
        f.player for f in seen.facts if f.side == side and f.player and f.kind in _LOGGED.get(kind, ())
    ]
    if not later or ("{player}" in wording and not named):
        return None
    until, last = chance.choice(later), chance.randint(2, 6)
    player = chance.choice(chance.choice([telling or named, named])) if "{player}" in wording else None
    before = until.date + _DAY * ("{through}" in wording)
    games = corpus.of(team, seen.season, competition, before)
    elsewhere = (
        g
        for g in corpus.games
        if g.season == seen.season and g.report
        for f in g.facts
        if f.player == player and g.teams[f.side] != team
    )
    if (player and "{team}" not in wording and any(elsewhere)) or (
        kind == "last_results" and len(games) < last
    ):
        return None
    if (truth := _truth(kind, games, team, player, last)) is None:
        return None
    date = chance.choice(_DATES).format(until.date)
    text = wording.format(
        player=player,
        team=chance.choice(sorted(corpus.spellings[team])),
        opponent=chance.choice(sorted(corpus.spellings[until.teams[until.teams[0] == team]])),
        competition=chance.choice(COMPETITIONS[seen.competition]),
        season=chance.choice(_SEASONS).format(seen.season, seen.season + 1, (seen.season + 1) % 100),
        date=date,
        through=date,
        n=chance.choice((last, ("two", "three", "four", "five", "six")[last - 2])),
    )
    return Case(text, *truth)


def _truth(kind: str, games: list[Game], team: str, player: str | None, last: int) -> tuple[Any, bool] | None:
    if kind in _LOGGED:
        logs = [
            [f for f in game.facts if game.teams[f.side] == team and f.kind in _LOGGED[kind]]
            for game in games
        ]
        facts = [fact for log in logs for fact in log if player in (None, fact.player)]
        reds = sum(fact.kind in _CARDS[1:] for fact in facts)
        cards = {"yellow_cards": len(facts) - reds, "red_cards": reds}
        value = cards if "cards" in kind or "discipline" in kind else len(facts)
        value = sum(map(_penalties, logs)) if kind == "team_penalties" else value
        return (value, not all(game.facts for game in games)) if any(logs) else None
    if kind == "away_record":
        games = [game for game in games if game.teams[1] == team and not game.final]
    scores = [game.goals if game.teams[0] == team else game.goals[::-1] for game in games]
    if kind == "team_corners":
        known = [game.totals["corners"][game.teams.index(team)] for game in games if "corners" in game.totals]
        return (sum(known), len(known) < len(games)) if known else None
    if kind == "last_results":
        return [f"{'W' if a > b else 'D' if a == b else 'L'} {a}-{b}" for a, b in scores[-last:]], False
    record = _record(scores)
    single = {"team_played": "played", "list_matches": "played", "team_wins": "wins", "team_goals": "goals"}
    return record[single[kind]] if kind in single else record, False


def _penalties(log: list[Fact]) -> int:
    kicks = [fact for fact in log if fact.kind == "kick"]
    unseen = (
        award.kind == "award"
        and not any(k.period == award.period and 0 <= k.second - award.second <= 240 for k in kicks)
        for award in log
    )
    return len(kicks) + sum(unseen)


def _record(scores: list[tuple[int, int]]) -> dict[str, int]:
    return {
        "played": len(scores),
        "wins": sum(ours > theirs for ours, theirs in scores),
        "draws": sum(ours == theirs for ours, theirs in scores),
        "losses": sum(ours < theirs for ours, theirs in scores),
        "goals": sum(ours for ours, _ in scores),
        "goals_against": sum(theirs for _, theirs in scores),
    }
