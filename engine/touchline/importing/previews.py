"""Reading a file as far as it can be read without a match or a library."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from touchline.formats.log import CODE, Log, Row, SquadRow, located
from touchline.formats.recognise import Hints, read_log
from touchline.formats.source import read_bytes
from touchline.importing.cleanup import listing, tidy
from touchline.importing.codes import CodeRule, decode_rows
from touchline.importing.teams import teams_of
from touchline.match.clock import Periods
from touchline.match.events import digest
from touchline.match.names import name_words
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
        return str(self.path.resolve())

    @property
    def codes(self) -> dict[str, int]:
        """Every code and label that a rule could map, the most frequent first."""
        counts = Counter(row.code for row in self.rows if row.code)
        for row in self.rows:
            counts.update({text for group, text in row.labels if group[:1] != "@" and text != row.code})
        return {text: count for text, count in counts.most_common() if any(map(str.isalpha, text))}

    @property
    def notices(self) -> list[Notice]:
        return [notice.about(self.path) for notice in self.log.notices]


def preview(
    path: Path,
    codes: Mapping[str, CodeRule] = MappingProxyType({}),
    periods: Periods = _STANDARD,
    *,
    pick: str = "",
    companions: Sequence[Path] = (),
    teams: Sequence[str] = (),
) -> Preview:
    """`companions` may hold a feed's line-ups; `pick` chooses a match in a file that has several."""
    with located(path):
        return preview_bytes(read_bytes(path), path, codes, Hints(periods, teams, pick, companions))


def preview_bytes(data: bytes, path: Path, codes: Mapping[str, CodeRule], hints: Hints) -> Preview:
    log = read_log(data, path, hints)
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
    clips = log.format == "Sportscode XML" and any(not r.saved and CODE in dict(r.labels) for r in log.rows)
    if clips and read_at == [row.at for row in log.rows]:
        log.notices.append(Notice("with no lead mapped, events lie where their clips start", remedy="codes"))
    tidy(log)
    # The same bytes can be another match: by --pick, or under another SoccerNet folder's name.
    content = digest(hashlib.blake2b(data).hexdigest(), log.home, log.away, len(log.rows))
    return Preview(path, content, log, dict(unmapped.most_common()))
