"""The stretch of the match that the timeline shows."""

from dataclasses import dataclass, replace

from touchline.match.clock import MINUTE, SECOND

SHORTEST_MS = 400
_TICK_STEPS = (
    20, 40, 100, 200, 500, *(n * SECOND for n in (1, 2, 5, 10, 15, 30)),
    *(n * MINUTE for n in (1, 2, 5, 10, 15, 30, 60, 180, 600)),
)  # fmt: skip


@dataclass(frozen=True)
class Axis:
    span: int = SECOND
    start: float = 0
    length: float = SECOND
    left: int = 0
    width: int = 1

    def x(self, position: float) -> float:
        return self.left + (position - self.start) * self.width / self.length

    def position(self, x: float) -> int:
        return round(self.start + (x - self.left) * self.length / self.width)

    @property
    def end(self) -> float:
        return self.start + self.length

    @property
    def whole(self) -> bool:
        return self.length >= self.span

    def showing(self, start: float, length: float) -> "Axis":
        length = min(max(length, SHORTEST_MS), self.span)
        return replace(self, start=min(max(start, 0), self.span - length), length=length)

    def zoomed(self, factor: float, around: int) -> "Axis":
        length = self.showing(0, self.length / factor).length
        return self.showing(around - (around - self.start) * length / self.length, length)

    def including(self, position: int) -> "Axis":
        inside = self.start <= position <= self.end
        return self if inside else self.showing(position - self.length * 0.2, self.length)

    def tick_step(self, least_pixels: int) -> int:
        least = least_pixels * self.length / self.width
        return next((step for step in _TICK_STEPS if step >= least), _TICK_STEPS[-1])
