"""Does the visual branch learn? It is trained on generated shots whose outcome only the picture tells."""

import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from touchline.commentary.event_brief import describe
from touchline.demo.shots import ANCHOR_MS, OUTCOMES, render_shot
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.perception.soccernet import ClipSource
from touchline.progress import silent
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.training.calibration import score_cases
from touchline.training.material import Material, add_library
from touchline.training.plan import Plan, carry_out
from touchline.training.presets import COMPACT, Part, Schedule
from touchline.video.probe import probe

_BRIEF_PART = Part(Schedule(1, 2e-3, 32), width=32, layers=1)
_PRESET = replace(
    COMPACT,
    parts={
        "describer": Part(Schedule(8, 2e-3, 32), width=96, layers=2),
        "context": _BRIEF_PART,
        "augmenter": _BRIEF_PART,
    },
    own_examples={"describer": 200, "context": 64, "augmenter": 64},
)


def picture_trial(folder: Path, training_clips: int = 240, test_clips: int = 120) -> dict[str, Any]:
    """Train through the library route, then ask for the outcome of clips with other seeds."""
    _tag_shots(folder / "train", range(training_clips))
    _tag_shots(folder / "test", range(training_clips, training_clips + test_clips))
    plan = Plan(
        folder / "weights",
        preset=_PRESET,
        from_library=True,
        library=folder / "train.db",
        from_picture="outcome",
    )
    weights = carry_out(plan)
    test = Material()
    with Library(folder / "test.db") as library:
        add_library(test, library, ClipSource(DEFAULT_ENCODER, library, silent))
    briefs = [describe(report.entries[0].moment, report.match) for report, _ in test.tagged]
    clips = [clip for _, found in test.tagged for clip in found.values()]
    asking = replace(weights, picture_fact="outcome")

    def accuracy(shown: list[Any]) -> dict[str, float]:
        told = score_cases(asking, zip(briefs, shown, strict=True))
        return {"clips": told.asked, "outcome right %": round(100 * told.right / told.asked, 1)}

    return {
        "chance": {"outcome right %": round(100 / len(OUTCOMES), 1)},
        "trained, generated video": accuracy(clips)
        | {"licensed to say it": weights.picture_fact is not None},
        "trained, frames shuffled among clips": accuracy(random.Random(0).sample(clips, len(clips))),
    }


def _tag_shots(folder: Path, seeds: range) -> None:
    folder.mkdir()
    with Library(folder.with_suffix(".db")) as library:
        for seed in seeds:
            path, outcome = folder / f"{seed}.mp4", OUTCOMES[seed % len(OUTCOMES)]
            render_shot(path, outcome, seed)
            match = library.save_match(Match(home="Northfield", away="Eastbrook", videos=(probe(path).part,)))
            shot = Event(ANCHOR_MS).with_facts(type="shot", team="home", player="Example", outcome=outcome)
            library.save_events(match.id, [shot])
