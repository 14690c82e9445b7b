"""Where one shot gives way to the next: by a cut, by a dissolve, or behind a passing graphic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from touchline.match.clock import SECOND

THUMB = (64, 25)
CONTEXT_MS = 5 * SECOND
"""Whether a change is found depends on no picture further from it than this."""
_LAYOUT = (16, 9)
_BINS = 8
# Flat grass on the edge of a bin would jump between two; noise shares it between them.
_DITHER = np.random.default_rng(0).integers(-20, 21, (THUMB[1], THUMB[0], 3)).astype(np.int16)
_LONGEST_CHANGE_MS, _MOST_STEPS = 1300, 12
_LEAST_CHANGE, _OVER_MOTION, _CHANGED_LEVELS = 0.07, 1.35, 18
_WIPE_REACH_MS, _FOREIGN, _FOREIGN_EDGE, _OTHER_SHOT = (500, 1000), 0.3, 0.1, 0.35


@dataclass(frozen=True, eq=False)
class Thumb:
    ms: int
    pixels: np.ndarray
    colours: np.ndarray
    """The share of the picture in each bin."""
    layout: np.ndarray

    @classmethod
    def of(cls, ms: int, picture: np.ndarray) -> "Thumb":
        """The top and bottom are left out, since captions come and go there within a shot."""
        middle = picture[len(picture) // 10 : len(picture) * 8 // 10]
        pixels = cv2.resize(middle, THUMB, interpolation=cv2.INTER_AREA)
        layout = cv2.resize(pixels, _LAYOUT, interpolation=cv2.INTER_AREA).ravel().astype(np.float32) / 255
        return cls(ms, pixels, _colours(pixels), layout)

    def distance(self, other: "Thumb") -> float:
        return float(_distances(self.colours - other.colours, self.layout - other.layout))


@dataclass(frozen=True)
class Cut:
    ms: int
    dissolve: bool = False


@dataclass(frozen=True)
class Wipe:
    """Something passed over the picture. Only its coming again shows that it was the broadcaster's logo."""

    start_ms: int
    ms: int
    end_ms: int
    colours: Sequence[int]
    """How many pixels of each colour it brought."""
    joins: bool
    """Whether the pictures on its two sides are of different shots."""


def find_cuts(thumbs: Sequence[Thumb]) -> list[Cut]:
    """Spans over which the picture changes more than it does by moving, in as long a span on either side."""
    times = np.array([thumb.ms for thumb in thumbs])
    colours, layouts = np.stack([t.colours for t in thumbs]), np.stack([t.layout for t in thumbs])
    found = []
    for steps in range(1, min(_MOST_STEPS + 1, len(thumbs))):
        change = _distances(colours[steps:] - colours[:-steps], layouts[steps:] - layouts[:-steps])
        padded = np.pad(change, steps)
        motion = np.maximum(padded[: -2 * steps], padded[2 * steps :])
        if steps > 1:  # With one side out of sight, a pan would pass for a dissolve.
            motion[:steps] = motion[-steps:] = 1
        excess = change - _OVER_MOTION * motion - _LEAST_CHANGE * (1 if steps == 1 else 2)
        brief = times[steps:] - times[:-steps] <= _LONGEST_CHANGE_MS
        found += [(float(excess[i]), int(i), int(i) + steps) for i in np.flatnonzero(brief & (excess > 0))]
    spans: list[tuple[int, int]] = []
    for _, first, last in sorted(found, reverse=True):
        if all(last < start or first > end for start, end in spans):
            spans.append((first, last))
    return [cut for first, last in sorted(spans) if (cut := _cut(thumbs[first : last + 1]))]


def find_wipes(thumbs: Sequence[Thumb]) -> list[Wipe]:
    """Moments full of colours that are on screen neither just before nor just after."""
    found = [wipe for reach in _WIPE_REACH_MS for wipe in _foreign_moments(thumbs, reach)]
    wipes: list[Wipe] = []
    for wipe in sorted(found, key=lambda wipe: -sum(wipe.colours)):
        if all(abs(wipe.ms - other.ms) > _LONGEST_CHANGE_MS for other in wipes):
            wipes.append(wipe)
    return sorted(wipes, key=lambda wipe: wipe.ms)


def _cut(span: Sequence[Thumb]) -> Cut | None:
    """None if the change is neither a mix nor mostly one step, as when the camera swings."""
    first, last = span[0], span[-1]
    whole = first.distance(last)
    mixed = [
        thumb
        for thumb in span[1:-1]
        if min(thumb.distance(first), thumb.distance(last)) > 0.3 * whole and _is_blend(first, thumb, last)
    ]
    if mixed:  # Advertising boards fade too, but leave the rest of the picture as it was.
        changed = np.percentile(cv2.absdiff(first.pixels, last.pixels).mean(axis=2), 25)
        return Cut(mixed[len(mixed) // 2].ms, bool(changed >= _CHANGED_LEVELS))
    step, ms = max((before.distance(after), after.ms) for before, after in pairwise(span))
    return Cut(ms) if step > 0.55 * whole else None


def _is_blend(first: Thumb, middle: Thumb, last: Thumb) -> bool:
    """Its colours are those of the two mixed, more than those of the two side by side."""
    mixed, side_by_side = (
        np.abs(middle.colours - others).sum(axis=1).min()
        for others in (np.array(_blends(first, last)), np.linspace(first.colours, last.colours, 5))
    )
    return bool(mixed < 0.8 * side_by_side)


def _foreign_moments(thumbs: Sequence[Thumb], reach_ms: int) -> Iterator[Wipe]:
    times, colours = np.array([thumb.ms for thumb in thumbs]), np.stack([thumb.colours for thumb in thumbs])
    befores = np.maximum(np.searchsorted(times, times - reach_ms, "right") - 1, 0)
    afters = np.minimum(np.searchsorted(times, times + reach_ms), len(times) - 1)
    foreign = (colours - np.maximum(colours[befores], colours[afters])).clip(0).sum(axis=1)
    for index in np.flatnonzero(foreign > _FOREIGN):
        before, after = thumbs[befores[index]], thumbs[afters[index]]
        known = np.max([before.colours, after.colours, *_blends(before, after)], axis=0)
        between = slice(befores[index], afters[index])
        new = (colours[index] - known).clip(0)
        if new.sum() > _FOREIGN:
            covered = times[between][(colours[between] - known).clip(0).sum(axis=1) > _FOREIGN_EDGE]
            pixels = (new * THUMB[0] * THUMB[1]).round().astype(int).tolist()
            yield Wipe(
                int(covered[0]),
                int(times[index]),
                int(covered[-1]),
                pixels,
                before.distance(after) > _OTHER_SHOT,
            )


def _blends(first: Thumb, last: Thumb) -> list[np.ndarray]:
    return [_colours(cv2.addWeighted(first.pixels, w, last.pixels, 1 - w, 0)) for w in (0.25, 0.5, 0.75)]


def _colours(pixels: np.ndarray) -> np.ndarray:
    dithered = cv2.add(pixels, _DITHER, dtype=cv2.CV_8U)
    return cv2.calcHist([dithered], [0, 1, 2], None, [_BINS] * 3, [0, 256] * 3).ravel() / (
        THUMB[0] * THUMB[1]
    )


def _distances(colours: np.ndarray, layouts: np.ndarray) -> np.ndarray:
    return np.abs(colours).sum(axis=-1) / 2 + np.abs(layouts).mean(axis=-1)
