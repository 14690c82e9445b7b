"""The teams, players and competitions that words of a question can name."""

from collections import defaultdict
from collections.abc import Sequence

from touchline.library import Library
from touchline.match.names import CLUB_WORDS, plain, team_key
from touchline.statistics.competitions import SOME_LEAGUE, known
from touchline.statistics.spellings import TEAMS

Mention = tuple[str, frozenset[str]]
"""`team`, `player` or `competition`, and the names that may be meant."""
_Index = dict[str, set[str]]


class Directory:
    """Holds only the players who share a word with the question."""

    def __init__(self, library: Library, words: Sequence[str], initials: Sequence[str]) -> None:
        self._initials = set(map(plain, initials))
        self._teams: _Index = defaultdict(set)
        self._players: _Index = defaultdict(set)
        self._competitions: _Index = defaultdict(set)
        asked, db = set(words), library.db
        with library.reading():
            spellings = db.execute(
                "SELECT team, spelling, name FROM stat_spellings UNION ALL SELECT '-', spelling, player FROM "
                "stat_people"
            ).fetchall()
            aliases = db.execute("SELECT alias, name FROM stat_aliases").fetchall()
            competitions = db.execute("SELECT DISTINCT competition FROM stat_sides").fetchall()
        for team, spelling, name in spellings:
            if team == TEAMS:
                self._teams[spelling].add(name)
            elif not asked.isdisjoint(spelling.split()):
                self._players[spelling].add(name)
        self._held = dict(self._teams)
        self._words = {word for spelling in (*self._teams, *self._players) for word in spelling.split()}
        for key, name in (known("leagues", True) | known("cups", True)).items():
            self._competitions[key].add(name)
        for (name,) in competitions:
            if name and name != SOME_LEAGUE:
                self._competitions[plain(name)].add(name)
        self._nicknames: _Index = defaultdict(set)
        for key, name in (*known("clubs", True).items(), *aliases):
            if plain(name) in self._competitions:
                self._competitions[key].add(name)
            else:
                usual = known("clubs").get(team_key(name), name)
                self._nicknames[key] |= (
                    self._held.get(team_key(name)) or self._held.get(team_key(usual)) or {usual}
                )

    def exact(self, words: Sequence[str]) -> Mention | None:
        typed, key = " ".join(words), team_key(" ".join(words))
        if typed in self._competitions:
            return "competition", frozenset(self._competitions[typed])
        if typed in self._players:
            # `Ronaldo` may be the whole of one name and the end of another.
            namesakes = (n for s, names in self._players.items() if s.split()[-1] == typed for n in names)
            return "player", frozenset((*self._players[typed], *namesakes))
        ends_loosely = words[-1] in ("as", "us", "the", "de") or words[0] in ("the", "us")
        if not ends_loosely and (teams := self._teams.get(key) or self._nicknames.get(key)):
            return "team", frozenset(teams)
        return None

    def partial(self, words: Sequence[str]) -> Mention | None:
        """A surname, `A Okafor`, or part of a team's name."""
        initial = words[0] if len(words) > 1 and words[0] in self._initials else ""
        typed = set(words[bool(initial) :])
        if not typed <= self._words:
            return None
        if typed <= CLUB_WORDS or any(len(word) < 2 for word in typed) or all(map(str.isdecimal, typed)):
            return None
        teams = {n for key, names in self._held.items() if set(words) <= set(key.split()) for n in names}
        players = {
            name
            for spelling, names in self._players.items()
            if typed <= set(spelling.split()) and spelling.startswith(initial)
            for name in names
        }
        if teams and players:
            return "either", frozenset(teams | players)
        return ("team", frozenset(teams)) if teams else ("player", frozenset(players)) if players else None
