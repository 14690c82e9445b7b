"""Works through a plan. Only this process writes to the library."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from touchline.batch import workers
from touchline.batch.planner import Plan, PlannedMatch
from touchline.batch.pools import DaskPool, LocalPool, Pool
from touchline.commentary.styles import Style, style_of
from touchline.errors import Cancelled, InputError, OutputError
from touchline.exporting import FORMATS, ExportOptions, check_output, export
from touchline.formats.subtitles import check_placed
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.match.advice import placing_notices, review_notices
from touchline.match.events import digest
from touchline.notices import Notice
from touchline.progress import Progress, silent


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
    """One outcome per match, in the plan's order. `finished` hears of each as it ends."""
    with Library(library_path) as library:
        batch = _Batch(library, plan, output.resolve(), options, finished)
        waiting, busy = list(reversed(plan.matches)), 0
        pool: Pool = DaskPool(options.scheduler) if options.scheduler else LocalPool(options.workers)
        with closing(pool):
            while waiting or busy:
                done = len(plan.matches) - len(waiting) - busy
                if waiting and busy < pool.size:
                    progress(waiting[-1].name, done, len(plan.matches))
                    if job := batch.begin(planned := waiting.pop()):
                        pool.submit(planned.name, job)
                        busy += 1
                    continue
                progress(pool.activity(), done, len(plan.matches))
                for name, result in pool.collect():
                    batch.end(name, result)
                    busy -= 1
    return list(batch.outcomes.values())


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
        self.inputs: dict[str, str] = {}
        """A digest of each match's inputs, taken before they are read."""
        files = (path for m in plan.matches for path in (*m.videos, *m.events, *m.lineups, *m.transcripts))
        self.protected = (library.path, *(path for path in files if path.parent == output))
        try:
            output.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"{output}: cannot be made: {error.strerror}") from error
        check_output(output / "any.json")

    def begin(self, planned: PlannedMatch) -> workers.MatchJob | None:
        """Import a match and return its job; None if it is finished already, or has failed."""
        outcome, options = self.outcomes[planned.name], self.options
        try:
            self.inputs[planned.name] = self._digest_inputs(planned)
            if not options.force and self._is_finished(outcome):
                outcome.status = "skipped"
            else:
                for kind in self.formats:
                    check_output(
                        self._path(planned.name, kind.suffix), self.protected, len(planned.videos), kind.name
                    )
                request = Request(
                    planned.videos,
                    planned.events,
                    planned.lineups,
                    density=options.density,
                    transcripts=planned.transcripts,
                )
                imported = load(self.library, request)
                outcome.match_id, outcome.notices = imported.match.id, imported.notices
                reading = {"pictures": options.pictures, "transcribe": options.transcribe, **self.writing}
                return workers.job_for(self.library, imported.match, options.weights, reading)
        except Cancelled:
            raise
        except Exception as error:  # Whatever is wrong with one match, the others go on.
            outcome.message = workers.explain(error)
        self.finished(outcome)
        return None

    def end(self, name: str, result: workers.Result | str) -> None:
        outcome = self.outcomes[name]
        try:
            if isinstance(result, str):
                outcome.message = result
            else:
                self._store_and_export(outcome, result)
        except Exception as error:
            outcome.message = workers.explain(error)
        self.finished(outcome)

    def _store_and_export(self, outcome: Outcome, result: workers.Result) -> None:
        assert outcome.match_id
        workers.store(self.library, outcome.match_id, result)
        analyser = workers.analyser_for(self.options.weights)
        analysis = analyser.analyse(
            self.library, outcome.match_id, pictures=self.options.pictures, **self.writing
        )
        report, state = analysis.report, self._digest_stored(outcome.match_id)
        notices = (
            *result.notices,
            *analysis.notices,
            *placing_notices(report.timeline),
            *review_notices(report),
        )
        outcome.notices += dict.fromkeys(notices)
        if any(kind.timed for kind in self.formats):
            check_placed(report)
        for kind in self.formats:
            options = ExportOptions(kind.name, self.options.context, protected=self.protected)
            exported = export(report, self._path(outcome.name, kind.suffix), options)
            outcome.paths += exported.paths
            outcome.notices += exported.notices
        record = {
            "inputs": self.inputs[outcome.name],
            "match": outcome.match_id,
            "stored": state,
            "paths": [str(path) for path in outcome.paths],
        }
        self.library.save_setting(self._setting(outcome.name), record)
        outcome.status = "done"

    def _is_finished(self, outcome: Outcome) -> bool:
        """The same inputs and options, every output in place, and no edit in the library since."""
        record = self.library.setting(self._setting(outcome.name))
        if not record or record["inputs"] != self.inputs[outcome.name]:
            return False
        paths = [Path(path) for path in record["paths"]]
        if (
            not all(path.is_file() for path in paths)
            or self._digest_stored(record["match"]) != record["stored"]
        ):
            return False
        outcome.match_id, outcome.paths = record["match"], paths
        return True

    def _digest_inputs(self, planned: PlannedMatch) -> str:
        files = [*planned.videos, *planned.events, *planned.lineups, *planned.transcripts]
        states = [
            (str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files if path.exists()
        ]
        options = self.options
        settings = [kind.name for kind in self.formats], options.pictures, options.context, options.density
        return digest(
            states, settings, self.writing, options.transcribe, self.weights, self.library.setting("codes")
        )

    def _digest_stored(self, match_id: int) -> str:
        if not self.library.db.table("matches").count_where("id = ?", [match_id]):
            return ""  # The match has been deleted.
        match, events = self.library.match(match_id), self.library.events(match_id)
        return digest(replace(match, complete_types=frozenset()), sorted(match.complete_types), events)

    def _path(self, name: str, suffix: str) -> Path:
        return self.output / f"{name}{suffix}"

    def _setting(self, name: str) -> str:
        return f"batch:{self.output / name}"
