"""A transcript as the spotter's input: masked words at their times, turns of phrase, and rhythm."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.clock import MINUTE, SECOND, Clock
from touchline.match.speech import Utterance, without_loops
from touchline.match.timeline import Timeline
from touchline.perception.spotter.peaks import STEP_MS, step_times

MASKS = ("<rare>", "<name>", "<fresh name>", "<score>", "<number>", "<ordinal>")
_RARE, _NAME, _FRESH_NAME, _SCORE, _NUMBER, _ORDINAL = range(len(MASKS))
CLOCK_SIZE = 7
WORD = re.compile(r"\d ?[-:–] ?\d\b|\d+(?:st|nd|rd|th)?|[^\W\d_]+|[!?]")

_SCORELINE = re.compile(r"\b(\d) ?(?:-|:|–|to) ?(\d)\b")
_FRESH_AFTER_MS = 15 * MINUTE
_LOOP, _RHYTHM, _NEW_SCORE, _FIRST_CUE = 0, slice(1, 5), 5, 6


@dataclass(frozen=True)
class Heard:
    words: np.ndarray
    steps: np.ndarray
    """The step in which each word falls, in order."""
    signs: np.ndarray
    """A row for each step."""
    cues: dict[str, np.ndarray]
    """The column of `signs` for each turn of phrase."""


class Listener:
    """Names are outside the vocabulary, so the spotter cannot learn who tends to score."""

    def __init__(self, vocabulary: Sequence[str], cues: Mapping[str, str]) -> None:
        self.vocabulary, self.cues = list(vocabulary), dict(cues)
        self._numbers = {word: number for number, word in enumerate(vocabulary)}
        self._patterns = list(map(re.compile, cues.values()))

    def hear(self, utterances: Sequence[Utterance], steps: int) -> Heard:
        """A line's words are spread evenly over its time, since transcripts time only whole lines."""
        words: list[int] = []
        at: list[int] = []
        signs = np.zeros((steps, _FIRST_CUE + len(self.cues)), np.float32)
        named_at: dict[str, int] = {}
        scorelines = {("0", "0")}
        spoken = set(without_loops(utterances))
        for said in utterances:
            span = slice(_step(said, 0), _step(said, 1) + 1)
            if said not in spoken:
                signs[span, _LOOP] = 1
                continue
            line = [self._number(word, named_at, said.start_ms) for word in WORD.findall(said.text)]
            words += line
            at += (_step(said, (index + 0.5) / len(line)) for index in range(len(line)))
            seconds, count = max((said.end_ms - said.start_ms) / SECOND, 0.5), len(line) + 2
            signs[span, _RHYTHM] = 1, math.log1p(seconds) / 2, math.log1p(count / seconds), 1 / count
            text = said.text.lower().replace("’", "'")
            for column, found in self._phrases(text, scorelines):
                signs[_step(said, sum(found.span()) / 2 / len(text)), column] = 2
        order = np.argsort(at, kind="stable")
        numbers, places = np.array(words, np.int64)[order], np.array(at, np.int64)[order]
        every, names, fresh = (
            np.bincount(places[chosen], minlength=steps)
            for chosen in (slice(None), numbers == _NAME, numbers == _FRESH_NAME)
        )
        counts = np.stack([np.log1p(every) / 2, np.minimum(names, 6) * 2 / 3, np.minimum(fresh, 2)], axis=1)
        signs = np.hstack([signs, counts], dtype=np.float32)
        return Heard(numbers, places, signs, dict(zip(self.cues, signs.T[_FIRST_CUE:], strict=False)))

    def _phrases(self, text: str, scorelines: set[tuple[str, str]]) -> Iterator[tuple[int, re.Match[str]]]:
        for column, pattern in enumerate(self._patterns, _FIRST_CUE):
            if found := pattern.search(text):
                yield column, found
        if (found := _SCORELINE.search(text)) and (
            score := (min(found.groups()), max(found.groups()))
        ) not in scorelines:
            scorelines.add(score)
            yield _NEW_SCORE, found

    def _number(self, word: str, named_at: dict[str, int], ms: int) -> int:
        if (known := self._numbers.get(word.lower())) is not None:
            return known
        if word[0].isdigit():
            return _NUMBER if word.isdigit() else _SCORE if word[-1].isdigit() else _ORDINAL
        if not word[0].isupper():
            return _RARE
        # A name that has not come up for a long while is often a substitute's. Spellings wander at the end.
        last, named_at[word[:4]] = named_at.get(word[:4], 0), ms
        return _FRESH_NAME if ms - last > _FRESH_AFTER_MS else _NAME


def steps_of(utterances: Sequence[Utterance]) -> int:
    """Enough for all the speech, and even, as the network takes them in pairs."""
    return max(said.end_ms for said in utterances) // (2 * STEP_MS) * 2 + 4


def clock_signs(periods: np.ndarray, ms: np.ndarray, half_ms: int) -> np.ndarray:
    """From each step's period and time in it. All zero where the period is 0, for unknown."""
    share, late = np.minimum(ms / half_ms, 1.1), periods > 1
    opening = [np.exp(-ms / span) for span in (4 * SECOND, MINUTE)]
    columns = [np.ones(len(ms)), share, late, late * share, *opening, share > 1]
    return (np.stack(columns, axis=1) * (periods > 0)[:, None]).astype(np.float32)


def period_signs(period: int, steps: int, half_ms: int) -> np.ndarray:
    """The clock signs of speech that is timed from a kick-off."""
    return clock_signs(np.full(steps, period), step_times(steps), half_ms)


def timeline_signs(period: int, steps: range, timeline: Timeline) -> np.ndarray:
    """The clock signs of these steps of a period, or of the video for period 0."""
    half_ms = timeline.match.periods.half_ms
    if period:
        return period_signs(period, steps.stop, half_ms)[steps.start :]
    clocks = [timeline.clock_at(ms) or Clock(0, 0) for ms in step_times(steps.stop)[steps.start :].tolist()]
    periods, ms = np.array([(clock.period, clock.ms) for clock in clocks]).T
    return clock_signs(periods, ms, half_ms)


def _step(said: Utterance, share: float) -> int:
    return int(said.start_ms + (said.end_ms - said.start_ms) * share) // STEP_MS
