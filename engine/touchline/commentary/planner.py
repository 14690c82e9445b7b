"""Decides what each line still lacks: what of it holds, and the briefs for the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from touchline.commentary.build_up import build_up
from touchline.commentary.context_brief import context_brief, matters
from touchline.commentary.event_brief import describe, sayable
from touchline.commentary.mentions import Mentions
from touchline.commentary.move_facts import move_facts
from touchline.commentary.points import TELLING, Point, Wording
from touchline.commentary.support import holds, stamp_of, unchanged
from touchline.languages.brief import Brief
from touchline.languages.slots import Phrase, slot_of
from touchline.languages.wordbook import Wordbook
from touchline.links.linker import Linker
from touchline.links.relations import RECORDED, History, Relation
from touchline.links.retriever import LinkRanker
from touchline.links.traits import gist
from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS, GOALS, ROLES, SERVED
from touchline.match.lines import Commentary, Entry, Sentence, Stamp
from touchline.match.match import Language
from touchline.match.report import Report
from touchline.match.state import Moment
from touchline.runtime.clip import Clip
from touchline.runtime.weights import Weights

_FOLLOWS_MS = 90 * SECOND
_UNWRITTEN = Sentence("")


@dataclass
class Task:
    """A sentence to write."""

    entry: Entry
    brief: Brief
    whole: Brief
    """The brief with its team, and with names in full."""
    earlier: Moment | None = None


@dataclass
class Plan:
    """Each line, with what still holds of it, and the sentences that it lacks."""

    lines: dict[int, Commentary] = field(default_factory=dict)
    descriptions: list[Task] = field(default_factory=list)
    contexts: list[Task] = field(default_factory=list)


class Planner:
    """Walks a match in order. Only an event with a line costs more than a look at its type."""

    def __init__(
        self,
        report: Report,
        clips: Mapping[int, Clip],
        weights: Weights,
        ranker: LinkRanker,
        enrich: bool,
        context: bool,
    ) -> None:
        self._report, self._match, self._weights = report, report.match, weights
        self._enrich, self._context = enrich and report.match.language == "en", context
        self._pictures = {id_: vector for id_, clip in clips.items() if (vector := gist(clip)) is not None}
        self._linker = Linker(report, self._pictures, ranker, weights.feature_size)
        self._history = History(report.match)
        self._mentions = Mentions(player.name for player in report.match.squad)
        self._wording, self._plan = Wording(report.match, self._mentions), Plan()
        self._last: Moment | None = None

    def plan(self) -> Plan:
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
            bare = Sentence("") if now.type or _note(now) else marked(self._match.language)
            told = noted(bare, now)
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
            self._plan.descriptions.append(Task(entry, self._brief(now, facts, opening), whole))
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
            unseen, index = self._weights.picture_fact, self._report.moves.index.get(now.event.id)
            true = holds(told, whole, {**known, "note": _note(now)}, unseen)
            if not true and index is not None:  # What another line now tells as well is still true.
                facts = move_facts(self._report.moves, index, retell=True)
                true = holds(told, describe(now, self._match, facts), now.facts | facts, unseen)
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
        way = (now.facts | facts).get("build_up")
        if opening and (way == "counter_attack" or (way in SERVED and "assist" not in now.facts)):
            facts = facts | {"build_up": ""}  # The opening has told it.
        just_named = now.player and said.get("player") == now.player
        if now.type == "shot" and just_named and "assist" not in now.facts:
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
        stored = entry.generated or line
        alike = (stored.stamp.language, stored.stamp.variant) == (self._match.language, event.variant)
        said = stored.context if alike and self._context else None
        relation = next((r for r in relations if said and self._still_says(said, now, r)), None)
        kept = said if relation else None
        if not relation and self._context and (fresh or said or line.stamp.style == "brief"):
            relation = self._worth_saying(entry, relations)
        seen = self._pictures.get(event.id)
        picture = None if seen is None else (self._weights.encoder, seen.astype(np.float16).tobytes())
        links = self._linker.links(entry, relations, relation, anew=fresh)
        return replace(line, context=kept, links=links, picture=picture)

    def _still_says(self, said: Sentence, now: Moment, relation: Relation) -> bool:
        same = ("relation", relation.name) in said.facts and said.events == (relation.earlier.event.id,)
        return same and holds(said, context_brief(now, relation, self._match), {})

    def _worth_saying(self, entry: Entry, relations: Sequence[Relation]) -> Relation | None:
        now, moves = entry.moment, self._report.moves
        if now.type == "foul" and now.counted and moves.card_for(moves.index[now.event.id]) is not None:
            return None  # The card's line is about to say it.
        relation = next((relation for relation in relations if matters(relation, now)), None)
        if relation:
            brief = context_brief(now, relation, self._match, self._mentions.form)
            self._plan.contexts.append(
                Task(entry, brief, context_brief(now, relation, self._match), relation.earlier)
            )
        return relation


def _note(moment: Moment) -> str:
    return " ".join(moment.facts.get("note", "").split())


def noted(sentence: Sentence, moment: Moment) -> Sentence:
    if not (note := _note(moment)):
        return sentence
    text = f"{sentence.text} {note[0].upper()}{note[1:]}{'' if note[-1] in '.!?…' else '.'}"
    return replace(sentence, text=text.lstrip(), facts=(*sentence.facts, ("note", note)))


def marked(language: Language) -> Sentence:
    return Sentence(Wordbook(language).words(Phrase("marked")))
