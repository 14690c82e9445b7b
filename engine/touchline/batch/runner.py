"""Works through a plan. Only this process writes to the library."""

import re
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from touchline.batch import workers
from touchline.batch.planner import Plan, PlannedMatch
from touchline.batch.pools import DaskPool, LocalPool, Pool
from touchline.commentary.styles import Style, style_of
from touchline.errors import Cancelled, InputError, OutputError
from touchline.exporting import FORMATS, ExportOptions, check_output, export
from touchline.exporting.exporter import ExportFormat, subtitle_names
from touchline.formats.subtitles import check_placed
from touchline.importing.loading import Request, load, picks_in
from touchline.library import Library
from touchline.match.advice import placing_notices, review_notices
from touchline.match.events import digest
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.statistics.ledger import earlier_games

_TABLES = (".csv", ".tsv", ".txt", ".xlsx")


@dataclass(frozen=True)
class BatchOptions:
    formats: tuple[str, ...] = ("srt", "json")
    workers: int = 1
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then replace local ones."""
    weights: Path | None = None
    pictures: bool = True
    context: bool = True
    density: int | None = None
    force: bool = False
    """Do finished matches again."""
    include_suggested: bool = False
    transcribe: str | None = None
    """A Whisper model."""
    snap: bool = False
    style: Style | None = None
    video: ExportOptions = field(default_factory=ExportOptions)
    """How videos are finished: `burn`, `vertical`, `voice` and the like."""
    competition: str | None = None
    team_size: int | None = None


@dataclass
class Outcome:
    name: str
    status: Literal["done", "skipped", "failed"] = "failed"
    message: str = ""
    paths: list[Path] = field(default_factory=list)
    match_id: int | None = None
    notices: list[Notice] = field(default_factory=list)


_DEFAULTS = BatchOptions()


def run_batch(
    plan: Plan,
    output: Path,
    library_path: Path | None = None,
    options: BatchOptions = _DEFAULTS,
    progress: Progress = silent,
    finished: Callable[[Outcome], None] = lambda outcome: None,
) -> list[Outcome]:
    """One outcome per match, in the plan's order. `finished` hears of each as it ends.

    Matches are written by date, each after all that came before it, so their names never change their text.
    """
    with Library(library_path) as library:
        plan = _with_every_match(library, plan)
        batch, total = _Batch(library, plan, output.resolve(), options, finished), len(plan.matches)
        for planned in sorted(plan.matches, key=lambda planned: not batch.is_finished(planned)):
            progress(planned.name, 0, total)
            batch.begin(planned)
        unwritten = batch.by_date()
        waiting, busy = deque(name for name in unwritten if name not in batch.results), 0
        pool: Pool = DaskPool(options.scheduler) if options.scheduler else LocalPool(options.workers)
        with closing(pool):
            while unwritten:
                done = total - len(unwritten)
                if waiting and busy < pool.size:
                    progress(name := waiting.popleft(), done, total)
                    pool.submit(name, batch.job(name))
                    busy += 1
                elif unwritten[0] in batch.results:
                    name = unwritten.popleft()
                    batch.end(name, partial(_within, progress, name, (done, total)))
                else:
                    progress(pool.activity(), done, total)
                    for name, result in pool.collect():
                        batch.results[name] = result
                        busy -= 1
    return list(batch.outcomes.values())


def _with_every_match(library: Library, plan: Plan) -> Plan:
    """A table of several matches is planned as several."""
    matches = []
    for planned in plan.matches:
        picks = [""]
        if len(planned.events) == 1 and not planned.videos and planned.events[0].suffix.lower() in _TABLES:
            with suppress(InputError):  # It fails in its turn.
                picks = picks_in(library, planned.events[0])
        for pick in picks:
            name = " - ".join(filter(None, (planned.name, re.sub(r'[\\/:*?"<>|]', "-", pick)[:80])))
            matches.append(replace(planned, name=name, pick=pick))
    return replace(plan, matches=matches)


def _within(progress: Progress, name: str, share: tuple[int, int], stage: str, *_: int) -> None:
    progress(f"{name}: {stage}", *share)


class _Batch:
    def __init__(
        self,
        library: Library,
        plan: Plan,
        output: Path,
        options: BatchOptions,
        finished: Callable[[Outcome], None],
    ) -> None:
        from touchline.runtime.weights import Weights

        kinds = {word: kind for kind in FORMATS for word in (kind.name, kind.suffix, kind.suffix[1:])}
        if unknown := [name for name in options.formats if name not in kinds]:
            raise InputError(
                f"{unknown[0]!r} is not a format; use {', '.join(kind.name for kind in FORMATS)}"
            )
        self.formats = list(dict.fromkeys(kinds[name] for name in options.formats))
        self.library, self.output, self.options, self.finished = library, output, options, finished
        self.weights = Weights.load(options.weights).identity
        self.writing: dict[str, Any] = {
            "include_suggested": options.include_suggested,
            "snap": options.snap,
            "style": options.style or style_of(library),
        }
        self.outcomes = {match.name: Outcome(match.name) for match in plan.matches}
        self.subtitle_names = subtitle_names({match.name: match.videos for match in plan.matches})
        self.results: dict[str, workers.Result | str | None] = {}
        """Of the matches that wait their turn to be written; None for one that was finished before."""
        self.inputs: dict[str, str] = {}
        """A digest of each match's inputs, taken before they are read."""
        files = (path for m in plan.matches for path in (*m.videos, *m.events, *m.lineups, *m.transcripts))
        self.protected = (library.path, *(path for path in files if path.parent == output))
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{output}: cannot be made: {error.strerror}") from error
        check_output(output / "any.json")

    def begin(self, planned: PlannedMatch) -> None:
        """Import a match, unless it is finished already."""
        outcome, options = self.outcomes[planned.name], self.options
        if outcome.match_id:
            self.results[planned.name] = None
            return
        try:
            for kind in self.formats:
                path = self._path(planned.name, kind)
                check_output(path, self.protected, planned.videos, kind.name, self.library)
            taken = {other.match_id for other in self.outcomes.values() if other.match_id}
            request = Request(
                planned.videos, planned.events, planned.lineups, density=options.density, pick=planned.pick,
                transcripts=planned.transcripts, competition=options.competition,
                team_size=options.team_size, apart=taken,
            )  # fmt: skip
            imported = load(self.library, request)
            outcome.match_id, outcome.notices = imported.match.id, imported.notices
        except Cancelled:
            raise
        except Exception as error:  # Whatever is wrong with one match, the others go on.
            outcome.message = workers.explain(error)
            self.finished(outcome)

    def by_date(self) -> deque[str]:
        matches = {name: self.library.match(o.match_id) for name, o in self.outcomes.items() if o.match_id}
        return deque(sorted(matches, key=lambda name: (str(matches[name].date or "~"), matches[name].title)))

    def job(self, name: str) -> workers.MatchJob:
        match, options = self.library.match(self.outcomes[name].match_id or 0), self.options
        reading = {"pictures": options.pictures, "transcribe": options.transcribe, **self.writing}
        return workers.job_for(self.library, match, options.weights, reading)

    def end(self, name: str, progress: Progress) -> None:
        outcome, result = self.outcomes[name], self.results.pop(name)
        match_id = outcome.match_id or 0
        try:
            record = self.library.setting(self._setting(name), {})
            renewed = bool(record) and record.get("earlier") != earlier_games(self.library, match_id)
            if isinstance(result, str):
                outcome.message = result
            elif result is None and not renewed:
                outcome.status, outcome.paths = "skipped", [Path(path) for path in record["paths"]]
            else:
                if renewed:
                    self.library.save_lines(match_id, workers.as_drafts(self.library.lines(match_id)))
                self._store_and_export(outcome, result, progress)
        except Cancelled:
            raise
        except Exception as error:
            outcome.message = workers.explain(error)
        self.finished(outcome)

    def _store_and_export(self, outcome: Outcome, result: workers.Result | None, progress: Progress) -> None:
        assert outcome.match_id
        if result:
            workers.store(self.library, outcome.match_id, result)
        analyser = workers.analyser_for(self.options.weights)
        analysis = analyser.analyse(
            self.library, outcome.match_id, pictures=self.options.pictures, **self.writing
        )
        report, state = analysis.report, self._digest_stored(outcome.match_id)
        notices = (
            *(result.notices if result else ()),
            *analysis.notices,
            *placing_notices(report.timeline),
            *review_notices(report),
        )
        outcome.notices += dict.fromkeys(notices)
        if any(kind.timed for kind in self.formats):
            check_placed(report)
        for kind in self.formats:
            options = replace(
                self.options.video, format=kind.name, context=self.options.context, protected=self.protected
            )
            exported = export(report, self._path(outcome.name, kind), options, progress, self.library)
            outcome.paths += exported.paths
            outcome.notices += exported.notices
        record = {
            "inputs": self.inputs[outcome.name],
            "match": outcome.match_id,
            "stored": state,
            "earlier": earlier_games(self.library, outcome.match_id),
            "paths": [str(path) for path in outcome.paths],
        }
        self.library.save_setting(self._setting(outcome.name), record)
        outcome.status = "done"

    def is_finished(self, planned: PlannedMatch) -> bool:
        """The same inputs and options, every output in place, and no edit in the library since."""
        self.inputs[planned.name] = self._digest_inputs(planned)
        record = self.library.setting(self._setting(planned.name))
        if self.options.force or not record or record["inputs"] != self.inputs[planned.name]:
            return False
        present = all(Path(path).is_file() for path in record["paths"])
        if not present or self._digest_stored(record["match"]) != record["stored"]:
            return False
        self.outcomes[planned.name].match_id = record["match"]
        return True

    def _digest_inputs(self, planned: PlannedMatch) -> str:
        files = [*planned.videos, *planned.events, *planned.lineups, *planned.transcripts]
        states = [
            (str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files if path.exists()
        ]
        options = self.options
        settings = (
            [kind.name for kind in self.formats],
            options.pictures,
            options.context,
            options.density,
            options.video,
            options.competition,
            options.team_size,
        )
        return digest(
            states, settings, self.writing, options.transcribe, self.weights, self.library.setting("codes")
        )

    def _digest_stored(self, match_id: int) -> str:
        if not self.library.db.table("matches").count_where("id = ?", [match_id]):
            return ""  # The match has been deleted.
        match, events = self.library.match(match_id), self.library.events(match_id)
        return digest(replace(match, complete_types=frozenset()), sorted(match.complete_types), events)

    def _path(self, name: str, kind: ExportFormat) -> Path:
        subtitles = kind.per_part and not kind.needs_video
        return self.output / f"{self.subtitle_names[name] if subtitles else name}{kind.suffix}"

    def _setting(self, name: str) -> str:
        return f"batch:{self.output / name}"
