"""A typed question, what it can measure, and its answer."""

import datetime
from dataclasses import dataclass, replace
from typing import Any, Literal

from touchline.errors import InputError
from touchline.statistics.views import Row

EXAMPLES = (
    "How many goals has Ada Okafor scored in the 2024-25 season before 14 March 2025?",
    "What is Northfield's away record in the league this season?",
    "What were the results of Northfield's last three matches against Eastbrook?",
    "List all yellow cards received by Northfield players since 1 January 2025.",
)
ANY_LEAGUE = "*"


class Refused(InputError):
    """A question gets no answer: a name is ambiguous, or the library lacks the data."""


class NotUnderstood(Refused):
    """A question's wording is not wholly understood."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Ask, for example:\n  " + "\n  ".join(EXAMPLES))


@dataclass(frozen=True)
class Measure:
    one: str
    many: str
    verb: str
    column: str = ""
    """A team's count in one match, as SQL over `team_games`."""
    kind: str = ""
    events: str = ""
    """The kind of event that it counts, and which of those as SQL over `game_events`."""
    role: str = ""
    """The column that names the player, if it can be asked of one."""
    against: bool = False
    """It counts what the opponents did."""


def _counted(one: str, many: str, verb: str, kind: str, events: str, role: str = "") -> Measure:
    return Measure(one, many, verb, kind, kind, events, role)


_GOAL, _RED = "type = 'goal'", "type IN ('red_card', 'second_yellow')"
MEASURES = {
    "played": Measure("match", "matches", "played", "1"),
    "wins": Measure("match", "matches", "won", "result = 'W'"),
    "draws": Measure("match", "matches", "drew", "result = 'D'"),
    "losses": Measure("match", "matches", "lost", "result = 'L'"),
    "clean_sheets": Measure("clean sheet", "clean sheets", "kept", "goals_against = 0"),
    "points": Measure("point", "points", "took", "3 * (result = 'W') + (result = 'D')"),
    "goals": Measure("goal", "goals", "scored", "goals_for", "goals", _GOAL, "player"),
    "own_goals": Measure("own goal", "own goals", "scored", "", "goals", "type = 'own_goal'", "player"),
    "penalty_goals": Measure(
        "penalty", "penalties", "scored", "", "goals", f"{_GOAL} AND detail = 'penalty'", "player"
    ),
    "assists": Measure("assist", "assists", "made", "", "assists", f"{_GOAL} AND assist NOT NULL", "assist"),
    "yellow_cards": Measure(
        "yellow card", "yellow cards", "received", "yellow_cards", "cards", "type = 'yellow_card'", "player"
    ),
    "second_yellows": Measure(
        "second yellow", "second yellows", "received", "", "cards", "type = 'second_yellow'", "player"
    ),
    "red_cards": Measure("red card", "red cards", "received", "red_cards", "cards", _RED, "player"),
    "cards": Measure(
        "card", "cards", "received", "yellow_cards + red_cards", "cards",
        f"(type = 'yellow_card' OR {_RED})", "player",
    ),
    "shots": _counted("shot", "shots", "had", "shots", "type = 'shot'", "player"),
    "shots_on_target": Measure(
        "shot on target", "shots on target", "had", "shots_on_target", "shots",
        "type = 'shot' AND detail = 'on_target'", "player",
    ),
    "corners": _counted("corner", "corners", "took", "corners", "type = 'corner'", "player"),
    "fouls": _counted("foul", "fouls", "committed", "fouls", "type = 'foul'", "player"),
    "offsides": _counted("offside", "offsides", "had", "offsides", "type = 'offside'", "player"),
    "free_kicks": _counted("free kick", "free kicks", "won", "free_kicks", "type = 'free_kick'"),
    "penalties": _counted("penalty", "penalties", "won", "penalties", "type = 'penalty'"),
    "penalties_taken": _counted("penalty", "penalties", "took", "penalties", "type = 'penalty'", "player"),
    "penalties_missed": Measure(
        "penalty", "penalties", "missed", "", "penalties", "type = 'penalty' AND detail = 'missed'", "player"
    ),
}  # fmt: skip
OPPOSITES = {
    "goals": "conceded", "corners": "conceded", "free_kicks": "conceded", "penalties": "conceded",
    "shots": "faced", "shots_on_target": "faced", "fouls": "suffered",
}  # fmt: skip
MEASURES |= {
    f"{name}_against": replace(MEASURES[name], verb=verb, role="", against=True)
    for name, verb in OPPOSITES.items()
}
OUTCOMES = frozenset({"wins", "draws", "losses"})
RECORD = ("played", "wins", "draws", "losses", "goals", "goals_against")
DISCIPLINE = ("yellow_cards", "red_cards")
TEAM_STATISTICS = (*RECORD, "shots", "shots_on_target", "corners", "fouls", *DISCIPLINE)
PLAYER_STATISTICS = ("goals", "assists", *DISCIPLINE)
PROFILE = ("nationality", "height_cm", "born", "age", "position")

Form = Literal["count", "list", "results", "average", "leader", "appearances", "profile"]


@dataclass(frozen=True)
class Question:
    measures: tuple[str, ...]
    teams: tuple[str, ...]
    """One team, or each that the player played for."""
    player: str | None = None
    form: Form = "count"
    opponent: str | None = None
    competition: str | None = None
    season: str | None = None
    since: datetime.date | None = None
    before: datetime.date | None = None
    venue: str | None = None
    last: int | None = None
    first: int | None = None


@dataclass(frozen=True)
class Answer:
    value: Any
    answer: str
    sql: str
    rows: list[Row]
    complete: bool
    """False if a match or an event may be missing, so that the value is no total."""
