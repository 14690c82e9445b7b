"""Puts cuts, wipes and glances together into shots, and tells which shots are replays."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from touchline.match.broadcast import NEAR_VIEWS, VIEWS, Shot
from touchline.match.clock import MINUTE, SECOND
from touchline.perception.cuts import THUMB, Cut, Wipe

_SHORTEST_SHOT_MS = 300
_SHORTEST_REPLAY_MS, _LONGEST_REPLAY_MS, _LONGEST_ANGLE_MS = 1500, MINUTE, 20 * SECOND
_CLIP_MS = 2 * MINUTE
"""A video this short may hold just one wipe."""
_LOGO_COVERS, _SAME_LOGO = 0.55, 0.8


@dataclass(frozen=True)
class Glance:
    """One frame that was looked at closely."""

    ms: int
    chances: Sequence[float]
    """One for each of `VIEWS`."""
    board: bool | None
    """Whether the scoreboard is on screen. None if none is known, or it was not looked for."""


def build_shots(
    glances: Sequence[Glance], cuts: Sequence[Cut], wipes: Sequence[Wipe], end_ms: int
) -> list[Shot]:
    """Shots that cover the video from zero to `end_ms`."""
    if not glances:
        return []
    logos = _logos(wipes, end_ms)
    cuts = [cut for cut in cuts if not _under(logos, cut.ms, _SHORTEST_SHOT_MS)]
    glances = [glance for glance in glances if not _under(logos, glance.ms, 0)] or glances
    edges = _edges([*(logo.ms for logo in logos), *(cut.ms for cut in cuts)], glances, end_ms)
    shots = [_shot(start, end, glances) for start, end in pairwise(edges)]
    dissolves = [cut.ms for cut in cuts if cut.dissolve]
    spans = [
        *(_between_wipes(logos, dissolves, glances, end_ms) or _without_board(shots, glances)),
        *_dissolved(shots, set(dissolves)),
    ]
    return [
        replace(shot, replay=any(start <= (shot.start_ms + shot.end_ms) // 2 < end for start, end in spans))
        for shot in shots
    ]


def _logos(wipes: Sequence[Wipe], end_ms: int) -> list[Wipe]:
    """The wipes that keep coming back between different shots, unlike a player who crosses a close-up."""
    if not wipes:
        return []
    colours = np.array([wipe.colours for wipe in wipes], np.float32)
    sure = (colours.sum(axis=1) >= _LOGO_COVERS * THUMB[0] * THUMB[1]) & [wipe.joins for wipe in wipes]
    colours /= np.linalg.norm(colours, axis=1, keepdims=True)
    alike = colours[sure] @ colours.T >= _SAME_LOGO
    counts = alike.sum(axis=1)
    common = counts >= max(counts.max(initial=0) / 2, 1 if end_ms <= _CLIP_MS else 2)
    return [wipe for wipe, kept in zip(wipes, alike[common].any(axis=0), strict=True) if kept]


def _under(logos: Sequence[Wipe], ms: int, margin_ms: int) -> bool:
    index = bisect_left(logos, ms - margin_ms, key=lambda logo: logo.end_ms)
    return index < len(logos) and logos[index].start_ms - margin_ms <= ms


def _edges(changes: list[int], glances: Sequence[Glance], end_ms: int) -> list[int]:
    """No camera zooms from the whole pitch to one player between two glances, so that is a cut too."""
    known = sorted(changes)
    for before, after in pairwise(glances):
        wide, other = sorted((before.chances, after.chances), key=lambda chances: -chances[0])
        if wide[0] > 0.7 and sum(other[2:]) > 0.7:
            index = bisect_left(known, before.ms - _SHORTEST_SHOT_MS)
            if index == len(known) or known[index] > after.ms + _SHORTEST_SHOT_MS:
                changes.append(after.ms)
    edges = [0]
    for ms in sorted(changes):
        if edges[-1] + _SHORTEST_SHOT_MS <= ms <= end_ms - _SHORTEST_SHOT_MS:
            edges.append(ms)
    return [*edges, end_ms]


def _within(glances: Sequence[Glance], start: int, end: int) -> Sequence[Glance]:
    first, last = (bisect_left(glances, ms, key=lambda glance: glance.ms) for ms in (start, end))
    return glances[first:last]


def _shot(start: int, end: int, glances: Sequence[Glance]) -> Shot:
    seen = _within(glances, start, end) or [min(glances, key=lambda glance: abs(glance.ms - end))]
    # A glance stands for the time until the next, as wide shots get fewer of them.
    weights = np.diff([*(glance.ms for glance in seen), max(end, seen[-1].ms + 1)])
    return Shot(start, end, VIEWS[int(np.argmax(weights @ np.array([glance.chances for glance in seen])))])


def _hidden(glances: Sequence[Glance], start: int, end: int) -> float | None:
    """The share of a span in which the scoreboard is off the screen."""
    shown = [glance.board for glance in _within(glances, start, end) if glance.board is not None]
    return shown.count(False) / len(shown) if shown else None


def _between_wipes(
    logos: Sequence[Wipe], dissolves: list[int], glances: Sequence[Glance], end_ms: int
) -> list[tuple[int, int]]:
    """A wipe opens or closes one replay. The likeliest pairing wins, so a missed wipe spoils no other."""
    spans = list(pairwise([0, *(logo.ms for logo in logos), end_ms])) if logos else []
    hidden = [_hidden(glances, *span) for span in spans]
    hides = sum(share is not None and share > 0.5 for share in hidden) >= len(logos) / 4
    best: list[tuple[float, list[tuple[int, int]]]] = [(0, []), (0, [])]
    for (start, end), share in zip(spans, hidden, strict=True):
        # A clip may begin or end inside a replay, which is less likely than a whole one.
        whole = start > 0 and end < end_ms
        worth = (1 if whole else 0.4 if start else 0.2) - (end - start) / (2 * _LONGEST_REPLAY_MS)
        worth += 0.5 * any(start < ms < end for ms in dissolves)
        worth += 2 * share - 1 if hides and share is not None else 0
        fits = _SHORTEST_REPLAY_MS <= end - start <= (_LONGEST_REPLAY_MS if whole else _LONGEST_ANGLE_MS)
        taken = best[-2][0] + worth, [*best[-2][1], (start, end)]
        best = [best[-1], max(best[-1], taken) if fits else best[-1]]
    return best[-1][1]


def _without_board(shots: Sequence[Shot], glances: Sequence[Glance]) -> Iterator[tuple[int, int]]:
    """A few short shots for which a scoreboard that is otherwise there goes away."""
    if (_hidden(glances, 0, shots[-1].end_ms) or 0) > 0.5:
        return
    shares = {shot: _hidden(glances, shot.start_ms, shot.end_ms) for shot in shots}
    looked_at = [shot for shot in shots if shares[shot] is not None]
    for hidden, group in groupby(looked_at, key=lambda shot: (shares[shot] or 0) > 0.6):
        run = list(group)
        start, end = run[0].start_ms, run[-1].end_ms
        brief = end - start <= _LONGEST_REPLAY_MS and all(map(_brief, run))
        if hidden and brief and any(shot.view in NEAR_VIEWS for shot in run):
            yield start, end


def _dissolved(shots: Sequence[Shot], dissolves: set[int]) -> Iterator[tuple[int, int]]:
    """Live play is cut; the angles of a replay dissolve into each other. So do an editor's wide shots."""
    for pair in pairwise(shots):
        if pair[1].start_ms in dissolves and all(_brief(shot) and shot.view != "long" for shot in pair):
            yield from ((shot.start_ms, shot.end_ms) for shot in pair if shot.view in NEAR_VIEWS)


def _brief(shot: Shot) -> bool:
    return shot.end_ms - shot.start_ms <= _LONGEST_ANGLE_MS
