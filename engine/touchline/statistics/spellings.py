"""Which team or player a spelling means. Where that is in doubt, the names stay apart until the user says."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from touchline.library import Library
from touchline.match.names import SURE, name_words, person_likeness, plain, slip, team_key, team_likeness
from touchline.statistics.competitions import known

TEAMS = ""
"""Teams are spelt in this scope, and players in that of their team's name."""
_OTHER_SQUADS = {
    "women",
    "womens",
    "girls",
    "wsl",
    "academy",
    "w",
    "wfc",
    "ladies",
    "b",
    "ii",
    "reserves",
    "youth",
    *(f"u{n}" for n in range(6, 24)),
}


def squads_differ(first: str | None, second: str | None) -> bool:
    """Whether the names of two teams, or of two competitions, mark them as of a club's different sides."""
    return bool(first and second and (set(name_words(first)) ^ set(name_words(second))) & _OTHER_SQUADS)


@dataclass(frozen=True)
class Doubt:
    name: str
    team: str
    """The player's team; empty where `name` is a team."""
    rivals: tuple[str, ...]

    @property
    def question(self) -> str:
        return (
            f"Is {self.name}{f' ({self.team})' if self.team else ''} the same as {' or '.join(self.rivals)}?"
        )


def doubts(library: Library) -> list[Doubt]:
    with library.reading():
        rows = library.db.execute(
            "SELECT name, team, rivals FROM stat_spellings WHERE rivals IS NOT NULL ORDER BY team, name"
        )
        return [Doubt(name, team, tuple(json.loads(rivals))) for name, team, rivals in rows]


class Spellings:
    """Learns as it is asked, so use it within one write transaction."""

    def __init__(self, library: Library) -> None:
        self._db = library.db.conn
        self._scopes: dict[str, dict[str, str]] = {}
        self._aliases: dict[str, set[str]] = {}
        for alias, name in self._db.execute("SELECT alias, name FROM stat_aliases"):
            self._aliases.setdefault(alias, set()).add(name)

    def _scope(self, team: str) -> dict[str, str]:
        if team not in self._scopes:
            rows = self._db.execute("SELECT spelling, name FROM stat_spellings WHERE team = ?", [team])
            self._scopes[team] = dict(rows)
        return self._scopes[team]

    def _learn(self, team: str, spelling: str, name: str, rivals: Collection[str] = ()) -> str:
        self._scope(team)[spelling] = name
        self._db.execute(
            "INSERT OR IGNORE INTO stat_spellings VALUES (?, ?, ?, ?, 0)",
            [team, spelling, name, json.dumps(sorted(rivals)) if rivals else None],
        )
        return name

    def known_team(self, spelt: str) -> str | None:
        """The team, if the spelling has been met, is a well-known one, or is in a table of aliases."""
        key, teams = team_key(spelt), self._scope(TEAMS)
        if key in teams:
            return teams[key]
        if key not in known("clubs") and len(meant := self._aliases.get(key, set())) == 1:
            spelt = next(iter(meant))
            name = teams.get(team_key(spelt)) or known("clubs").get(team_key(spelt), spelt)
        else:
            name = known("clubs").get(key, "")
        if name:
            self._learn(TEAMS, team_key(name), name)
        return self._learn(TEAMS, key, name) if name else None

    def team(self, spelt: str, others: Collection[str] = (), opponents: Collection[str] = ()) -> str:
        """`others` are spelt in the same source, so are other teams. `opponents` has the team that another
        source lists in its place, once for each fixture with the same day, opponent and score."""
        if name := self.known_team(spelt):
            return name
        key, teams = team_key(spelt), self._scope(TEAMS)
        apart = {teams.get(team_key(other)) for other in others}

        def alike(spelling: str) -> bool:
            return not squads_differ(spelling, key) and bool(
                team_likeness(spelt, spelling) or slip(key, spelling)
            )

        rivals = {name for spelling, name in teams.items() if name not in apart and alike(spelling)}
        listed = set(opponents) - apart
        if len(listed) == 1 and (listed <= rivals or len(opponents) >= 3):
            return self._learn(TEAMS, key, listed.pop())
        return self._learn(TEAMS, key, spelt, rivals | listed)

    def players(self, team: str, spelt: Collection[str]) -> dict[str, str]:
        """The names of the people whom one sheet lists for a team."""
        squad = self._scope(team)
        for name in sorted(spelt, key=lambda name: (-len(name), name)):
            if (key := plain(name) or name) not in squad:
                apart = {squad.get(plain(other)) for other in spelt if plain(other) != key}
                fits = {
                    (known, person_likeness(key, spelling))
                    for spelling, known in squad.items()
                    if known not in apart
                }
                rivals = {known for known, fit in fits if fit}
                sure = len(rivals) == 1 and any(fit == SURE for _, fit in fits)
                self._learn(team, key, rivals.pop() if sure else name, rivals)
        return {name: squad[plain(name) or name] for name in spelt}
