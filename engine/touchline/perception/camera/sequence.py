"""The feature sequence: the same columns from a video, from camera files and in training."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from touchline.match.camera import CameraWork
from touchline.match.clock import SECOND
from touchline.perception.speech.words import CLOCK_SIZE
from touchline.perception.spotter.classes import CLASSES
from touchline.perception.spotter.peaks import step_times

ROW_MS = 500
_SHOT_COLUMN = {"long": 0, "medium": 1, "close": 1, "off_field": 2}
"""The annotators of the training matches do not tell a medium shot from a close one."""
_BRIDGED_MS = 4200
"""Over a gap this long, the camera is taken to move steadily."""
_ALONG, _ACROSS = np.linspace(-48, 48, 13), np.linspace(-30, 24, 7)
_SHOTS, _VIEWS, _SPEECH = 10, 17 + len(_ALONG) + len(_ACROSS), 2 + len(CLASSES)
SIZE = 1 + _SHOTS + _VIEWS + _SPEECH + CLOCK_SIZE
CUTAWAY_COLUMNS, REPLAY_COLUMN = slice(2, 4), 9
SEEN_COLUMN, ALONG_COLUMN, ALONG_UNIT_M = 12, 13, 30
CAMERA_SIZE = 1 + _SHOTS + _VIEWS
"""The first columns, which the cameras alone give."""


def feature_sequence(
    work: CameraWork, speech: np.ndarray | None = None, clock: np.ndarray | None = None
) -> np.ndarray:
    """Two rows for each second. A missing source leaves its columns at zero.

    `speech` is from `SpeechBranch.evidence` and `clock` from `clock_signs`; both start where `work` does.
    """
    times = np.arange(2 * (work.duration_ms // SECOND + 1)) * ROW_MS
    shots, blind = _shots(work, times)
    columns = [np.ones((len(times), 1)), shots, _views(work, times, blind), _speech(speech, times)]
    played = np.zeros((len(times), CLOCK_SIZE)) if clock is None else _spread(clock, times)
    return np.hstack([*columns, played], dtype=np.float32)


def _shots(work: CameraWork, times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Also the rows that are no wide view of live play."""
    rows = np.zeros((len(times), _SHOTS), np.float32)
    if not work.shots:
        return rows, np.zeros(len(times), bool)
    table = np.array([(s.start_ms, s.end_ms, _SHOT_COLUMN[s.view], s.replay) for s in work.shots])
    start, end, view, replay = table[np.maximum(np.searchsorted(table[:, 0], times, "right") - 1, 0)].T
    known = (start <= times) & (times < end)
    rows[np.arange(len(times)), view + 3 * replay] = known
    # The ends of the video are no cuts.
    since, until = np.where(start > 0, times - start, 1e9), np.where(end < work.duration_ms, end - times, 1e9)
    rows[:, 6] = known * np.exp(-np.abs(since) / SECOND)
    rows[:, 7] = known * np.exp(-np.abs(until) / SECOND)
    rows[:, 8] = known * (replay > 0)
    rows[:, 9] = 1
    return rows, known & ((view > 0) | (replay > 0))


def _views(work: CameraWork, times: np.ndarray, blind: np.ndarray) -> np.ndarray:
    table = np.array(work.views, np.float32).reshape(-1, 4)
    table = table[~blind[np.clip(np.round(table[:, 0] / ROW_MS).astype(int), 0, len(times) - 1)]]
    if not len(table):
        return np.zeros((len(times), _VIEWS), np.float32)
    at, values = (
        table[:, 0],
        np.column_stack([table[:, 1] - 52.5, table[:, 2] - 34, np.log(table[:, 3] / 35)]),
    )
    # A fit far from both of its neighbours is a wrong one.
    usual = np.median(sliding_window_view(np.pad(values, ((1, 1), (0, 0)), "edge"), 3, axis=0), axis=2)
    values = np.where((np.abs(values - usual) > (12, 12, 0.5)).any(axis=1, keepdims=True), usual, values)
    before = np.maximum(np.searchsorted(at, times, "right") - 1, 0)
    after = np.minimum(np.searchsorted(at, times), len(at) - 1)
    since, until = np.abs(times - at[before]), np.abs(at[after] - times)
    between = (at[0] <= times) & (times <= at[-1]) & (since + until <= _BRIDGED_MS)
    seen = ~blind & (between | (np.minimum(since, until) <= ROW_MS))
    nearest = values[np.where(since <= until, before, after)]
    smooth = np.column_stack([np.interp(times, at, column) for column in values.T])
    x, y, zoom = (now := np.where(between[:, None], smooth, nearest)).T
    steady = seen & np.roll(seen, 1) & np.roll(seen, -1)
    pan = np.tanh(np.gradient(now, axis=0) / (4, 4, 0.15)) * steady[:, None]
    shown = np.column_stack(
        [
            np.ones(len(times)), x / ALONG_UNIT_M, np.abs(x) / 20 - 1, y / 15, 2.5 * zoom,
            2 * pan, 2 * np.abs(pan[:, 0]), 2 * pan[:, 0] * np.tanh(x / 15),
            np.exp(-0.5 * ((x[:, None] - _ALONG) / 6) ** 2), np.exp(-0.5 * ((y[:, None] - _ACROSS) / 7) ** 2),
        ]
    )  # fmt: skip
    # Where play was left, and where it is taken up, say what a close-up is about.
    around = [
        np.column_stack([near[:, 0] / 30, np.abs(near[:, 0]) / 20 - 1, near[:, 1] / 15])
        * np.exp(-gap / (60 * SECOND))[:, None]
        for near, gap in ((values[before], since), (values[after], until))
    ]
    return np.column_stack([np.ones(len(times)), shown * seen[:, None], *around])


def _speech(speech: np.ndarray | None, times: np.ndarray) -> np.ndarray:
    if speech is None:
        return np.zeros((len(times), _SPEECH), np.float32)
    scaled = np.column_stack([np.ones(len(speech)), (speech[:, :-1].clip(-7) + 4) / 2, speech[:, -1]])
    return _spread(scaled, times)


def _spread(steps: np.ndarray, times: np.ndarray) -> np.ndarray:
    """From the speech spotter's longer steps."""
    if not len(steps):
        return np.zeros((len(times), steps.shape[1]))
    return np.column_stack([np.interp(times, step_times(len(steps)), column, right=0) for column in steps.T])
