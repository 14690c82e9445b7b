"""What the event model makes of a stretch of play, second by second. Only numpy is needed to consult it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from touchline.match.camera import area_in_view
from touchline.match.clock import SECOND, Clock
from touchline.match.events import Event
from touchline.match.timeline import Timeline
from touchline.perception.camera.sequence import (
    ALONG_COLUMN,
    ALONG_UNIT_M,
    CAMERA_SIZE,
    REPLAY_COLUMN,
    SEEN_COLUMN,
)
from touchline.perception.spotter.classes import CLASSES, COLUMNS, KINDS
from touchline.perception.spotter.peaks import peaks
from touchline.runtime.clip import Clip

REACH_MS = 5 * SECOND
"""A confidence is the chance that such an event lies this near."""
NEVER_STATED = frozenset({"kickoff", "yellow_card", "red_card", "penalty"})
"""A kick-off in a video sets its clock, cards count as if none were missed, and a penalty may be a goal."""
_PRESENT, _FAINTLY_SHOWN = 0.4, 0.1
_EDGES = np.cumsum([0, CAMERA_SIZE, len(CLASSES), len(KINDS), len(KINDS), len(CLASSES)]).tolist()
CLIP_SIZE, SIZE = _EDGES[3], _EDGES[5]
_CLIP_S = 16
_NEARBY = np.array([0.5, 0.8, 1, 1, 1, 0.8, 0.5]) / 3.76
"""An event's bump of heat sums to 3.76, so this gives about the number of events nearby."""


@dataclass(frozen=True, eq=False)
class Reading:
    seconds: np.ndarray
    """A row for each: the camera's columns, then `heat`, `kinds`, `rightwards` and `found`."""
    period: int = 0
    """As for `CameraWork`."""
    start_ms: int = 0
    whole: bool = True
    key: str = ""

    @property
    def heat(self) -> np.ndarray:
        """For each of `CLASSES`, how much this very second looks like one."""
        return self.seconds[:, _EDGES[1] : _EDGES[2]]

    @property
    def kinds(self) -> np.ndarray:
        """For each of `KINDS`, its chance if one of them happens at this second."""
        return self.seconds[:, _EDGES[2] : _EDGES[3]]

    @property
    def rightwards(self) -> np.ndarray:
        """For each of `KINDS`, the chance that its team attacks the goal on the right of the picture."""
        return self.seconds[:, _EDGES[3] : _EDGES[4]]

    @property
    def found(self) -> np.ndarray:
        """For each of `CLASSES`, the chance of one within `REACH_MS`."""
        return self.seconds[:, _EDGES[4] :]

    @cached_property
    def peaks(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """For each class, the seconds at which one may happen, and the chance of each."""
        near, moments = nearby(self.heat.astype(np.float32)), {}
        for name, column in COLUMNS.items():
            seconds = peaks(near[:, column])
            moments[name] = seconds, self.found[seconds, column].astype(float)
        return moments

    @property
    def replayed(self) -> np.ndarray:
        return self.seconds[:, REPLAY_COLUMN] > 0

    def area(self, second: int) -> str | None:
        """The part of the pitch in a wide view of live play."""
        row = self.seconds[second]
        return area_in_view(float(row[ALONG_COLUMN]) * ALONG_UNIT_M) if row[SEEN_COLUMN] else None

    def best_kind(self, second: int) -> tuple[str, float]:
        column = int(self.kinds[second].argmax())
        return list(KINDS)[column], float(self.kinds[second, column])

    def shows(self, kind: str, second: int) -> bool:
        """Whether a tag of this type is near enough to its event for the picture here to be of it."""
        return bool(self.found[second, COLUMNS[kind]] >= _FAINTLY_SHOWN)

    def could_state(self, kind: str, second: int) -> bool:
        """`kinds` takes it that one of them happened, but a mark may be on open play."""
        allowed = kind not in NEVER_STATED or (kind == "kickoff" and self.period > 0)
        return allowed and bool(self.found[second, COLUMNS[kind]] >= _PRESENT)

    def at(self, second: int) -> Clock | int:
        ms = self.start_ms + second * SECOND
        return Clock(self.period, ms) if self.period else ms

    def clip(self, second: int) -> Clip:
        """The window that the Q-Former reads."""
        seconds = np.arange(max(second - _CLIP_S, 0), min(second + _CLIP_S + 1, len(self.seconds)))
        features = self.seconds[seconds, :CLIP_SIZE].astype(np.float32)
        features[:, CAMERA_SIZE:] = 2 * np.sqrt(features[:, CAMERA_SIZE:])
        return Clip((seconds - second) * SECOND, features)


def nearby(heat: np.ndarray) -> np.ndarray:
    padded = np.pad(heat, ((len(_NEARBY) // 2,) * 2, (0, 0)))
    return np.sum([share * padded[n : n + len(heat)] for n, share in enumerate(_NEARBY)], axis=0)


def locate(readings: Sequence[Reading], event: Event, timeline: Timeline) -> tuple[Reading, int] | None:
    """The reading that shows most around an event, and the event's second in it."""
    if not readings:
        return None
    if readings[0].period:
        clock = timeline.clock(event) or _clock_without_kickoffs(timeline.position(event), timeline)
        period, ms = clock.period, clock.ms
    elif (position := timeline.video_ms(event)) is not None:
        period, ms = 0, position
    else:
        return None
    places = [
        (reading, min(round((ms - reading.start_ms) / SECOND), len(reading.seconds) - 1))
        for reading in readings
        if reading.period == period and 0 <= ms - reading.start_ms < len(reading.seconds) * SECOND
    ]
    return max(places, key=lambda place: min(2 * place[1], len(place[0].seconds) - place[1]), default=None)


def _clock_without_kickoffs(position: int, timeline: Timeline) -> Clock:
    period = max((period for period, start in timeline.starts.items() if start <= position), default=1)
    return Clock(period, position - timeline.starts[period])
