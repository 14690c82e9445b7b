"""From the files that a command names to a stored match that is ready for analysis."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from touchline.errors import InputError
from touchline.importing.codes import load_codes
from touchline.importing.importer import Imported, ImportOptions, import_previews
from touchline.importing.previews import Preview, preview
from touchline.importing.teams import set_teams, side_named, teams_of
from touchline.importing.transcripts import TranscriptFile, import_transcripts, matches_heard, with_fixture
from touchline.library import Library
from touchline.match.clock import Periods
from touchline.match.match import Match, Pronouns, VideoPart
from touchline.match.timeline import Timeline
from touchline.notices import Notice

NO_EVENTS = (
    "there are no events to describe. Give them with --events FILE (a CSV with `time` and `type` columns "
    "will do), or give a video or a --transcript to have them suggested"
)


@dataclass(frozen=True)
class Request:
    videos: Sequence[Path] = ()
    events: Sequence[Path] = ()
    lineups: Sequence[Path] = ()
    home: str | None = None
    away: str | None = None
    date: datetime.date | None = None
    kickoffs: Mapping[int, int] = field(default_factory=dict)
    pronouns: Pronouns | None = None
    periods: Periods | None = None
    complete_types: frozenset[str] = frozenset()
    density: int | None = None
    pick: str = ""
    transcripts: Sequence[Path] = ()


def load(library: Library, request: Request) -> Imported:
    """Find or make the match, and import its files. On any error, nothing is stored."""
    parts, notices = _probe(request.videos)
    files, lineups = _previews(library, request, request.periods or Periods())
    speech = [TranscriptFile.read(path) for path in request.transcripts]
    with library.writing():
        match = _stored_match(library, request, parts, files, matches_heard(library, speech)) or Match()
        if not request.periods and match.periods != Periods():
            files, lineups = _previews(library, request, match.periods)
        match = replace(
            match,
            videos=parts,
            date=request.date or match.date,
            kickoffs={**match.kickoffs, **request.kickoffs},
            pronouns=request.pronouns or match.pronouns,
            periods=request.periods or match.periods,
            complete_types=match.complete_types | request.complete_types,
        )
        _check_kickoffs(match)
        match = set_teams(library, match, request.home, request.away)
        imported = import_previews(library, match, files, ImportOptions(request.density), lineups)
        if not imported.match.imports:
            imported.match = library.save_match(with_fixture(imported.match, speech))
        notices += import_transcripts(library, imported.match, speech)
        timeline = Timeline(imported.match, library.events(match.id))
        if not (timeline.events or parts or speech):
            only_lineups = [file.path for file in files if not file.rows]
            raise InputError(
                f"{only_lineups[0]}: it holds only line-ups, so {NO_EVENTS}" if only_lineups else NO_EVENTS
            )
    notices += [notice for file in files for notice in file.notices]
    imported.notices = [*notices, *imported.notices]
    return imported


def _probe(videos: Sequence[Path]) -> tuple[tuple[VideoPart, ...], list[Notice]]:
    if not videos:
        return (), []
    from touchline.video.probe import probe

    probes = [probe(path) for path in videos]
    return tuple(found.part for found in probes), [found.notice for found in probes if found.notice]


def _previews(library: Library, request: Request, periods: Periods) -> tuple[list[Preview], list[Preview]]:
    codes, given = load_codes(library), [*request.lineups, *request.events]
    teams = [name for name in (request.home, request.away) if name]

    def read(path: Path) -> Preview:
        return preview(path, codes, periods, pick=request.pick, companions=given, teams=teams)

    lineups = [read(path) for path in request.lineups]
    teams = teams_of([file.log for file in lineups], teams)
    return [read(path) for path in request.events], lineups


def _stored_match(
    library: Library, request: Request, parts: tuple[VideoPart, ...], files: list[Preview], heard: list[int]
) -> Match | None:
    sharing = {m.id: m for file in files for m in library.matches_importing(file.origin, file.digest)}
    if parts:
        candidates = library.matches_of_video(parts)
    else:
        # A match that is known by its speech alone is not waiting for whichever event file comes next.
        blank = [match for match in library.matches(50) if files and not library.transcripts(match.id)]
        candidates = [m for m in (*sharing.values(), *map(library.match, heard), *blank) if not m.videos]
    candidates = [match for match in candidates if match.id in sharing or not match.imports or not files]
    candidates.sort(key=lambda match: match.id not in sharing)
    given = [name for name in (request.home, request.away) if name]
    logs = [file.log for file in files]
    date = request.date or next((log.date for log in logs if log.date), None)
    for match in candidates:
        unchanged = all(file.digest in match.imports.values() for file in files)
        # A file that the match has already taken in cannot be about other teams, whatever it calls them.
        names = given if unchanged else teams_of(logs, given)
        strangers = [name for name in names if not side_named(name, match.home, match.away)]
        unnamed_sides = (match.home is None) + (match.away is None)
        unrelated = bool(strangers) and strangers == names and unnamed_sides < 2 and not unchanged
        if len(strangers) <= unnamed_sides and not unrelated and (not date or match.date in (None, date)):
            return match
    return None


def _check_kickoffs(match: Match) -> None:
    starts = [ms for _, ms in sorted(match.kickoffs.items())]
    if starts != sorted(set(starts)):
        raise InputError("--kickoff: each period must start after the one before it")
