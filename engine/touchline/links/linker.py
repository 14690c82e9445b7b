"""An event's links: those pinned, its causes, what its context speaks of, then the retriever's echoes."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from touchline.links.bank import MemoryBank
from touchline.links.reasons import reason
from touchline.links.relations import Relation
from touchline.links.retriever import LinkRanker
from touchline.links.traits import Memory
from touchline.match.clock import LONGEST_TIME, MINUTE
from touchline.match.event_types import CARDS, GOALS, kind_of
from touchline.match.facts import other
from touchline.match.lines import MOST_LINKS, Entry, Link
from touchline.match.moves import is_attempt
from touchline.match.report import Report
from touchline.match.state import Moment

_UNLINKED = ("kickoff", "period_end", "added_time")
_MOST_ECHOES, _REMEMBERED = 2, 4
_WITHIN_MS = {"same_spell": 3 * MINUTE, "just_before": MINUTE, "same_kind": 20 * MINUTE}
_ALIKE = 0.5
_DELIVERIES = ("corner", "cross", "free_kick")
_WAYS = (*_DELIVERIES, "through_ball", "counter_attack", "cut_back")
_AS_ECHOES = {
    "pressure": "same_spell", "after_corner": "set_piece", "repeat_corner": "same_kind",
    "team_cards": "same_kind", "off_scored": "same_player", "card_after_foul": "same_player",
    "sub_shoots": "same_player", "repeat_shot": "same_player", "repeat_offside": "same_player",
}  # fmt: skip
"""The relations that only lines from release 0.1 speak of."""


class Linker:
    """Give it a match's lines in order. It ranks only for a new line, or one that has lost an echo."""

    def __init__(
        self, report: Report, pictures: Mapping[int, np.ndarray], ranker: LinkRanker, picture_size: int
    ) -> None:
        self._report, self._pictures = report, pictures
        self._bank = MemoryBank(ranker, picture_size if pictures else 0)
        self._threads: dict[tuple[object, ...], deque[Moment]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED)
        )

    def links(
        self, entry: Entry, relations: Sequence[Relation], spoken: Relation | None, anew: bool
    ) -> tuple[Link, ...]:
        now, event, by_id = entry.moment, entry.event, self._report.by_id
        ties = {id_: "pinned" for id_ in event.pinned_links if id_ in by_id and id_ != event.id}
        for event_id, tie in self._causes(now):
            ties.setdefault(event_id, tie)
        for relation in filter(None, (spoken, *(r for r in relations if r.name == "second_booking"))):
            ties.setdefault(relation.earlier.event.id, _AS_ECHOES.get(relation.name, relation.name))
        if now.type not in _UNLINKED and not now.in_shoot_out:
            memory = Memory(now.facts, now.elapsed, self._pictures.get(event.id))
            threads = list(_threads(now, self._report.moves.dense))
            ties |= self._echoes(entry, memory, self._candidates(now, threads, ties), ties, anew)
            if now.counted:
                self._bank.add(event.id, memory)
                for thread in threads:
                    self._threads[thread].append(now)
                if now.side and ("same_spell", now.side) in threads:
                    self._threads["same_spell", other(now.side)].clear()
        kept = [(id_, tie) for id_, tie in ties.items() if tie == "pinned" or id_ not in event.removed_links]
        match = self._report.match
        return tuple(Link(id_, reason(now, by_id[id_].moment, match, tie)) for id_, tie in kept[:MOST_LINKS])

    def _causes(self, now: Moment) -> Iterator[tuple[int, str]]:
        moves = self._report.moves
        for cause in moves.causes(moves.index[now.event.id]) if now.event.id in moves.index else ():
            tie = "key_pass" if cause.tie == "assist" and now.type not in GOALS else cause.tie
            yield moves.moments[cause.index].event.id, tie

    def _candidates(
        self, now: Moment, threads: Sequence[tuple[object, ...]], linked: Mapping[int, str]
    ) -> dict[int, str]:
        found: dict[int, str] = {}
        for thread in threads:
            tie, earlier = str(thread[0]), list(self._threads[thread])
            for moment in earlier[-1:] if tie in ("same_kind", "last_goal") else earlier:
                near = now.elapsed - moment.elapsed <= _WITHIN_MS.get(tie, LONGEST_TIME)
                # Where the type is known, so is whether the two belong to one move.
                if (
                    near
                    and (tie != "just_before" or None in (now.type, moment.type))
                    and moment.event.id not in linked
                ):
                    found.setdefault(moment.event.id, tie)
        return found

    def _echoes(
        self, entry: Entry, memory: Memory, candidates: dict[int, str], linked: Mapping[int, str], anew: bool
    ) -> dict[int, str]:
        by_looks = memory.picture is not None and kind_of(entry.moment.type) == "anchor"
        stored = [*(link.event for link in entry.links), *entry.event.removed_links]
        seen_before = bool(entry.generated and entry.generated.picture)
        kept = [id_ for id_ in dict.fromkeys(stored) if id_ in candidates or (by_looks and id_ in self._bank)]
        kept = [id_ for id_ in kept if id_ not in linked]
        short = anew or len(kept) < min(_MOST_ECHOES, len(candidates))
        if (short and candidates) or (by_looks and (anew or not seen_before)):
            ranked = (id_ for id_ in self._bank.related(memory, candidates) if id_ not in linked)
            kept = [
                id_
                for id_ in ranked
                if id_ in candidates or (by_looks and memory.likeness(self._bank[id_]) >= _ALIKE)
            ]
        return {id_: candidates.get(id_, "looks_alike") for id_ in kept[:_MOST_ECHOES]}


def _threads(now: Moment, dense: bool) -> Iterator[tuple[object, ...]]:
    """What an earlier event must share with this one to be its echo, after the name of that tie."""
    facts, side, kind = now.facts, now.side, now.type
    attempt = is_attempt(facts)
    family = "attempt" if attempt else "offence" if kind in CARDS or kind == "foul" else kind
    if player := facts.get("player"):
        yield "same_player", side, player, family
    if now.scores:
        yield ("last_goal",)
    if side and attempt and "assist" in facts:
        yield "same_supplier", side, facts["assist"]
    if side and attempt and facts.get("build_up") in _WAYS:
        yield "same_way", side, facts["build_up"]
    if side and (attempt or kind in _DELIVERIES):
        yield "same_spell", side
    yield ("just_before",)
    # In a feed, the last shot or foul is too common to be worth a look.
    tagged = not dense and kind not in (None, *GOALS, "substitution")
    if (tagged or kind in CARDS or kind_of(kind) == "custom") and (side or kind_of(kind) == "custom"):
        yield "same_kind", side, kind
