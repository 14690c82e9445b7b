"""What the retriever knows of an event, and of how an earlier one stands to it. Training shares this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.event_types import DETAILS, KINDS, ROLES, kind_of
from touchline.runtime.clip import Clip

_GROUPS = {
    "attack": "goal shot corner cross pass dribble free_kick penalty offside save",
    "attempt": "goal shot save penalty",
    "delivery": "corner cross pass free_kick",
    "offence": "foul yellow_card second_yellow red_card",
    "personnel": "substitution injury",
}
COLUMNS = (
    *(f"type={kind}" for kind in KINDS),
    *(f"group={group}" for group in _GROUPS),
    *(f"{name}={value}" for name in ("outcome", "restart", "build_up") for value in DETAILS[name]),
)
"""What a retriever that is trained today reads. Trained weights list their own."""
OFFSET_SIZE = 16
_ANY_SOCCER = 0.8


@dataclass(frozen=True, eq=False)
class Memory:
    """One event in the memory bank."""

    facts: dict[str, str]
    ms: int
    picture: np.ndarray | None = None
    """A unit vector of its window."""
    _traits: list[np.ndarray] = field(default_factory=list)

    @cached_property
    def key(self) -> int:
        return hash((*self.facts.items(), self.ms, None if self.picture is None else self.picture.tobytes()))

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(group for group, kinds in _GROUPS.items() if self.facts.get("type") in kinds.split())

    @cached_property
    def people(self) -> frozenset[str]:
        return frozenset(self.facts[role] for role in ROLES if role in self.facts)

    def traits(self, columns: tuple[str, ...]) -> np.ndarray:
        """A memory serves one retriever, so the first answer is kept."""
        if not self._traits:
            facts = self.facts | {"type": kind_of(self.facts.get("type"))}
            tokens = {*map("=".join, facts.items()), *(f"group={name}" for name in self.groups)}
            self._traits.append(np.array([column in tokens for column in columns], np.float32))
        return self._traits[0]

    def likeness(self, other: "Memory") -> float:
        return (
            0.0
            if self.picture is None or other.picture is None
            else likeness(float(self.picture @ other.picture))
        )


def likeness(cosine: float) -> float:
    """From 0 to 1: how much more alike two windows look than any two of soccer do."""
    return min(1.0, max(0.0, (cosine - _ANY_SOCCER) / (1 - _ANY_SOCCER)))


def gist(clip: Clip | None) -> np.ndarray | None:
    """One unit vector for a window, in which frames count less the further they are from the anchor."""
    if clip is None:
        return None
    mean = np.exp(-np.abs(clip.offsets_ms) / (5 * SECOND)) @ clip.features
    return (mean / np.linalg.norm(mean)).astype(np.float32)


def retriever_inputs(
    query: Memory, earlier: Sequence[Memory], columns: tuple[str, ...] = COLUMNS
) -> dict[str, np.ndarray]:
    """Rows for the query, then for each earlier event. `earlier` is in match order."""
    offsets = np.zeros((len(earlier) + 1, OFFSET_SIZE), np.float32)
    team = query.facts.get("team")
    nearer = np.zeros(4)
    for row in range(len(earlier), 0, -1):
        other = earlier[row - 1]
        both_known = team is not None and "team" in other.facts
        ours = both_known and other.facts["team"] == team
        same_type, same_player, *same_details = (
            name in query.facts and query.facts[name] == other.facts.get(name)
            for name in ("type", "player", "outcome", "restart")
        )
        kinship = len(query.groups & other.groups) / max(len(query.groups | other.groups), 1)
        sets_up = row == len(earlier) and other.facts.get("restart") in {
            query.facts.get("type", ""),
            query.facts.get("build_up", ""),
        }
        # Each rank says how many events of that sort lie between the two.
        sorts = np.array([True, ours, same_type, ours and kinship > 0])
        offsets[row] = (
            1, ours, both_known and not ours, same_type, same_player, bool(query.people & other.people),
            *same_details, kinship, ours * kinship, sets_up, query.likeness(other), *(sorts / (1 + nearer)),
        )  # fmt: skip
        nearer += sorts
    return {
        "events": np.stack([memory.traits(columns) for memory in (query, *earlier)]),
        "offsets": offsets,
        "gap_s": np.array([(query.ms - memory.ms) / SECOND for memory in (query, *earlier)], np.float32),
    }
