"""The clock and score in the corner of the picture."""

import numpy as np

from touchline.demo.drawing import INK, WHITE, label, rgb
from touchline.demo.script import Script
from touchline.match.clock import SECOND, Clock
from touchline.match.facts import SIDES

SCORE_DELAY_MS = SECOND
"""The score changes once the ball is in the net."""


def reading(script: Script, video_ms: int) -> tuple[str, str]:
    """The clock and the score as shown. The clock stands still before kick-off and after the period."""
    periods, kickoffs = script.match.periods, script.timeline.kickoffs
    period = max((number for number, start in kickoffs.items() if start <= video_ms), default=1)
    ends = [m.position for m in script.moments if m.type == "period_end" and m.position > kickoffs[period]]
    clock = Clock(period, max(min([video_ms, *ends]) - kickoffs[period], 0))
    scores = [m.score for m in script.moments if m.score and m.position + SCORE_DELAY_MS <= video_ms]
    home, away = scores[-1] if scores else (0, 0)
    return periods.display(clock).zfill(5), f"{home} - {away}"


def scoreboard(script: Script, clock: str, score: str, height: int) -> np.ndarray:
    home, away = ((script.match.team(side) or side)[:3].upper() for side in SIDES)
    kits = [rgb(script.match.colours[side]) for side in SIDES]
    cells = (
        (clock, 2.6, WHITE, INK), ("", 0.2, kits[0], INK), (home, 2, INK, WHITE),
        (score, 2.2, (250, 214, 80), INK), (away, 2, INK, WHITE), ("", 0.2, kits[1], INK),
    )  # fmt: skip
    panels = []
    for text, width, fill, ink in cells:
        panel = np.full((height, round(width * height), 3), fill, np.uint8)
        label(panel, text, panel.shape[1] / 2, height / 2, height * 0.46, ink)
        panels.append(panel)
    return np.concatenate(panels, axis=1)
