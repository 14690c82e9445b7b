"""A fact: one value that commentary may state, and who vouches for it."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["user", "feed", "scoreboard", "vision", "picture", "speech", "spotter", "identity"]
Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")

RANK: dict[Source, int] = {
    "user": 3, "feed": 2, "scoreboard": 1, "vision": 0, "picture": 0, "speech": 0, "spotter": 0,
    "identity": -1,
}  # fmt: skip
SPOKEN_CONFIDENCE = 0.95
"""A model reports the precision measured at its score as confidence; below this it stays unsaid."""


@dataclass(frozen=True, slots=True)
class Fact:
    """One value from one source. An empty value from the user hides what others said."""

    name: str
    value: str
    source: Source = "user"
    confidence: float = 1.0
    origin: str = ""
    """The imported file that it came from, if any."""


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"
