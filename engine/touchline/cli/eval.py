"""`touchline eval`."""

import json
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from touchline.cli.shared import JsonOption, WeightsOption, tell
from touchline.errors import InputError, TouchlineError


class Part(StrEnum):
    captions = "captions"
    retrieval = "retrieval"
    ablations = "ablations"
    scenes = "scenes"
    pictures = "pictures"
    scoreboards = "scoreboards"
    vision = "vision"
    causes = "causes"
    exports = "exports"
    events = "events"
    best_guess = "best-guess"
    camera_gap = "camera-gap"
    feeds = "feeds"
    retellings = "retellings"
    vision_facts = "vision-facts"
    numbers = "numbers"
    views = "views"
    spotting = "spotting"
    players = "players"
    shirts = "shirts"
    questions = "questions"
    knowledge = "knowledge"
    language = "language"


_USUAL = [Part.captions, Part.retrieval, Part.ablations, Part.spotting, Part.players, Part.knowledge]


def command(
    corpus: Annotated[Path | None, typer.Argument(help="The folder that `touchline train` takes.")] = None,
    parts: Annotated[
        list[Part] | None,
        typer.Option(
            "--part",
            help="Default: captions, retrieval, ablations, spotting, players and knowledge. Repeatable.",
        ),
    ] = None,
    peers: Annotated[
        list[Path] | None, typer.Option("--peer", help="Score another system's CSV. Repeatable.")
    ] = None,
    soccernet: Annotated[
        Path | None, typer.Option(help="Videos or features of the test matches, for ablations.")
    ] = None,
    lines: Annotated[
        Path | None, typer.Option(help="Write each line beside its facts, as JSON lines.")
    ] = None,
    weights: WeightsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure quality on the corpus's test data."""
    if not (find_spec("pycocoevalcap") and find_spec("sklearn")):
        raise TouchlineError('eval needs the eval extra: pip install -e ".[eval]" in the Touchline folder')
    from touchline.evaluation.parts import Setting, run_part
    from touchline.evaluation.peers import peer_scores

    chosen = parts or ([] if peers else _USUAL)
    if corpus is None and set(chosen) - {Part.pictures}:
        raise InputError("name the corpus folder, or give --peer")
    results: dict[str, dict[str, Any]] = (
        {"peers": {path.name: peer_scores(path) for path in peers}} if peers else {}
    )
    for part in chosen:
        tell([f"Measuring {part}"])
        results[part] = run_part(part, Setting(corpus or Path(), weights, soccernet, lines))
    if as_json:
        print(json.dumps(results, indent=1))
        return
    for heading, rows in results.items():
        for label, figures in rows.items():
            print(f"{heading}: {label}")
            for name, value in figures.items():
                print(f"  {name:<42}{'unmeasured' if value is None else value}")
