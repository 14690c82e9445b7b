"""Tables of results (football-data.co.uk, openfootball), of players, and of aliases."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from touchline.errors import InputError
from touchline.formats.dates import read_date, read_dates
from touchline.formats.log import expecting, located, text_of
from touchline.formats.log_words import index, is_blank
from touchline.formats.table import Table
from touchline.match.names import squash
from touchline.notices import Notice
from touchline.statistics.competitions import known_competition, named_season
from touchline.statistics.sheets import TABLE, Sheet

_TOTALS = {
    "shots": "S", "shots_on_target": "ST", "corners": "C", "fouls": "F", "offsides": "O",
    "yellow_cards": "Y", "red_cards": "R",
}  # fmt: skip
_RESULTS = index({
    "date": "date,match date", "home": "hometeam,home", "away": "awayteam,away",
    "home_goals": "fthg,hg,home goals,home score", "away_goals": "ftag,ag,away goals,away score",
    "competition": "div,division,league,competition,tournament", "season": "season", "country": "country",
    **{f"{side}_{name}": side[0] + code for name, code in _TOTALS.items() for side in ("home", "away")},
})  # fmt: skip
_PLAYERS = index({
    "player": "player,name,player name,full name", "team": "team,club,team name,current club",
    "nationality": "nationality,country,nation,citizenship", "position": "position,pos,role",
    "height": "height,height cm,height m,height in cm",
    "born": "born,birth date,date of birth,dob,birthday",
})  # fmt: skip
_ALIASES = index({"name": "name,team", "alias": "alias,augmented name,spelling,nickname"})
HEADERS = (
    "results need `Date`, `HomeTeam`, `AwayTeam`, `FTHG` and `FTAG`; "
    "a player table needs `name` and one of `nationality`, `height` and `born`"
)
_Cells = tuple[str, dict[str, str]]


class Person(NamedTuple):
    player: str
    team: str | None
    nationality: str | None
    height_cm: int | None
    born: str | None
    position: str | None


@dataclass
class Contents:
    """What one file adds to the statistics."""

    sheets: list[Sheet] = field(default_factory=list)
    unplayed: list[Sheet] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    aliases: list[tuple[str, str]] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


def _columns(header: list[str]) -> dict[int, str]:
    for words in (_RESULTS, _ALIASES, _PLAYERS):
        found = {n: words[squash(cell)] for n, cell in enumerate(header) if squash(cell) in words}
        names = set(found.values())
        is_players = "player" in names and names & {"nationality", "height", "born"}
        if (
            is_players
            or {"name", "alias"} == names
            or {"date", "home", "away", "home_goals", "away_goals"} <= names
        ):
            return found
    return {}


def header_score(cells: list[str]) -> int:
    return len(_columns(cells))


def read_table(table: Table) -> Contents:
    columns = _columns(table.header)
    rows = [
        (place, {name: cells[n] for n, name in columns.items() if n < len(cells) and not is_blank(cells[n])})
        for place, cells in table.lines
    ]
    rows = [row for row in rows if len(row[1]) > 1]  # A lone cell is a note.
    contents = Contents(notices=list(table.notices))
    if "alias" in columns.values():
        contents.aliases = [(row["alias"], row["name"]) for _, row in rows if len(row) == 2]
    elif "player" in columns.values():
        contents.people = list(_people([row for row in rows if "player" in row[1]]))
    else:
        for sheet in _results(rows):
            (contents.sheets if sheet.score else contents.unplayed).append(sheet)
    return contents


def _count(value: object) -> int:
    if not re.fullmatch(r"\d{1,3}([.,]0*)?", text := text_of(value)):
        raise InputError(f"{text!r} is not a count")
    return int(re.split(r"[.,]", text)[0])


def _results(rows: list[_Cells]) -> Iterator[Sheet]:
    dates = read_dates([(place, row.get("date", "")) for place, row in rows], day_first=True)
    for (place, row), date in zip(rows, dates, strict=True):
        with expecting(place):
            sheet = Sheet(row["home"], row["away"], date, TABLE, season=named_season(row.get("season", "")))
            for name in ("goals", *_TOTALS):
                if f"home_{name}" in row and f"away_{name}" in row:
                    sheet.totals[name] = _count(row[f"home_{name}"]), _count(row[f"away_{name}"])
            sheet.score = sheet.totals.pop("goals", None)
            if not sheet.score and row.keys() & {"home_goals", "away_goals"}:
                raise InputError("only one team's goals are given")
            if "competition" in row:  # Many countries have a Premier League.
                name = f"{row.get('country', '')} {row['competition']}".strip()
                sheet.competition = known_competition(name) or name
        yield sheet


def _people(rows: list[_Cells]) -> Iterator[Person]:
    births = iter(read_dates([(place, row["born"]) for place, row in rows if "born" in row]))
    for place, row in rows:
        with located(place):
            height = _height_cm(row["height"]) if "height" in row else None
        born = next(births).isoformat() if "born" in row else None
        yield Person(
            row["player"], row.get("team"), row.get("nationality"), height, born, row.get("position")
        )


def _height_cm(text: str) -> int:
    height = 0.0
    if imperial := re.fullmatch(r"(\d) ?(?:'|′|’|ft|-) ?(\d\d?)? ?(?:\"|″|''|”|in)?", text):
        height = 2.54 * (12 * int(imperial[1]) + int(imperial[2] or 0))
    elif metric := re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,6})?) ?c?m?", text.lower()):
        height = float(metric[1].replace(",", "."))
        height *= 100 if height < 3 else 1
    if not 90 <= height <= 230:
        raise InputError(f"{text!r} is not a height; write it as 183 or 1.83")
    return round(height)


def is_openfootball(document: Any) -> bool:
    if not isinstance(document, dict):
        return False
    listed = document.get("matches") or document.get("rounds")
    return (
        isinstance(listed, list)
        and isinstance(listed[0], dict)
        and bool(listed[0].keys() & {"team1", "matches"})
    )


def read_openfootball(document: dict[str, Any]) -> Contents:
    contents = Contents()
    with expecting("its heading"):
        title = re.fullmatch(r"(.*?) ?(\d{4}(?:[-/]\d{2,4})?)?", text_of(document.get("name"))[:200])
        assert title
        matches = document.get("matches") or [m for round_ in document["rounds"] for m in round_["matches"]]
    for number, match in enumerate(matches, 1):
        with expecting(f"match {number}"):
            teams = [
                text_of(t["name"] if isinstance(t, dict) else t) for t in (match["team1"], match["team2"])
            ]
            date: datetime.date = read_date(text_of(match["date"]))
            score = match.get("score") or [match.get("score1"), match.get("score2")]
            score = (score.get("et") or score.get("ft") or [None]) if isinstance(score, dict) else score
            sheet = Sheet(teams[0], teams[1], date, TABLE, stated=match.get("status") != "awarded")
            sheet.score = None if None in score else (_count(score[0]), _count(score[1]))
            sheet.competition = known_competition(title[1]) or title[1] or None
            sheet.season = named_season(title[2] or "")
            sheet.round = text_of(match.get("round"))
        (contents.sheets if sheet.score else contents.unplayed).append(sheet)
    return contents
