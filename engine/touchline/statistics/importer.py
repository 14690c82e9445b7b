"""Files into the statistics. Importing a file again replaces what it gave before."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from touchline.errors import InputError
from touchline.formats import bbc_text
from touchline.formats.log import located
from touchline.formats.recognise import FILE_PATTERNS
from touchline.importing.codes import load_codes
from touchline.importing.previews import Preview
from touchline.library import Library
from touchline.match.names import plain, team_key
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.statistics.competitions import competition_of, known_competition
from touchline.statistics.coverage import assign_seasons, vouched
from touchline.statistics.ledger import add_sheets, refresh
from touchline.statistics.sheets import TABLE
from touchline.statistics.sources import feed_sheet, read_source
from touchline.statistics.spellings import Spellings
from touchline.statistics.tables import Contents

__all__ = ["FILE_PATTERNS", "Summary", "forget", "import_statistics", "sources"]

_TABLES = ("stat_sheets", "stat_coverage", "stat_people", "stat_aliases")


@dataclass
class Summary:
    matches: int = 0
    new_matches: int = 0
    """Those that the statistics did not hold from any source."""
    players: int = 0
    aliases: int = 0
    notices: list[Notice] = field(default_factory=list)


def import_statistics(
    library: Library,
    paths: Sequence[Path],
    competition: str | None = None,
    date: datetime.date | None = None,
    progress: Progress = silent,
) -> Summary:
    """`competition` and `date` stand in where a file gives none.

    A named file that cannot be read stops everything; one that lies in a named folder is left out.
    """
    summary = Summary()
    read = _read(library, paths, date, summary.notices, progress)
    with library.writing():
        refresh(library)
        held = _games(library)
        # Aliases and tables come first, as they settle who the teams of the other files are.
        order = sorted(
            read, key=lambda p: (not read[p].aliases, all(s.rank != TABLE for s in read[p].sheets))
        )
        for done, path in enumerate(order):
            progress("Storing statistics", done, len(order))
            _store(library, path, read[path], competition and (known_competition(competition) or competition))
            summary.notices += [notice.about(path) for notice in read[path].notices]
            summary.players += len(read[path].people)
            summary.aliases += len(read[path].aliases)
        given = {str(path.resolve()) for path in read}
        games = library.db.execute("SELECT source, game FROM stat_sheets WHERE game IS NOT NULL")
        summary.matches = len({game for source, game in games if source in given})
        summary.new_matches = max(0, _games(library) - held)
    return summary


def sources(library: Library) -> dict[str, int]:
    """The imported files, with the number of matches in each."""
    with library.reading():
        rows = library.db.execute(
            "SELECT source, count(*) FROM stat_sheets WHERE source IS NOT NULL GROUP BY source UNION "
            "SELECT source, 0 FROM stat_people UNION SELECT source, 0 FROM stat_aliases ORDER BY 1, 2"
        )
        return dict(rows)


def forget(library: Library, path: Path) -> None:
    """Take out what a file, or the files of a folder, gave."""
    with library.writing():
        gone = [source for source in sources(library) if Path(source).is_relative_to(path.resolve())]
        if not gone:
            raise InputError(f"{path}: no statistics were imported from there")
        for table in _TABLES:
            library.db.conn.executemany(f"DELETE FROM {table} WHERE source = ?", [[name] for name in gone])
        refresh(library)


def _games(library: Library) -> int:
    return int(library.db.execute("SELECT count(*) FROM stat_games").fetchone()[0])


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = (file for pattern in FILE_PATTERNS for file in path.rglob(pattern) if file.is_file())
        for file in sorted(inside) if path.is_dir() else [path]:
            if not (file.name in bbc_text.COMPANIONS and file.with_name("commentary.txt").is_file()):
                yield file


def _read(
    library: Library,
    paths: Sequence[Path],
    date: datetime.date | None,
    notices: list[Notice],
    progress: Progress,
) -> dict[Path, Contents]:
    files, codes, named = list(dict.fromkeys(_files(paths))), load_codes(library), set(paths)

    @contextmanager
    def reading(path: Path) -> Iterator[None]:
        try:
            with located(path):
                yield
        except InputError as error:
            if path in named and not isinstance(error, bbc_text.UnusableReport):
                raise
            notices.append(Notice(f"left out: {error}", "warning"))

    read: dict[Path, Contents] = {}
    feeds: dict[object, list[Preview]] = defaultdict(list)
    for done, path in enumerate(files):
        progress("Reading statistics", done, len(files))
        with reading(path):
            found = read_source(path, codes)
            if isinstance(found, Contents):
                read[path] = found
                continue
            for each in (each for each in found if each.rows):  # Line-ups alone are read with their feed.
                log = each.log
                one_day = log.date and not log.part
                feeds[(path.parent, log.home, log.away, log.date) if one_day else each.origin].append(each)
    for done, halves in enumerate(feeds.values()):
        progress("Counting events", done, len(feeds))
        with reading(halves[0].path):
            part = halves[0].log.part
            if not (sheet := feed_sheet(halves, date)):
                raise InputError(f"{part or 'it'} does not name both teams")
            contents = read.setdefault(halves[0].path, Contents([]))
            contents.sheets.append(sheet)
            undated = Notice(f"{part or 'it'} gives no date, so it counts in no season", "warning", "date")
            contents.notices += [] if sheet.date else [undated]
    if not any(c.sheets or c.people or c.aliases for c in read.values()):
        cause = (
            notices[0].text.removeprefix("left out: ")
            if notices
            else f"{paths[0]}: no results, events or players"
        )
        raise InputError(cause)
    return read


def _store(library: Library, path: Path, contents: Contents, competition: str | None) -> None:
    db, source, listed = library.db.conn, str(path.resolve()), [*contents.sheets, *contents.unplayed]
    for table in _TABLES[1:]:
        db.execute(f"DELETE FROM {table} WHERE source = ?", [source])
    fallback = competition or competition_of(path.resolve())
    for sheet in listed:
        sheet.competition = sheet.competition or fallback
    tabled = [sheet for sheet in listed if sheet.rank == TABLE]
    if any(not sheet.competition for sheet in tabled):
        contents.notices.append(Notice("it names no competition", remedy="competition"))
    assign_seasons(tabled)
    whole = list(vouched(tabled))
    add_sheets(library, source, contents.sheets)
    names = Spellings(library)
    db.executemany(
        "INSERT INTO stat_coverage VALUES (?, ?, ?, ?, ?)",
        [(source, name, *rest) for team, *rest in whole if (name := names.known_team(team))],
    )
    db.executemany(
        "INSERT INTO stat_people VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(source, plain(person.player), *person) for person in contents.people],
    )
    db.executemany(
        "INSERT INTO stat_aliases VALUES (?, ?, ?)",
        [(source, team_key(alias), known_competition(name) or name) for alias, name in contents.aliases],
    )
    refresh(library)
