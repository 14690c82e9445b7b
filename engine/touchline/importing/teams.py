"""Which side a team's name means, and changing the sides of a stored match."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from touchline.errors import InputError
from touchline.formats.log import Log
from touchline.library import Library
from touchline.match.facts import SIDES, Fact, Side, other
from touchline.match.match import Match
from touchline.match.names import (
    MAYBE,
    PART_TEAM,
    SAME_TEAM,
    SURE,
    name_words,
    plain,
    slip,
    team_key,
    team_likeness,
)
from touchline.notices import Notice

_SIDE_WORDS: dict[str, Side] = {"home": "home", "home team": "home", "away": "away", "away team": "away"}
_THE_OTHERS = ("opposition", "opponent", "opponents", "opp", "them")
_LETTER_OFF = 0.25
_LETTERS: dict[str, Side] = {"h": "home", "a": "away"}


@lru_cache(maxsize=1024)
def side_named(name: str, home: str | None, away: str | None) -> Side | None:
    typed = plain(name)
    at_home, is_away = (_likeness(name, team, both=bool(home and away)) for team in (home, away))
    if typed in _SIDE_WORDS:
        return _SIDE_WORDS[typed]
    if at_home == is_away:
        return _LETTERS.get(typed)
    return "home" if at_home > is_away else "away"


def _likeness(name: str, team: str | None, both: bool) -> float:
    """A name one letter off may be another team, unless both teams are known."""
    if not team:
        return 0
    return team_likeness(name, team) or 0.5 * (
        slip(team_key(name), team_key(team)) >= (MAYBE if both else SURE)
    )


def _mentions(log: Log) -> Iterable[str]:
    yield from filter(None, (log.home, log.away))
    yield from (row.values["team"] for row in log.rows if "team" in row.values)
    yield from (player.team for player in log.squad)


def teams_of(logs: Sequence[Log], known: Sequence[str] = ()) -> list[str]:
    """Up to two teams: the known ones, those that a file declares, then the first mentioned."""
    logs = sorted(logs, key=lambda log: not (log.home and log.away))
    uses = Counter(name for log in logs for name in _mentions(log))
    mentioned = [name for name in uses if not side_named(name, None, None)]
    teams = _distinct(known, mentioned, uses, apart=())
    if len(teams) == 2 or _share_players(logs):
        return teams
    # Dundee and Dundee United are two teams, unless another name or a player shows that they are one.
    return _distinct(known, mentioned, uses, apart=(PART_TEAM, _LETTER_OFF))


def _share_players(logs: Sequence[Log]) -> bool:
    teams = defaultdict(set)
    for values in (row.values for log in logs for row in log.rows if row.type != "own_goal"):
        if "team" in values and len(name_words(values.get("player", ""))) > 1:
            teams[plain(values["player"])].add(team_key(values["team"]))
    return any(len(names) > 1 for names in teams.values())


def _distinct(
    known: Sequence[str], names: list[str], uses: Counter[str], apart: tuple[float, ...]
) -> list[str]:
    """The first two teams, each under its best name. `apart` are likenesses that do not make one team."""

    def likeness(name: str, team: str) -> float:
        return _likeness(name, team, both=False) or _LETTER_OFF * bool(_likeness(name, team, both=True))

    teams = list(known)
    for name in names:
        alike, twin = max(((likeness(name, team), index) for index, team in enumerate(teams)), default=(0, 0))
        if not alike or (alike in apart and len(names) > 1):
            teams += [name] if len(teams) < 2 else []
        elif twin >= len(known) and alike < SAME_TEAM:
            mistyped = alike < 1
            if uses[name] > uses[teams[twin]] if mistyped else len(name) > len(teams[twin]):
                teams[twin] = name
    return teams


def settle_teams(match: Match, logs: Sequence[Log]) -> tuple[Match, list[Notice]]:
    """Name the sides that have no name yet."""
    if match.home and match.away:
        return match, []
    known = [name for name in (match.home, match.away) if name]
    declared = next((log for log in logs if log.home and log.away), None)
    if declared and not known:
        return replace(match, home=declared.home, away=declared.away), []
    found = teams_of(logs, known)[len(known) :]
    if not found:
        return match, []
    if known:
        return replace(match, home=match.home or found[0], away=match.away or found[0]), []
    if len(found) == 1 and any(
        side_named(name, None, None) == "home" for log in logs for name in _mentions(log)
    ):
        return replace(match, away=found[0]), []
    notice = Notice(f"{found[0]} is named first, so it is taken as the home team", "warning", remedy="teams")
    away = found[1] if len(found) > 1 else None
    return replace(match, home=found[0], away=away, home_guessed=True), [notice]


class Sides:
    """Turns one file's team names into the match's sides."""

    def __init__(self, match: Match, log: Log, may_rename: bool) -> None:
        self.match, self.log = match, log
        home, away = (
            side_named(name, match.home, match.away) if name else None for name in (log.home, log.away)
        )
        self.flipped = home == "away" or away == "home"
        """The file's home team is the match's away team."""
        self.renamed = bool(log.home and log.away and not (home and away))
        if self.renamed and not may_rename and not (home or away):
            raise InputError(f"it is about {log.home} v {log.away}, not {match.title}")

    def own(self, side: Side) -> Side:
        return other(side) if self.flipped else side

    def find(self, name: str) -> Side | None:
        if side := side_named(name, self.log.home, self.log.away):
            literal = side_named(name, None, None) is not None
            if literal or (self.log.home and self.log.away):
                return self.own(side)
        side = side_named(name, self.match.home, self.match.away)
        return side or (self._unnamed if plain(name) in _THE_OTHERS else None)

    @cached_property
    def _unnamed(self) -> Side | None:
        """The side that the file never calls by its name."""
        named = {side_named(name, self.match.home, self.match.away) for name in set(_mentions(self.log))}
        unnamed = [side for side in SIDES if side not in named]
        return unnamed[0] if len(unnamed) == 1 else None

    def require(self, name: str, place: str) -> Side:
        if side := self.find(name):
            return side
        raise InputError(
            f"{place}: the team {name!r} is neither {self.match.home or 'home'} nor "
            f"{self.match.away or 'away'}; correct it, or map it to one of them",
            "codes",
        )


def flip_fact(fact: Fact) -> Fact:
    if fact.name == "team" and fact.value in SIDES:
        return replace(fact, value="away" if fact.value == "home" else "home")
    if fact.name == "score":
        return replace(fact, value="-".join(reversed(fact.value.split("-"))))
    return fact


def swap_sides(library: Library, match: Match) -> Match:
    """The away team is at home; all that is stored follows. Save the match that is returned.

    A score that was stated home first while the home side was only a guess stays as it was written.
    """

    def flipped(fact: Fact) -> Fact:
        as_written = match.home_guessed and (fact.name == "score" or fact.source == "scoreboard")
        return fact if as_written else flip_fact(fact)

    events = library.events(match.id)
    library.save_events(match.id, (replace(e, facts=tuple(map(flipped, e.facts))) for e in events))
    return replace(
        match,
        home=match.away,
        away=match.home,
        squad=tuple(replace(player, side=other(player.side)) for player in match.squad),
        result=match.result if match.home_guessed else match.result and match.result[::-1],
        colours={other(side): colour for side, colour in match.colours.items()},
    )


def set_teams(library: Library, match: Match, home: str | None, away: str | None) -> Match:
    """Name the teams and save the match. If the names change sides, all that is stored follows them."""
    was_home, was_away = (side_named(name, match.home, match.away) if name else None for name in (home, away))
    with library.writing():
        if (was_home == "away" and was_away != "away") or (was_away == "home" and was_home != "home"):
            match = swap_sides(library, match)
        guessed = match.home_guessed and not (home or away)
        return library.save_match(
            replace(match, home=home or match.home, away=away or match.away, home_guessed=guessed)
        )


def correct_home(library: Library, match: Match) -> tuple[Match, list[Notice]]:
    """Where the home side was a guess, the scores that the log states may show it to be the other."""
    if not (match.home_guessed and library.report(match.id).verdict.turned):
        return match, []
    notice = Notice(f"The stated scores show that {match.home} are the away team")
    return library.save_match(replace(swap_sides(library, match), home_guessed=False)), [notice]


def opposed(first: str | None, second: str | None) -> bool:
    """Whether two cells of one file surely mean different teams."""
    if not first or not second:
        return False
    ours, theirs = side_named(first, None, None), side_named(second, None, None)
    return (
        (ours is not None and theirs is not None and ours != theirs)
        if ours or theirs
        else not team_likeness(first, second)
    )


def same_team(first: str, second: str) -> bool:
    return team_likeness(first, second) == SAME_TEAM
