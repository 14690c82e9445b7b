"""The parts of `touchline bench`. Each is timed in processes of its own."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from touchline.bench.processes import run_function, run_python
from touchline.progress import Progress

Part = StrEnum(
    "Part",
    "match grid frames shortcuts scan board speech names knowledge lines feeds libraries window reel vision",
)
ON_VIDEO = ("match", "grid", "frames", "shortcuts", "scan", "reel")
_GRID = (
    ("224p", 70, 1),
    ("720p", 20, 1),
    ("720p", 70, 1),
    ("720p", 700, 1),
    ("1080p50", 70, 1),
    ("720p", 70, 10),
)
"""The video's standard, its anchors, and how many times the usual length it has."""


@dataclass(frozen=True)
class Inputs:
    """The fields are the options of `touchline bench`."""

    clips: Path | None
    minutes: float
    standard: str
    anchors: int
    keyframe_s: int
    recipe_anchors: int
    matches: int
    commentary: Path | None
    corpus: Path | None


def run_part(part: str, inputs: Inputs, progress: Progress) -> Any:
    from touchline.bench import frames, match, scan

    if part == "window":
        return json.loads(run_python("-m", "touchline_app.bench").output)
    if part == "grid":
        cells = (
            replace(
                inputs, standard=standard, anchors=anchors, minutes=inputs.minutes * times, recipe_anchors=0
            )
            for standard, anchors, times in _GRID
        )
        return {
            f"{c.standard}, {c.minutes:g} min, {c.anchors} anchors": run_part("match", c, progress)
            for c in cells
        }
    if part == "board":
        video = run_function("touchline.bench.board", "board_video", minutes=inputs.minutes).result
        return run_function("touchline.bench.board", "measure", video=video).result
    if part not in ON_VIDEO:
        large = {"matches": inputs.matches}
        options: dict[str, Any] = {
            "speech": {"clip": inputs.commentary or ""},
            "vision": {"corpus": inputs.corpus},
            "knowledge": large,
            "libraries": large,
        }
        return run_function(f"touchline.bench.{part}", "measure", **options.get(part, {})).result
    video = _video(inputs)
    if part == "match":
        return match.measure(video, inputs.minutes, inputs.anchors, inputs.recipe_anchors, progress)
    if part == "reel":
        return run_function("touchline.bench.reel", "measure", video=video).result
    if part == "scan":
        return scan.measure(video)
    return (frames.measure if part == "frames" else frames.shortcuts)(video, inputs.minutes)


def _video(inputs: Inputs) -> str:
    form = {"minutes": inputs.minutes, "keyframe_s": inputs.keyframe_s, "standard": inputs.standard}
    return str(run_function("touchline.bench.footage", "long_video", clips=inputs.clips, **form).result)
