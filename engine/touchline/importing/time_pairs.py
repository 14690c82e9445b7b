"""Pairs two lists of events by time, each at most once, in near-linear time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
_NEIGHBOURS = 12


@dataclass(frozen=True, slots=True)
class Sighting(Generic[T]):
    kind: str
    ms: int
    reach_ms: int
    subject: T


def pair_nearest(
    firsts: Sequence[Sighting[T]], seconds: Sequence[Sighting[T]], fits: Callable[[T, T, int], bool]
) -> dict[int, int]:
    """Indexes of `firsts` to indexes of `seconds` of the same kind and within reach; the closest go first."""
    by_kind = defaultdict(list)
    for index, second in enumerate(seconds):
        by_kind[second.kind].append((second.ms, index))
    for times in by_kind.values():
        times.sort()
    candidates = []
    for index, first in enumerate(firsts):
        times = by_kind[first.kind]
        middle = bisect_left(times, (first.ms, 0))
        for ms, other in times[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]:
            gap = abs(ms - first.ms)
            if gap <= first.reach_ms and fits(first.subject, seconds[other].subject, gap):
                candidates.append((gap, index, other))
    pairs: dict[int, int] = {}
    taken = set()
    for _, index, other in sorted(candidates):
        if index not in pairs and other not in taken:
            pairs[index] = other
            taken.add(other)
    return pairs
