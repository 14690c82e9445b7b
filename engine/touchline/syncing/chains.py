"""The heaviest chain through items in order, which sets aside whatever does not fit the rest."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def heaviest_chain(
    items: Sequence[Item], weight: Callable[[Item], float], may_follow: Callable[[Item, Item], bool]
) -> list[Item]:
    totals: list[float] = []
    links: list[int | None] = []
    for index, item in enumerate(items):
        fitting = (earlier for earlier in range(index) if may_follow(items[earlier], item))
        link = max(fitting, key=totals.__getitem__, default=None)
        totals.append(weight(item) + (0 if link is None else totals[link]))
        links.append(link)
    chain = []
    last = max(range(len(items)), key=totals.__getitem__, default=None)
    while last is not None:
        chain.append(items[last])
        last = links[last]
    return chain[::-1]
