"""What workers do. The window imports this module for the names, so each job imports its own engine."""

import datetime
import tempfile
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.errors import OutputError
from touchline.library import Library
from touchline.match.drawings import Homography, Point
from touchline.progress import Progress
from touchline_app.notices import worded
from touchline_app.preferences import Preferences
from touchline_app.worker.process import Reporter

if TYPE_CHECKING:
    from touchline.analysis import Analyser, Analysis
    from touchline.batch import BatchOptions, Outcome, Plan
    from touchline.exporting import Exported, ExportOptions
    from touchline.llm.choice import Choice
    from touchline.statistics.importer import Summary

_PREVIEW_CHARACTERS = 6000
_FOLLOWED_MS = 6000
Steps = tuple[tuple[int, float, float], ...]


@dataclass(frozen=True)
class Analysed:
    device: str | None
    notices: list[str]
    changed: bool = False


@dataclass(frozen=True)
class Reply:
    """The answer to a question, or why there is none."""

    text: str
    refused: bool = False
    sql: str = ""
    rows: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Moment:
    """A similar moment, in a type that the window can unpickle without loading FAISS."""

    match_id: int
    event_id: int
    title: str
    clock: str
    text: str


@lru_cache(maxsize=1)
def _analyser(weights: str) -> "Analyser":
    from touchline.analysis import Analyser

    return Analyser(Path(weights) if weights else None)


@lru_cache(maxsize=1)
def _library(path: Path) -> Library:
    return Library(path)


def _write(progress: Progress, path: Path, match_id: int, suggested: bool = False) -> "Analysis":
    library = _library(path)
    chosen = Preferences.load(library)
    return _analyser(chosen.weights).write(
        library, match_id, include_suggested=suggested, enrich=chosen.enrich, progress=progress
    )


def write(progress: Progress, path: Path, match_id: int, afresh: bool = False) -> Analysed:
    from touchline.statistics.ledger import enrol

    if afresh:
        _library(path).forget_lines(match_id)
    enrol(_library(path), match_id)
    return Analysed(None, worded(_write(progress, path, match_id).notices))


def observe(
    progress: Progress, path: Path, match_id: int, pictures: bool, scan: bool | None, transcribe: str | None
) -> Analysed:
    library = _library(path)
    seen = _analyser(Preferences.load(library).weights).observe(
        library, match_id, pictures=pictures, scan=scan, transcribe=transcribe, progress=progress
    )
    return Analysed(seen.device, worded(seen.notices), seen.changed)


def pitch_in_frame(progress: Progress, path: Path, match_id: int, at_ms: int) -> Homography | None:
    from touchline.perception.vision.clips import track_clip

    library = _library(path)
    sight = track_clip(library, library.match(match_id), at_ms, at_ms, progress).at(at_ms)
    return None if sight is None or sight.homography is None else tuple(map(tuple, sight.homography.tolist()))


def follow_player(progress: Progress, path: Path, match_id: int, at_ms: int, point: Point) -> Steps:
    """The feet of whoever is at the point, from then on; nothing if nobody is."""
    from touchline.perception.vision.clips import track_clip

    library = _library(path)
    tracks = track_clip(library, library.match(match_id), at_ms, at_ms + _FOLLOWED_MS, progress)
    first = tracks.at(at_ms)
    if first is None or (person := first.person_at(point)) is None:
        return ()
    later = ((sight.ms, sight.tracked(person.track)) for sight in tracks.sights if sight.ms > at_ms)
    steps = [(ms, *seen.feet) for ms, seen in later if seen]
    return ((at_ms, *person.feet), *steps) if steps else ()


def load_encoder(progress: Progress, path: Path) -> Analysed:
    return Analysed(_analyser(Preferences.load(_library(path)).weights).encoder(progress).device, [])


def examine(progress: Progress) -> list[tuple[bool, str, str]]:
    from touchline.perception import health

    return [(finding.ok, finding.topic, finding.text) for finding in health.examine()]


def similar(
    progress: Progress, path: Path, event: tuple[int, int] | None, words: str | None, pictures: bool
) -> list[Moment]:
    from touchline.links.picture_search import search_pictures
    from touchline.links.similar import similar_moments

    library = _library(path)
    weights = _analyser(Preferences.load(library).weights).weights
    if pictures:
        found = search_pictures(library, event=event, words=words, progress=progress)
    else:
        found = similar_moments(library, weights, event=event, words=words)
    return [Moment(each.match_id, each.event_id, each.title, each.clock, each.text) for each in found]


def ask(progress: Progress, path: Path, question: str, before: datetime.date | None) -> Reply:
    from touchline.llm.models import Models
    from touchline.statistics import ask
    from touchline.statistics.questions import NotUnderstood, Refused

    try:
        found = ask.ask(_library(path), question, before)
    except NotUnderstood as refusal:
        with Models(_library(path), progress=progress) as models:
            if tried := models.answer(question, before):
                return Reply(tried.answer, sql=tried.sql, rows=tried.rows)
        cause = str(refusal).partition(". Ask, for example:")[0]
        return Reply("\n".join([cause, *worded(models.notices)]), refused=True)
    except Refused as refusal:
        return Reply(str(refusal), refused=True)
    return Reply(found.answer, sql=found.sql, rows=found.rows)


def import_statistics(
    progress: Progress, path: Path, files: list[Path], competition: str | None, date: datetime.date | None
) -> "Summary":
    from touchline.statistics import importer

    return importer.import_statistics(_library(path), files, competition, date, progress)


def measure_reasoner(progress: Progress, path: Path, choice: "Choice") -> dict[str, Any]:
    from touchline.llm import reasoner
    from touchline.llm.models import Models

    with Models(_library(path), {"reasoner": choice}, progress) as models:
        client = models.client("reasoner")
        assert client
        return reasoner.measure_reasoner(client, progress)


def demo(progress: Progress, path: Path) -> int:
    from touchline.demo import prepare_demo

    return prepare_demo(_library(path), progress)


def export(
    progress: Progress, path: Path, match_id: int, options: "ExportOptions", suggested: bool, target: Path
) -> "Exported":
    """Lines are brought up to date first, so that the file never lags behind an edit."""
    from touchline import exporting
    from touchline.commentary.other_language import retold, untranslated

    library, report = _library(path), _write(progress, path, match_id, suggested).report
    report = retold(library, report, _analyser(Preferences.load(library).weights).narrator, options.language)
    exported = exporting.export(report, target, options, progress, library)
    return replace(exported, notices=[*exported.notices, *untranslated(report)])


def export_preview(
    progress: Progress, path: Path, match_id: int, options: "ExportOptions", suggested: bool, _serial: int
) -> str:
    """The start of the file, a reel's clips, or the lines of another format that is not plain text."""
    from touchline.exporting import FORMATS, running_order

    chosen = next(each for each in FORMATS if each.name == options.format)
    if chosen.needs_video or chosen.name == "html":
        chosen = next(each for each in FORMATS if each.suffix == ".srt")
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / f"preview{chosen.suffix}"
        try:
            if options.format == "reel":
                report = _write(progress, path, match_id, suggested).report
                return running_order(_library(path), report, options)
            written = export(
                progress, path, match_id, replace(options, format=chosen.name), suggested, target
            )
        except OutputError as error:
            return f"This cannot be exported yet: {str(error).removeprefix(f'{target}: ')}"
        return written.paths[0].read_text("utf-8-sig")[:_PREVIEW_CHARACTERS]


def batch(
    progress: Reporter, plan: "Plan", output: Path, path: Path, options: "BatchOptions"
) -> list["Outcome"]:
    from touchline.batch import run_batch

    return run_batch(plan, output, path, options, progress, finished=progress.share)
