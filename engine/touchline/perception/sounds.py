"""Whistles and crowd swells in a broadcast's sound, beneath whatever the commentators are saying."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.match.broadcast import Sound
from touchline.match.clock import SECOND

RATE = 12_800
_WINDOW, _HOP, _STEP_MS, _BIN_HZ = 512, 256, 20, 25
_TAPER = (np.hanning(_WINDOW) * 4 / _WINDOW).astype(np.float32)
_BLOCK, _OVERLAP = 1000, 8

_CROWD_BINS = slice(300 // _BIN_HZ, 2500 // _BIN_HZ)
_TONE_BINS, _AROUND = np.arange(400 // _BIN_HZ, 5800 // _BIN_HZ), 16
_WHISTLE_HZ, _CHANT_HZ = (2900, 4800), 1300
_CHORD_HZ = 700
"""A whistle with several chambers sounds a chord."""
_TONE_DB, _ALONE_DB, _TONE_EDGE_DB, _FULL_TONE_DB = 7.0, 5.0, 4.0, 18.0
_WHISTLE_MS, _BLAST_GAP_MS = range(140, 4 * SECOND), 300
_SWELL_DB, _FULL_SWELL_DB, _SILENCE_DB = 4.0, 15.0, -70.0
_SHORTEST_SWELL_MS = 600


def find_sounds(blocks: Iterable[np.ndarray]) -> list[Sound]:
    """From mono samples at `RATE`, in blocks of any size. Only three numbers are kept of each 20 ms."""
    tracks = list(_tracks(blocks))
    if not tracks:
        return []
    tone, others, level = np.concatenate(tracks, axis=1)
    return sorted([*_whistles(tone, others), *_swells(level)], key=lambda sound: sound.start_ms)


def _tracks(blocks: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Pieces overlap, so that smoothing does not notice where they join."""
    lead = _OVERLAP * _HOP + _WINDOW // 2
    held, count = [np.zeros(lead, np.float32)], lead
    for block in blocks:
        held.append(block)
        count += len(block)
        if count >= _BLOCK * _HOP:
            samples = np.concatenate(held)
            track = _measured(samples)
            held = [samples[track.shape[1] * _HOP :]]
            count = len(held[0])
            yield track
    if count > lead + _HOP:
        yield _measured(np.concatenate([*held, np.zeros(lead, np.float32)]))


def _measured(samples: np.ndarray) -> np.ndarray:
    """In decibels: how far a held tone stands out at a whistle's pitch, and at any other; the loudness."""
    spectra = np.fft.rfft(sliding_window_view(np.nan_to_num(samples), _WINDOW)[::_HOP] * _TAPER)
    power = (spectra.real**2 + spectra.imag**2).astype(np.float32)
    held = cv2.blur(10 * np.log10(cv2.blur(power, (3, 1)) + 1e-11), (1, 11))
    # Against the upper part of its surroundings, one of a voice's many overtones hardly stands out.
    around = sliding_window_view(held, 2 * _AROUND + 1, axis=1)[:, _TONE_BINS[::4] - _AROUND]
    upper = np.sort(around)[..., round(1.4 * _AROUND)].repeat(4, axis=1)
    tones, hertz = held[:, _TONE_BINS] - upper, _TONE_BINS * _BIN_HZ
    whistling = tones * ((hertz >= _WHISTLE_HZ[0]) & (hertz <= _WHISTLE_HZ[1]))
    others = tones * (np.abs(hertz - hertz[whistling.argmax(axis=1), None]) > _CHORD_HZ)
    others[:, hertz < _CHANT_HZ] /= 2  # Crowds hold low notes over a whistle.
    level = 10 * np.log10(power[:, _CROWD_BINS].sum(axis=1) + 1e-11)
    return np.stack([whistling.max(axis=1), others.max(axis=1), level])[:, _OVERLAP:-_OVERLAP]


def _whistles(tone: np.ndarray, others: np.ndarray) -> Iterator[Sound]:
    """A held vowel reaches a whistle's pitch too, but not alone."""
    for start, end in _runs((tone > _TONE_EDGE_DB) & (tone > others + 2), _BLAST_GAP_MS // _STEP_MS):
        clear = tone[start:end] > np.maximum(others[start:end] + _ALONE_DB, _TONE_DB)
        if (end - start) * _STEP_MS in _WHISTLE_MS and clear.sum() >= 4:
            strength = min(float(tone[start:end].max()) / _FULL_TONE_DB, 1)
            yield Sound("whistle", start * _STEP_MS, end * _STEP_MS, round(strength, 2))


def _swells(level: np.ndarray) -> Iterator[Sound]:
    """Speech pauses between words and a crowd does not, so the crowd is the floor of the loudness."""
    fine = SECOND // _STEP_MS // 10
    second = np.ones((1, SECOND // _STEP_MS + 1), np.uint8)
    floor = cv2.morphologyEx(cv2.blur(level[None], (3, 1)), cv2.MORPH_OPEN, second)[0, ::fine]
    usual = np.full_like(floor, np.inf)
    for tenth in range(20, len(floor), 10):
        before = floor[max(tenth - 300, 0) : tenth]
        if (heard := before[before > _SILENCE_DB]).size >= 20:
            usual[tenth : tenth + 10] = np.median(heard)
    rise, step_ms = floor - usual, fine * _STEP_MS
    for start, end in _runs(rise > _SWELL_DB / 2, 10):
        peak = float(rise[start:end].max())
        if (rise[start:end] > _SWELL_DB).sum() * step_ms >= _SHORTEST_SWELL_MS:
            # A crowd murmurs as a chance builds. The event is where it erupts.
            erupts = start + int(np.argmax(rise[start:end] >= peak / 2))
            yield Sound("swell", erupts * step_ms, end * step_ms, round(min(peak / _FULL_SWELL_DB, 1), 2))


def _runs(mask: np.ndarray, longest_gap: int) -> list[tuple[int, int]]:
    places = np.flatnonzero(mask)
    runs = np.split(places, np.flatnonzero(np.diff(places) > longest_gap) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]
