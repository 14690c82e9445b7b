"""Reads a video's scoreboard from as few frames as will do: a coarse grid, then bisection at each change."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from touchline.match.board import Board, Reading
from touchline.match.clock import MINUTE, SECOND
from touchline.match.match import VideoPart
from touchline.perception.scoreboard.reader import BoardReader
from touchline.progress import Progress
from touchline.video.frames import Still
from touchline.video.reader import VideoReader

_GRID_POINTS, _FINEST_GRID_MS, _COARSEST_GRID_MS = 48, 2 * SECOND, 2 * MINUTE
_FIRST_SEARCHES = (0.3, 0.7, 0.1, 0.9, 0.42, 0.8, 0.2, 0.6)
"""Shares of the video. If none of these frames has a board, the video has none."""
_LATER_SEARCHES = 5
_FINE_MS, _HIDDEN_MS, _HIDDEN_PARTS = 2500, 6 * SECOND, 10
_REVIEW_MS, _REVIEW_STEP_MS = 3 * MINUTE, 24 * SECOND
_MOST_FRAMES = 500
_KEPT_EVERY_MS = 30 * SECOND
Gap = tuple[int, int]
Same = Callable[[Reading, Reading], bool]


def settle_board(part: VideoPart, known: Board | None, progress: Progress) -> Board:
    """`known` holds what a scan read, which leaves only the changes to narrow down."""
    if known and not known.readings:
        return Board(settled=True)
    with VideoReader(part.path) as video:
        prober = _Prober(video, part.duration_ms, known or Board(), progress)
        if prober.discover():
            prober.survey()
            prober.narrow()
    regions = (*(known.regions if known else ()), *prober.reader.finish().regions)
    return Board(tuple(_thinned(prober.readings)) if regions else (), tuple(dict.fromkeys(regions)), True)


class _Prober:
    def __init__(self, video: VideoReader, duration_ms: int, known: Board, progress: Progress) -> None:
        self.reader = BoardReader()
        self._video, self._duration_ms, self._known, self._progress = video, duration_ms, known, progress
        self._step = min(max(duration_ms // _GRID_POINTS, _FINEST_GRID_MS), _COARSEST_GRID_MS)
        self._tried: set[Gap] = set()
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
            self._look((ms - self._step // 2, ms + self._step // 2), search=True)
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
                    self._look((start - 1, min(start + self._step, self._duration_ms)))
            shown = [r.ms for r in self.readings if r.score and r.clock_s is not None]
            start, end = max(pairwise(sorted([0, *shown, *searched, self._duration_ms])), key=_length)
            if len(searched) == _LATER_SEARCHES or end - start < max(3 * self._step, 30 * SECOND):
                return
            searched.append((start + end) // 2)
            self._look((searched[-1] - self._step, searched[-1] + self._step), search=True)

    def narrow(self) -> None:
        """Every gap is halved in turn, so running out of frames costs precision evenly."""
        while not _jumbled(readings := self.readings):
            wanted = set(chain(self._around_changes(readings), _after_goals(readings))) - self._tried
            if not wanted or self._frames >= _MOST_FRAMES:
                return
            for gap in sorted(wanted)[: _MOST_FRAMES - self._frames]:
                self._tried.add(gap)
                self._look(gap)

    def _around_changes(self, readings: list[Reading]) -> Iterator[Gap]:
        clocked = [reading for reading in readings if reading.clock_s is not None]
        # A scan skips the clock in most frames, which is not the same as failing to read it.
        asked = [r.ms for r in readings if r.clock_s is not None or r.empty or r.ms in self.reader.readings]
        yield from _gaps(clocked, _same_clock, asked, self._duration_ms)
        scored = [reading for reading in readings if reading.score]
        yield from _gaps(scored, _same_score, [r.ms for r in readings], self._duration_ms)

    def _look(self, gap: Gap, search: bool = False) -> None:
        self._progress("Reading the scoreboard", self._frames, 0)
        self._frames += 1
        if still := _frame_within(self._video, *gap):
            self.reader.read(still, search)


def _length(gap: Gap) -> int:
    return gap[1] - gap[0]


def _same_score(first: Reading, second: Reading) -> bool:
    return first.score == second.score


def _same_clock(first: Reading, second: Reading) -> bool:
    """It has either run with the video or stood still."""
    ran_ms = ((second.clock_s or 0) - (first.clock_s or 0)) * SECOND
    return ran_ms == 0 or abs(second.ms - first.ms - ran_ms) <= 1.5 * SECOND


def _gaps(series: list[Reading], same: Same, asked: list[int], duration_ms: int) -> Iterator[Gap]:
    """Between readings that differ: finely next to each, and coarsely where the board was hidden."""
    if not series:
        return
    changes = [(first.ms, second.ms) for first, second in pairwise(series) if not same(first, second)]
    for start, end in [(-1, series[0].ms), *changes, (series[-1].ms, duration_ms)]:
        between = asked[bisect_right(asked, start) : bisect_left(asked, end)]
        for low, high in pairwise([start, *between, end]):
            beside = low == start >= 0 or high == end < duration_ms
            if high - low > (_FINE_MS if beside else max(_HIDDEN_MS, (end - start) // _HIDDEN_PARTS)):
                yield low, high


def _after_goals(readings: list[Reading]) -> Iterator[Gap]:
    """The change that bisection found may be a goal that was taken back just before the real one."""
    scored = [reading for reading in readings if reading.score]
    changes = [second.ms for first, second in pairwise(scored) if not _same_score(first, second)]
    for low, high in pairwise(reading.ms for reading in readings):
        if high - low > _REVIEW_STEP_MS and any(0 <= low - ms < _REVIEW_MS for ms in changes):
            yield low, high


def _jumbled(readings: list[Reading]) -> bool:
    """In one match the clock is set back only a few times, at the breaks and in recaps."""
    clocks = [reading.clock_s for reading in readings if reading.clock_s is not None]
    set_back = sum(later < earlier for earlier, later in pairwise(clocks))
    return set_back > max(8, len(clocks) // 5)


def _frame_within(video: VideoReader, low: int, high: int) -> Still | None:
    """A frame strictly between two positions. A keyframe decodes alone, so any near the middle will do."""
    middle, margin = (low + high) // 2, (high - low) // 8
    packets = video.packets_from(max(middle, 0))
    group = []
    for packet in packets:
        ms = video.time_of(packet)
        if packet.is_keyframe and low + margin < ms < high - margin:
            group, middle = [packet], ms
            break
        if group and ms >= high + SECOND:
            break
        group.append(packet)
    video.decode(None)
    for frame in chain.from_iterable(map(video.decode, [*group, None])):
        ms = video.time_of(frame)
        if ms >= middle:
            return Still(ms, frame, video.pixel_aspect) if low < ms < high else None
    return None


def _thinned(readings: list[Reading]) -> Iterator[Reading]:
    """Without what its neighbours imply, so that a re-run has little to go through."""

    def clock_runs(first: Reading, second: Reading) -> bool:
        return first.clock_s != second.clock_s and _same_clock(first, second)

    clocked, scored = [r for r in readings if r.clock_s is not None], [r for r in readings if r.score]
    kept = {reading.ms // _KEPT_EVERY_MS: reading for reading in clocked}.values()
    edges = {*_near_changes(clocked, clock_runs), *_near_changes(scored, _same_score), *kept}
    return (reading for reading in readings if reading in edges)


def _near_changes(series: list[Reading], same: Same) -> Iterator[Reading]:
    changes = [index for index, pair in enumerate(pairwise(series), 1) if not same(*pair)]
    for index in (0, *changes, len(series)):
        yield from series[max(index - 3, 0) : index + 3]
