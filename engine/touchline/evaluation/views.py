"""Views, cuts, replays and sounds: on the corpus, which is model-labelled, and on generated matches."""

import tempfile
import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import touchline_resources
from touchline.demo.broadcasts import broadcast
from touchline.demo.render import render_match
from touchline.demo.script import Script
from touchline.library import Library
from touchline.match.broadcast import VIEWS, Scan
from touchline.match.clock import SECOND
from touchline.match.event_types import GOALS
from touchline.match.match import Match
from touchline.perception.scanner import scan_match
from touchline.perception.views import SIZE, view_of
from touchline.training.labelled_frames import decoded, view_labels
from touchline.video.probe import probe
from touchline.video.reader import upright_pixels

Figures = dict[str, dict[str, float]]
_WHISTLED = ("kickoff", "foul", "offside", "period_end")


def measure(corpus: Path) -> Figures:
    return measure_views(corpus) | measure_clips(corpus) | measure_generated()


def measure_views(corpus: Path) -> Figures:
    frames = decoded(corpus, view_labels("test"))
    pairs = Counter((row["view"], view_of(upright_pixels(frame, *SIZE))) for row, frame in frames)
    figures: Figures = {
        f"view {true}": {"frames": sum(pairs[true, said] for said in VIEWS)}
        | {f"said {said}": pairs[true, said] for said in VIEWS}
        for true in VIEWS
    }
    right = sum(pairs[view, view] for view in VIEWS)
    return {"views": {"frames": pairs.total(), "right": right, "accuracy": right / pairs.total()}, **figures}


def measure_clips(corpus: Path) -> Figures:
    labels = tomllib.loads((touchline_resources.FOLDER / "views" / "clips.toml").read_text("utf-8"))
    cuts, replays, whistles = Counter[str](), Counter[str](), Counter[str]()
    for path in sorted((corpus / "clips").rglob("*.mp4")):
        name, scan = path.relative_to(corpus / "clips").as_posix(), _scanned(path)
        truth = labels["clips"].get(name, {})
        cuts.update(_matched(truth.get("cuts", ()), [shot.start_ms for shot in scan.shots[1:]], 400))
        if name not in labels["unknown_replay"]:
            replays.update(_replayed_seconds(scan, [truth["replay"]] if "replay" in truth else []))
        if "replay" not in truth:
            whistles.update(_matched(truth.get("whistles", ()), _starts(scan, "whistle"), SECOND))
    return {"real cuts": dict(cuts), "real replay seconds": dict(replays), "real whistles": dict(whistles)}


def measure_generated(seeds: Sequence[int] = (11, 12, 13)) -> Figures:
    """Keyframes are 10 s apart, or at a cut. The last match has no scoreboard."""
    totals: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for seed in seeds:
            script, path = broadcast(seed, None if seed == seeds[-1] else "bar"), Path(scratch, f"{seed}.mp4")
            render_match(script, path, (640, 360), fps=5, keyframe_s=10)
            for name, counts in against_script(_scanned(path), script).items():
                totals.setdefault(f"generated {name}", Counter()).update(counts)
    return {name: dict(counts) for name, counts in totals.items()}


def against_script(scan: Scan, script: Script) -> dict[str, dict[str, int]]:
    whistles = [moment.position for moment in script.moments if moment.type in _WHISTLED]
    goals = [moment.position for moment in script.moments if moment.type in GOALS]
    roars = _matched(goals, _starts(scan, "swell"), SECOND)
    return {
        "replay seconds": _replayed_seconds(scan, list(script.replays.values())),
        "whistles": _matched(whistles, _starts(scan, "whistle"), 200),
        "swells at goals": {"true": roars["true"], "found": roars["found"]},
    }


def _scanned(path: Path) -> Scan:
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "scan.db")) as library:
        return scan_match(library, Match(videos=(probe(path).part,)))


def _starts(scan: Scan, kind: str) -> list[int]:
    return [sound.start_ms for sound in scan.sounds if sound.kind == kind]


def _matched(true: Sequence[int], said: Sequence[int], slack_ms: int) -> dict[str, int]:
    found = sum(any(abs(ms - other) <= slack_ms for other in said) for ms in true)
    return {"true": len(true), "found": found, "false": len(said) - found}


def _replayed_seconds(scan: Scan, spans: Sequence[Sequence[int]]) -> dict[str, int]:
    seconds = range(SECOND // 2, scan.shots[-1].end_ms, SECOND)
    pairs = Counter((any(start <= ms < end for start, end in spans), scan.in_replay(ms)) for ms in seconds)
    true, live = (pairs[kind, True] + pairs[kind, False] for kind in (True, False))
    return {"true": true, "found": pairs[True, True], "live": live, "false": pairs[False, True]}
