"""Reads a video's scoreboard from as few frames as will do: a coarse grid, then bisection at each change."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, pairwise

from touchline.match.clock import MINUTE, SECOND
from touchline.match.match import VideoPart
from touchline.match.scoreboard.readings import Board, Reading
from touchline.perception.scoreboard.changes import (
    Gap,
    after_goals,
    gaps_at_changes,
    jumbled,
    same_clock,
    same_score,
    thinned,
)
from touchline.perception.scoreboard.reader import BoardReader
from touchline.progress import Progress
from touchline.video.frames import Still
from touchline.video.reader import VideoReader
from touchline.video.steps import keyframe_between, stepped

_GRID_POINTS, _FINEST_GRID_MS, _COARSEST_GRID_MS = 48, 2 * SECOND, 2 * MINUTE
_FIRST_SEARCHES = (0.3, 0.7, 0.1, 0.9, 0.42, 0.8, 0.2, 0.6)
"""Shares of the video. If none of these frames has a board, the video has none."""
_LATER_SEARCHES = 5
_MOST_FRAMES, _MOST_PACKETS = 500, 2000
_INNER_STEP_MS, _LONGEST_PASS_MS = 2 * SECOND, 30 * SECOND


def settle_board(part: VideoPart, known: Board | None, progress: Progress) -> Board:
    """`known` holds what a scan read, which leaves only the changes to narrow down."""
    if known and not known.readings:
        return Board(settled=True)
    with VideoReader(part.path) as video:
        prober = _Prober(video, part.duration_ms, known or Board(), progress)
        if prober.discover():
            prober.survey()
            prober.narrow()
            prober.sharpen()
    regions = (*(known.regions if known else ()), *prober.reader.finish().regions)
    return Board(tuple(thinned(prober.readings)) if regions else (), tuple(dict.fromkeys(regions)), True)


class _Prober:
    def __init__(self, video: VideoReader, duration_ms: int, known: Board, progress: Progress) -> None:
        self.reader = BoardReader()
        self._video, self._duration_ms, self._known, self._progress = video, duration_ms, known, progress
        self._step = min(max(duration_ms // _GRID_POINTS, _FINEST_GRID_MS), _COARSEST_GRID_MS)
        self._frames = 0

    @property
    def readings(self) -> list[Reading]:
        scanned = {reading.ms: reading for reading in self._known.readings}
        seen = {ms: r for ms, r in self.reader.readings.items() if not r.empty or ms not in scanned}
        return sorted((scanned | seen).values(), key=lambda reading: reading.ms)

    def discover(self) -> bool:
        clocked = [reading.ms for reading in self._known.readings if reading.clock_s and reading.score]
        for share in _FIRST_SEARCHES[: 2 + self._duration_ms // self._step // 2]:
            ms = clocked[int(share * len(clocked))] if clocked else int(share * self._duration_ms)
            self._search(ms)
            if self.reader.knows_board:
                break
        return bool(self.reader.finish().regions)

    def survey(self) -> None:
        """Fill the grid, then search the longest spans without a board for one in another style."""
        searched: list[int] = []
        while True:
            times = [reading.ms for reading in self.readings]
            for start in range(0, self._duration_ms, self._step):
                if bisect_left(times, start) == bisect_left(times, start + self._step):
                    self._read(keyframe_between(self._video, start - 1, start + self._step))
            shown = [r.ms for r in self.readings if r.score and r.clock_s is not None]
            start, end = max(
                pairwise(sorted([0, *shown, *searched, self._duration_ms])), key=lambda g: g[1] - g[0]
            )
            if len(searched) == _LATER_SEARCHES or end - start < max(3 * self._step, 30 * SECOND):
                return
            searched.append((start + end) // 2)
            self._search(searched[-1])

    def narrow(self) -> None:
        """Every gap is halved in turn, so running out of frames costs precision evenly."""
        tried: set[Gap] = set()
        while not jumbled(readings := self.readings):
            gaps = chain(self._around_changes(readings, hidden=True), after_goals(readings))
            wanted = sorted(set(gaps) - tried)[: max(_MOST_FRAMES - self._frames, 0)]
            if not wanted:
                break
            tried.update(wanted)
            for gap in wanted:
                self._read(keyframe_between(self._video, *gap))

    def sharpen(self) -> None:
        """Where keyframes lie far apart, decode through what is left of each change, goals first."""
        done: list[Gap] = []
        most_packets = self._video.packets_decoded + _MOST_PACKETS
        while self._video.packets_decoded < most_packets and not jumbled(readings := self.readings):
            gaps = self._around_changes(readings, hidden=False)
            gap = next((g for g in gaps if not any(low <= g[0] and g[1] <= high for low, high in done)), None)
            if gap is None:
                return
            done.append(gap)
            end = min(gap[1], gap[0] + _LONGEST_PASS_MS)
            for still in stepped(self._video, max(gap[0], 0) + _INNER_STEP_MS // 2, end, _INNER_STEP_MS):
                self._read(still)

    def _around_changes(self, readings: list[Reading], hidden: bool) -> Iterator[Gap]:
        scored = [reading for reading in readings if reading.score]
        yield from gaps_at_changes(scored, same_score, [r.ms for r in readings], self._duration_ms, hidden)
        clocked = [reading for reading in readings if reading.clock_s is not None]
        # A scan skips the clock in most frames, which is not the same as failing to read it.
        asked = [r.ms for r in readings if r.clock_s is not None or r.empty or r.ms in self.reader.readings]
        yield from gaps_at_changes(clocked, same_clock, asked, self._duration_ms, hidden)

    def _search(self, ms: int) -> None:
        reach = max(self._step, self._duration_ms // 20)
        inner = stepped(self._video, max(ms - SECOND, 0) + SECOND // 2, ms + SECOND, SECOND)
        self._read(keyframe_between(self._video, ms - reach, ms + reach) or next(inner, None), search=True)

    def _read(self, still: Still | None, search: bool = False) -> None:
        self._progress("Reading the scoreboard", self._frames, 0)
        if still:
            self._frames += 1
            self.reader.read(still, search)
