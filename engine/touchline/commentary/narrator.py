"""MatchAware over a whole match: describe each event, retrieve earlier ones, add context, check."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from touchline.commentary.composer import Commission, Composer
from touchline.commentary.context_brief import context_brief
from touchline.commentary.enricher import Enricher
from touchline.commentary.event_brief import describe
from touchline.commentary.variety import Variety
from touchline.languages.brief import Brief
from touchline.languages.en.plain_lines import board_goal, plain_line
from touchline.links.linker import Linked, link_events
from touchline.links.retriever import LinkRanker
from touchline.links.traits import gist
from touchline.match.clock import SECOND
from touchline.match.event_types import DETAILS, ROLES
from touchline.match.events import digest
from touchline.match.lines import Commentary, Entry, Sentence
from touchline.match.report import Report
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.runtime.qformer import QFormer
from touchline.runtime.weights import Weights

_BATCH = 64
_SLOT_FACTS = {
    "[SCORE]": "score_after",
    "[TYPE]": "label",
    "[NEXT]": "restart_for",
    "[SCORERS]": "goal_for",
    "[NTH]": "count",
}


@dataclass
class _Task:
    """A sentence to settle. Its job is made only if the stored wording will not do."""

    entry: Entry
    brief: Brief
    stored: Sentence | None
    key: str
    clips: tuple[Clip | None, Clip | None]
    gap_s: float = 0.0
    job: Commission | None = None

    @property
    def reusable(self) -> bool:
        return self.stored is not None and self.stored.key == self.key


class Narrator:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._identity = weights.identity
        self._ranker = LinkRanker(weights)

    @cached_property
    def _qformer(self) -> QFormer:
        return QFormer(self.weights)

    @cached_property
    def _describer(self) -> Composer:
        return Composer(self.weights, "describer")

    @cached_property
    def _contextualiser(self) -> Composer:
        return Composer(self.weights, "context")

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
        """Commentary for each narrated event, by id. Wordings whose input is unchanged are kept."""
        for clip in clips.values():
            self.weights.check(clip)
        entries = [entry for entry in report.entries if entry.event.narrated]
        pictures = {
            event_id: vector for event_id, clip in clips.items() if (vector := gist(clip)) is not None
        }
        linked = link_events(report, pictures, self._ranker, self.weights.feature_size)
        variety = Variety()

        tasks = [self._task(entry, describe(entry.moment, report.match), clips) for entry in entries]
        descriptions = {}
        for task in filter(_only_on_the_board, tasks):
            descriptions[task.entry.event.id] = _description(task, *board_goal(task.brief))
        tasks = [task for task in tasks if not _only_on_the_board(task)]
        for task, chosen in self._settle(tasks, "describer", variety, progress):
            descriptions[task.entry.event.id] = _description(task, *(chosen or plain_line(task.brief)))
        if enrich:
            descriptions |= self.enricher.descriptions(entries, clips, report.match)

        tasks, names = [], {player.name for player in report.match.squad}
        for entry in entries if context else ():
            names.update(name for role, name in entry.moment.facts.items() if role in ROLES)
            if (found := linked[entry.event.id]).relation:
                brief = context_brief(entry.moment, found.relation, report.match, names)
                tasks.append(self._task(entry, brief, clips, found))
        contexts = {
            task.entry.event.id: _sentence(task, *chosen, linked[task.entry.event.id].evidence)
            for task, chosen in self._settle(tasks, "context", variety, progress)
            if chosen
        }
        return {
            event_id: Commentary(
                description,
                contexts.get(event_id),
                linked[event_id].links,
                (self.weights.encoder, pictures[event_id].astype(np.float16).tobytes())
                if event_id in pictures
                else None,
            )
            for event_id, description in descriptions.items()
        }

    def _task(
        self, entry: Entry, brief: Brief, clips: Mapping[int, Clip], context: Linked | None = None
    ) -> _Task:
        event, line = entry.event, entry.generated
        earlier = context.relation.earlier if context and context.relation else None
        seen = clips.get(event.id), clips.get(earlier.event.id) if earlier else None
        gap_s = (entry.moment.elapsed - earlier.elapsed) / SECOND if earlier else 0.0
        frames = [clip and clip.offsets_ms.tolist() for clip in seen]
        key = digest(self._identity, brief.tokens, event.at, event.variant, frames, gap_s)
        stored = None if line is None else line.context if context else line.description
        return _Task(entry, brief, stored, key, seen, gap_s)

    def _job(self, task: _Task) -> Commission:
        if task.job is None:
            now, earlier = (self._qformer.tokens(clip) for clip in task.clips)
            event = task.entry.event
            seed = digest(event.at, task.brief.kind, event.variant)
            open_fact = None if "relation" in task.brief.details else self.weights.picture_fact
            task.job = Commission(task.brief, seed, now, earlier, task.gap_s, open_fact)
        return task.job

    def _settle(
        self, tasks: list[_Task], part: str, variety: Variety, progress: Progress
    ) -> Iterator[tuple[_Task, tuple[str, Brief] | None]]:
        def composer() -> Composer:
            return self._describer if part == "describer" else self._contextualiser

        for start in range(0, len(tasks), _BATCH):
            batch = tasks[start : start + _BATCH]
            if changed := [self._job(task) for task in batch if not task.reusable]:
                progress(
                    "Writing descriptions" if part == "describer" else "Adding context", start, len(tasks)
                )
                composer().prepare(changed)
            for task in batch:
                before = task.stored.wording if task.stored else ""
                topic = task.brief.details.get("relation") or task.entry.moment.type or ""
                if task.stored and task.reusable and variety.keep(topic, before):
                    yield task, (before, _as_stored(task.brief, task.stored))
                else:
                    unwanted = before if task.entry.event.variant else ""
                    yield task, variety.choose(topic, composer().wordings(self._job(task)), unwanted)
                task.job = None


def _only_on_the_board(task: _Task) -> bool:
    kind = task.entry.event.best.get("type")
    return bool(
        kind and kind.source == "scoreboard" and task.brief.kind == "goal" and not task.entry.moment.player
    )


def _as_stored(brief: Brief, stored: Sentence) -> Brief:
    """A kept wording states the same details as before: perhaps fewer, or one told from the picture."""
    return replace(
        brief,
        details={name: value for name, value in stored.facts if name in DETAILS or name in brief.details},
    )


def _sentence(task: _Task, wording: str, brief: Brief, events: tuple[int, ...] = ()) -> Sentence:
    slots = (
        (_SLOT_FACTS.get(slot, slot.strip("[]").lower()), brief.said(slot))
        for slot in brief.slots
        if slot in wording or slot == "[TEAM]"
    )
    kind = [] if events or brief.kind in ("anchor", "custom") else [("type", brief.kind)]
    return Sentence(brief.fill(wording), (*kind, *slots, *brief.details.items()), events, wording, task.key)


def _description(task: _Task, wording: str, brief: Brief) -> Sentence:
    sentence = _sentence(task, wording, brief)
    if note := " ".join(task.entry.moment.facts.get("note", "").split()):
        text = f"{sentence.text} {note[0].upper()}{note[1:]}{'' if note[-1] in '.!?…' else '.'}"
        return Sentence(text, (*sentence.facts, ("note", note)), (), wording, task.key)
    return sentence
