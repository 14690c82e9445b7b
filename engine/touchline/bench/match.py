"""A whole match through `touchline run`, beside the papers' recipe on the same video and anchors."""

import csv
import json
import random
import tempfile
from pathlib import Path
from typing import Any

from touchline.bench.processes import Run, run_function, run_touchline
from touchline.demo.sample import SAMPLE
from touchline.errors import TouchlineError
from touchline.match.clock import MINUTE, SECOND
from touchline.progress import Progress, silent

_RECIPE = "touchline.training.recipe"
_FOOTAGE = "touchline.bench.footage"
_MARGIN_MS = 15 * SECOND
_COSINE_ANCHORS = 8
_TYPES = {"shot": 20, "foul": 16, "corner": 10, "free_kick": 8, "offside": 4, "yellow_card": 3, "goal": 3}


def measure(
    clips: Path,
    minutes: float = 90,
    anchors: int = 70,
    keyframe_s: int = 2,
    recipe_anchors: int = 3,
    progress: Progress = silent,
) -> dict[str, Any]:
    seeded = random.Random(0)
    times = sorted(seeded.sample(range(_MARGIN_MS, round(minutes * MINUTE) - _MARGIN_MS), anchors))
    progress("Building the test video", 0, 0)
    video = run_function(_FOOTAGE, "long_video", clips=clips, minutes=minutes, keyframe_s=keyframe_s).result
    progress("Comparing the encoder with fp32 torch", 0, 0)  # First, as it also fills the model cache.
    checked = seeded.sample(times, min(_COSINE_ANCHORS, anchors))
    encoder = run_function(_RECIPE, "agreement", video=video, anchors=checked).result
    progress("Timing the decoder alone", 0, 0)
    floor = run_function(_FOOTAGE, "decode_only", video=video, anchors=times, size=encoder["size"])
    progress("Timing Touchline", 0, 0)
    ours, again = _analyse_twice(video, _events(times, seeded))
    figures = {
        "video": {"minutes": minutes, "keyframe_s": keyframe_s, "anchors": anchors, "file": video},
        "encoder": encoder,
        "decoding_alone": _cost(floor) | {"frames": floor.result},
        "touchline": _cost(ours),
        "after_one_edit": _cost(again),
    }
    if recipe_anchors:
        progress("Timing the papers' recipe", 0, 0)
        sampled = seeded.sample(times, min(recipe_anchors, anchors))
        recipe = run_function(_RECIPE, "time_recipe", video=video, anchors=sampled)
        stages = recipe.result
        estimate = stages.pop("loading") + anchors * sum(stages.values())
        figures["recipe"] = {
            "seconds_estimated": round(estimate, 1),
            "anchors_timed": len(sampled),
            "seconds_per_anchor": {stage: round(seconds, 2) for stage, seconds in stages.items()},
            "peak_mb": recipe.peak_mb,
            "times_slower": round(estimate / ours.seconds, 1),
        }
    return figures


def _events(times: list[int], seeded: random.Random) -> list[dict[str, object]]:
    kinds = seeded.choices(list(_TYPES), list(_TYPES.values()), k=len(times))
    players = seeded.choices([player for player in SAMPLE.match.squad if player.starter], k=len(times))
    return [
        {"time": ms / SECOND, "type": kind, "team": SAMPLE.match.team(player.side), "player": player.name}
        for ms, kind, player in zip(times, kinds, players, strict=True)
    ]


def _analyse_twice(video: str, events: list[dict[str, object]]) -> tuple[Run, Run]:
    """On a fresh library, and again once one event has another player."""
    with tempfile.TemporaryDirectory() as scratch:
        table, library, result = (Path(scratch, name) for name in ("events.csv", "library.db", "match.json"))

        def analyse() -> Run:
            with table.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(events[0]))
                writer.writeheader()
                writer.writerows(events)
            teams = "--home", SAMPLE.match.home, "--away", SAMPLE.match.away
            outputs = "-o", result, "-o", result.with_suffix(".srt")
            run = run_touchline("run", video, "--events", table, *teams, "--library", library, *outputs)
            written = json.loads(result.read_text("utf-8"))["events"]
            if [(e["player"], bool(e["commentary"])) for e in written] != [
                (e["player"], True) for e in events
            ]:
                raise TouchlineError("the timed run did not write a line for each event as it was given")
            return run

        first = analyse()
        events[len(events) // 2]["player"] = "Corin Latecome"
        return first, analyse()


def _cost(run: Run) -> dict[str, object]:
    return {"seconds": round(run.seconds, 2), "peak_mb": run.peak_mb}
