"""Retrieval queries: an event, the events before it, and which of those are related."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from touchline.languages.en.live_text import read_facts
from touchline.links.traits import Memory, gist
from touchline.runtime.clip import Clip
from touchline.training.corpus import Caption, teams_in


@dataclass(frozen=True)
class Query:
    match: str
    memory: Memory
    earlier: list[Memory]
    related: frozenset[int]
    """Indexes into `earlier`."""


def benchmark_queries(
    events: Sequence[Caption],
    linked: Iterable[Caption],
    pictures: Callable[[Caption], Clip | None] = lambda _: None,
) -> list[Query]:
    """A query per SN-Long entry, against all earlier SN-Short events of its half."""
    teams = teams_in(events)

    def remember(caption: Caption) -> Memory:
        return Memory(
            read_facts(caption.text, teams.get(caption.match, ())), caption.clock.ms, gist(pictures(caption))
        )

    halves = defaultdict(list)
    for caption in sorted(events, key=lambda caption: caption.clock):
        halves[caption.match, caption.clock.period].append(remember(caption))
    queries = []
    for caption in linked:
        earlier = [
            memory for memory in halves[caption.match, caption.clock.period] if memory.ms < caption.clock.ms
        ]
        times = {ms for ms, _ in caption.history}
        related = frozenset(index for index, memory in enumerate(earlier) if memory.ms in times)
        queries.append(Query(caption.match, remember(caption), earlier, related))
    return queries
