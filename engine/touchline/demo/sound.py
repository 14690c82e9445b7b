"""The crowd and the referee's whistle."""

import numpy as np

from touchline.demo.script import Script
from touchline.match.clock import SECOND

RATE = 24_000
WHISTLE_HZ = 3100
_BLASTS = {
    "kickoff": (0.5,), "foul": (0.35,), "offside": (0.35,), "penalty": (0.5,), "yellow_card": (0.15, 0.15),
    "second_yellow": (0.15, 0.15), "red_card": (0.15, 0.15), "period_end": (0.3, 0.3, 0.9),
}  # fmt: skip
_ROARS = {"goal": (4, 7), "own_goal": (3, 6), "shot": (2, 3), "corner": (0.8, 3), "foul": (1, 2)}
"""How many times louder the crowd grows, and for how many seconds."""


def soundtrack(script: Script) -> np.ndarray:
    """Mono samples between -1 and 1."""
    count = script.duration_ms * RATE // SECOND
    random = np.random.default_rng(script.seed)
    hertz = np.fft.rfftfreq(8 * RATE, 1 / RATE)
    voices = np.exp(2j * np.pi * random.random(len(hertz))) * hertz / (1 + (hertz / 550) ** 3)
    murmur = np.fft.irfft(voices)  # Made from a spectrum, so it loops without a click.
    ticks = np.arange(0, script.duration_ms + 50, 50) / SECOND
    loudness = 1 + 0.15 * np.sin(0.7 * ticks) * np.sin(0.23 * ticks)
    for moment in script.moments:
        gain, lasts = _ROARS.get(moment.type or "", (0, 1))
        loudness += gain * np.interp(ticks - moment.position / SECOND, (-1, 0.9, 0.9 + lasts), (0, 1, 0))
    envelope = np.repeat(loudness.astype(np.float32), RATE // 20)[:count]
    samples = np.resize((0.025 * murmur / murmur.std()).astype(np.float32), count) * envelope
    for moment in script.moments:
        start = moment.position * RATE // SECOND
        for seconds in _BLASTS.get(moment.type or "", ()):
            under = samples[start : start + round(seconds * RATE)]
            under += _whistle(seconds)[: len(under)]
            start += round((seconds + 0.12) * RATE)
    return samples.clip(-1, 1)


def _whistle(seconds: float) -> np.ndarray:
    time = np.arange(round(seconds * RATE)) / RATE
    edges = np.minimum(np.minimum(time, seconds - time) / 0.02, 1)
    return 0.16 * edges * np.sin(2 * np.pi * WHISTLE_HZ * time + 2.5 * np.sin(2 * np.pi * 38 * time))
