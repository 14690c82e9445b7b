"""The event model's peaks as spots, each with what can be seen for it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from touchline.match.spots import Spot
from touchline.perception.camera.chances import Reading
from touchline.perception.camera.sequence import CUTAWAY_COLUMNS
from touchline.perception.spotter.classes import COLUMNS, KINDS
from touchline.suggestions.candidates import SAME_MOMENT_MS, Candidate

_FAINTEST = 0.05
_CUT_S, _REPLAY_S = 8, 40


def camera_spots(readings: Sequence[Reading]) -> Iterator[Spot]:
    """What was read around marks is not searched, as it shows too little of the match."""
    for reading in readings:
        for kind in KINDS if reading.whole else ():
            for second, chance in zip(*(values.tolist() for values in reading.peaks[kind]), strict=True):
                if chance >= _FAINTEST:
                    yield replace(spot_at(reading, second, kind), confidence=chance, measured=chance)


def spot_at(reading: Reading, second: int, kind: str) -> Spot:
    evidence = ["The camera work fits it."]
    if reading.seconds[second : second + _CUT_S, CUTAWAY_COLUMNS].any():
        evidence.append("The director cuts away from play.")
    if reading.replayed[second : second + _REPLAY_S].any():
        evidence.append("A replay follows.")
    outcome = None
    if kind == "shot":
        on, off = (float(reading.heat[second, COLUMNS[name]]) + 1e-4 for name in ("on_target", "off_target"))
        outcome = "on_target" if on >= off else "off_target", max(on, off) / (on + off)
    return Spot(reading.at(second), kind, 0, tuple(evidence), outcome)


def quoted(seen: Sequence[Candidate], heard: Sequence[Candidate]) -> Iterator[Candidate]:
    """The model has weighed the speech already, so it adds only the words."""
    spoken = sorted(
        (one for one in heard if one.confidence >= 2 * _FAINTEST), key=lambda one: (one.kind, one.ms)
    )
    keys = [(one.kind, one.ms) for one in spoken]
    for one in seen:
        first, last = (bisect_left(keys, (one.kind, one.ms + side * SAME_MOMENT_MS)) for side in (-1, 1))
        yield one.weighed(0, "".join(spoken[first].spot.evidence[:1])) if first < last else one
