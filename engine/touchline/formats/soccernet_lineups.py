"""The line-ups of a Labels-caption.json, which list every goal, card and substitution by the minute."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from touchline.errors import InputError
from touchline.formats.log import Log, Row, SquadRow, text_of
from touchline.formats.log_words import facts_of, known_detail, known_type
from touchline.formats.times import Stamp, read_times
from touchline.languages.en.phrases import type_label
from touchline.match.clock import MINUTE, Periods
from touchline.match.event_types import CARDS, GOALS
from touchline.match.facts import SIDES, other
from touchline.notices import Notice

_BY_NUMBER = {"1": "yellow_card", "2": "red_card", "3": "goal", "7": "substitution"}
_OFF, _ASSIST = "6", "8"
_MINUTE = re.compile(r"\d{1,3}(?:\+\d{1,2})?")
_NEAR = 4 * MINUTE
_MOST_FACTS = 300


@dataclass
class _Listed:
    row: Row
    person: str
    """The hash by which comments refer to the player."""


def _players(document: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for side in SIDES:
        for player in (document.get("lineup") or {}).get(side, {}).get("players", ()):
            yield side, player


def _name(player: dict[str, Any]) -> str:
    return text_of(player.get("long_name") or player["name"])


def squad(document: dict[str, Any]) -> list[SquadRow]:
    rows = []
    for side, player in _players(document):
        number, starter = text_of(player.get("shirt_number")), player.get("starting")
        shirt = int(number) if re.fullmatch(r"\d{1,3}", number) else None
        rows.append(
            SquadRow("lineup", side, _name(player), shirt, None, None if starter is None else bool(starter))
        )
    return rows


def _meaning(fact: dict[str, Any]) -> dict[str, str]:
    number, words = text_of(fact["type"]), text_of(fact.get("description")).lower()
    if number in (_OFF, _ASSIST, "7"):
        return facts_of(_BY_NUMBER.get(number, ""))
    everything = f"{words} {text_of(fact['time']).lower()}"
    if "own goal" in everything:
        return facts_of("own_goal")
    if "disallowed" in everything:
        return facts_of("goal outcome=disallowed")
    if "penalty" in everything and "card" not in words:
        return facts_of("penalty" if "miss" in everything else "goal set_piece=penalty")
    return known_type(words) or facts_of(_BY_NUMBER.get(number, ""))


def _listed(document: dict[str, Any]) -> list[_Listed]:
    facts = [
        (side, player, fact) for side, player in _players(document) for fact in player.get("facts") or ()
    ]
    if len(facts) > _MOST_FACTS:
        raise InputError(f"more than {_MOST_FACTS} goals, cards and substitutions")
    names = {player.get("hash"): _name(player) for _, player in _players(document)}
    assists = {(s, fact["time"]): _name(p) for s, p, fact in facts if text_of(fact["type"]) == _ASSIST}
    listed = []
    for side, player, fact in facts:
        values, time = _meaning(fact), text_of(fact["time"])
        minute = _MINUTE.match(time)
        if not values or not minute:
            continue
        values |= {"team": side, "player_on" if values["type"] == "substitution" else "player": _name(player)}
        if values["type"] == "substitution" and fact.get("linked_player_hash") in names:
            values["player_off"] = names[fact["linked_player_hash"]]
        elif values["type"] == "goal" and (side, fact["time"]) in assists:
            values["assist"] = assists[side, fact["time"]]
        elif values["type"] in CARDS and (reason := known_detail("reason", time.rpartition("(")[2])):
            values["reason"] = reason[1]
        place = f"line-up fact {time!r}"
        (at,) = read_times([Stamp(place, minute[0])], Periods(), [], minutes=True)
        listed.append(_Listed(Row(place, at, "", values), text_of(player.get("hash"))))
    return listed


def _gap(first: Row, second: Row) -> int:
    """On the stadium clock, because minute 46 and minute 93 may each lie in either of two periods."""
    first_ms, second_ms = (Periods().start(row.period) + row.ms for row in (first, second))
    return abs(first_ms - second_ms)


def _family(kind: str) -> object:
    return next((family for family in (GOALS, CARDS) if kind in family), kind)


def add_key_events(log: Log, document: dict[str, Any], identified: dict[str, str]) -> None:
    """Give each listed event's facts to the comment on it, or add a row where there is no comment."""
    listed = _listed(document)
    pairs = []
    for index, item in enumerate(listed):
        for number, row in enumerate(log.rows):
            named = bool(item.person) and item.person in identified[row.place]
            # A goal is often reported under another label, or none, and far from its listed minute.
            same_kind = _family(row.type) == _family(item.row.type)
            if same_kind and _gap(row, item.row) <= _NEAR * (3 if named else 1):
                anonymous = "[PLAYER_" not in identified[row.place]
                if named or anonymous or row.type in GOALS:
                    pairs.append((not named, _gap(row, item.row), index, number))
    free_items, free_rows = set(range(len(listed))), set(range(len(log.rows)))
    for _, _, index, number in sorted(pairs):
        if index in free_items and number in free_rows:
            free_items.remove(index)
            free_rows.remove(number)
            log.rows[number].values |= listed[index].row.values
            log.rows[number].labels.append(("line-up", listed[index].row.place))
    log.rows += [listed[index].row for index in sorted(free_items)]


def silence_unlisted(log: Log, document: dict[str, Any]) -> None:
    """Where the listed goals make the result, the list is whole: no comment adds a goal or a card."""
    goals = [i.row.values for i in _listed(document) if i.row.type in GOALS and "outcome" not in i.row.values]
    tally = tuple(
        sum(goal["team"] == (side if goal["type"] == "goal" else other(side)) for goal in goals)
        for side in SIDES
    )
    if tally != log.result or not log.squad:
        return
    for row in log.rows:
        row.values.pop("score", None)  # The text misprints scores, and the list leaves no doubt.
        unlisted = row.text and all(group != "line-up" for group, _ in row.labels)
        goal = row.type in GOALS and row.values.get("outcome") != "disallowed"
        if unlisted and (goal or (row.implied and row.type in CARDS)):
            kind, row.values, row.narrated = type_label(row.type), {}, False
            log.notices.append(
                Notice(
                    f"{row.place} reads like a {kind} that the line-ups do not list; it is not counted",
                    "warning",
                )
            )
