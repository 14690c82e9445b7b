"""A whole match through `touchline run`, beside the papers' recipe on the same video and anchors."""

import csv
import json
import random
import tempfile
from pathlib import Path
from typing import Any

from touchline.bench.processes import Measurement, run_function, run_touchline
from touchline.demo.sample import SAMPLE
from touchline.errors import TouchlineError
from touchline.match.clock import MINUTE, SECOND
from touchline.progress import Progress, silent

_RECIPE = "touchline.training.recipe"
_FOOTAGE = "touchline.bench.footage"
_MARGIN_MS = 15 * SECOND
_TYPES = {"shot": 20, "foul": 16, "corner": 10, "free_kick": 8, "offside": 4, "yellow_card": 3, "goal": 3}


def anchor_times(minutes: float, anchors: int) -> list[int]:
    return sorted(random.Random(0).sample(range(_MARGIN_MS, round(minutes * MINUTE) - _MARGIN_MS), anchors))


def measure(
    video: str, minutes: float, anchors: int = 70, recipe_anchors: int = 3, progress: Progress = silent
) -> dict[str, Any]:
    seeded, times = random.Random(1), anchor_times(minutes, anchors)
    progress("Timing the decoder alone", 0, 0)
    floor = run_function(_FOOTAGE, "decode_only", video=video, anchors=times, size=224)
    progress("Timing Touchline", 0, 0)
    ours, again, placed = _analyse_twice(video, _events(times, seeded))
    figures = {
        "device": run_function(__name__, "device_in_use").result,
        "decoding_alone": _cost(floor) | {"frames": floor.result},
        "touchline": _cost(ours) | {"placed_on_the_pitch": placed},
        "after_one_edit": _cost(again),
    }
    if recipe_anchors:
        progress("Timing bare marks, and the video alone", 0, 0)
        bare, alone = _analyse_once(video, times), _analyse_once(video, [])
        figures["bare_marks"] = _cost(bare)
        figures["video_alone"] = _cost(alone) | {"times_real_time": round(minutes * 60 / alone.seconds, 1)}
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
            "times_slower_than_bare_marks": round(estimate / bare.seconds, 1),
        }
    return figures


def device_in_use() -> str:
    from touchline.runtime.sessions import DEVICE_NAMES, accelerator

    return DEVICE_NAMES[accelerator()]


def _analyse_once(video: str, marks: list[int]) -> Measurement:
    with tempfile.TemporaryDirectory() as scratch:
        table, library, result = (Path(scratch, name) for name in ("marks.csv", "library.db", "match.json"))
        table.write_text("time,type\n" + "".join(f"{ms / SECOND},\n" for ms in marks), "utf-8")
        given = ("--events", table) if marks else ()
        return run_touchline("run", video, *given, "--include-suggested", "--library", library, "-o", result)


def _events(times: list[int], seeded: random.Random) -> list[dict[str, object]]:
    kinds = seeded.choices(list(_TYPES), list(_TYPES.values()), k=len(times))
    players = seeded.choices([player for player in SAMPLE.match.squad if player.starter], k=len(times))
    return [
        {"time": ms / SECOND, "type": kind, "team": SAMPLE.match.team(player.side), "player": player.name}
        for ms, kind, player in zip(times, kinds, players, strict=True)
    ]


def _analyse_twice(video: str, events: list[dict[str, object]]) -> tuple[Measurement, Measurement, int]:
    """On a fresh library, and again once one event has another player. Also how many events were placed."""
    with tempfile.TemporaryDirectory() as scratch:
        table, library, result = (Path(scratch, name) for name in ("events.csv", "library.db", "match.json"))

        def analyse() -> Measurement:
            with table.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(events[0]))
                writer.writeheader()
                writer.writerows(events)
            teams = "--home", SAMPLE.match.home, "--away", SAMPLE.match.away
            outputs = "-o", result, "-o", result.with_suffix(".srt")
            given = "--events", table, "--density", 1_000_000, *teams  # A line for every event.
            run = run_touchline("run", video, *given, "--library", library, *outputs)
            written = json.loads(result.read_text("utf-8"))["events"]
            if [(e["player"], bool(e["commentary"])) for e in written] != [
                (e["player"], True) for e in events
            ]:
                raise TouchlineError("the timed run did not write a line for each event as it was given")
            return run

        first = analyse()
        events_placed = json.loads(result.read_text("utf-8"))["events"]
        events[len(events) // 2]["player"] = "Corin Latecome"
        return first, analyse(), sum(event["location"] is not None for event in events_placed)


def _cost(run: Measurement) -> dict[str, object]:
    return {"seconds": round(run.seconds, 2), "peak_mb": run.peak_mb}
