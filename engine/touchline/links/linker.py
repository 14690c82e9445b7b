"""Walks a match in order, finding each event's links and the one relation worth a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from touchline.links.bank import MemoryBank
from touchline.links.reasons import reason
from touchline.links.relations import SHAPES, History, Relation
from touchline.links.retriever import LinkRanker
from touchline.links.traits import Memory
from touchline.match.clock import MINUTE
from touchline.match.lines import MOST_LINKS, Link
from touchline.match.report import Report
from touchline.match.state import Moment

_UNLINKED = ("kickoff", "period_end", "added_time")
_REST_MS = 6 * MINUTE
"""A minor point is not made again about the same team within this time."""


@dataclass(frozen=True)
class Linked:
    links: tuple[Link, ...] = ()
    relation: Relation | None = None

    @property
    def evidence(self) -> tuple[int, ...]:
        return (self.relation.earlier.event.id,) if self.relation else ()


def link_events(
    report: Report, pictures: Mapping[int, np.ndarray], ranker: LinkRanker, picture_size: int
) -> dict[int, Linked]:
    history, bank = History(report.match), MemoryBank(ranker, picture_size if pictures else 0)
    last_said: dict[tuple[str, str | None], int] = {}
    linked: dict[int, Linked] = {}
    for entry in report.entries:
        now, event = entry.moment, entry.event
        if event.narrated:
            memory = Memory(now.facts, now.elapsed, pictures.get(event.id))
            relations = [
                relation
                for relation in history.relations(now)
                if relation.earlier.event.id in bank
                and relation.earlier.event.id not in event.removed_links
                and (
                    SHAPES[relation.name].major
                    or now.elapsed - last_said.get((relation.name, now.side), -_REST_MS) >= _REST_MS
                )
            ]
            ranked = (
                [] if now.type in _UNLINKED else bank.related(memory, [r.earlier.event.id for r in relations])
            )
            relation = min(relations, key=lambda relation: _priority(relation, ranked), default=None)
            pinned = [event_id for event_id in event.pinned_links if event_id in linked]
            linked[event.id] = Linked(_links(report, now, pinned, ranked, relation), relation)
            if relation and now.counted:
                last_said[relation.name, now.side] = now.elapsed
            if now.counted and now.type not in _UNLINKED:
                bank.add(event.id, memory)
        history.add(now)
    return linked


def _priority(relation: Relation, ranked: list[int]) -> tuple[int, int]:
    order = list(SHAPES).index(relation.name)
    return -1 if SHAPES[relation.name].major else ranked.index(relation.earlier.event.id), order


def _links(
    report: Report, now: Moment, pinned: list[int], ranked: list[int], relation: Relation | None
) -> tuple[Link, ...]:
    ties = dict.fromkeys(pinned, "Pinned")
    order = [*pinned, *(event_id for event_id in ranked if event_id not in now.event.removed_links)]
    if relation:
        spoken_of, shape = relation.earlier.event.id, SHAPES[relation.name]
        ties[spoken_of] = shape.why
        order.insert(len(pinned) if shape.major else MOST_LINKS - 1, spoken_of)
    return tuple(
        Link(event_id, reason(now, report.by_id[event_id].moment, report.match, ties.get(event_id)))
        for event_id in list(dict.fromkeys(order))[:MOST_LINKS]
    )
