"""Whether the library holds every match of a team's season: only then is a count a total."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from touchline.errors import InputError
from touchline.library import Library
from touchline.statistics.competitions import SOME_LEAGUE, is_league, named_season, season_from, season_of
from touchline.statistics.sheets import Sheet
from touchline.statistics.spellings import Spellings
from touchline.statistics.views import Statistics

DECLARED = "declared"
"""The source of what the user vouches for."""
_FOR_GOOD = datetime.date.max
_LEAST_TEAMS, _GAMES_IN_HAND = 8, 2
_OPENING_MONTHS = (7, 8, 9)


def assign_seasons(sheets: Sequence[Sheet]) -> None:
    """A table of one season keeps its late matches, and may run within a calendar year."""
    dates = sorted(sheet.date for sheet in sheets if sheet.date)
    fixtures = Counter((sheet.home, sheet.away) for sheet in sheets)
    if (
        not dates
        or max(fixtures.values()) > 1
        or len(sheets) < len(_teams(sheets)) * (len(_teams(sheets)) - 1)
    ):
        return
    if len(_teams(sheets)) >= 4 and (dates[-1] - dates[0]).days < 400:
        one_year = dates[0].year == dates[-1].year and dates[0].month < 7
        for sheet in sheets:
            sheet.season = sheet.season or (str(dates[0].year) if one_year else season_from(dates[0].year))


def _teams(sheets: Sequence[Sheet]) -> Counter[str]:
    return Counter(team for sheet in sheets for team in (sheet.home, sheet.away))


def vouched(table: Sequence[Sheet]) -> Iterator[tuple[str, str, str, str]]:
    """(team, competition, season, last day) wherever a table has the shape of a whole competition.

    Such a table that names no competition is given one.
    """
    seasons = defaultdict(list)
    for sheet in table:
        if sheet.date:
            seasons[sheet.competition, sheet.season or season_of(sheet.date)].append(sheet)
    for (competition, season), sheets in seasons.items():
        teams, finished = _whole(sheets, competition, season)
        last = _FOR_GOOD if finished else max(sheet.date for sheet in sheets if sheet.date)
        through = dict.fromkeys(teams, last)
        for sheet in sheets:
            sheet.competition = competition or (SOME_LEAGUE if teams else None)
            for team in through.keys() & {sheet.home, sheet.away} if not sheet.score else ():
                assert sheet.date
                through[team] = min(through[team], sheet.date - datetime.timedelta(days=1))
        yield from (
            (team, competition or SOME_LEAGUE, season, day.isoformat()) for team, day in through.items()
        )


def _whole(sheets: list[Sheet], competition: str | None, season: str) -> tuple[list[str], bool]:
    """The teams that lack no match, and whether the competition is over."""
    groups = [sheet for sheet in sheets if sheet.round.startswith("Group")]
    games = _teams(groups or sheets)
    most, every_pair_twice = max(games.values()), 2 * (len(games) - 1)
    finished = not groups and len(games) >= 4 and most >= every_pair_twice
    if finished:
        return [team for team, count in games.items() if count == most], most % (len(games) - 1) == 0
    opening = min(sheet.date for sheet in sheets if sheet.date)
    from_the_start = opening.month in _OPENING_MONTHS or (len(season) == 4 and bool(sheets[0].round))
    level = [team for team, count in games.items() if count >= most - _GAMES_IN_HAND]
    shaped = bool(groups) or competition is None or is_league(competition)
    if not (shaped and from_the_start and len(level) >= max(_LEAST_TEAMS, 0.9 * len(games))):
        return [], False
    # A league plays about once a week, so few matches over many weeks are a selection.
    weeks = (max(sheet.date for sheet in sheets if sheet.date) - opening).days / 7
    if not groups and most < 0.7 * weeks - 1:
        return [], False
    return level, any(sheet.round == "Final" for sheet in sheets)


def declare(library: Library, team: str, season: str, complete: bool = True) -> str:
    """The user vouches that every match of this team's season is in the library. Returns the team's name."""
    if not (named := named_season(season)):
        raise InputError(f"{season!r} is not a season; write it as 2024-25")
    with library.writing():
        if not (name := Spellings(library).known_team(team)):
            raise InputError(f"the statistics hold no team called {team}")
        row = DECLARED, name, named
        library.db.execute("DELETE FROM stat_coverage WHERE source = ? AND team = ? AND season = ?", row)
        if complete:
            library.db.execute("INSERT INTO stat_coverage VALUES (?, ?, NULL, ?, ?)", [*row, str(_FOR_GOOD)])
    return name


def covered(
    statistics: Statistics, team: str, competition: str | None, season: str, before: datetime.date | None
) -> bool:
    """Whether no match is missing before that day. With no competition, in any of them."""
    limit = min(filter(None, (before, statistics.before)), default=None)
    last_day = limit - datetime.timedelta(days=1) if limit else _FOR_GOOD
    return bool(
        statistics.rows(
            "SELECT 1 FROM coverage WHERE team = ? AND season = ? AND through >= ? "
            "AND (competition IS NULL OR competition IN (?, ?))",
            [
                team,
                season,
                str(last_day),
                competition,
                competition and is_league(competition) and SOME_LEAGUE,
            ],
        )
    )
