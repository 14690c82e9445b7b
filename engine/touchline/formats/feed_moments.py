"""Feeds spread one moment over several rows: the pass before a shot, the save, the foul won, the card.

A dialect marks the rows that take part: `won` for the player who was fouled, `keeper` for one who faced a
shot, `stop` for a save that may be a defender's block, `key` and `assist` for the pass before a shot or a
goal, `by_place` for a goal that is an own goal if struck at its team's end, `credited` for an own goal listed
under the team that gained, and `set_piece` for a kick that is logged before its shot.
"""

from collections.abc import Iterator

from touchline.formats.dialects import Dialect
from touchline.formats.log import AGAINST, MARK, Log, Row
from touchline.formats.pitch_places import point, turn_to_attack
from touchline.match.clock import SECOND, SHOOT_OUT, Clock
from touchline.match.event_types import CARDS, GOALS

_FULL_FEED = 800
_SHOTS = ("shot", "goal", "penalty")
_RESTARTS = (*_SHOTS, "pass", "cross", "free_kick", "kickoff", "throw_in", "goal_kick", "corner")
_CHANGE = {"player_on", "player_off"}
_LOOKED_AT = 40
_OWN_END_M = 30


def join_moments(log: Log, dialect: Dialect) -> None:
    rows = log.rows
    if dialect.either_end:
        turn_to_attack(rows)
    by_id = {row.values["feed_id"]: row for row in rows if "feed_id" in row.values}
    keepers = {_who(row) for row in rows if row.type == "goalkeeper"}
    seen = {_who(row) for row in rows if "player" in row.values and row.type != "own_goal"}
    for index, row in enumerate(rows):
        if row.values.get(MARK) == "stop":
            _settle_stop(rows, index, keepers)
        elif row.type == "foul":
            _join_foul(rows, index)
        elif row.values.get(MARK) == "credited" and _who(row) not in seen:
            row.values[AGAINST] = "yes"  # Unless its scorer is seen to play for the team that is named.
        elif row.values.get(MARK) == "by_place" and point(row.values.get("location", "99,0"))[0] < _OWN_END_M:
            row.values["type"] = "own_goal"
    gone = set()
    for index, row in enumerate(rows):
        if row.type in _SHOTS:
            _join_set_piece(rows, index)
            _join_assist(rows, index, by_id)
        if row.type in (*_SHOTS, *GOALS):
            _join_keeper(rows, index)
        elif row.type in CARDS:
            _join_card(rows, index, by_id)
        elif row.type in ("injury", "period_end", "added_time") and _repeats(rows, index):
            gone.add(index)
    log.rows = join_substitutions([row for index, row in enumerate(rows) if index not in gone])
    for row in log.rows:
        row.values.pop(MARK, None)
    _close_periods(log, dialect)


def _near(rows: list[Row], index: int, seconds: int) -> Iterator[Row]:
    """The rows after this one, or before it if `seconds` is negative, nearest first."""
    row, step = rows[index], 1 if seconds > 0 else -1
    for other in range(index + step, min(max(index + step * _LOOKED_AT, -1), len(rows)), step):
        if rows[other].period != row.period or abs(rows[other].ms - row.ms) > abs(seconds) * SECOND:
            return
        yield rows[other]


def _who(row: Row) -> tuple[str | None, str | None]:
    return row.values.get("team"), row.values.get("player")


def _opposed(row: Row, other: Row) -> bool:
    return row.values.get("team") != other.values.get("team")


def _take(row: Row, other: Row, **names: str) -> None:
    """Give a row the facts that it lacks, each from the named fact of another."""
    for name, theirs in names.items():
        if theirs in other.values:
            row.values.setdefault(name, other.values[theirs])


def _settle_stop(rows: list[Row], index: int, keepers: set[tuple[str | None, str | None]]) -> None:
    row, team = rows[index], rows[index].values.get("team")
    row.values[MARK] = "keeper"
    if any(team == known for known, _ in keepers) and _who(row) not in keepers:
        row.values |= {"type": "block", MARK: ""}
        for shot in (*_near(rows, index, -4), *_near(rows, index, 1)):
            if shot.type == "shot" and shot.values.get("outcome") == "saved":
                shot.values["outcome"] = "blocked"
                return


def _join_foul(rows: list[Row], index: int) -> None:
    row = rows[index]
    for other in (*_near(rows, index, 2), *_near(rows, index, -2)):
        if other.values.get(MARK) == "won" and _opposed(row, other):
            _take(row, other, opponent="player", restart="restart")
            break


def _join_card(rows: list[Row], index: int, by_id: dict[str, Row]) -> None:
    row = rows[index]
    foul = by_id.get(row.values.get("related", ""))
    if foul is None and row.values.get("reason", "foul") in ("foul", "handball"):
        fouls = (other for other in _near(rows, index, -60) if other.type == "foul")
        foul = next(fouls, None)
    player = row.values.get("player")
    if player and foul and foul.type == "foul" and foul.values.get("player") == player:
        _take(row, foul, related="feed_id", opponent="opponent", reason="reason")


def _join_set_piece(rows: list[Row], index: int) -> None:
    """A penalty or a direct free kick, and the foul that it was given for."""
    row = rows[index]
    for other in _near(rows, index, -1):
        if other.values.get(MARK) == "set_piece" and not _opposed(row, other):
            row.values["set_piece"], other.narrated = other.values.pop("set_piece"), False
            del other.values[MARK]
    kick = row.values.get("set_piece")
    if kick == "penalty" and row.type == "shot":
        row.values["type"] = "penalty"
    for other in _near(rows, index, -600) if kick and row.period != SHOOT_OUT else ():
        if other.type == "foul" and _opposed(row, other):
            _take(row, other, related="feed_id")
            if kick == "penalty":
                other.values["restart"] = "penalty"
                _take(row, other, opponent="player", fouled="opponent", reason="reason")
            return
        if other.type in _RESTARTS and row.ms - other.ms > SECOND:
            return


def _join_assist(rows: list[Row], index: int, by_id: dict[str, Row]) -> None:
    row = rows[index]
    if "set_piece" in row.values:
        return
    passed = by_id.get(row.values.get("related", ""))
    marks = ("assist",) if row.type == "goal" else ("assist", "key")
    for other in _near(rows, index, -20) if passed is None else ():
        if other.type in _SHOTS:
            break
        if other.values.get(MARK) in marks and not _opposed(row, other):
            passed = other
            break
    if passed is None or _opposed(row, passed) or passed.values.get("player") == row.values.get("player"):
        return
    _take(row, passed, assist="player", related="feed_id")
    if passed.type in ("cross", "corner", "free_kick"):
        row.values["build_up"] = passed.type
    elif passed.values.get("delivery") == "through":
        row.values["build_up"] = "through_ball"
    elif passed.type == "throw_in":
        row.values["build_up"] = passed.type
    elif row.values.get("build_up") in ("corner", "free_kick"):
        del row.values["build_up"]  # The line would make the passer its taker.
    if passed.type in _RESTARTS and passed.type not in _SHOTS:
        _take(passed, row, receiver="player")


def _join_keeper(rows: list[Row], index: int) -> None:
    row = rows[index]
    for other in (*_near(rows, index, 4), *_near(rows, index, -1)):
        if other.type in _SHOTS:
            return
        if other.values.get(MARK) != "keeper" or _opposed(row, other) == (row.type == "own_goal"):
            continue
        del other.values[MARK]
        other.narrated = False  # The shot's line tells of it.
        _take(other, row, related="feed_id")
        if row.type in GOALS:
            other.values["type"] = "save attempt"
        elif other.type == "save":
            _take(other, row, opponent="player")
        if row.type == "goal" or row.values.get("outcome") == "saved":
            _take(row, other, keeper="player")
        return


def join_substitutions(rows: list[Row]) -> list[Row]:
    """One row where the player who goes off and the one who comes on have one each."""
    joined: list[Row] = []
    for row in rows:
        joined.append(row)
        roles = row.values.keys() & _CHANGE
        if row.type != "substitution" or len(roles) != 1:
            continue
        for other in reversed(list(_near(joined, len(joined) - 1, -30))):
            if (
                other.type == row.type
                and not _opposed(row, other)
                and other.values.keys() & _CHANGE == _CHANGE - roles
            ):
                other.values = row.values | other.values
                joined.pop()
                break
    return joined


def _repeats(rows: list[Row], index: int) -> bool:
    """Whether it is the other team's entry for one stoppage."""
    row = rows[index]
    if row.type == "period_end":
        row.values = {"type": row.type}
    for other in reversed(list(_near(rows, index, -30))):
        if other.type == row.type and not ("player" in row.values and "player" in other.values):
            if "player" in row.values:
                other.values = row.values
            elif "player" not in other.values:
                other.values.pop("team", None)
            return True
    return False


def _close_periods(log: Log, dialect: Dialect) -> None:
    """A whole match's feed has every event of its types, and its periods end where its rows do."""
    periods = {row.period for row in log.rows}
    if len(log.rows) < _FULL_FEED or not {1, 2} <= periods:
        return
    log.complete_types = dialect.complete & {row.type for row in log.rows}
    ended = {row.period for row in log.rows if row.type == "period_end"}
    for period in sorted(periods - ended - {SHOOT_OUT}):
        end = max(row.ms for row in log.rows if row.period == period)
        log.rows.append(Row(f"end of period {period}", Clock(period, end), "", {"type": "period_end"}))
