"""The live text of a BBC match report, saved as `commentary.txt` beside `lineup.txt` and `match_stats.txt`.

Saved reports often lack pages and hold others twice, and some are of another meeting of the same teams.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from touchline.errors import InputError
from touchline.formats.dates import read_date
from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log, Row, text_of
from touchline.formats.log_words import facts_of
from touchline.formats.source import decode, read_bytes
from touchline.match.clock import MINUTE, SECOND, Clock, Periods, end_of_minute, parse_minute
from touchline.match.event_types import CARDS
from touchline.match.facts import SIDES, Side
from touchline.match.match import Score
from touchline.match.names import squash

COMPANIONS = ("lineup.txt", "match_stats.txt")
_LONGEST_LINE, _HALF_A_PAGE, _MOST_LINES, _MOST_CARDS = 400, 10, 2000, 40
_ENDING = re.compile(r"^(?:Match|Second Half) ends, (.{1,60}?) (\d+)(?:\(\d+\))?, (.{1,60}) (\d+)\b", re.M)
_WHO = r"(?P<player>[^(]+?) +\((?P<team>[^)]+)\)"
_SCORE = r".+? \d+, .+? \d+\. "
_LINES = [
    (re.compile(pattern), meaning)
    for pattern, meaning in {
        rf"Goal! {_SCORE}{_WHO}": "goal",
        rf"Own Goal by (?P<player>[^,]+), (?P<team>.+?)\. {_SCORE[:-1]}$": "own_goal",
        rf"Attempt missed\. {_WHO}": "shot outcome=off_target",
        rf"Attempt blocked\. {_WHO}": "shot outcome=blocked",
        rf"Attempt saved\. {_WHO}": "shot outcome=saved",
        rf"Penalty saved! {_WHO}": "penalty outcome=saved",
        rf"Penalty missed! (?:Bad penalty by |Still {_SCORE})?{_WHO}": "penalty outcome=off_target",
        rf"{_WHO} hits the": "shot outcome=woodwork",
        r"Penalty (?!conceded)(?P<team>.+?)\. [^.]+ draws a foul": "penalty",
        rf"(?:Foul|Dangerous play|Penalty conceded) by {_WHO}": "foul",
        rf"Hand ball by {_WHO}": "foul reason=handball",
        rf"{_WHO} wins a free kick": "free_kick",
        rf"{_WHO} is shown the yellow card": "yellow_card",
        rf"Second yellow card to {_WHO}": "second_yellow",
        rf"{_WHO} is shown the red card": "red_card",
        r"Corner, +(?P<team>.+?)\.(?: Conceded by|$)": "corner",
        r"Offside, (?P<team>.+?)\. [^.]+ tries a through ball, but (?P<player>.+) is caught": "offside",
        r"Substitution, (?P<team>.+)\. (?P<player_on>.+) replaces (?P<player_off>.+?)(?: because.*)?\.": (
            "substitution"
        ),
        r"(?:First|Second) Half (?:Extra Time )?ends": "period_end",
    }.items()
]
_DETAILS = {"converts the penalty": "set_piece=penalty", ") header": "body_part=head"}
_TOTALS = {"Shots": "shots", "Shots on Target": "shots_on_target", "Corners": "corners", "Fouls": "fouls"}
_COUNTED = {"shot": "shots", "corner": "corners", "foul": "fouls"}


class UnusableReport(InputError):
    """The page was saved wrongly, which nobody can mend; an import of many goes on without it."""


def recognises(text: str) -> bool:
    return bool(re.search(r"^(Post update|First Half begins\.)\s*$", text, re.M))


def read(text: str, path: Path) -> Log:
    log, ending = Log("BBC live text"), _ENDING.search(text)
    add_fixture(log, re.sub(r"^.*?\d{4}-\d{4} ", "", path.resolve().parent.name))
    if not ending:
        raise UnusableReport("the report has no final score")
    result = int(ending[2]), int(ending[4])
    posted = re.search(r"Posted at \S+ (\d\d? \w{3})( \d{4})?", text)
    year = posted and (posted[2] or (log.date and f" {log.date.year}"))
    date = read_date(posted[1] + year) if posted and year else None
    if log.date and not (date and abs((date - log.date).days) <= 1 and log.result in (None, result)):
        raise UnusableReport("the report is not of the match that its folder names")
    log.home, log.away = log.home or ending[1], log.away or ending[3]
    log.date, log.result = log.date or date, result
    sides = {squash(ending[1]): "home", squash(ending[3]): "away"}
    for place, at, line in _comments(text):
        if values := _facts(line):
            if side := sides.get(squash(values.pop("team", ""))):
                values["team"] = side
            # The text names who won a free kick, and a `player` would be its taker.
            labels = [("won by", values.pop("player"))] if values["type"] == "free_kick" else []
            log.rows.append(Row(place, at, "", values, labels))
    log.rows.sort(key=lambda row: (row.period, row.ms))
    _mark_unseen_cards(log, _beside(path, COMPANIONS[0]))
    stated = totals(path)
    whole = {kind for kind, name in _COUNTED.items() if stated.get(name) == _count(log, kind)}
    if whole >= {"shot", "corner"}:
        log.complete_types = frozenset(whole | {"offside", "free_kick", "substitution"})
    return log


def totals(path: Path) -> dict[str, Score]:
    found = re.findall(r"^(.+)\nHome\n(\d{1,3})\nAway\n(\d{1,3})$", _beside(path, COMPANIONS[1]), re.M)
    return {_TOTALS[name]: (int(home), int(away)) for name, home, away in found if name in _TOTALS}


def _beside(path: Path, name: str) -> str:
    with suppress(InputError):
        return "\n".join(map(text_of, decode(read_bytes(path.with_name(name)))[0].splitlines()))
    return ""


def _clock(minute: int, added_ms: int | None) -> Clock:
    period = Periods().period_at(end_of_minute(minute))
    return Clock(period, max(0, (minute - 1) * MINUTE + (added_ms or 0) - Periods().start(period)))


def _comments(text: str) -> Iterator[tuple[str, Clock, str]]:
    """Oldest first, without the pages that were saved twice."""
    at, first_seen, kept = None, dict[tuple[Clock, str], int](), []
    for number, line in enumerate(map(text_of, text.splitlines()), 1):
        if stamp := parse_minute(line):
            at = _clock(*stamp)
        elif at and line.endswith(".") and len(line) <= _LONGEST_LINE:
            kept.append((f"line {number}", at, line))
    if len(kept) > _MOST_LINES:
        raise InputError(f"more than {_MOST_LINES:,} comments")
    kept = [item for n, item in enumerate(kept) if n - first_seen.setdefault(item[1:], n) < _HALF_A_PAGE]
    within: Counter[Clock] = Counter()
    for place, at, line in reversed(kept):
        yield place, Clock(at.period, at.ms + min(59, 5 * within[at]) * SECOND), line
        within[at] += 1


def _facts(line: str) -> dict[str, str]:
    for pattern, meaning in _LINES:
        if found := pattern.match(line):
            details = (detail for words, detail in _DETAILS.items() if words in line)
            values = facts_of(" ".join((meaning, *details))) | found.groupdict()
            assist = re.search(r"Assisted by (.+?)(?: with | following | after |\.$)", line)
            return values | ({"assist": assist[1]} if assist else {})
    return {}


def _count(log: Log, kind: str) -> Score:
    def counts(row: Row) -> bool:
        struck = row.type == "goal" or (row.type == "penalty" and "outcome" in row.values)
        return row.type == kind or (kind == "shot" and struck)

    sides = [row.values.get("team") for row in log.rows if counts(row)]
    return sides.count("home"), sides.count("away")


def _mark_unseen_cards(log: Log, lineups: str) -> None:
    """The line-ups list the cards of missing pages too, but call a red one a booking.

    Such a card gets no team and no line. It only keeps later cards from being counted aloud.
    """
    teams = re.split(r"^Formation \d.*", lineups, flags=re.M)[1:]
    for side, listing in zip(SIDES, teams, strict=False):
        told = [_minute(row) for row in log.rows if row.values.get("team") == side and row.type in CARDS]
        for minute in map(int, re.findall(r"^Booked at (\d{1,3})mins", listing, re.M)[:_MOST_CARDS]):
            if near := [seen for seen in told if abs(seen - minute) <= 1]:
                told.remove(min(near, key=lambda seen: abs(seen - minute)))
            else:
                at, values = _clock(min(minute, 120), 0), {"type": "yellow_card"}
                log.rows.append(Row(f"line-up card in minute {minute}", at, "", values, narrated=False))


def named(log: Log, side: Side) -> set[str]:
    """Everyone whom the text shows to have played for a side."""
    rows = [row for row in log.rows if row.values.get("team") == side]
    roles = ("player", "assist", "player_on", "player_off")
    names = {row.values[role] for row in rows for role in roles if role in row.values}
    return names | {name for row in rows for _, name in row.labels}


def _minute(row: Row) -> int:
    """Added time counts as the period's last minute, as in the line-ups."""
    return min(Periods().start(row.period) + row.ms + MINUTE, Periods().start(row.period + 1)) // MINUTE
