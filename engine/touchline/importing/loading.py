"""From the files that a command names to a stored match that is ready for analysis."""

import datetime
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from touchline.errors import InputError
from touchline.formats.fixture_names import typed_fixture
from touchline.formats.log import Log
from touchline.importing.cameras import CameraFiles
from touchline.importing.codes import load_codes
from touchline.importing.identity import Inputs, recognise, respelt
from touchline.importing.importer import Imported, ImportOptions, import_previews, move_import
from touchline.importing.previews import Preview, preview, previews
from touchline.importing.teams import set_teams, side_named, teams_of
from touchline.importing.transcripts import TranscriptFile, import_transcripts, matches_heard, with_fixture
from touchline.library import Library
from touchline.match.clock import Periods
from touchline.match.match import Match, Pronouns, Score, VideoPart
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
    competition: str | None = None
    team_size: int | None = None
    result: Score | None = None
    apart: Collection[int] = ()
    """Stored matches that this is known not to be."""
    cameras: Sequence[Path] = ()


def load(library: Library, request: Request) -> Imported:
    """Find or make the match, and import its files. On any error, nothing is stored."""
    parts, notices = _probe(request.videos)
    files, lineups = _previews(library, request, request.periods or Periods())
    speech = [TranscriptFile.read(path) for path in request.transcripts]
    cameras = CameraFiles.read(request.cameras)
    with library.writing():
        named, stated = _named_fixture(request, files), next((f.log.date for f in files if f.log.date), None)
        given = [name for name in (request.home, request.away) if name]
        date = request.date or stated or named.date
        heard, filmed = matches_heard(library, speech), cameras.matches(library) if cameras.works else None
        known = recognise(library, Inputs(parts, files, given, date, heard, filmed, request.apart))
        match = known.match if known else Match()
        renamed = not any(file.origin in match.imports for file in files)
        for old, new in known.moved.items() if known else ():
            match = move_import(library, match, old, new)
        if not request.periods and match.periods != Periods():
            files, lineups = _previews(library, request, match.periods)
        if match.videos and parts and [p.fingerprint for p in match.videos] != [p.fingerprint for p in parts]:
            match = _with_other_videos(match, parts, notices)
        match = replace(
            match,
            videos=parts or match.videos,
            date=request.date or (date if renamed or not files else None) or match.date or date,
            kickoffs={**match.kickoffs, **request.kickoffs},
            pronouns=request.pronouns or match.pronouns,
            periods=request.periods or match.periods,
            complete_types=match.complete_types | request.complete_types,
            competition=request.competition or match.competition,
            team_size=request.team_size or match.team_size,
        )
        _check_kickoffs(match)
        match = _with_corrected_names(match, files)
        undecided = match.home_guessed or not (match.home or match.away)
        if undecided and not any(file.log.home and file.log.away for file in files):
            match = set_teams(library, match, named.home, named.away)
        match = set_teams(library, match, request.home, request.away)
        imported = import_previews(library, match, files, ImportOptions(request.density), lineups)
        if request.result:
            imported.match = library.save_match(replace(imported.match, result=request.result))
        if not imported.match.imports:
            imported.match = library.save_match(with_fixture(imported.match, speech))
        imported.match = cameras.store(library, imported.match)
        notices += import_transcripts(library, imported.match, speech)
        timeline = Timeline(imported.match, library.events(match.id))
        if not (timeline.events or parts or speech or cameras.works):
            only_lineups = [file.path for file in files if not file.rows]
            raise InputError(
                f"{only_lineups[0]}: it holds only line-ups, so {NO_EVENTS}" if only_lineups else NO_EVENTS
            )
    notices += [notice for file in files for notice in file.notices]
    imported.notices = [*notices, *imported.notices]
    return imported


def picks_in(library: Library, path: Path) -> list[str]:
    """What to `pick` for each match of a file; for a file of one match, nothing."""
    return [file.log.part for file in previews(path, load_codes(library))]


def load_all(library: Library, request: Request) -> list[Imported]:
    """Store each event file as a match of its own, and a file of several matches as several."""
    loaded: list[Imported] = []
    with library.writing():
        for path in request.events:
            apart: list[int] = []
            for pick in picks_in(library, path):
                loaded.append(load(library, replace(request, events=[path], pick=pick, apart=apart)))
                apart.append(loaded[-1].match.id)
    return loaded


def _with_corrected_names(match: Match, files: list[Preview]) -> Match:
    """A team's name that came from a file follows a correction of its spelling there."""
    names = teams_of([file.log for file in files])

    def corrected(old: str | None) -> str | None:
        for name in (name for name in names if respelt(name, old) and old not in names):
            if match.home_guessed or not side_named(name, match.home, match.away):
                return name
        return old

    return replace(match, home=corrected(match.home), away=corrected(match.away))


def _with_other_videos(match: Match, parts: tuple[VideoPart, ...], notices: list[Notice]) -> Match:
    """The kick-offs hold only for a recording that has grown."""
    if parts[0].fingerprint == match.videos[0].fingerprint or parts[0].path == match.videos[0].path:
        return match
    notices.append(
        Notice(f"{match.title} had another video, {match.videos[0].path.name}; this takes its place")
    )
    return replace(match, kickoffs={})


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


def _named_fixture(request: Request, files: list[Preview]) -> Log:
    """What the files' or their folder's name adds. An option, a file or an earlier edit outranks it."""
    paths = [] if any(file.log.part for file in files) else [*request.events, *request.videos]
    names = (name for path in paths for name in (path.stem, *(up.name for up in path.resolve().parents[:2])))
    logged = teams_of([file.log for file in files], [name for name in (request.home, request.away) if name])
    found = [log for name in names if (log := typed_fixture(name, len(logged) == 2)).home or log.date]
    named = next((log for log in found if log.home), Log("name"))
    named.date = named.date or next((log.date for log in found if not log.home), None)
    sides = {side_named(team, named.home, named.away): team for team in logged}
    if None in sides or len(sides) < len(logged):
        named.home = named.away = None
    elif named.home:
        named.home, named.away = sides.get("home", named.home), sides.get("away", named.away)
    return named


def _check_kickoffs(match: Match) -> None:
    starts = [ms for _, ms in sorted(match.kickoffs.items())]
    if starts != sorted(set(starts)):
        raise InputError("--kickoff: each period must start after the one before it")
