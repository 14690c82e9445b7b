"""The clock and score on screen, in the styles of several invented broadcasters."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from touchline.demo.script import Script
from touchline.demo.shapes import INK, WHITE, Colour, label, rgb
from touchline.match.clock import MINUTE, SECOND, Clock
from touchline.match.facts import SIDES
from touchline.match.match import Score

TAKEN_BACK_MS = 18 * SECOND
"""How long a disallowed goal stands on the board."""
_GOLD, _NAVY, _RED, _MINT = (250, 214, 80), (24, 44, 112), (190, 30, 44), (90, 240, 170)


class Cell(NamedTuple):
    text: str
    """With fields to fill. A cell whose fields are empty is left out."""
    x: float
    row: int
    width: float
    """Like `x`, in heights of a row."""
    fill: Colour | int
    """A colour, or the place on the board of the team whose kit gives it."""
    ink: Colour = WHITE


@dataclass(frozen=True)
class Style:
    cells: tuple[Cell, ...]
    corner: tuple[float, float] = (0.0255, 0.0455)
    """As shares of the picture."""
    added_time: Literal["plus", "runs_on", "counter", "stops"] = "runs_on"
    """45+1:12; 46:12; 45:00 with 1:12 beside it; or just 45:00."""
    restarts: bool = False
    """Whether each period's clock starts at 00:00."""
    opacity: float = 1


STYLES = {
    "bar": Style(
        (Cell("{clock}", 0, 0, 3, WHITE, INK), Cell(" ", 3, 0, 0.2, 0), Cell("{code[0]}", 3.2, 0, 2, INK),
         Cell("{goals[0]} - {goals[1]}", 5.2, 0, 2.2, _GOLD, INK), Cell("{code[1]}", 7.4, 0, 2, INK),
         Cell(" ", 9.4, 0, 0.2, 1)),
        added_time="plus",
    ),
    "stack": Style(
        (Cell("{code[0]}", 0, 0, 2, _NAVY), Cell("{goals[0]}-{goals[1]}", 2, 0, 2.2, _MINT, INK),
         Cell("{code[1]}", 4.2, 0, 2, _NAVY), Cell("{clock}", 2, 1, 2.2, WHITE, INK)),
        corner=(0.07, 0.06),
    ),
    "names": Style(
        (Cell("{name[0]}", 0, 0, 5, WHITE, INK), Cell("{goals[0]}:{goals[1]}", 5, 0, 1.6, _RED),
         Cell("{name[1]}", 6.6, 0, 5, WHITE, INK), Cell("{clock}", 11.6, 0, 2.4, INK),
         Cell("{allowed}", 10.4, 1, 1.2, _NAVY), Cell("{counter}", 11.6, 1, 2.4, WHITE, INK)),
        corner=(0.48, 0.05), added_time="counter",
    ),
    "boxes": Style(
        (Cell("{clock}", 0, 0, 2.5, INK, _GOLD), Cell("{code[0]}", 2.6, 0, 2, INK),
         Cell("{goals[0]}", 4.7, 0, 1, INK, _MINT), Cell("{goals[1]}", 5.8, 0, 1, INK, _MINT),
         Cell("{code[1]}", 6.9, 0, 2, INK)),
        restarts=True, opacity=0.75,
    ),
    "rows": Style(
        (Cell("{code[0]}", 0, 0, 2.2, _NAVY), Cell("{goals[0]}", 2.2, 0, 1.1, WHITE, INK),
         Cell("{code[1]}", 0, 1, 2.2, _NAVY), Cell("{goals[1]}", 2.2, 1, 1.1, WHITE, INK),
         Cell("{clock}", 3.5, 1, 2.4, INK), Cell("{allowed}", 5.9, 1, 1.2, _RED)),
        corner=(0.05, 0.82), added_time="stops",
    ),
}  # fmt: skip


class Display(NamedTuple):
    clock: str
    score: Score
    """In the board's order."""
    counter: str = ""
    allowed: str = ""
    """The added minutes that the referee announced."""


def displayed(script: Script, video_ms: int) -> Display | None:
    """None while the board is off. The clock stands still before kick-off and after the period."""
    hidden = any(start <= video_ms < end for start, end in (*script.replays.values(), *script.breaks))
    if hidden or script.coverage.style is None:
        return None
    style, periods, kickoffs = STYLES[script.coverage.style], script.match.periods, script.timeline.kickoffs
    period = max((number for number, start in kickoffs.items() if start <= video_ms), default=1)
    ends = [m.position for m in script.moments if m.type == "period_end" and m.position > kickoffs[period]]
    played = max(min([video_ms, *ends]) - kickoffs[period], 0)
    start, length = 0 if style.restarts else periods.start(period), periods.length(period)
    score = _score(script, video_ms - script.coverage.score_delay_ms)
    if style.added_time == "plus":
        return Display(periods.display(Clock(period, played)).zfill(5), score)
    if style.added_time == "runs_on" or played <= length:
        return Display(_minutes(start + played).zfill(5), score)
    counter = _minutes(played - length) if style.added_time == "counter" else ""
    return Display(_minutes(start + length).zfill(5), score, counter, "+2")


def _minutes(ms: int) -> str:
    return f"{ms // MINUTE}:{ms % MINUTE // SECOND:02}"


def _score(script: Script, ms: int) -> Score:
    sides = [m.credited for m in script.moments if m.position <= ms] + [
        m.side
        for m in script.moments
        if m.facts.get("outcome") == "disallowed" and m.position <= ms < m.position + TAKEN_BACK_MS
    ]
    home, away = sides.count("home"), sides.count("away")
    return (away, home) if script.coverage.away_first else (home, away)


def draw_scoreboard(picture: np.ndarray, script: Script, display: Display) -> None:
    style = STYLES[script.coverage.style or ""]
    sides = SIDES[::-1] if script.coverage.away_first else SIDES
    names = [(script.match.team(side) or side).upper() for side in sides]
    fields = {
        **display._asdict(),
        "goals": display.score,
        "name": names,
        "code": [name[:3] for name in names],
    }
    height = picture.shape[0] // 16
    left, top = round(style.corner[0] * picture.shape[1]), round(style.corner[1] * picture.shape[0])
    for cell in style.cells:
        if text := cell.text.format(**fields):
            fill = rgb(script.match.colours[sides[cell.fill]]) if isinstance(cell.fill, int) else cell.fill
            start, end = (left + round(x * height) for x in (cell.x, cell.x + cell.width))
            panel = picture[top + cell.row * height :][:height, start:end]
            panel[:] = panel * (1 - style.opacity) + np.multiply(fill, style.opacity)
            label(panel, text, panel.shape[1] / 2, height / 2, height * 0.46, cell.ink)
