"""Follows a scoreboard through a video: finds it once, then looks only at its crop, and only when needed."""

from dataclasses import replace

import cv2
import numpy as np

from touchline.match.clock import SECOND
from touchline.match.match import Score
from touchline.match.scoreboard.readings import Board, Reading, Region
from touchline.perception.scoreboard.finder import Found, find_board, find_near
from touchline.perception.scoreboard.layout import Layout, Time, read_clock, read_score, score_crop, shown_at
from touchline.video.frames import Still

_LONGEST_SIDE = 1280
_MOST_STYLES = 4
_SAME_STROKES = 0.55
"""The least correlation of edges at which a name or score is the one that was found there."""
_SAME_PIXELS = 28
_CLOCK_CHECK_MS = 10 * SECOND
_FIRST_WAIT_MS, _REPLAY_MS, _LONGEST_WAIT_MS = SECOND, 16 * SECOND, 64 * SECOND
_CLOSER_LOOKS, _LOOK_EVERY_MS = 30, 30 * SECOND
"""A closer look costs ten reads of a crop. This many are free, and the video's length earns more."""


class _Style:
    """One layout, with how its lasting parts look."""

    def __init__(self, layout: Layout, picture: np.ndarray) -> None:
        self.layout, self.shape = layout, picture.shape
        self._marks = {box: _strokes(box.crop(picture)) for box in (*layout.names, *layout.goals)}
        self._scores: list[tuple[np.ndarray, Score]] = []
        self.fruitless_looks = 0

    def shown_in(self, picture: np.ndarray) -> bool:
        if picture.shape != self.shape:
            return False
        for box, mark in self._marks.items():
            around = _strokes(box.grown(2, 2).crop(picture))
            if cv2.matchTemplate(around, mark, cv2.TM_CCOEFF_NORMED).max() >= _SAME_STROKES:
                return True
        clock = self.layout.clock
        return bool(not self.layout.names and clock and read_clock(picture, clock) is not None)

    def score(self, picture: np.ndarray) -> Score | None:
        if not self.layout.goals:
            return None
        crop = cv2.blur(score_crop(picture, self.layout.goals), (2, 2))
        for known, score in self._scores:
            if cv2.absdiff(crop, known).max() <= _SAME_PIXELS:
                return score
        if read := read_score(picture, self.layout.goals):
            self._scores = [(crop, read), *self._scores[:7]]
        return read

    def clock(self, picture: np.ndarray) -> Time | None:
        time = read_clock(picture, self.layout.clock) if self.layout.clock else None
        if time and time.seconds % 60 == 0 and self.layout.counter:
            return time.plus(read_clock(picture, self.layout.counter))
        return time

    @property
    def region(self) -> Region:
        box, (height, width) = self.layout.box, self.shape[:2]
        return box.left / width, box.top / height, min(box.right / width, 1), min(box.bottom / height, 1)


class BoardReader:
    """For one video file. With `every`, the clock is read in each frame, and never carried on."""

    def __init__(self, every: bool = False) -> None:
        self.last = Reading()
        self.readings: dict[int, Reading] = {}
        self._every = every
        self._styles: list[_Style] = []
        self._origins: set[int] = set()
        """Seconds of video less seconds on the clock, wherever a closer look has confirmed them."""
        self._clocks: set[int] = set()
        self._scores: set[Score] = set()
        self._looks = self._furthest_ms = self._search_at = 0
        self._wait_ms = _FIRST_WAIT_MS
        self._running: Reading | None = None
        self._counter_sought_ms = -_LONGEST_WAIT_MS

    @property
    def knows_board(self) -> bool:
        return any(style.layout.complete for style in self._styles)

    def feed(self, still: Still) -> bool | None:
        """Take the next frame in time order. Returns whether it has the board; None if none is known."""
        searching = still.ms >= self._search_at
        if self.read(still, searching, in_order=True):
            self._wait_ms = _REPLAY_MS if self.knows_board and not self._every else _FIRST_WAIT_MS
            self._search_at = still.ms + self._wait_ms
            return True
        if searching:
            self._search_at = still.ms + self._wait_ms
            self._wait_ms = min(2 * self._wait_ms, _REPLAY_MS // 4 if self._every else _LONGEST_WAIT_MS)
        return False if self.knows_board else None

    def read(self, still: Still, search: bool, in_order: bool = False) -> bool:
        """Read any frame into `last`, searching all of it if allowed. Returns whether it has a board."""
        previous, self.last = self.last, Reading(still.ms)
        if not self._styles and not search:
            return False
        self._furthest_ms = max(self._furthest_ms, still.ms)
        picture = still.pixels(_LONGEST_SIDE, _LONGEST_SIDE)
        style = next((style for style in self._styles if style.shown_in(picture)), None)
        if style:
            self.last = self._follow(style, picture, still.ms, previous if in_order else Reading())
        elif search and (found := find_board(picture, thorough=self._every)):
            style = self._adopt(found, picture, still.ms)
            # Frames that lacked the other styles may hold this one.
            self.readings = {ms: reading for ms, reading in self.readings.items() if not reading.empty}
            self.last = self.readings[still.ms] = replace(found.reading, ms=still.ms)
        else:
            self.readings[still.ms], self._running = self.last, None
        return style is not None

    def finish(self) -> Board:
        readings = tuple(self.readings[ms] for ms in sorted(self.readings)) if self._styles else ()
        return Board(readings, tuple(style.region for style in self._styles))

    def _follow(self, style: _Style, picture: np.ndarray, ms: int, previous: Reading) -> Reading:
        reading = Reading(ms, None, style.score(picture), style.layout.codes)
        running = self._running
        steady = reading.score == previous.score and not previous.empty and not self._every
        if steady and running and running.clock_s and 0 < ms - running.ms < _CLOCK_CHECK_MS:
            self.readings[ms] = reading
            return replace(reading, clock_s=running.clock_s + round((ms - running.ms) / SECOND))
        reading = shown_at(reading, style.clock(picture))
        runs = self._on_known_origin(reading)
        if self._needs_closer_look(style, reading) and self._may_look(style):
            reading = self._look_closer(style, picture, reading)
        self.readings[ms], self._running = reading, reading if runs else None
        return reading

    def _on_known_origin(self, reading: Reading) -> bool:
        origin = None if reading.clock_s is None else reading.ms // SECOND - reading.clock_s
        return origin is not None and not self._origins.isdisjoint((origin - 1, origin, origin + 1))

    def _needs_closer_look(self, style: _Style, reading: Reading) -> bool:
        """A crop can cut off a clock that grew, and cannot see a counter that has just appeared."""
        if reading.clock_s is None or reading.score not in self._scores:
            return True
        if self._on_known_origin(reading):
            return False
        whole_minute = reading.clock_s > 0 and reading.clock_s % 60 == 0 and not style.layout.counter
        if whole_minute and abs(reading.ms - self._counter_sought_ms) > _CLOCK_CHECK_MS // 2:
            self._counter_sought_ms = reading.ms
            return True
        return reading.clock_s not in self._clocks

    def _may_look(self, style: _Style) -> bool:
        """After looks that showed nothing new, the next ones come ever further apart."""
        style.fruitless_looks += 1
        due = style.fruitless_looks.bit_count() == 1 or style.fruitless_looks == 3
        return due and self._looks < _CLOSER_LOOKS + self._furthest_ms // _LOOK_EVERY_MS

    def _look_closer(self, style: _Style, picture: np.ndarray, glimpse: Reading) -> Reading:
        self._looks += 1
        found = find_near(picture, style.layout)
        if found is None:
            return glimpse
        seen = replace(found.reading, ms=glimpse.ms)
        timed = glimpse if seen.clock_s is None else seen
        reading = replace(timed, score=seen.score or glimpse.score, codes=glimpse.codes)
        if reading != glimpse and found.worth >= Found(style.layout, glimpse).worth:
            self._styles.remove(style)
            style = self._adopt(found, picture, glimpse.ms)
            reading = replace(reading, codes=seen.codes)
        if reading.score and reading.clock_s is not None and reading.clock_s not in self._clocks:
            style.fruitless_looks = 0
        self._confirm(reading)
        return reading

    def _adopt(self, found: Found, picture: np.ndarray, ms: int) -> _Style:
        style = _Style(found.layout, picture)
        self._styles = sorted([style, *self._styles], key=lambda s: not s.layout.complete)[:_MOST_STYLES]
        self._confirm(replace(found.reading, ms=ms))
        return style

    def _confirm(self, reading: Reading) -> None:
        if reading.clock_s is not None:
            self._origins.add(reading.ms // SECOND - reading.clock_s)
            self._clocks.add(reading.clock_s)
        if reading.score:
            self._scores.add(reading.score)


def _strokes(crop: np.ndarray) -> np.ndarray:
    """Upright edges, which letters have and the borders of panels and advertising boards lack."""
    return cv2.Sobel(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.CV_32F, 1, 0)
