"""InStat's use of Sportscode XML: codes are `19. Name (id) - Action`, and one moment is several instances."""

import re
from pathlib import Path

from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import END, Log, Row, SquadRow, located
from touchline.formats.log_words import SCORED, facts_of, index, known_type
from touchline.match.clock import SECOND, SHOOT_OUT, parse_time
from touchline.match.names import squash

_CODE = re.compile(r"(\d{1,3})\. (.{1,80}?) \(\d+\)(?: - (.*))?")
_TEAM_ID = re.compile(r" \(\d+\)$")
_LEAD_MS = 6 * SECOND
_ASSIST_WITHIN_MS = 15 * SECOND
_ACTIONS = index({
    "pass outcome=complete": "passes accurate, passes forward accurate, progressive passes accurate, "
                             "key passes accurate, passes into the penalty box accurate, long passes",
    "pass outcome=astray": "inaccurate passes, passes inaccurate, incomplete passes forward, "
                           "incomplete progressive passes, incomplete passes into the box, "
                           "incomplete long passes, incomplete key passes",
    "cross outcome=complete": "crosses accurate",
    "cross": "crosses inaccurate",
    "tackle": "tackles successful",
    "dribble outcome=complete": "dribbles successful",
    "dribble outcome=lost": "dribbles unsuccessful",
})  # fmt: skip


def recognises(log: Log) -> bool:
    return 2 * sum(bool(_CODE.fullmatch(row.code)) for row in log.rows) > len(log.rows)


def interpret(log: Log, path: Path) -> None:
    log.format = "InStat XML"
    squad: dict[tuple[str, str], SquadRow] = {}
    moments: set[tuple[int, str, str]] = set()
    for row in log.rows:
        if "team" in row.values:
            row.values["team"] = _TEAM_ID.sub("", row.values["team"])
        if found := _CODE.fullmatch(row.code):
            row.code = found[3] or "Player clip"
            player = row.values.setdefault("player", found[2])
            if team := row.values.get("team"):
                squad.setdefault((team, found[2]), SquadRow(row.place, team, found[2], int(found[1])))
        else:
            player = ""
        if not row.saved:
            with located(row.place):
                _add_meaning(row, player, moments)
        half = dict(row.labels).get("Half", "")
        if row.type == "kickoff" and half in map(str, range(1, SHOOT_OUT)) and not row.period:
            log.kickoffs.setdefault(int(half), row.ms)
    log.squad = list(squad.values())
    _join_moments([row for row in log.rows if not row.saved])
    named = Log("")
    add_fixture(named, path.stem)
    if {named.home, named.away} == {team for team, _ in squad}:
        log.home, log.away, log.date, log.result = named.home, named.away, named.date, named.result


def _add_meaning(row: Row, player: str, moments: set[tuple[int, str, str]]) -> None:
    facts = facts_of(_ACTIONS.get(squash(row.code), "")) or known_type(row.code)
    if player:
        end = dict(row.labels).get(END, "")
        row.at = row.ms + (max(0, min(_LEAD_MS, (parse_time(end) - row.ms) // 2)) if end else _LEAD_MS)
    moment = row.ms, player, facts.get("type", "")
    if not facts or moment in moments:
        facts, row.narrated = {"type": row.code}, False
    moments.add(moment)
    row.values |= facts


def _join_moments(rows: list[Row]) -> None:
    """The shot that is the goal, and the players on the other end of goals and fouls."""
    goals = {(row.ms, row.values.get("player")) for row in rows if row.type == "goal"}
    suffered = {row.ms: row for row in rows if row.code == "Fouls suffered"}
    assist = None
    for row in sorted(rows, key=lambda row: (row.ms, row.code != "Assists")):
        team = row.values.get("team")
        if row.code == "Assists" and "player" in row.values:
            assist = row
        elif row.type == "shot" and (row.ms, row.values.get("player")) in goals:
            row.values["outcome"] = SCORED
        elif row.type == "goal" and assist:
            if row.ms - assist.ms <= _ASSIST_WITHIN_MS and assist.values.get("team") == team:
                row.values["assist"] = assist.values["player"]
        elif row.type == "foul":
            victim = suffered.get(row.ms, row).values
            if victim.get("team") != team and "player" in victim:
                row.values["opponent"] = victim["player"]
