"""Comparable forms of names, the well-known clubs and competitions, and seasons."""

import datetime
import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

from touchline.match.names import plain, team_key

SOME_LEAGUE = "league"
"""The competition of a whole league table whose file does not name it."""
_CUP = re.compile(r"cup|copa|coppa|coupe|pokal|trophy|shield|champions\b|europa|euro\b|friendl|uefa", re.I)


@cache
def known(table: str, nicknames: bool = False) -> dict[str, str]:
    """The usual name of each of the `clubs`, `leagues` or `cups`, by the key of every spelling."""
    key = team_key if table == "clubs" else plain
    found: dict[str, str] = {}
    for line in _tables()[table].splitlines():
        names = (line.replace(";", ",") if nicknames else line.partition(";")[0]).split(", ")
        found |= {key(name): names[0] for name in names}
    return found


@cache
def _tables() -> dict[str, str]:
    return tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))


def known_competition(name: str) -> str | None:
    return known("leagues").get(plain(name)) or known("cups").get(plain(name))


def competition_of(path: Path) -> str | None:
    """The well-known competition that a file or a folder close above it is named after."""
    starts = (plain(re.split(r"\d{4}", part)[0]) for part in (path.stem, *path.parts[-2:-5:-1]))
    return next(filter(None, (known_competition(start) for start in starts if len(start) > 2)), None)


def is_league(competition: str) -> bool:
    return not _CUP.search(competition)


def with_article(competition: str) -> str:
    bare = re.match(r"La Liga|Serie |Ligue |League (One|Two)|MLS", competition)
    return competition if bare else f"the {competition}"


def season_from(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def season_of(date: datetime.date) -> str:
    return season_from(date.year - (date.month < 7))


def named_season(text: str) -> str | None:
    """`2015-16` for `2015/2016`, `15/16` and the like; a year alone is a season within that year."""
    if re.fullmatch(r"(19|20)\d\d", text):
        return text
    found = re.fullmatch(r"'?((?:19|20)?\d\d) ?[-/–—] ?'?((?:19|20)?\d\d)", text)
    if not found or (int(found[1]) + 1 - int(found[2])) % 100:
        return None
    year = int(found[1])
    return season_from(year if year > 100 else year + (1900 if year > 70 else 2000))
