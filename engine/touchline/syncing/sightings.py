"""The scores that lasted on the board, without misreadings, recaps and goals that were taken back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache

from touchline.match.clock import MINUTE, SECOND
from touchline.match.match import Score
from touchline.match.names import name_words, team_likeness
from touchline.match.scoreboard.readings import Reading
from touchline.match.scoreboard.screen import reaches
from touchline.syncing.chains import heaviest_chain

_LASTING_MS = 1500
_LONGEST_REVIEW_MS = 8 * MINUTE
Codes = tuple[str, str]


@dataclass(frozen=True)
class Sighting:
    score: Score
    first_ms: int
    last_ms: int

    @property
    def length_ms(self) -> int:
        return self.last_ms - self.first_ms


def usual_codes(readings: Sequence[Reading]) -> Codes | None:
    """Those on screen for longest."""
    shown: Counter[Codes] = Counter()
    for reading, following in zip(readings, [*readings[1:], *readings[-1:]], strict=True):
        if reading.codes:
            shown[reading.codes] += following.ms - reading.ms + (SECOND if reading.clock_s else 0)
    return shown.most_common(1)[0][0] if shown else None


def of_one_match(readings: Iterable[Reading], codes: Codes | None) -> list[Reading]:
    """Without the boards of other matches. A graphic that names the teams the other way round is turned."""
    kept = []
    for reading in readings:
        straight, turned = (min(fit(codes, reading.codes, turn)) for turn in (False, True))
        if turned > straight and reading.score:
            kept.append(replace(reading, score=(reading.score[1], reading.score[0])))
        elif straight or not (codes and reading.codes):
            kept.append(reading)
    return kept


@lru_cache(maxsize=256)
def fit(codes: Codes | None, names: tuple[str | None, str | None] | None, turned: bool) -> tuple[int, ...]:
    """How well each code stands for its name; 0 if it does not."""
    pairs = zip(codes, names[::-1] if turned else names, strict=True) if codes and names else [("", None)]
    return tuple(_resemblance(code, name) if name else 0 for code, name in pairs)


def _resemblance(code: str, name: str) -> int:
    ours, theirs = name_words(code), name_words(name)
    begins_word = any(len(word) > 2 and other.startswith(word) for word in ours for other in theirs)
    misread = SequenceMatcher(None, "".join(ours), "".join(theirs)).ratio() > 0.65
    return 2 * bool(team_likeness(code, name)) + begins_word + misread


def lasting_scores(readings: Iterable[Reading]) -> list[Sighting]:
    seen = _joined(Sighting(reading.score, reading.ms, reading.ms) for reading in readings if reading.score)
    standing: list[Sighting] = []
    for sighting in _joined(sighting for sighting in seen if sighting.length_ms >= _LASTING_MS):
        if len(standing) > 1 and _taken_back(standing[-2], standing[-1], sighting):
            standing.pop()
        standing = _joined([*standing, sighting])
    rising = heaviest_chain(standing, lambda one: one.length_ms, lambda a, b: reaches(b.score, a.score))
    return _joined(rising)


def _taken_back(before: Sighting, raised: Sighting, after: Sighting) -> bool:
    undone = before.score == after.score and reaches(raised.score, after.score)
    return undone and raised.length_ms <= _LONGEST_REVIEW_MS


def _joined(sightings: Iterable[Sighting]) -> list[Sighting]:
    joined: list[Sighting] = []
    for sighting in sightings:
        if joined and joined[-1].score == sighting.score:
            sighting = replace(joined.pop(), last_ms=sighting.last_ms)
        joined.append(sighting)
    return joined
