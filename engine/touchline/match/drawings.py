"""What an analyst draws on a paused frame."""

from dataclasses import dataclass
from typing import Literal

from touchline.match.clock import SECOND

Point = tuple[float, float]
Kind = Literal["arrow", "line", "ring", "spotlight", "zone", "text"]
KINDS: tuple[Kind, ...] = ("arrow", "line", "ring", "spotlight", "zone", "text")
Homography = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Shape:
    kind: Kind
    points: tuple[Point, ...]
    """Arrow and line: from, to. Ring and spotlight: the centre (a player's feet), then perhaps a point on the
    rim. Zone: two opposite corners, or every corner. Text: its centre."""
    colour: str = "#ffd60a"
    text: str = ""
    on_pitch: bool = False
    """Whether the points are metres on 105 x 68, rather than shares of the upright picture's sides."""
    path: tuple[tuple[int, float, float], ...] = ()
    """For a ring that follows a player as the video plays: (position, x, y) of the feet, in shares."""


@dataclass(frozen=True)
class Drawing:
    """The shapes on one frame. Immutable, so an earlier value saved again is an undo."""

    at_ms: int
    """The frame's position in the match's video. A frame has one drawing."""
    shapes: tuple[Shape, ...] = ()
    hold_ms: int = 3 * SECOND
    """How long the picture stands still, with the shapes on it, when presented or exported."""
    homography: Homography | None = None
    """From shares of the picture to metres, where the pitch was registered in this frame."""

    @property
    def followed(self) -> tuple[int, int] | None:
        """From when to when rings follow players."""
        times = [step[0] for shape in self.shapes for step in shape.path]
        return (min(times), max(times)) if times else None
