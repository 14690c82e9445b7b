"""What narrows a count within a match: when an event happened, and how a shot came about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limit:
    words: str
    column: str
    """Two limits on one column are counted side by side."""
    sql: str
    """Over `game_events`. `{role}` is the column of the player who is counted."""
    known: str
    """SQL for the events of which it can be told."""

    @property
    def of_shots(self) -> bool:
        return self.column in ("body", "origin", "area", "player")


def _when(words: str, column: str, sql: str) -> Limit:
    return Limit(words, column, sql, f"{column} NOT NULL")


def _struck(words: str, column: str, value: str, known: str = "0") -> Limit:
    sql = f"{column} = '{value}' AND type != 'own_goal'"
    return Limit(words, column, sql, f"({column} NOT NULL OR type = 'own_goal' OR {known})")


def _from(words: str, *origins: str) -> Limit:
    return Limit(words, "origin", f"origin IN ({', '.join(map(repr, origins))})", "origin NOT NULL")


def minutes(after: int, through: int | None = None) -> Limit:
    """Added time belongs to the last minute of its half, except for `after` that very minute."""
    if through is None:
        sql = f"(minute > {after} OR minute = {after} AND added_time)"
        return _when(f"after minute {after}", "minute", sql)
    return _when(f"in minutes {after + 1}-{through}", "minute", f"minute BETWEEN {after + 1} AND {through}")


def last_minutes(count: int) -> Limit:
    words = f"in the last {count} minutes of normal time"
    return _when(words, "minute", f"period = 2 AND minutes_left < {count}")


_SAME_SIDE = "s.game = game_events.game AND s.team = game_events.team"
_CHANGES = f"SELECT 1 FROM game_events s WHERE {_SAME_SIDE} AND s.type = 'substitution' AND s.player NOT NULL"
_TIMED = f"SELECT 1 FROM appearances s WHERE {_SAME_SIDE} AND s.minutes"
LIMITS = {
    "first_half": _when("in the first half", "period", "period = 1"),
    "second_half": _when("in the second half", "period", "period = 2"),
    "extra_time": _when("in extra time", "period", "period > 2"),
    "normal_time": _when("in normal time", "period", "period <= 2"),
    "added_time": _when("in added time", "added_time", "added_time"),
    "early": minutes(0, 15),
    "late": last_minutes(15),
    "head": _struck("with the head", "body", "head", "origin IN ('penalty', 'direct_free_kick')"),
    "left_foot": _struck("with the left foot", "body", "left_foot"),
    "right_foot": _struck("with the right foot", "body", "right_foot"),
    "inside": _struck("from inside the box", "area", "inside"),
    "outside": _struck("from outside the box", "area", "outside"),
    "corner": _from("from corners", "corner"),
    "free_kick": _from("from free kicks", "free_kick", "direct_free_kick"),
    "direct_free_kick": _from("direct from free kicks", "direct_free_kick"),
    "throw_in": _from("from throw-ins", "throw_in"),
    "counter_attack": _from("from counter-attacks", "counter_attack"),
    "open_play": _from("from open play", "open_play", "counter_attack"),
    "set_piece": _from(
        "from set pieces (penalties included)",
        "corner",
        "free_kick",
        "direct_free_kick",
        "throw_in",
        "penalty",
    ),
    "substitute": Limit(
        "off the bench",
        "player",
        f"type != 'own_goal' AND EXISTS ({_CHANGES} AND s.player = game_events.{{role}})",
        f"(type = 'own_goal' OR player NOT NULL AND (EXISTS ({_CHANGES}) OR EXISTS ({_TIMED})))",
    ),
    "penalty": Limit("from penalties", "origin", "origin = 'penalty'", "1"),
    "no_penalty": Limit("without penalties", "origin", "origin IS NOT 'penalty'", "1"),
}
SPLITS = {
    "half": (LIMITS["first_half"], LIMITS["second_half"]),
    "spell": tuple(minutes(start, start + 15) for start in range(0, 90, 15)),
    "origin": tuple(LIMITS[name] for name in ("open_play", "corner", "free_kick", "penalty")),
}
