"""Who took part in an event: the candidates, the evidence for each, and their ranking."""

from dataclasses import dataclass
from typing import Literal, Protocol

from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player

Cue = Literal["speech", "number", "name", "kit", "face", "position", "context"]
"""`name` is a name in the picture, on a shirt or in a graphic."""


Colour = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Sighting:
    """Something read in one picture. It owes nothing to the line-ups, so it outlasts edits to them."""

    kind: Literal["number", "shirt_name", "graphic", "face"]
    text: str
    """For a face, the name of the squad photo that it matches."""
    confidence: float
    height: float
    """As a share of the picture's."""
    across: float
    """Its centre, from 0 at the left to 1."""
    colour: Colour | None = None
    """Of the shirt around it."""
    crop: bytes = b""


@dataclass(frozen=True, slots=True)
class CloseUp:
    """One frame of a close or medium view."""

    ms: int
    take_ms: int
    """When its camera shot began, as far as is known."""
    sightings: tuple[Sighting, ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    cue: Cue
    words: str
    """For the user, as plain text: `Number 9 on a red shirt, 3 s after`."""
    video_ms: int | None = None
    crop: bytes = b""
    """A small JPEG of what was read."""


@dataclass(frozen=True, slots=True)
class Candidate:
    player: Player
    probability: float = 0.0
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: tuple[Candidate, ...]
    """Best first."""
    player_confidence: float = 0.0
    """The precision measured for names as probable as the first; 0 where none was measured."""
    side: Side | None = None
    side_confidence: float = 0.0

    def share(self, side: Side) -> float:
        return sum(candidate.probability for candidate in self.candidates if candidate.player.side == side)

    @property
    def likelier_side(self) -> Side:
        return max(SIDES, key=self.share)


@dataclass(frozen=True, slots=True)
class Question:
    """All that is known of an event whose player is not. Nothing in it comes from the answer."""

    event_id: int
    type: str | None
    text: str
    """The anonymous comment, if one was imported."""
    side: Side | None
    """The team, if a source gives it."""
    teams: tuple[str, str]
    clock: str
    video_ms: int | None
    ranking: Ranking
    """The default ranker's answer: every candidate, with evidence."""
    speech: tuple[tuple[int, str], ...] = ()
    """What was said nearby: milliseconds from the event, and the words."""
    previous: str = ""
    """The event before, in words."""
    key_events: tuple[str, ...] = ()
    """Goals and cards so far, in words."""
    kits: tuple[str, str] = ("", "")
    """The home and away colours in words, where known."""
    frame_weights: tuple[tuple[int, float], ...] = ()
    """The video position of each encoded frame, and its share of the Q-Former's attention."""


class Reasoner(Protocol):
    """An alternative to the default ranker."""

    name: str
    """Answers are stored under it, so it changes with the model."""

    def rank(self, question: Question) -> Ranking:
        """The question's candidates in a new order. Confidences under 0.95 leave the event unnamed."""
        ...
