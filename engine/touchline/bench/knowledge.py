"""How long a question and the refinement of an event take in a large library."""

import datetime
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, permutations
from pathlib import Path

from touchline.commentary.refiner import refine
from touchline.library import Library
from touchline.match.clock import MINUTE, Clock
from touchline.match.events import Event
from touchline.match.facts import SIDES
from touchline.match.lines import Commentary, Sentence
from touchline.match.match import Match
from touchline.statistics.ask import ask
from touchline.statistics.competitions import season_from
from touchline.statistics.coverage import declare
from touchline.statistics.deeds import KINDS, Deed
from touchline.statistics.ledger import add_sheets, enrol, refresh
from touchline.statistics.sheets import FEED, Selected, Sheet, goals_of

_TEAMS = [
    f"{start}{end}"
    for start in ("North", "East", "West", "Ash", "Oak")
    for end in ("field", "brook", "ham", "ley")
]
_KINDS = ("goal", "yellow_card", *["corner", "shot", "foul"] * 6, *["free_kick"] * 5)
_QUESTIONS = (
    "How many goals has {player} scored in the {season} season before {date}?",
    "How many fouls has {player} committed?",
    "What were {team}'s overall statistics in the Premier League before {date}?",
    "What were the results of {team}'s last five matches before {date}?",
    "List all free kicks awarded to {team} in {season}.",
    "Who scored the most goals for {team}?",
)


def measure(matches: int = 2000) -> dict[str, float]:
    """Generated matches of 90 logged events each, twenty teams and 380 matches a season."""
    chance = random.Random(0)
    sheets = list(islice(_sheets(chance), matches))
    last, team = sheets[-1], sheets[-1].home
    assert last.date and last.season
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        with library.writing():
            add_sheets(library, "generated", sheets)
            refresh(library)
        for side in (last.home, last.away):
            declare(library, side, last.season)
        seconds = []
        for wording in _QUESTIONS * 3:
            start = time.perf_counter()
            ask(
                library,
                wording.format(team=team, player=_player(team, 1), season=last.season, date=last.date),
            )
            seconds.append(time.perf_counter() - start)
        match = library.save_match(
            Match(home=last.away, away=last.home, date=last.date + datetime.timedelta(3))
        )
        events = library.save_events(match.id, _events(replace(last, home=last.away, away=last.home), chance))
        report, lines = (
            library.report(match.id),
            {e.id: Commentary(Sentence("A line of ten words " * 2)) for e in events},
        )
        start = time.perf_counter()
        enrol(library, match.id)
        refine(library, report, lines, "broadcast")
        refining = time.perf_counter() - start
    return {
        "matches": matches,
        "ms per question, median": 1000 * statistics.median(seconds),
        "ms per question, slowest": 1000 * max(seconds),
        "ms of refinement per event": 1000 * refining / len(events),
    }


def _player(team: str, number: int) -> str:
    return f"Ada {team}{'abcdefghijklmnopqrstuvwxyz'[number]}son"


def _deeds(teams: tuple[str, str], chance: random.Random) -> Iterator[Deed]:
    for minute in range(1, 91):
        side = chance.randrange(2)
        player = _player(teams[side], chance.randrange(14))
        yield Deed(SIDES[side], 1 + (minute > 45), minute, chance.choice(_KINDS), player)


def _sheets(chance: random.Random) -> Iterator[Sheet]:
    for year in count(2015):
        fixtures = list(permutations(_TEAMS, 2))
        for index, teams in enumerate(
            sorted(fixtures, key=lambda pair: _TEAMS.index(pair[0]) - _TEAMS.index(pair[1]))
        ):
            date, deeds = (
                datetime.date(year, 8, 1) + datetime.timedelta(index * 3 // 4),
                list(_deeds(teams, chance)),
            )
            squad = [
                Selected(side, _player(t, n), n < 11, True)
                for side, t in zip(SIDES, teams, strict=True)
                for n in range(14)
            ]
            yield Sheet(
                *teams, date, FEED, goals_of(deeds), competition="Premier League", season=season_from(year),
                deeds=deeds, squad=squad, logged=[*KINDS, "assists", "lineups"],
            )  # fmt: skip


def _events(sheet: Sheet, chance: random.Random) -> Iterator[Event]:
    for index, deed in enumerate(_deeds((sheet.home, sheet.away), chance)):
        event = Event(Clock(1 + index // 45, index % 45 * MINUTE))
        yield event.with_facts(type=deed.type, team=deed.side, player=deed.player or "")
