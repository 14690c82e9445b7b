"""Writing a report in any of the export formats."""

import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from touchline.errors import OutputError
from touchline.files import replacing
from touchline.formats import listings, own_json, sportscode, subtitles
from touchline.match.match import Match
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
_WRITERS: dict[str, Callable[[Report, bool], str]] = {
    "json": own_json.write,
    "csv": listings.write_csv,
    "xml": sportscode.write,
    "chapters": listings.write_chapters,
    "captions": listings.write_captions,
    "spotting": listings.write_spotting,
}


@dataclass(frozen=True)
class ExportOptions:
    format: str | None = None
    """A format's name; by default the file's suffix decides."""
    context: bool = True
    events: frozenset[int] | None = None
    """The ids of the events for a highlight reel; by default goals, penalties and red cards."""
    protected: tuple[Path, ...] = ()
    """Files that must not be overwritten, besides the match's videos and imports."""


@dataclass
class Exported:
    paths: list[Path]
    notices: list[Notice] = field(default_factory=list)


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


def output_paths(path: Path, kind: ExportFormat, parts: int) -> list[Path]:
    if not kind.per_part or parts < 2:
        return [path]
    return [path.with_stem(f"{path.stem}-{number}") for number in range(1, parts + 1)]


def check_output(
    path: Path, protected: Iterable[Path] = (), parts: int = 1, name: str | None = None
) -> ExportFormat:
    """Refuse, before any long work, what cannot or must not be written. `parts` counts the video files."""
    kind, protected = format_of(path, name), list(protected)
    if kind.needs_video and not parts:
        raise OutputError(f"{path}: this format needs the match's video")
    try:
        for target in output_paths(path, kind, parts):
            if any(_same_file(target, other) for other in protected):
                raise OutputError(f"{target}: this is one of the inputs or the library; choose another name")
            if not target.parent.is_dir():
                raise OutputError(f"{target}: cannot be written: there is no folder {target.parent}")
            if target.exists() and not target.is_file():
                raise OutputError(f"{target}: cannot be written: it is a folder or a device")
            if target.exists() and not os.access(target, os.W_OK):
                raise OutputError(f"{target}: cannot be written: it is read-only")
            tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from error
    return kind


def _same_file(first: Path, second: Path) -> bool:
    return (
        first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()
    )


def inputs_of(match: Match) -> list[Path]:
    return [*(part.path for part in match.videos), *map(Path, match.imports)]


def export(
    report: Report, path: Path, options: ExportOptions = _DEFAULTS, progress: Progress = silent
) -> Exported:
    """Write every file of the export, or leave all of them as they were."""
    match = report.match
    kind = check_output(path, [*inputs_of(match), *options.protected], len(match.videos), options.format)
    result = Exported(output_paths(path, kind, len(match.videos)))
    with ExitStack() as stack:
        try:
            if kind.timed:
                subtitles.check_placed(report)
            if kind.per_part:
                _write_parts(report, kind, options, result, stack, progress)
            else:
                result.notices = _write_whole(
                    report, kind, options, stack.enter_context(replacing(path)), progress
                )
        except OutputError as error:
            raise OutputError(f"{path}: {error}") from error
    result.notices = [notice.about(path) for notice in result.notices]
    return result


def _write_whole(
    report: Report, kind: ExportFormat, options: ExportOptions, scratch: Path, progress: Progress
) -> list[Notice]:
    if kind.name == "reel":
        from touchline.formats import reel

        return reel.write(report, scratch, options.events, options.context, progress)
    if kind.name == "html":
        from touchline.formats import html_report

        text = html_report.write(report, options.context, progress)
    else:
        text = _WRITERS[kind.name](report, options.context)
    scratch.write_bytes(text.encode(errors="replace"))
    return []


def _write_parts(
    report: Report,
    kind: ExportFormat,
    options: ExportOptions,
    result: Exported,
    stack: ExitStack,
    progress: Progress,
) -> None:
    parts, result.notices = subtitles.cues_by_part(report, options.context)
    if not any(parts):
        raise OutputError("there is no commentary to show" + (" within the video" if result.notices else ""))
    for index, (cues, path) in enumerate(zip(parts, list(result.paths), strict=True)):
        if kind.needs_video:
            from touchline.video.writer import copy_with_subtitles

            lines = [(cue.start, cue.end, subtitles.plain(cue.text)) for cue in cues]
            copy_with_subtitles(
                report.match.videos[index], lines, stack.enter_context(replacing(path)), progress
            )
        elif cues or path.exists():  # Players refuse an empty file, but stale lines would be worse.
            stack.enter_context(replacing(path)).write_bytes(
                subtitles.write(cues, kind.name).encode(errors="replace")
            )
        else:
            result.paths.remove(path)
            result.notices.append(
                Notice(f"video file {index + 1} has no commentary, so {path.name} was not written", "warning")
            )
