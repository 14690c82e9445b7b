"""Makes the annotators' shots as wrong as our own readers' are, and takes sources away."""

from dataclasses import replace

import numpy as np

from touchline.match.broadcast import Shot, View
from touchline.match.camera import CameraWork, PitchView
from touchline.match.clock import SECOND

# The rates are those of docs/quality.md, "Camera views, cuts, replays and sound".
_CUTS_MISSED, _FALSE_CUT_EVERY_MS, _CUT_ERROR_MS, _REPLAYS_MISSED = 0.25, 180 * SECOND, 200, 0.17
_MISTAKEN: dict[View, tuple[View, float]] = {
    "long": ("medium", 0.02),
    "medium": ("off_field", 0.05),
    "close": ("off_field", 0.02),
    "off_field": ("close", 0.3),
}
_VIEWS_LOST = 0.1


def degraded(work: CameraWork, chance: np.random.Generator, every_ms: int = SECOND) -> CameraWork:
    """As a scan of the video would give it, with a view at most every `every_ms`."""
    shots: list[Shot] = []
    for shot, (view, missed, cut, false, place) in zip(
        work.shots, chance.random((len(work.shots), 5)).tolist(), strict=True
    ):
        other, rate = _MISTAKEN[shot.view]
        seen, replay = other if view < rate else shot.view, shot.replay and missed >= _REPLAYS_MISSED
        start, end = shot.start_ms, shot.end_ms
        if shots and shots[-1].end_ms == start:
            last = shots.pop()
            # The scan also takes a change between a wide and a near view for a cut.
            alike = (last.view == "long") == (seen == "long")
            if last.replay == replay and cut < (_CUTS_MISSED if alike else _CUTS_MISSED / 4):
                seen = seen if end - start > last.end_ms - last.start_ms else last.view
                start = last.start_ms
            else:
                start = min(max(start + round((4 * place - 2) * _CUT_ERROR_MS), last.start_ms + 1), end - 1)
                shots.append(Shot(last.start_ms, start, last.view, last.replay))
        if false < (end - start) / _FALSE_CUT_EVERY_MS:
            shots.append(Shot(start, middle := round(start + place * (end - start)), seen, replay))
            start = middle
        shots.append(Shot(start, end, seen, replay))
    kept = chance.random(len(work.views)) >= _VIEWS_LOST
    views = (view for view, keep in zip(work.views, kept, strict=True) if keep and view.ms % every_ms == 0)
    return replace(work, shots=tuple(shots), views=tuple(views))


def single_camera(work: CameraWork) -> CameraWork:
    """As a club films it: no cuts and no replays. The camera drifts to where play is taken up."""
    starts = [shot.start_ms for shot in work.shots]
    table = np.array(work.views)
    wide = np.array([shot.view == "long" and not shot.replay for shot in work.shots])
    table = table[wide[np.searchsorted(starts, table[:, 0], "right") - 1]]
    if not len(table):
        return work
    times = np.arange(0, work.duration_ms, SECOND)
    columns = (np.interp(times, table[:, 0], column).tolist() for column in table.T[1:])
    views = tuple(map(PitchView, times.tolist(), *columns))
    return replace(work, shots=(Shot(0, work.duration_ms, "long"),), views=views)


def excerpt(work: CameraWork, start_ms: int, end_ms: int) -> CameraWork:
    """A clip cut from it."""
    shots = (
        Shot(max(s.start_ms, start_ms) - start_ms, min(s.end_ms, end_ms) - start_ms, s.view, s.replay)
        for s in work.shots
        if s.start_ms < end_ms and s.end_ms > start_ms
    )
    views = (view._replace(ms=view.ms - start_ms) for view in work.views if start_ms <= view.ms < end_ms)
    return CameraWork(end_ms - start_ms, tuple(shots), tuple(views), work.period)
