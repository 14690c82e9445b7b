"""Real pairs for MatchAware: the broadcasts' live text, aligned to the play, with its camera windows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from touchline.languages.en.live_text import read
from touchline.languages.en.masks import mask
from touchline.match.clock import SECOND, Clock
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.model import EventModel
from touchline.perception.camera.sequence import feature_sequence
from touchline.perception.spotter.classes import KINDS
from touchline.runtime.clip import Clip
from touchline.training.corpus import Caption
from touchline.training.events.corpus import Half
from touchline.training.events.degradation import degraded

REPORTED_KINDS = (*KINDS, "pass", "cross", "dribble", "injury", "period_end", "added_time", "possession")
_LIKE = {"own_goal": "goal", "second_yellow": "red_card"}
_BEFORE_MS, _AFTER_MS = 70 * SECOND, 30 * SECOND
"""How far from its line's time an event may lie."""
_MARK_ERROR_S, _LOGGED_SHARE = 2.5, 0.35


@dataclass(frozen=True)
class Named:
    """A window, and the type of the line written about it; None for an event of the full log."""

    match: str
    clip: Clip
    kind: str | None


@cache
def kind_of_text(text: str) -> str | None:
    kind = read(mask(text)).details.get("type", "")
    return kind if (kind := _LIKE.get(kind, kind)) in REPORTED_KINDS else None


def fixture(match: str) -> str:
    """The last part of a match's name, which all the corpus's folders spell alike."""
    return match.rpartition("/")[2]


def aligned(captions: Sequence[Caption], half: Half) -> list[Caption]:
    """A half's lines at the times of their events. The rest move by the writer's usual delay."""
    options = [
        (int(ms) - caption.clock.ms, index, (kind, int(ms)))
        for index, caption in enumerate(captions)
        if (kind := kind_of_text(caption.text)) in KINDS
        for ms in half.times(*KINDS[kind or ""])
        if -_BEFORE_MS <= ms - caption.clock.ms <= _AFTER_MS
    ]
    usual = 0
    for _ in range(2):
        shifts: dict[int, int] = {}
        taken = set()
        for shift, index, event in sorted(options, key=lambda option: abs(option[0] - usual)):
            if index not in shifts and event not in taken:
                shifts[index] = shift
                taken.add(event)
        usual = int(np.median([*shifts.values()] or [0]))
    return [
        replace(
            caption, clock=Clock(caption.clock.period, max(caption.clock.ms + shifts.get(index, usual), 0))
        )
        for index, caption in enumerate(captions)
    ]


def by_half(captions: Iterable[Caption]) -> dict[tuple[str, int], list[Caption]]:
    halves = defaultdict(list)
    for caption in captions:
        halves[fixture(caption.match), caption.clock.period].append(caption)
    return halves


def readings_of(half: Half, model: EventModel, chance: np.random.Generator) -> Iterator[Reading]:
    """As it is; and where it has views, also as a scan with no speech gives it, and without the views."""
    forms = [(half.work, half.speech)]
    if half.work.views:
        forms += [(degraded(half.work, chance), None), (replace(half.work, views=()), half.speech)]
    return (Reading(model.read(feature_sequence(work, speech, half.clock))) for work, speech in forms)


def window(reading: Reading, ms: float) -> Clip | None:
    second = round(ms / SECOND)
    return reading.clip(second) if 0 <= second < len(reading.seconds) else None


def named_windows(
    captions: Iterable[Caption], half: Half, reading: Reading, chance: np.random.Generator
) -> Iterator[Named]:
    """A mark is seldom on the very second."""
    for caption in captions:
        ms = caption.clock.ms + chance.laplace(0, _MARK_ERROR_S) * SECOND
        if (kind := kind_of_text(caption.text)) and (clip := window(reading, ms)):
            yield Named(caption.match, clip, kind)
    for ms in half.times(*(label for labels in KINDS.values() for label in labels)):
        if chance.random() < _LOGGED_SHARE and (clip := window(reading, ms + chance.laplace(0, SECOND))):
            yield Named(half.match.replace("/", "_", 1), clip, None)
