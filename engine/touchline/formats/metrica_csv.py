"""Metrica's older event CSV, for which kloppy has no reader."""

from touchline.formats.log import Log, Row, expecting
from touchline.formats.log_words import facts_of, known_type
from touchline.formats.table import Table
from touchline.formats.times import parse_period
from touchline.match.clock import Clock, parse_time
from touchline.match.names import squash

_COLUMNS = ("team", "type", "subtype", "period", "starttimes", "from", "to")
_MEANINGS = (
    ("SHOT", "GOAL", "goal"), ("BALL OUT", "GOAL", "own_goal"), ("SHOT", "SAVED", "shot outcome=saved"),
    ("SHOT", "BLOCKED", "shot outcome=blocked"), ("SHOT", "WOODWORK", "shot outcome=woodwork"),
    ("SHOT", "OFF TARGET", "shot outcome=off_target"), ("SHOT", "", "shot"),
    ("CARD", "YELLOW", "yellow_card"), ("CARD", "RED", "red_card"), ("CARD", "DISMISSAL", "red_card"),
    ("PASS", "GOAL KICK", "goal_kick"), ("BALL LOST", "GOAL KICK", "goal_kick"),
    ("PASS", "CROSS", "cross outcome=complete"), ("BALL LOST", "CROSS", "cross"),
    ("BALL OUT", "CROSS", "cross"), ("PASS", "CLEARANCE", "clearance"),
    ("BALL LOST", "CLEARANCE", "clearance"),
    ("BALL OUT", "CLEARANCE", "clearance"), ("PASS", "", "pass outcome=complete"),
    ("CHALLENGE", "FAULT-LOST", "foul"), ("CHALLENGE", "TACKLE-WON", "tackle"),
    ("RECOVERY", "SAVED", "save"), ("RECOVERY", "BLOCKED", "block"),
    ("RECOVERY", "INTERCEPTION", "interception"),
)  # fmt: skip


def recognises(table: Table) -> bool:
    return set(_COLUMNS) <= {squash(heading) for heading in table.header}


def meaning(kind: str, subtype: str) -> dict[str, str]:
    """The facts of a Metrica type and its subtypes, which are joined by hyphens."""
    if kind == "SET PIECE":
        return known_type(subtype)
    for wanted_kind, wanted, facts in _MEANINGS:
        if kind == wanted_kind and (not wanted or f"-{wanted}-" in f"-{subtype}-"):
            headed = kind == "SHOT" and "HEAD" in subtype
            return facts_of(f"{facts} body_part=head" if headed else facts)
    return {}


def read(table: Table) -> Log:
    log = Log("Metrica CSV", notices=table.notices)
    starts: dict[int, int] = {}
    for place, cells in table.lines:
        with expecting(place):
            by_name = dict(zip(map(squash, table.header), cells, strict=False))
            team, kind, subtype, period_text, time, player, receiver = (by_name[name] for name in _COLUMNS)
            period, ms = parse_period(period_text), parse_time(time)
        facts = meaning(kind, subtype)
        people = {"team": team, "player": player, "receiver": receiver}
        values = {name: value for name, value in people.items() if value} | (facts or {"type": kind.lower()})
        labels = [
            (heading, cell)
            for heading, cell in zip(table.header, cells, strict=False)
            if cell not in ("", "NaN") and (squash(heading) not in _COLUMNS or cell == subtype)
        ]
        at = Clock(period, ms - starts.setdefault(period, ms))
        log.rows.append(Row(place, at, kind, values, labels, narrated=bool(facts)))
    return log
