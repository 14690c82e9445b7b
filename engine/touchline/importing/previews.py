"""Reading a file as far as it can be read without a match or a library."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from touchline.errors import InputError
from touchline.formats.log import CODE, Log, Row, SquadRow, located
from touchline.formats.log_words import is_private
from touchline.formats.recognise import Hints, read_columns, read_logs
from touchline.formats.source import read_bytes
from touchline.importing.cleanup import listing, tidy
from touchline.importing.codes import CodeRule, decode_rows, mapped_columns
from touchline.importing.teams import teams_of
from touchline.match.clock import Periods
from touchline.match.events import digest
from touchline.match.names import name_words, squash
from touchline.notices import Notice

_STANDARD = Periods()


@dataclass(frozen=True)
class Preview:
    path: Path
    digest: str
    log: Log
    unmapped: dict[str, int]
    """How often each code occurs that is kept as a type of the user's own."""

    @property
    def format(self) -> str:
        return self.log.format

    @property
    def rows(self) -> list[Row]:
        return self.log.rows

    @property
    def squad(self) -> list[SquadRow]:
        return self.log.squad

    @property
    def teams(self) -> list[str]:
        return teams_of([self.log])

    @property
    def origin(self) -> str:
        return str(self.path.resolve()) + (self.log.part and f"#{self.log.part}")

    @property
    def codes(self) -> dict[str, int]:
        """Every code and label that a rule could map, the most frequent first."""
        counts = Counter(row.code for row in self.rows if row.code)
        for row in self.rows:
            counts.update(
                {
                    text
                    for group, text in row.labels
                    if group[:1] != "@" and text != row.code and not is_private(group)
                }
            )
        return {text: count for text, count in counts.most_common() if any(map(str.isalpha, text))}

    @property
    def notices(self) -> list[Notice]:
        return [notice.about(self.path) for notice in self.log.notices]


class Column(NamedTuple):
    heading: str
    role: str
    """Empty where it is not used."""
    examples: list[str]


def previews(
    path: Path,
    codes: Mapping[str, CodeRule] = MappingProxyType({}),
    periods: Periods = _STANDARD,
    *,
    pick: str = "",
    companions: Sequence[Path] = (),
    teams: Sequence[str] = (),
) -> list[Preview]:
    """One for each match in the file, or for the one picked. `companions` may hold a feed's line-ups."""
    with located(path):
        return previews_of_bytes(read_bytes(path), path, codes, Hints(periods, teams, pick, companions))


def preview(path: Path, *settings: Any, **hints: Any) -> Preview:
    """Takes what `previews` takes. A file of several matches needs a `pick`."""
    found = previews(path, *settings, **hints)
    if len(found) > 1:
        raise InputError(
            f"{path}: it holds {len(found)} matches: {_numbered([p.log for p in found])}", "pick"
        )
    return found[0]


def columns_in(path: Path, codes: Mapping[str, CodeRule], teams: Sequence[str] = ()) -> list[Column]:
    """The columns that can be mapped; none unless the file is a table."""
    with located(path):
        tables = read_columns(read_bytes(path), Hints(teams=teams, columns=mapped_columns(codes)))
    found: dict[str, Column] = {}
    for table, columns in tables:
        for column, heading in enumerate(table.header):
            cells = dict.fromkeys(
                cells[column] for _, cells in table.lines[:200] if any(cells[column : column + 1])
            )
            found.setdefault(heading, Column(heading, columns.roles().get(column, ""), list(cells)[:3]))
    return [column for column in found.values() if squash(column.heading)]


def previews_of_bytes(data: bytes, path: Path, codes: Mapping[str, CodeRule], hints: Hints) -> list[Preview]:
    logs = read_logs(data, path, replace(hints, columns=mapped_columns(codes)))
    content = hashlib.blake2b(data).hexdigest()
    chosen = [_picked(logs, hints.pick)] if hints.pick and len(logs) > 1 else logs
    return [_preview(log, content, path, codes, hints) for log in chosen]


def match_name(log: Log) -> str:
    """For choosing among the matches of a file."""
    teams = [team for team in teams_of([log]) if squash(team) not in squash(log.part)]
    return f"{log.part} ({', '.join(teams)})" if teams else log.part


def _numbered(logs: list[Log]) -> str:
    listed = "; ".join(f"{number}: {match_name(log)}" for number, log in enumerate(logs[:10], 1))
    return listed + (f"; and {len(logs) - 10} more" if len(logs) > 10 else "")


def _picked(logs: list[Log], pick: str) -> Log:
    found = [log for number, log in enumerate(logs, 1) if str(number) == pick]
    found = found or [log for log in logs if log.part == pick]
    found = found or [log for log in logs if squash(pick) in squash(match_name(log))]
    if len(found) != 1:
        raise InputError(f"{pick!r} fits {len(found)} of its matches: {_numbered(logs)}", "pick")
    return found[0]


def _preview(log: Log, content: str, path: Path, codes: Mapping[str, CodeRule], hints: Hints) -> Preview:
    for row in log.rows:
        row.key = digest(row.period, row.ms, row.code, sorted(row.values.items()), row.saved and row.saved.id)
    read_at = [row.at for row in log.rows]
    unmapped = Counter(row.code for row in decode_rows(log, codes, hints.teams))
    if unmapped:
        log.notices.append(Notice(f"kept as your own types: {listing(unmapped)}", remedy="codes"))
    if doubtful := Counter({code: n for code, n in unmapped.items() if "goal" in name_words(code)}):
        log.notices.append(
            Notice(f"not in the score until mapped: {listing(doubtful)}", "warning", remedy="codes")
        )
    clips = log.format.startswith("Sportscode") and any(
        not r.saved and CODE in dict(r.labels) for r in log.rows
    )
    if clips and read_at == [row.at for row in log.rows]:
        log.notices.append(Notice("with no lead mapped, events lie where their clips start", remedy="codes"))
    tidy(log)
    # The same bytes can be another match: another part of them, or under another SoccerNet folder's name.
    content = digest(content, log.home, log.away, len(log.rows), *filter(None, [log.part]))
    return Preview(path, content, log, dict(unmapped.most_common()))
