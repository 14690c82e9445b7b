"""What a scan of the broadcast found: camera shots, replays and sounds."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

View = Literal["long", "medium", "close", "off_field"]
VIEWS: tuple[View, ...] = ("long", "medium", "close", "off_field")
NEAR_VIEWS: tuple[View, ...] = ("medium", "close")
SoundKind = Literal["whistle", "swell"]


@dataclass(frozen=True, slots=True)
class Shot:
    """The pictures between two cuts."""

    start_ms: int
    end_ms: int
    view: View
    replay: bool = False


@dataclass(frozen=True, slots=True)
class Sound:
    kind: SoundKind
    start_ms: int
    end_ms: int
    strength: float
    """From 0 (barely heard) to 1. It ranks sounds of one kind, and is no probability."""


@dataclass(frozen=True)
class Scan:
    """Everything is in time order, at positions in the match's whole video."""

    shots: tuple[Shot, ...] = ()
    sounds: tuple[Sound, ...] = ()

    @cached_property
    def replays(self) -> tuple[tuple[int, int], ...]:
        """The start and end of each run of replayed shots."""
        spans: list[tuple[int, int]] = []
        for shot in self.shots:
            if shot.replay:
                joins = spans and spans[-1][1] == shot.start_ms
                spans.append((spans.pop()[0] if joins else shot.start_ms, shot.end_ms))
        return tuple(spans)

    def shot_at(self, ms: int) -> Shot | None:
        index = bisect_right(self.shots, ms, key=lambda shot: shot.start_ms) - 1
        return self.shots[index] if index >= 0 and ms < self.shots[index].end_ms else None

    def in_replay(self, ms: int) -> bool:
        shot = self.shot_at(ms)
        return bool(shot and shot.replay)
