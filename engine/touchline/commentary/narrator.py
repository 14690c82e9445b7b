"""MatchAware over a whole match: describe each move, retrieve earlier events, add context, check."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from touchline.commentary.composer import Commission, Composer
from touchline.commentary.enricher import Enricher
from touchline.commentary.plain_lines import board_goal, plain_line
from touchline.commentary.planner import Planner, Task, marked, noted
from touchline.commentary.support import stated
from touchline.commentary.variety import Variety
from touchline.languages.brief import Brief
from touchline.links.retriever import LinkRanker
from touchline.match.clock import SECOND
from touchline.match.events import digest
from touchline.match.lines import Commentary, Entry, Sentence
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.runtime.qformer import QFormer
from touchline.runtime.weights import Weights

_BATCH, _LISTED = 64, 5


class Narrator:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._ranker = LinkRanker(weights)
        self._composers: dict[str, Composer] = {}

    @cached_property
    def _qformer(self) -> QFormer:
        return QFormer(self.weights)

    @cached_property
    def enricher(self) -> Enricher:
        return Enricher(self.weights)

    def narrate(
        self,
        report: Report,
        clips: Mapping[int, Clip],
        progress: Progress = silent,
        enrich: bool = False,
        context: bool = True,
    ) -> dict[int, Commentary]:
        """Commentary for each narrated event, by id. A stored line is kept while what it states holds."""
        for clip in clips.values():
            self.weights.check(clip)
        plan = Planner(report, clips, self.weights, self._ranker, enrich, context).plan()
        lines, variety = plan.lines, Variety()
        for event_id, line in lines.items() if plan.descriptions or plan.contexts else ():
            if line.description.wording:
                variety.keep(report.by_id[event_id].moment.type or "", line.description.wording)
        imported = [task.entry for task in plan.descriptions if enrich and task.entry.event.text]
        written = self.enricher.descriptions(imported, clips, report.match) if imported else {}
        for task in filter(_only_on_the_board, plan.descriptions):
            written[task.entry.event.id] = _description(task, *board_goal(task.brief))
        tasks = [task for task in plan.descriptions if task.entry.event.id not in written]
        for task, chosen in self._write(tasks, "describer", clips, variety, progress):
            written[task.entry.event.id] = _description(task, *(chosen or plain_line(task.brief)))
        for event_id, sentence in written.items():
            lines[event_id] = replace(lines[event_id], description=sentence)
        for task, chosen in self._write(plan.contexts, "context", clips, variety, progress):
            if chosen and task.earlier:
                sentence = replace(_sentence(task, *chosen), events=(task.earlier.event.id,))
                lines[task.entry.event.id] = replace(lines[task.entry.event.id], context=sentence)
        return lines

    def _composer(self, part: str) -> Composer:
        if part not in self._composers:
            self._composers[part] = Composer(self.weights, part)
        return self._composers[part]

    def _job(self, task: Task, clips: Mapping[int, Clip]) -> Commission:
        event, earlier = task.entry.event, task.earlier
        seen = clips.get(event.id), clips.get(earlier.event.id) if earlier else None
        now, before = (self._qformer.tokens(clip) for clip in seen)
        gap_s = (task.entry.moment.elapsed - earlier.elapsed) / SECOND if earlier else 0.0
        seed = digest(event.at, task.brief.kind, event.variant)
        return Commission(
            task.brief, seed, now, before, gap_s, None if earlier else self.weights.picture_fact
        )

    def _write(
        self,
        tasks: Sequence[Task],
        part: str,
        clips: Mapping[int, Clip],
        variety: Variety,
        progress: Progress,
    ) -> Iterator[tuple[Task, tuple[str, Brief] | None]]:
        for start in range(0, len(tasks), _BATCH):
            progress("Writing descriptions" if part == "describer" else "Adding context", start, len(tasks))
            batch = tasks[start : start + _BATCH]
            composer, jobs = self._composer(part), [self._job(task, clips) for task in batch]
            composer.prepare(jobs)
            for task, job in zip(batch, jobs, strict=True):
                line = task.entry.generated
                stored = line and (line.context if task.earlier else line.description)
                unwanted = stored.wording if stored and task.entry.event.variant else ""
                topic = task.brief.details.get("relation") or task.entry.moment.type or ""
                yield task, variety.choose(topic, composer.wordings(job), unwanted)


def unspoken(entries: Sequence[Entry]) -> list[Notice]:
    """Tells of the events that should have a line, but hold only a club's code."""
    kinds = Counter(
        e.moment.type or "" for e in entries if e.event.narrated and e.moment.counted and not e.description
    )
    if not kinds:
        return []
    codes = ", ".join(f"{code.replace('_', ' ')} ({count})" for code, count in kinds.most_common(_LISTED))
    more = " and others" * (len(kinds) > _LISTED)
    return [Notice(f"Your codes get no line until you map them or add a note: {codes}{more}", remedy="codes")]


def _only_on_the_board(task: Task) -> bool:
    kind = task.entry.event.best.get("type")
    return bool(
        kind and kind.source == "scoreboard" and task.brief.kind == "goal" and not task.entry.moment.player
    )


def _sentence(task: Task, wording: str, brief: Brief) -> Sentence:
    return Sentence(brief.fill(wording), stated(wording, brief, task.whole), (), wording)


def _description(task: Task, wording: str, brief: Brief) -> Sentence:
    return noted(_sentence(task, wording, brief) if wording else marked(brief.language), task.entry.moment)
