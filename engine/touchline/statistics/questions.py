"""A typed question, what it can measure, and its answer."""

import datetime
from dataclasses import dataclass, replace
from typing import Any, Literal

from touchline.errors import InputError
from touchline.statistics.limits import Limit
from touchline.statistics.views import Row

EXAMPLES = (
    "Who is our top scorer this season?",
    "What was the score in our last match?",
    "How many goals have we conceded from corners?",
    "How many minutes has Ada Okafor played since 1 January 2025?",
    "What were the results of Northfield's last three matches against Eastbrook?",
)
ANY_LEAGUE = "*"
FORM = 5
"""How many matches `form` and `lately` mean."""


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
    amount: str = ""
    """The column that says how much a row counts, if not 1."""
    needs: str = ""
    """A column that many logs leave empty, without which it cannot be told."""
    squad: str = ""
    """Which rows of `appearances` it counts, as SQL."""


def _counted(one: str, many: str, verb: str, kind: str, events: str, role: str = "") -> Measure:
    return Measure(one, many, verb, kind, kind, events, role)


def _act(one: str, many: str, verb: str, kind: str, of: str, more: str = "", **rest: Any) -> Measure:
    return Measure(one, many, verb, "", kind, f"type = '{of}'{more and f' AND {more}'}", "player", **rest)


def _shots(one: str, many: str, verb: str, condition: str) -> Measure:
    return _act(one, many, verb, "shots", "shot", condition, needs="coalesce(outcome, detail)")


_DONE = "outcome = 'complete'"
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
    "penalties_saved": Measure(
        "penalty", "penalties", "saved", "", "penalties", "type = 'penalty' AND outcome = 'saved'",
        against=True,
    ),
    "goal_difference": Measure("goal difference", "goal difference", "", "goals_for - goals_against"),
    "winning_margin": Measure("biggest win", "results", "", "max(0, goals_for - goals_against)"),
    "losing_margin": Measure("heaviest defeat", "results", "", "max(0, goals_against - goals_for)"),
    "unbeaten": Measure("match", "matches", "went unbeaten in", "result != 'L'"),
    "winless": Measure("match", "matches", "failed to win", "result != 'W'"),
    "blanks": Measure("match", "matches", "failed to score in", "goals_for = 0"),
    "free_kick_goals": _act(
        "direct free kick", "direct free kicks", "scored", "goals", "goal", "origin = 'direct_free_kick'"
    ),
    "assisted_goals": _act("assisted goal", "assisted goals", "scored", "assists", "goal", "assist NOT NULL"),
    "shots_scored": _act("goal", "goals", "scored", "goals", "goal"),
    "shots_off_target": _shots(
        "shot off target", "shots off target", "had", "outcome IN ('off_target', 'missed', 'woodwork')"
    ),
    "shots_blocked": _shots("shot blocked", "shots blocked", "had", "outcome = 'blocked'"),
    "woodwork": _shots("time", "times", "hit the woodwork", "outcome = 'woodwork'"),
    "xg": _act("xG", "xG", "had", "shots", "shot", amount="xg", needs="xg"),
    "key_passes": Measure(
        "key pass", "key passes", "made", "", "shots", "type = 'shot' AND assist NOT NULL", "assist",
        needs="assist",
    ),
    "passes": _act("pass", "passes", "attempted", "passes", "pass", amount="times"),
    "passes_completed": _act(
        "pass", "passes", "completed", "passes", "pass", _DONE, amount="times", needs="outcome"
    ),
    "crosses": _act("cross", "crosses", "made", "crosses", "cross"),
    "crosses_completed": _act("cross", "crosses", "completed", "crosses", "cross", _DONE, needs="outcome"),
    "dribbles": _act("dribble", "dribbles", "attempted", "dribbles", "dribble"),
    "dribbles_completed": _act(
        "dribble", "dribbles", "completed", "dribbles", "dribble", _DONE, needs="outcome"
    ),
    "tackles_won": _act("tackle", "tackles", "won", "tackles", "tackle", "outcome IS NOT 'lost'"),
    **{
        f"{name}s": _act(name, f"{name}s", "made", f"{name}s", name)
        for name in ("save", "tackle", "interception", "clearance", "block", "substitution")
    },
    "throw_ins": _act("throw-in", "throw-ins", "took", "throw_ins", "throw_in"),
    "goal_kicks": _act("goal kick", "goal kicks", "took", "goal_kicks", "goal_kick"),
    "injuries": _act("injury", "injuries", "had", "injuries", "injury"),
    "fouled": _act("foul", "fouls", "suffered", "fouled", "fouled"),
    "came_on": _act("substitute", "substitutes", "brought on", "substitutions", "substitution"),
    "sub_appearances": _act("time", "times", "came on", "substitutions", "substitution"),
    "times_taken_off": _act("time", "times", "was taken off", "taken_off", "taken_off"),
    "taken_off": _act("player", "players", "took off", "taken_off", "taken_off"),
    "shootouts": _act("shoot-out kick", "shoot-out kicks", "scored", "shootouts", "shootout", amount="times"),
    "appearances": Measure("appearance", "appearances", "made", role="player", squad="coalesce(played, 1)"),
    "starts": Measure("start", "starts", "made", role="player", squad="started", needs="started"),
    "minutes": Measure(
        "minute", "minutes", "played", role="player", squad="minutes", needs="minutes", amount="minutes"
    ),
}  # fmt: skip
RATIOS = {
    "pass_completion": ("passes_completed", "passes"),
    "shot_accuracy": ("shots_on_target", "shots"),
    "conversion": ("shots_scored", "shots"),
    "win_rate": ("wins", "played"),
}
OPPOSITES = {
    "goals": "conceded", "corners": "conceded", "free_kicks": "conceded", "penalties": "conceded",
    "shots": "faced", "shots_on_target": "faced", "fouls": "suffered", "xg": "conceded",
    "penalty_goals": "conceded goals from", "crosses": "faced",
}  # fmt: skip
MEASURES |= {
    f"{name}_against": replace(MEASURES[name], verb=verb, against=True) for name, verb in OPPOSITES.items()
}
OUTCOMES = frozenset({"wins", "draws", "losses"})
RECORD = ("played", "wins", "draws", "losses", "goals", "goals_against")
DISCIPLINE = ("yellow_cards", "red_cards")
TEAM_STATISTICS = (*RECORD, "shots", "shots_on_target", "corners", "fouls", *DISCIPLINE)
PLAYER_STATISTICS = ("goals", "assists", *DISCIPLINE)
PROFILE = ("nationality", "height_cm", "born", "age", "position")

Form = Literal[
    "count", "list", "when", "headcount", "results", "half_time", "average", "ratio", "split", "leader",
    "best", "earliest", "latest", "run", "occasions", "best_rate", "profile",
]  # fmt: skip
BY_PLAYER = ("leader", "headcount", "best_rate")
"""The forms that need each event to name its player."""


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
    result: str | None = None
    games: tuple[int, ...] | None = None
    """Only these, of the matches that fit the rest."""
    limits: tuple[Limit, ...] = ()
    split: tuple[Limit, ...] | str = ()
    """The parts to count side by side, or `venue` or `match`."""
    whose: Literal["own", "opponents", "both"] = "own"
    top: int | None = None


@dataclass(frozen=True)
class Answer:
    value: Any
    answer: str
    sql: str
    rows: list[Row]
    complete: bool
    """False if a match or an event may be missing, so that the value is no total."""
