"""Writing a report in any of the export formats."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from touchline.errors import OutputError
from touchline.exporting.options import Exported, ExportOptions
from touchline.exporting.programme import Planner
from touchline.files import check_writable, replacing
from touchline.formats import listings, own_json, sportscode, subtitles
from touchline.library import Library
from touchline.library.exports import remember_exports
from touchline.library.inputs import stored_inputs
from touchline.match.match import Match
from touchline.match.playlists import Playlist
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress, silent


@dataclass(frozen=True)
class ExportFormat:
    name: str
    suffix: str
    label: str
    needs_video: bool = False
    per_part: bool = False
    """One file for each of the match's video files."""
    timed: bool = False
    """It places events in the video, so it needs every period's kick-off."""
    other_suffixes: tuple[str, ...] = ()


FORMATS = (
    ExportFormat("srt", ".srt", "SubRip subtitles", per_part=True, timed=True),
    ExportFormat("vtt", ".vtt", "WebVTT subtitles", per_part=True, timed=True),
    ExportFormat("ass", ".ass", "ASS subtitles", per_part=True, timed=True),
    ExportFormat("json", ".json", "Touchline JSON"),
    ExportFormat("csv", ".csv", "Spreadsheet (CSV)"),
    ExportFormat("xml", ".xml", "Sportscode XML", timed=True),
    ExportFormat("html", ".html", "Match report", other_suffixes=(".htm",)),
    ExportFormat("chapters", ".txt", "Chapters", timed=True),
    ExportFormat(
        "captions", ".caption.json", "SoccerNet caption predictions", other_suffixes=("_caption.json",)
    ),
    ExportFormat(
        "spotting", ".spotting.json", "SoccerNet spotting predictions", other_suffixes=("_spotting.json",)
    ),
    ExportFormat("mkv", ".mkv", "Video with subtitles (MKV)", True, per_part=True, timed=True),
    ExportFormat("mp4", ".mp4", "Video with subtitles (MP4)", True, True, True, (".mov", ".m4v")),
    ExportFormat("reel", ".reel.mp4", "Highlight reel", True, timed=True, other_suffixes=(".reel.mkv",)),
)
PLAYLIST_SUFFIXES = ".mp4", ".mov", ".mkv"
_WRITERS: dict[str, Callable[[Report, bool], str]] = {
    "json": own_json.write,
    "csv": listings.write_csv,
    "xml": sportscode.write,
    "chapters": listings.write_chapters,
    "captions": listings.write_captions,
    "spotting": listings.write_spotting,
}


_DEFAULTS = ExportOptions()


def format_of(path: Path, name: str | None = None) -> ExportFormat:
    fitting = [
        (len(suffix), kind)
        for kind in FORMATS
        for suffix in (kind.suffix, *kind.other_suffixes)
        if (kind.name == name if name else path.name.lower().endswith(suffix))
    ]
    if not fitting:
        raise OutputError(
            f"{path}: not a format that Touchline writes; use {', '.join(k.suffix for k in FORMATS)}"
        )
    return max(fitting, key=lambda pair: pair[0])[1]


def output_paths(path: Path, kind: ExportFormat, videos: Sequence[Path]) -> list[Path]:
    """Subtitles named as one of the videos each take their own video's name, so that players load them."""
    if not kind.per_part or len(videos) < 2:
        return [path]
    stems = [video.stem for video in videos]
    if not kind.needs_video and path.stem in stems and len(set(stems)) == len(stems):
        return [path.with_stem(stem) for stem in stems]
    return [path.with_stem(f"{path.stem}-{number}") for number in range(1, len(videos) + 1)]


def subtitle_names(matches: Mapping[str, Sequence[Path]]) -> dict[str, str]:
    """For matches that share a folder: the first video's name, unless another match would use it too."""
    owners = defaultdict(set)
    for name, videos in matches.items():
        for stem in (name, *(video.stem for video in videos)):
            owners[stem.casefold()].add(name)
    return {
        name: videos[0].stem if videos and all(len(owners[v.stem.casefold()]) == 1 for v in videos) else name
        for name, videos in matches.items()
    }


def check_output(
    path: Path,
    protected: Iterable[Path] = (),
    videos: Sequence[Path] | int = 1,
    name: str | None = None,
    library: Library | None = None,
) -> ExportFormat:
    """Refuse, before any long work, what cannot or must not be written. `videos` may be only their count."""
    kind, protected = format_of(path, name), list(protected)
    videos = [Path()] * videos if isinstance(videos, int) else videos
    if kind.needs_video and not videos:
        raise OutputError(f"{path}: this format needs the match's video")
    try:
        for target in output_paths(path, kind, videos):
            if any(_same_file(target, other) for other in protected):
                raise OutputError(f"{target}: this is one of the inputs or the library; choose another name")
            if not target.parent.is_dir():
                raise OutputError(f"{target}: cannot be written: there is no folder {target.parent}")
            if target.exists() and not target.is_file():
                raise OutputError(f"{target}: cannot be written: it is a folder or a device")
            if library and target.exists():
                _check_unused(target, library)
            if target.exists() and not os.access(target, os.W_OK):
                raise OutputError(f"{target}: cannot be written: it is read-only")
            check_writable(target)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error
    return kind


def _check_unused(target: Path, library: Library) -> None:
    """A video is known by its content too, as it may have been moved."""
    from touchline.video.fingerprint import fingerprint

    content = fingerprint(target)
    for match_id, path, known_by in stored_inputs(library):
        # Only namesakes are looked at: another path may be on a drive that takes long to say it is away.
        namesake = Path(path).name.casefold() == target.resolve().name.casefold()
        if known_by == content or (namesake and _same_file(target, Path(path))):
            match = library.match(match_id).title
            raise OutputError(f"{target}: this is one of the inputs of {match}; choose another name")


def _same_file(first: Path, second: Path) -> bool:
    return (
        first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()
    )


def inputs_of(match: Match) -> list[Path]:
    return [*(part.path for part in match.videos), *map(Path, match.imports)]


def export(
    report: Report,
    path: Path,
    options: ExportOptions = _DEFAULTS,
    progress: Progress = silent,
    library: Library | None = None,
) -> Exported:
    """Write every file of the export, or leave all of them as they were.

    The library gives drawings, the voice's settings, and other matches' inputs, which are never replaced.
    """
    match = report.match
    videos = [part.path for part in match.videos]
    kind = check_output(path, [*inputs_of(match), *options.protected], videos, options.format, library)
    result = Exported(output_paths(path, kind, videos))
    with ExitStack() as stack, _about(path, result):
        if kind.timed:
            subtitles.check_placed(report)
        if kind.needs_video:
            from touchline.exporting.videos import VideoExport

            video = VideoExport([report], options, library, progress)
            scratches = [stack.enter_context(replacing(each)) for each in result.paths]
            if kind.per_part:
                video.whole_match(scratches)
            else:
                video.reel(scratches[0])
            result.notices = video.notices
        elif kind.per_part:
            _write_subtitles(report, kind, options, result, stack)
        else:
            text = _text(report, kind, options, progress)
            stack.enter_context(replacing(path)).write_bytes(text.encode(errors="replace"))
    if library:
        remember_exports(library, result.paths)
    return result


def export_playlist(
    library: Library,
    playlist: Playlist,
    path: Path,
    options: ExportOptions = _DEFAULTS,
    progress: Progress = silent,
) -> Exported:
    """One video of its clips and cards, with their drawings and notes."""
    from touchline.exporting.videos import VideoExport

    check_playlist_output(path, library, options.protected)
    result = Exported([path])
    with replacing(path) as scratch, _about(path, result):
        video = VideoExport([library.report(each) for each in playlist.match_ids], options, library, progress)
        video.playlist(playlist, scratch)
        result.notices = video.notices
    remember_exports(library, result.paths)
    return result


def check_playlist_output(path: Path, library: Library, protected: Iterable[Path] = ()) -> None:
    if path.suffix.lower() not in PLAYLIST_SUFFIXES:
        raise OutputError(f"{path}: a playlist is written as a video; use {', '.join(PLAYLIST_SUFFIXES)}")
    check_output(path, [library.path, *protected], 1, "reel", library)


def running_order(library: Library, source: Report | Playlist, options: ExportOptions = _DEFAULTS) -> str:
    """The clips of a reel or playlist and its running time, without making it. A voice may add seconds."""
    planner = Planner(library, options.context)
    if isinstance(source, Report):
        subtitles.check_placed(source)
        return planner.reel(source, options.events).listing()
    return planner.playlist(source, {each: library.report(each) for each in source.match_ids}).listing()


@contextmanager
def _about(path: Path, result: Exported) -> Iterator[None]:
    try:
        yield
    except OutputError as error:
        raise OutputError(f"{path}: {error}", error.remedy) from error
    result.notices = [notice.about(path) for notice in result.notices]


def _text(report: Report, kind: ExportFormat, options: ExportOptions, progress: Progress) -> str:
    if kind.name == "html":
        from touchline.formats import html_report

        return html_report.write(report, options.context, progress)
    return _WRITERS[kind.name](report, options.context)


def _write_subtitles(
    report: Report, kind: ExportFormat, options: ExportOptions, result: Exported, stack: ExitStack
) -> None:
    parts, result.notices = subtitles.cues_by_part(report, options.context)
    if not any(parts):
        raise OutputError("there is no commentary to show" + (" within the video" if result.notices else ""))
    for index, (cues, path) in enumerate(zip(parts, list(result.paths), strict=True)):
        if cues or path.exists():  # Players refuse an empty file, but stale lines would be worse.
            stack.enter_context(replacing(path)).write_bytes(
                subtitles.write(cues, kind.name).encode(errors="replace")
            )
        else:
            result.paths.remove(path)
            result.notices.append(
                Notice(f"video file {index + 1} has no commentary, so {path.name} was not written", "warning")
            )
