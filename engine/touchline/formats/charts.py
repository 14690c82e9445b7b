"""The shot map and xG over time as SVG, for the window and the HTML report alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from touchline.match.facts import SIDES
from touchline.match.number_tables import Shot, Tables

WIDTH, HEIGHT = 440, 290
_METRE, _MARGIN = 4, 10
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 400, 14, 264
_MOST_TICKS = 6
Ink = Mapping[str, str]
"""The colours of `home`, `away`, `rule` and `soft`, in CSS."""


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    radius: float
    shot: Shot


@dataclass(frozen=True)
class Chart:
    svg: str
    marks: list[Mark]


def shot_map(tables: Tables, ink: Ink, titles: Mapping[int, str]) -> Chart | None:
    """The home team's shots lie on the left. A mark's area follows its xG, and a goal's is filled."""
    marks = []
    for shot in sorted(tables.shots, key=lambda shot: (shot.scored, -(shot.xg or 0))):
        if shot.place:
            x, y = (105 - shot.place[0], 68 - shot.place[1]) if shot.side == "home" else shot.place
            radius = 5 if shot.xg is None else max(3, 14 * math.sqrt(max(0, shot.xg)))
            marks.append(Mark(_MARGIN + x * _METRE, _MARGIN + y * _METRE, radius, shot))
    end = "M0 13.84h16.5v40.32H0M0 24.84h5.5v18.32H0M0 30.34h-1.5v7.32H0M16.5 26.69a9.15 9.15 0 0 1 0 14.62"
    pitch = (
        f'<g transform="translate({_MARGIN} {_MARGIN}) scale({_METRE})" '
        f'style="fill:none;stroke:{ink["rule"]};stroke-width:0.35"><path d="M0 0h105v68H0zM52.5 0v68"/>'
        f'<circle cx="52.5" cy="34" r="9.15"/><path d="{end}"/>'
        f'<path transform="rotate(180 52.5 34)" d="{end}"/></g>'
    )
    return _chart(pitch, marks, ink, titles) if marks else None


def xg_race(tables: Tables, ink: Ink, titles: Mapping[int, str]) -> Chart | None:
    """Each team's running total, with its goals marked."""
    shots = [(shot.minute, shot.xg, shot) for shot in tables.shots if shot.xg and shot.minute is not None]
    if not shots:
        return None
    totals = {side: sum(xg for _, xg, shot in shots if shot.side == side) for side in SIDES}
    step = 0.5 * max(1, math.ceil(max(totals.values()) / 0.5 / _MOST_TICKS))
    ticks = max(1, math.ceil(max(totals.values()) / step))

    def across(minute: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * minute / max(1, tables.breaks[-1]), 1)

    def up(xg: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * xg / (ticks * step), 1)

    grid = [f"M{_LEFT} {up(n * step)}H{_RIGHT}" for n in range(ticks + 1)]
    grid += [f"M{across(minute)} {_TOP}V{_BOTTOM}" for minute in tables.breaks]
    parts = [f'<path d="{"".join(grid)}" style="fill:none;stroke:{ink["rule"]}"/>']
    parts += [
        _text(_LEFT - 6, up(n * step) + 4, f"{n * step:.1f}", ink["soft"], "end") for n in range(ticks + 1)
    ]
    parts += [
        _text(across(n), _BOTTOM + 17, f"{n}'", ink["soft"]) for n in range(0, tables.breaks[-1] + 1, 15)
    ]
    marks, lower = [], min(SIDES, key=lambda side: totals[side])
    for side in SIDES:
        line, total = f"M{_LEFT} {_BOTTOM}", 0.0
        for minute, xg, shot in (each for each in shots if each[2].side == side):
            total += xg
            line += f"H{across(minute)}V{up(total)}"
            marks.append(Mark(across(minute), up(total), 5 if shot.scored else 2, shot))
        parts.append(f'<path d="{line}H{_RIGHT}" style="fill:none;stroke:{ink[side]};stroke-width:2"/>')
        y = max(up(total), up(max(totals.values())) + 13) if side == lower else up(total)
        parts.append(_text(_RIGHT + 7, y + 4, f"{total:.2f}", ink[side], "start"))
    return _chart("".join(parts), marks, ink, titles)


def _text(x: float, y: float, text: str, colour: str, anchor: str = "middle") -> str:
    style = f'font-size="12" text-anchor="{anchor}" style="fill:{colour}"'
    return f'<text x="{x}" y="{y}" {style}>{text}</text>'


def _chart(ground: str, marks: list[Mark], ink: Ink, titles: Mapping[int, str]) -> Chart:
    dots = (
        f'<circle cx="{mark.x:.1f}" cy="{mark.y:.1f}" r="{mark.radius:.1f}" '
        f'style="fill:{ink[mark.shot.side]};'
        f'fill-opacity:{1 if mark.shot.scored else 0.15};stroke:{ink[mark.shot.side]};stroke-width:1.3">'
        f"<title>{escape(titles.get(mark.shot.event, ''))}</title></circle>"
        for mark in marks
    )
    return Chart(f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{ground}{"".join(dots)}</svg>', marks)
