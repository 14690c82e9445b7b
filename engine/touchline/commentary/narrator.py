"""MatchAware over a whole match: describe each move, retrieve earlier events, add context, check."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from touchline.commentary.build_up import build_up
from touchline.commentary.composer import Commission, Composer
from touchline.commentary.context_brief import context_brief, matters
from touchline.commentary.enricher import Enricher
from touchline.commentary.event_brief import describe, sayable
from touchline.commentary.mentions import Mentions
from touchline.commentary.move_facts import move_facts
from touchline.commentary.points import TELLING, Point, Wording
from touchline.commentary.support import holds, stamp_of, stated, unchanged
from touchline.commentary.variety import Variety
from touchline.languages.brief import Brief
from touchline.languages.en.plain_lines import board_goal, plain_line
from touchline.languages.slots import Phrase, slot_of
from touchline.languages.wordbook import Wordbook
from touchline.links.linker import Linker
from touchline.links.relations import RECORDED, History, Relation
from touchline.links.retriever import LinkRanker
from touchline.links.traits import gist
from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS, GOALS, ROLES
from touchline.match.events import digest
from touchline.match.lines import Commentary, Entry, Sentence, Stamp
from touchline.match.match import Language
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.runtime.qformer import QFormer
from touchline.runtime.weights import Weights

_BATCH, _LISTED = 64, 5
_FOLLOWS_MS = 90 * SECOND
_UNWRITTEN = Sentence("")


@dataclass
class _Task:
    """A sentence to write."""

    entry: Entry
    brief: Brief
    whole: Brief
    """The brief with its team, and with names in full."""
    earlier: Moment | None = None


@dataclass
class _Plan:
    """Each line, with what still holds of it, and the sentences that it lacks."""

    lines: dict[int, Commentary] = field(default_factory=dict)
    descriptions: list[_Task] = field(default_factory=list)
    contexts: list[_Task] = field(default_factory=list)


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
        plan = _Planner(report, clips, self, enrich, context).plan()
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

    def linker(self, report: Report, pictures: Mapping[int, np.ndarray]) -> Linker:
        return Linker(report, pictures, self._ranker, self.weights.feature_size)

    def _composer(self, part: str) -> Composer:
        if part not in self._composers:
            self._composers[part] = Composer(self.weights, part)
        return self._composers[part]

    def _job(self, task: _Task, clips: Mapping[int, Clip]) -> Commission:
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
        tasks: Sequence[_Task],
        part: str,
        clips: Mapping[int, Clip],
        variety: Variety,
        progress: Progress,
    ) -> Iterator[tuple[_Task, tuple[str, Brief] | None]]:
        for start in range(0, len(tasks), _BATCH):
            progress("Writing descriptions" if part == "describer" else "Adding context", start, len(tasks))
            batch = tasks[start : start + _BATCH]
            composer, jobs = (
                self._composer(part),
                [self._job(t, clips) for t in batch],
            )
            composer.prepare(jobs)
            for task, job in zip(batch, jobs, strict=True):
                line = task.entry.generated
                stored = line and (line.context if task.earlier else line.description)
                unwanted = stored.wording if stored and task.entry.event.variant else ""
                topic = task.brief.details.get("relation") or task.entry.moment.type or ""
                yield task, variety.choose(topic, composer.wordings(job), unwanted)


class _Planner:
    """Walks a match in order. Only an event with a line costs more than a look at its type."""

    def __init__(
        self, report: Report, clips: Mapping[int, Clip], narrator: Narrator, enrich: bool, context: bool
    ) -> None:
        self._report, self._match, self._weights = report, report.match, narrator.weights
        self._enrich, self._context = enrich and report.match.language == "en", context
        self._pictures = {id_: vector for id_, clip in clips.items() if (vector := gist(clip)) is not None}
        self._linker, self._history = narrator.linker(report, self._pictures), History(report.match)
        self._mentions = Mentions(player.name for player in report.match.squad)
        self._wording, self._plan = Wording(report.match, self._mentions), _Plan()
        self._last: Moment | None = None

    def plan(self) -> _Plan:
        for entry in self._report.entries:
            now = entry.moment
            logged_twice = not now.counted and now.event.status == "confirmed"
            if now.event.narrated and not logged_twice and (line := self._described(entry)):
                self._plan.lines[now.event.id] = self._related(entry, line)
                self._last = now if now.counted else self._last
            if now.facts.get("type") in RECORDED:
                self._history.add(now)
        return self._plan

    def _described(self, entry: Entry) -> Commentary | None:
        now, moves = entry.moment, self._report.moves
        index = moves.index.get(now.event.id)
        facts = {} if index is None else move_facts(moves, index)
        whole, known = describe(now, self._match, facts), now.facts | facts
        imported = now.event.text if self._enrich else ""
        if not (imported or sayable(whole)):
            # A club's own code is never published. A bare mark keeps its place until more is known.
            bare = Sentence("") if now.type or _note(now) else _marked(self._match.language)
            told = _noted(bare, now)
            return Commentary(told, stamp=stamp_of(now, self._match, "")) if told.text else None
        points = [] if index is None or imported else build_up(moves, index, known, self._match)
        stamp = stamp_of(now, self._match, imported and f"{imported} {now.score}")
        line = self._held(entry, stamp, whole, known, points)
        if line is None:
            stored = entry.generated
            before = stored.build_up if stored and stored.stamp.variant == stamp.variant else ()
            chosen = [point for point in points if point.weight >= TELLING][: 1 + (now.type in GOALS)]
            opening = tuple(
                self._wording.say(replace(point, known=bool(told)), (now.event.at, stamp.variant), before)
                for told, point in enumerate(chosen)
            )
            self._plan.descriptions.append(_Task(entry, self._brief(now, facts, opening), whole))
            line = Commentary(_UNWRITTEN, build_up=opening, stamp=stamp)
        self._mentions.add(known[role] for role in ROLES if role in known and slot_of(role) in whole.slots)
        return line

    def _held(
        self, entry: Entry, stamp: Stamp, whole: Brief, known: Mapping[str, str], points: Sequence[Point]
    ) -> Commentary | None:
        now, stored = entry.moment, entry.generated
        if not stored or not unchanged(stored.stamp, stamp, told := stored.description, now):
            return None
        if told.wording:
            true = holds(told, whole, {**known, "note": _note(now)}, self._weights.picture_fact)
        else:
            true = bool(self._enrich and now.event.text)
        made = [self._wording.made_by(sentence, points) for sentence in stored.build_up]
        if not (true and all(made)):
            return None
        kept = tuple(self._wording.say(point, None, stored.build_up) for point in made if point)
        ours = replace(told, text=told.key, key="") if told.key else told
        return replace(stored, description=ours, build_up=kept)

    def _brief(self, now: Moment, facts: dict[str, str], opening: Sequence[Sentence]) -> Brief:
        """A scorer, a booked player or a substitute is named in full, unless that has just been done."""
        said = dict(opening[-1].facts) if opening else {}
        if (
            now.type == "shot"
            and now.player
            and said.get("player") == now.player
            and "assist" not in now.facts
        ):
            # Two sentences running need not open with one name.
            unnamed = {name: value for name, value in now.facts.items() if name not in ("player", "team")}
            return describe(replace(now, facts=unnamed), self._match, facts, self._mentions.form)
        last = self._last
        follows_on = last is not None and last.side == now.side and now.elapsed - last.elapsed <= _FOLLOWS_MS
        named = {value for sentence in opening for _, value in sentence.facts}
        named |= {last.player} if last and last.player and follows_on and now.type in CARDS else set()
        stressed = now.type in GOALS | CARDS | {"substitution"} and now.player not in named
        team_known = (bool(opening) and now.type != "own_goal") or (follows_on and not stressed)

        def name(person: str) -> str:
            return person if stressed and person == now.player else self._mentions.form(person)

        return describe(now, self._match, facts, name, team_known)

    def _related(self, entry: Entry, line: Commentary) -> Commentary:
        now, event, fresh = entry.moment, entry.event, line.description is _UNWRITTEN
        relations = [r for r in self._history.relations(now) if r.earlier.event.id not in event.removed_links]
        stored = entry.generated and entry.generated.stamp.variant == event.variant and entry.generated
        said = (
            stored.context
            if stored and stored.stamp.language == self._match.language and self._context
            else None
        )
        relation = next((r for r in relations if said and self._still_says(said, now, r)), None)
        kept = said if relation else None
        if not relation and self._context and (fresh or said or line.stamp.style == "brief"):
            relation = self._worth_saying(entry, relations)
        picture = self._pictures.get(event.id)
        return replace(
            line,
            context=kept,
            links=self._linker.links(entry, relations, relation, anew=fresh),
            picture=None
            if picture is None
            else (self._weights.encoder, picture.astype(np.float16).tobytes()),
        )

    def _still_says(self, said: Sentence, now: Moment, relation: Relation) -> bool:
        same = ("relation", relation.name) in said.facts and said.events == (relation.earlier.event.id,)
        return same and holds(said, context_brief(now, relation, self._match), {})

    def _worth_saying(self, entry: Entry, relations: Sequence[Relation]) -> Relation | None:
        now = entry.moment
        relation = next((relation for relation in relations if matters(relation, now)), None)
        if relation:
            brief = context_brief(now, relation, self._match, self._mentions.form)
            self._plan.contexts.append(
                _Task(entry, brief, context_brief(now, relation, self._match), relation.earlier)
            )
        return relation


def unspoken(entries: Sequence[Entry]) -> list[Notice]:
    """Tells of the events that should have a line, but are of a club's own type."""
    kinds = Counter(
        e.moment.type or "" for e in entries if e.event.narrated and e.moment.counted and not e.description
    )
    if not kinds:
        return []
    codes = ", ".join(f"{code.replace('_', ' ')} ({count})" for code, count in kinds.most_common(_LISTED))
    more = " and others" * (len(kinds) > _LISTED)
    return [Notice(f"Your own types get no line unless they have a note: {codes}{more}", remedy="codes")]


def _only_on_the_board(task: _Task) -> bool:
    kind = task.entry.event.best.get("type")
    return bool(
        kind and kind.source == "scoreboard" and task.brief.kind == "goal" and not task.entry.moment.player
    )


def _sentence(task: _Task, wording: str, brief: Brief) -> Sentence:
    return Sentence(brief.fill(wording), stated(wording, brief, task.whole), (), wording)


def _note(moment: Moment) -> str:
    return " ".join(moment.facts.get("note", "").split())


def _noted(sentence: Sentence, moment: Moment) -> Sentence:
    if not (note := _note(moment)):
        return sentence
    text = f"{sentence.text} {note[0].upper()}{note[1:]}{'' if note[-1] in '.!?…' else '.'}"
    return replace(sentence, text=text.lstrip(), facts=(*sentence.facts, ("note", note)))


def _description(task: _Task, wording: str, brief: Brief) -> Sentence:
    return _noted(_sentence(task, wording, brief) if wording else _marked(brief.language), task.entry.moment)


def _marked(language: Language) -> Sentence:
    return Sentence(Wordbook(language).words(Phrase("marked")))
