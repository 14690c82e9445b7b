"""kloppy's events as rows of facts."""

import math
from collections.abc import Mapping
from typing import Any

from touchline.formats import metrica_csv
from touchline.formats.log import Log, Row, SquadRow, text_of
from touchline.formats.log_words import facts_of, known_detail
from touchline.match.clock import HOUR, SECOND, SHOOT_OUT, Clock
from touchline.match.event_types import GOALS
from touchline.notices import Notice

_LENGTH_M, _WIDTH_M = 105, 68
_FULL_FEED = 800
_COUNTABLE = frozenset({"shot", "corner", "foul", "free_kick", "substitution", "throw_in", "goal_kick"})
_SHOTS = {
    "GOAL": "goal", "OWN_GOAL": "own_goal", "OFF_TARGET": "shot outcome=off_target",
    "POST": "shot outcome=woodwork", "BLOCKED": "shot outcome=blocked", "SAVED": "shot outcome=saved",
}  # fmt: skip
_SET_PIECES = {
    "GOAL_KICK": "goal_kick", "FREE_KICK": "free_kick", "THROW_IN": "throw_in", "CORNER_KICK": "corner",
    "KICK_OFF": "kickoff",
}  # fmt: skip
_QUALIFIERS = {
    "HEAD": "body_part=head", "LEFT_FOOT": "body_part=left_foot", "RIGHT_FOOT": "body_part=right_foot",
    "THROUGH_BALL": "delivery=through", "HIGH_PASS": "height=lofted",
}  # fmt: skip
_BY_NAME = {
    "clearance": "clearance", "interception": "interception", "foul_committed": "foul", "Block": "block",
    "Offside": "offside", "Injury Stoppage": "injury",
}  # fmt: skip
_CARDS = {"FIRST_YELLOW": "yellow_card", "SECOND_YELLOW": "second_yellow", "RED": "red_card"}


class _Names:
    def __init__(self, nicknames: Mapping[str, str]) -> None:
        self.nicknames = nicknames

    def team(self, team: Any) -> str:
        return self.nicknames.get(f"team {team.team_id}") or text_of(team.name)

    def player(self, player: Any) -> str:
        return self.nicknames.get(str(player.player_id)) or text_of(player.full_name)


def lineups(kind: str, teams: Any, score: Any, names: _Names | None = None) -> Log:
    names = names or _Names({})
    home, away = sorted(teams, key=lambda team: team.ground.name != "HOME")
    log = Log(kind, home=names.team(home), away=names.team(away))
    if score and score.home is not None:
        log.result = int(score.home), int(score.away)
    for team in (home, away):
        starters_known = any(player.starting for player in team.players)
        for player in team.players:
            number = int(player.jersey_no) if text_of(player.jersey_no).isdecimal() else None
            position = text_of(player.starting_position).replace("Unknown", "") or None
            starter = bool(player.starting) if starters_known else None
            log.squad.append(
                SquadRow("line-up", names.team(team), names.player(player), number, position, starter)
            )
    return log


def convert(kind: str, dataset: Any, nicknames: Mapping[str, str]) -> Log:
    names, metadata = _Names(nicknames), dataset.metadata
    log = lineups(kind, metadata.teams, metadata.score, names)
    log.date = metadata.date.date() if metadata.date else None
    for number, event in enumerate(dataset.events, 1):
        log.rows.append(_row(f"event {number}", event, names, kind, log.notices))
    _join_neighbours(log.rows, dataset.events)
    periods = {row.period for row in log.rows}
    if len(log.rows) >= _FULL_FEED and {1, 2} <= periods:
        log.complete_types = _COUNTABLE & {row.type for row in log.rows}
        for period in sorted(periods - {SHOOT_OUT}):
            end = max(row.ms for row in log.rows if row.period == period)
            log.rows.append(Row(f"end of period {period}", Clock(period, end), "", facts_of("period_end")))
    return log


def _row(place: str, event: Any, names: _Names, kind: str, notices: list[Notice]) -> Row:
    marks = [getattr(qualifier.value, "name", "") for qualifier in event.qualifiers or ()]
    facts = _meaning(event, marks, kind)
    row = Row(place, _clock(place, event, notices), text_of(event.event_name), narrated=bool(facts))
    row.values = facts or {"type": row.code.lower().replace("_", " ").strip("*")}
    if not facts and row.type == "foul":  # Opta logs each foul twice; this is the fouled player's entry.
        row.values["type"] = "foul won"
    people = {"player": event.player, "receiver": getattr(event, "receiver_player", None)}
    if row.type == "substitution":
        people = {"player_off": event.player, "player_on": event.replacement_player}
    row.values |= {role: names.player(player) for role, player in people.items() if player}
    if event.team:
        row.values["team"] = names.team(event.team)
    if event.event_name == "shot" and row.type != "own_goal":
        row.values |= _shot_details(event, marks, kind)
    row.labels = [("qualifier", mark.lower()) for mark in marks if mark and mark not in _QUALIFIERS]
    if event.result is not None:
        row.labels.append(("feed result", event.result.name.lower()))
    if event.coordinates and event.coordinates.x is not None:
        row.labels.append(("position", f"{event.coordinates.x:.3f} {event.coordinates.y:.3f}"))
    row.labels += [(s.name, f"{s.value:.3f}") for s in event.statistics or () if isinstance(s.value, float)]
    return row


def _clock(place: str, event: Any, notices: list[Notice]) -> Clock:
    ms = max(0, round(event.timestamp.total_seconds() * SECOND))
    if ms > 3 * HOUR:  # Opta stamps an event that it corrected with the time of the correction.
        raw = event.raw_event
        start = (0, 45, 90, 105, 120)[event.period.id - 1]
        ms = max(0, ((raw.time_min - start) * 60 + raw.time_sec) * SECOND)
        notices.append(
            Notice(
                f"{place}: its timestamp lies outside the match, so its minute and second were used",
                "warning",
            )
        )
    return Clock(event.period.id, ms)


def _meaning(event: Any, marks: list[str], kind: str) -> dict[str, str]:
    name, result = event.event_name, getattr(event.result, "name", "")
    details = " ".join(_QUALIFIERS[mark] for mark in marks if mark in _QUALIFIERS)
    if name == "shot":
        return facts_of(f"{_SHOTS.get(result, 'shot')} {details}")
    if name == "pass":
        restart = next((_SET_PIECES[mark] for mark in marks if mark in _SET_PIECES), None)
        outcome = {"COMPLETE": "outcome=complete", "OUT": "outcome=astray"}.get(result, "")
        return facts_of(f"{restart or ('cross' if 'CROSS' in marks else 'pass')} {outcome} {details}")
    if name == "card":
        return facts_of(_CARDS[event.card_type.name])
    if name == "substitution":
        return facts_of(name)
    if name == "take_on":
        return facts_of(f"dribble outcome={'complete' if result == 'COMPLETE' else 'lost'}")
    if name == "goalkeeper" and {"SAVE", "REFLEX"} & set(marks):
        return facts_of("save")
    if name == "duel" and result == "WON" and {"TACKLE", "SLIDING_TACKLE"} & set(marks):
        return facts_of("tackle")
    if kind == "Metrica" and name.isupper():
        subtypes = event.raw_event["subtypes"] or []
        joined = "-".join(s["name"] for s in (subtypes if isinstance(subtypes, list) else [subtypes]))
        return metrica_csv.meaning(name, joined) if name == "CARD" else {}
    return facts_of(_BY_NAME.get(name, ""))


def _shot_details(event: Any, marks: list[str], kind: str) -> dict[str, str]:
    facts = {}
    if set_piece := next((mark.lower() for mark in marks if mark in ("PENALTY", "FREE_KICK")), None):
        scored = getattr(event.result, "name", "") == "GOAL"
        facts = {"set_piece": set_piece} | (
            {"type": set_piece} if set_piece == "penalty" and not scored else {}
        )
    point = event.coordinates
    if point and point.x is not None and set_piece != "penalty":
        # Metrica's teams attack either end; in the others every shot is at the right-hand goal.
        depth = (min(point.x, 1 - point.x) if kind == "Metrica" else 1 - point.x) * _LENGTH_M
        across = abs(point.y - 0.5) * _WIDTH_M
        distance = math.hypot(depth, across)
        if depth <= 5.5 and across <= 9:
            facts["zone"] = "close_range"
        elif depth <= 16 and across <= 19.5:
            facts["zone"] = "box"
        elif depth > 17.5 or across > 21:  # Nearer the line than this, pitch sizes leave it in doubt.
            facts["zone"] = "long_range" if distance > 27 else "outside_box"
    if kind == "StatsBomb":
        shot = event.raw_event.get("shot", {})
        technique = known_detail("technique", shot.get("technique", {}).get("name", ""))
        if shot.get("deflected") or technique or shot.get("first_time"):
            facts["technique"] = (
                "deflected" if shot.get("deflected") else technique[1] if technique else "first_time"
            )
    return facts


def _join_neighbours(rows: list[Row], events: list[Any]) -> None:
    """Feeds spread one moment over several events: the pass before a shot, the save or the foul won after."""
    for index, (row, event) in enumerate(zip(rows, events, strict=True)):
        near = range(max(0, index - 6), min(len(rows), index + 4))
        for other_index in near if event.event_name in ("shot", "foul_committed") else ():
            other, raw = rows[other_index], events[other_index].raw_event
            player, gap = other.values.get("player"), abs(other.ms - row.ms)
            if not player or other.period != row.period or player == row.values.get("player"):
                continue
            opposing = other.values.get("team") != row.values.get("team")
            if row.type == "foul":
                if opposing and other.code in ("Foul Won", "foul") and gap <= 2 * SECOND:
                    row.values["opponent"] = player
            elif opposing and other.type == "save" and other_index > index and gap <= 3 * SECOND:
                other.narrated = False  # The shot's line tells of it.
                if row.type in GOALS:
                    other.values["type"] = "save attempt"
                elif row.values.get("outcome") == "saved":
                    row.values["keeper"] = player
            elif (
                not opposing
                and other_index < index
                and row.type != "own_goal"
                and _sets_up(other, raw, event)
            ):
                row.values["assist"] = player
                if other.type in ("cross", "corner", "free_kick"):
                    row.values["build_up"] = other.type


def _sets_up(row: Row, raw: Any, shot: Any) -> bool:
    if isinstance(raw, dict) and "pass" in raw and "assisted_shot_id" in (raw["pass"] or {}):
        return bool(raw["pass"]["assisted_shot_id"] == shot.event_id)
    marked = ("qualifier", "assist") in row.labels or ("qualifier", "shot_assist") in row.labels
    return marked and row.values.get("receiver") in (None, shot.player and text_of(shot.player.full_name))
