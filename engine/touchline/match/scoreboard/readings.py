"""What a broadcast's scoreboard showed."""

from dataclasses import dataclass

from touchline.match.match import Score

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the upright picture."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The scoreboard in one picture. What could not be read is None."""

    ms: int = 0
    """The position in its video file."""
    clock_s: int | None = None
    """As displayed; where added time has a counter of its own, the two together."""
    score: Score | None = None
    """In the board's order, which need not be home first."""
    codes: tuple[str, str] | None = None
    """The teams as the board names them, in the same order."""
    added: bool = False
    """Whether the board marks the time as added."""

    @property
    def empty(self) -> bool:
        return self.clock_s is None and self.score is None


@dataclass(frozen=True)
class Board:
    """The scoreboard throughout one video file."""

    readings: tuple[Reading, ...] = ()
    """In time order, and only those that were needed. Until it is settled, empty ones mark its absence."""
    regions: tuple[Region, ...] = ()
    """Where each style of board was found."""
    settled: bool = False
    """Whether its kick-offs, cuts and score changes are narrowed down, so nothing is left to read."""
