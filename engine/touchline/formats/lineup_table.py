"""Line-ups from a table."""

import re
from dataclasses import replace

from touchline.errors import InputError
from touchline.formats.log import SquadRow
from touchline.formats.log_words import meanings
from touchline.formats.table import Table
from touchline.formats.table_columns import Columns
from touchline.match.names import squash


def lists_players(columns: Columns) -> bool:
    """A team sheet may have a column of minutes played, which does not make it a log."""
    roles = columns.at.keys() - set(columns.guessed)
    sheet = not columns.time or bool(roles & {"starter", "position", "number"})
    return (
        sheet
        and not roles & {"type", "scorer", "outcome"}
        and ("starter" in roles or "type" not in columns.at)
    )


def read_squad(table: Table, columns: Columns) -> list[SquadRow]:
    squad, team = [], ""
    for place, cells in table.lines:
        team = columns.cell(cells, "team") or team  # People write the team once, above its players.
        name = columns.cell(cells, "player") or columns.cell(cells, "name")
        number, starts = columns.cell(cells, "number"), columns.cell(cells, "starter")
        shirt = re.fullmatch(r"#?(\d{1,3})(?:[.,]0*)?", number)
        if not team or not name:
            raise InputError(f"{place}: the {'player' if team else 'team'} is empty")
        if number and not shirt:
            raise InputError(f"{place}: {number!r} is not a shirt number")
        answer = meanings("answers").get(squash(starts)) or meanings("starts").get(squash(starts), "")
        starter = {"yes": True, "no": False}.get(answer)
        position = columns.cell(cells, "position") or (starts if starter is None else "")
        squad.append(SquadRow(place, team, name, int(shirt[1]) if shirt else None, position or None, starter))
    if any(player.starter for player in squad):
        squad = [replace(player, starter=bool(player.starter)) for player in squad]
    return squad
