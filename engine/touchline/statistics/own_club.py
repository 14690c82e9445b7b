"""Who `we` are."""

from touchline.library import Library
from touchline.library.clubs import club_names
from touchline.match.names import plain
from touchline.statistics.mentions import Directory

_IN_EVERY = (
    "WITH games AS ({}) SELECT team FROM stat_sides WHERE game IN games GROUP BY team "
    "HAVING count(*) = (SELECT count(*) FROM games)"
)
_ANALYSED = "SELECT DISTINCT game FROM stat_sheets WHERE match_id NOT NULL AND game NOT NULL"


def own_club(library: Library) -> str | None:
    """The one remembered club, or else the one team in every analysed match, or in every match held."""
    directory = Directory(library, (), ())
    mentions = (directory.exact(words) for name in club_names(library) if (words := plain(name).split()))
    named = {team for found in mentions if found and found[0] == "team" for team in found[1]}
    if len(named) == 1:
        return named.pop()
    with library.reading():
        for games in (_ANALYSED, "SELECT id FROM stat_games"):
            teams = {team for (team,) in library.db.execute(_IN_EVERY.format(games))}
            if len(teams := teams & named or teams) == 1:
                return str(teams.pop())
    return None


def only_pair(library: Library) -> tuple[str, ...]:
    """The two teams of a library that holds no others, the home team first."""
    with library.reading():
        rows = library.db.execute(
            "SELECT team FROM stat_sides GROUP BY 1 ORDER BY min(venue = 'away') LIMIT 3"
        )
        teams = tuple(team for (team,) in rows)
    return teams if len(teams) == 2 else ()
