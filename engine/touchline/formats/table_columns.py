"""What each column of a table holds: as the user mapped it, else by dialect, heading and content."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from touchline.errors import InputError
from touchline.formats.dates import readings
from touchline.formats.dialects import OF_TABLES, Dialect, dialect
from touchline.formats.log_words import (
    heading_roles,
    is_blank,
    is_private,
    known_detail,
    known_type,
    meanings,
)
from touchline.formats.table import Table
from touchline.formats.times import parse_period
from touchline.match.clock import parse_minute, parse_time
from touchline.match.event_types import DETAILS, FACT_NAMES, ROLES
from touchline.match.names import name_words, squash, team_likeness

TIMES = ("video_s", "time", "clock", "clock_s", "minute", "ms", "start", "second")
"""The first of these that a table has places its events."""
LABEL = "label"
MAPPABLE = (
    "time", "period", "minute", "second", "start", "end", "match", "date", "detail", "card", "xg", "text",
    *(name for name in FACT_NAMES if name not in ("view", "seen")), "number", "starter", LABEL,
)  # fmt: skip
"""What the user can say that a column holds."""
_SAMPLE = 400
_CLOCK = re.compile(r"\d{1,3}(?::\d\d){1,2}(?:[.,]\d+)?|\d{1,3}['′’]? ?\+ ?\d{1,2}['′’]?|\d{1,3}['′’]")


@dataclass
class Columns:
    header: list[str]
    at: dict[str, list[int]] = field(default_factory=dict)
    """The columns of each role. A dialect may give one several, of which the first that is filled counts."""
    dialect: Dialect | None = None
    guessed: list[str] = field(default_factory=list)
    """The roles that their headings did not give."""

    def cell(self, cells: list[str], role: str) -> str:
        filled = (cells[column] for column in self.at.get(role, ()) if column < len(cells))
        return next((cell for cell in filled if not is_blank(cell)), "")

    def heading(self, role: str) -> str:
        return self.header[self.at[role][0]]

    def roles(self) -> dict[int, str]:
        return {column: role for role, columns in self.at.items() for column in columns}

    @property
    def time(self) -> str | None:
        return next((role for role in TIMES if role in self.at), None)


def is_clock(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text))


def is_id(text: str) -> bool:
    return bool(re.fullmatch(r"\d+(?:\.0)?", text))


def period_word(text: str) -> str:
    """A period in any language as its number. Other text is left as it is."""
    return meanings("periods").get(squash(text), text)


def dialect_of(words: set[str]) -> Dialect | None:
    return next((d for d in map(dialect, OF_TABLES) if any(signs <= words for signs in d.signs)), None)


def choose_columns(table: Table, mapped: Mapping[str, str], teams: Sequence[str] = ()) -> Columns:
    """`mapped` gives the user's role for a squashed heading."""
    lines = table.lines[:: len(table.lines) // _SAMPLE + 1]
    content = [
        [cells[column] if column < len(cells) and not is_blank(cells[column]) else "" for _, cells in lines]
        for column in range(len(table.header))
    ]
    words = [squash(heading) for heading in table.header]
    columns = Columns(table.header, dialect=dialect_of(set(words)) or _dialect_told(words, content))
    free = dict.fromkeys(range(len(words)))

    def give(column: int, role: str) -> None:
        columns.at.setdefault(role, []).append(column)
        del free[column]

    for column in [column for column in free if words[column] in mapped]:
        give(column, mapped[words[column]])
    settled = set(columns.at)
    for word, role in columns.dialect.columns.items() if columns.dialect else ():
        if word in words and words.index(word) in free and role not in settled:
            give(words.index(word), role)
    for role in columns.at.keys() & {"team", "player"}:  # A name says more than an id.
        columns.at[role] = [min(columns.at[role], key=lambda c: all(map(is_id, filter(None, content[c]))))]
    _refuse_twins(table.header, [words[column] for column in free])

    def fit(role: str, column: int) -> float:
        return _fit(role, content[column])

    claims = [(role, column) for column in free for role in heading_roles(table.header[column])]
    claims.sort(
        key=lambda c: (-fit(*c), c[0] == "type" and not _has_goal(content[c[1]]), words[c[1]] != squash(c[0]))
    )
    for role, column in claims:
        role = "detail" if role == "type" and role in columns.at else role
        least = 0.5 if role in TIMES and role != "video_s" and columns.time else 0.1 if role in _STRICT else 0
        if column in free and role not in columns.at and fit(role, column) >= least:
            give(column, role)
    for column in [column for column in free if is_private(table.header[column])]:
        give(column, "private")
    for role in ("minute", "time", "type", "team", "player"):
        wanted = not columns.time if role in TIMES else role not in columns.at and bool(columns.time)
        if role == "player" and columns.at.keys() & {"scorer", "name"}:
            continue
        found = (c for c in free if _shows(role, table.header[c], content[c], teams))
        if wanted and (column := max(found, key=lambda c: fit(role, c), default=-1)) >= 0:
            give(column, role)
            columns.guessed.append(role)
    return columns


def _dialect_told(words: list[str], content: list[list[str]]) -> Dialect | None:
    """A table whose headings were renamed, known by a word that only one provider uses."""
    for candidate in map(dialect, OF_TABLES):
        fields = {candidate.columns.get(word, ""): cells for word, cells in zip(words, content, strict=True)}
        alien = "type" in words and "type" not in candidate.columns
        told = any((name, squash(cell)) in candidate.tell for name, cells in fields.items() for cell in cells)
        if told and "type" in fields and not alien:
            return candidate
    return None


def _refuse_twins(header: list[str], words: list[str]) -> None:
    for word in ("time", "type", "team", "player", "period"):
        if words.count(word) > 1:
            raise InputError(f"two columns are named {next(h for h in header if squash(h) == word)!r}")


def _parses(parse: Callable[[str], object]) -> Callable[[str], bool]:
    def test(text: str) -> bool:
        with suppress(InputError):
            parse(text)
            return True
        return False

    return test


_is_time = _parses(lambda text: parse_minute(text) or parse_time(text))
_STRICT: dict[str, Callable[[str], bool]] = {
    "date": lambda text: any(readings(text)),
    "side": lambda text: squash(text) in meanings("sides"),
    "team": lambda text: (
        squash(text) not in ("left", "right") and not re.fullmatch(r"\W\d+|\d+\W[\d\W]*", text)
    ),
    "home": lambda text: not is_id(text),
    "away": lambda text: not is_id(text),
    "extra": lambda text: bool(re.fullmatch(r"\+?\d{1,2}(\.0)?", text)),
    "end": _is_time,
    **dict.fromkeys(ROLES, lambda text: is_id(text) or squash(text) not in ("true", "false", "yes", "no")),
}
"""A heading gives these roles only to a column that holds such text."""
_TESTS: dict[str, Callable[[str], object]] = {
    **_STRICT,
    **{name: partial(known_detail, name) for name in DETAILS},
    **dict.fromkeys(TIMES, lambda text: text[:1].isdecimal() and (_is_time(text) or not any(readings(text)))),
    "period": _parses(lambda text: parse_period(period_word(text))),
    "score": lambda text: bool(re.match(r"\d+ ?[-:–]", text)),
    "type": lambda text: bool(known_type(text)),
}


def _fit(role: str, cells: list[str]) -> float:
    """How well a column's content suits a role, from 0 to 1."""
    filled = list(filter(None, cells))
    distinct = set(filled)
    if role in ("time", "start") and len(distinct) == 1 and len(filled) > 2:
        return 0.4  # When the match began.
    if not filled:
        return 0.1
    if role not in _TESTS:
        return 0.3 if all(map(is_id, distinct)) else 0.6
    suiting = set(filter(_TESTS[role], distinct))
    share = sum(text in suiting for text in filled) / max(1, len(cells if role == "type" else filled))
    if role == "type":  # The club's own codes are types too.
        return round(share, 1) if share >= 0.5 else 0.2 * round(len(filled) / max(1, len(cells)))
    if role in ("team", *ROLES) and all(map(is_id, distinct)):
        return share * 0.3
    return round(share) * (1 if role == "period" else 0.9)


def _has_goal(cells: list[str]) -> bool:
    return any(known_type(text).get("type") == "goal" for text in set(cells))


def _shows(role: str, heading: str, cells: list[str], teams: Sequence[str]) -> bool:
    """Whether a column with an unknown heading surely holds this."""
    distinct = set(filter(None, cells))
    hinted = any(role in heading_roles(word) for word in name_words(heading))
    if not distinct or _fit(role, cells) < 0.5:
        return False
    if role in TIMES:
        return hinted or (role == "time" and sum(map(is_clock, cells)) * 2 > len(cells))
    if role == "team":
        sides = all(len(text) > 1 and squash(text) in meanings("sides") for text in distinct)
        named = len(distinct) <= 2 and any(team_likeness(text, team) for text in distinct for team in teams)
        return sides or named or (hinted and len(distinct) <= 2 and "name" in name_words(heading))
    return role == "type" or (hinted and "name" in name_words(heading))
