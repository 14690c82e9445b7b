"""What the retriever knows of an event, and of how an earlier one stands to it. Training shares this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from touchline.commentary.speakable import kind_of
from touchline.match.clock import SECOND
from touchline.match.facts import DETAILS, EVENT_TYPES, ROLES
from touchline.perception.clips import Clip

_GROUPS = {
    "attack": (
        "goal",
        "shot",
        "corner",
        "cross",
        "pass",
        "dribble",
        "free_kick",
        "penalty",
        "offside",
        "save",
    ),
    "attempt": ("goal", "shot", "save", "penalty"),
    "delivery": ("corner", "cross", "pass", "free_kick"),
    "offence": ("foul", "yellow_card", "second_yellow", "red_card"),
    "personnel": ("substitution", "injury"),
}
_TOKENS = [
    *(("type", kind) for kind in (*EVENT_TYPES, "custom", "anchor")),
    *(("group", group) for group in _GROUPS),
    *((name, value) for name in ("outcome", "restart", "build_up") for value in DETAILS[name]),
]
_COLUMNS = {token: column for column, token in enumerate(_TOKENS)}
EVENT_SIZE = len(_TOKENS)
OFFSET_SIZE = 16
_ANY_SOCCER = 0.8


@dataclass(frozen=True, eq=False)
class Memory:
    """One event in the memory bank."""

    facts: dict[str, str]
    ms: int
    picture: np.ndarray | None = None
    """A unit vector of its window."""

    @cached_property
    def key(self) -> int:
        return hash((*self.facts.items(), self.ms, None if self.picture is None else self.picture.tobytes()))

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(group for group, kinds in _GROUPS.items() if self.facts.get("type") in kinds)

    @cached_property
    def people(self) -> frozenset[str]:
        return frozenset(self.facts[role] for role in ROLES if role in self.facts)

    @cached_property
    def traits(self) -> np.ndarray:
        tokens = {
            *self.facts.items(),
            ("type", kind_of(self.facts.get("type"))),
            *(("group", name) for name in self.groups),
        }
        traits = np.zeros(EVENT_SIZE, np.float32)
        traits[[_COLUMNS[token] for token in tokens if token in _COLUMNS]] = 1
        return traits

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


def retriever_inputs(query: Memory, earlier: Sequence[Memory]) -> dict[str, np.ndarray]:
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
        "events": np.stack([memory.traits for memory in (query, *earlier)]),
        "offsets": offsets,
        "gap_s": np.array([(query.ms - memory.ms) / SECOND for memory in (query, *earlier)], np.float32),
    }
