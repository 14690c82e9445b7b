"""Possible events on one time axis, from every source."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from touchline.match.broadcast import Scan
from touchline.match.clock import MINUTE, SECOND, Clock
from touchline.match.event_types import CARDS, DISMISSALS, GOALS
from touchline.match.events import Event
from touchline.match.spots import Spot, shifted
from touchline.match.timeline import Timeline

SAME_MOMENT_MS = 15 * SECOND
_SEEN_APART_MS = 8 * SECOND
_APART_MS = {"goal": MINUTE, "penalty": MINUTE, "kickoff": 40 * SECOND, **dict.fromkeys(CARDS, 30 * SECOND)}
_SOUND_ALONE = {"whistle": {"foul": 0.15}, "swell": {"shot": 0.12, "goal": 0.006}}
"""The chance of each type before the sound, or anything else, is weighed. Set, not learned."""
_PROTEST_MS = 1500
"""A crowd that rises with a whistle is answering the foul."""


@dataclass(frozen=True, slots=True)
class Candidate:
    spot: Spot
    ms: int
    """See `Timeline.position`."""
    source: str
    filmed: bool
    earlier_ms: tuple[int, ...] = ()
    """Where it lay before other evidence moved it. The user may have answered it there."""

    @property
    def kind(self) -> str:
        return self.spot.kind

    @property
    def confidence(self) -> float:
        return self.spot.confidence

    def weighed(self, log_odds: float, why: str = "") -> "Candidate":
        evidence = (*self.spot.evidence, why) if why else self.spot.evidence
        spot = replace(self.spot, confidence=shifted(self.confidence, log_odds), evidence=evidence)
        return Candidate(spot, self.ms, self.source, self.filmed, self.earlier_ms)

    def moved(self, ms: int) -> "Candidate":
        return replace(self, spot=replace(self.spot, at=ms), ms=ms, earlier_ms=(*self.earlier_ms, self.ms))


def same_moment_ms(candidate: Candidate) -> int:
    """The cameras time an event more closely than speech does."""
    return _SEEN_APART_MS if "camera" in candidate.source else SAME_MOMENT_MS


def family(kind: str | None) -> str:
    """Types that two sources may give to one event."""
    return "goal" if kind in GOALS else "red_card" if kind in DISMISSALS else kind or ""


def placed(spots: Iterable[Spot], source: str, timeline: Timeline) -> Iterator[Candidate]:
    match = timeline.match
    for spot in spots:
        event = Event(spot.at)
        ms = timeline.video_ms(event)
        filmed = ms is not None and match.locate(ms) is not None
        if filmed or isinstance(spot.at, Clock) or not match.videos:
            yield Candidate(spot, timeline.position(event), source, filmed)


def scanned(scan: Scan) -> Iterator[Candidate]:
    """What sound hints at by itself. Weighing adds its evidence, as it does to any other."""
    whistles = [sound.start_ms for sound in scan.sounds if sound.kind == "whistle"]
    for sound in scan.sounds:
        protest = sound.kind == "swell" and any(abs(sound.start_ms - ms) <= _PROTEST_MS for ms in whistles)
        if not (protest or scan.in_replay(sound.start_ms)):
            for kind, chance in _SOUND_ALONE[sound.kind].items():
                yield Candidate(Spot(sound.start_ms, kind, chance), sound.start_ms, "scan", True)


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """One for each event, in time order. A second learned branch adds to the first; an echo adds nothing."""
    kept: dict[str, list[Candidate]] = {}
    for new in sorted(candidates, key=lambda one: (-one.confidence, one.ms)):
        own, apart = kept.setdefault(family(new.kind), []), _APART_MS.get(new.kind, same_moment_ms(new))
        index = next((i for i, old in enumerate(own) if abs(old.ms - new.ms) <= apart), None)
        if index is None:
            own.append(new)
        else:
            own[index] = _joined(own[index], new)
    return sorted((one for own in kept.values() for one in own), key=lambda one: (one.ms, one.kind))


def _joined(surer: Candidate, other: Candidate) -> Candidate:
    surer = replace(surer, earlier_ms=(*surer.earlier_ms, other.ms, *other.earlier_ms))
    if other.source in surer.source.split():
        return surer
    independent = "scan" not in (surer.source, other.source)
    spot = replace(
        surer.spot,
        confidence=1 - (1 - surer.confidence) * (1 - other.confidence * independent),
        measured=max(surer.spot.measured, other.spot.measured),
        evidence=tuple(
            dict.fromkeys((*surer.spot.evidence, *other.spot.evidence[:1] * (other.source != "scan")))
        ),
    )
    return replace(surer, spot=spot, source=f"{surer.source} {other.source}")
