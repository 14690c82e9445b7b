"""Syncs generated broadcasts from their pictures alone, and compares the result with their scripts."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from touchline.demo.broadcasts import broadcast
from touchline.demo.render import render_match
from touchline.demo.scoreboard import STYLES
from touchline.demo.script import Script
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.match import Match
from touchline.perception.scanner import scan_match
from touchline.syncing import sync_match
from touchline.video.probe import probe

_SIZE, _FPS = (640, 360), 5
_SAME_GOAL_MS = 12 * SECOND
_FIRST_SEED = 100
"""The reader was developed on lower seeds."""


@dataclass(frozen=True)
class Outcome:
    kickoff_errors_ms: list[float]
    goal_errors_ms: list[int]
    """For each goal that was found once, for the right team and with the right score."""
    goals: int
    events: int


def measure_generated(each: int = 2) -> dict[str, dict[str, float]]:
    outcomes: dict[bool, list[Outcome]] = {False: [], True: []}
    with TemporaryDirectory() as folder:
        for seed, style in enumerate([*STYLES] * each, _FIRST_SEED):
            script, video = broadcast(seed, style), Path(folder, f"{seed}.mp4")
            render_match(script, video, _SIZE, _FPS)
            for scanned, found in outcomes.items():
                with Library(Path(folder, f"{seed}-{scanned}.db")) as library:
                    found.append(sync_generated(library, script, video, scanned))
            video.unlink()
    return {
        "generated matches, seeking": _summary(outcomes[False]),
        "generated matches, after a scan": _summary(outcomes[True]),
    }


def sync_generated(library: Library, script: Script, video: Path, scanned: bool) -> Outcome:
    """Only the teams' names are given: not the length of a half, and no event."""
    match = library.save_match(
        Match(home=script.match.home, away=script.match.away, videos=(probe(video).part,))
    )
    sync_match(library, match.id, scan_match(library, match) if scanned else None)
    report = library.report(match.id)
    kickoffs = report.timeline.kickoffs
    goals = [moment for moment in script.moments if moment.scores]
    errors = []
    for goal in goals:
        near = [e.moment for e in report.counted if abs(e.moment.position - goal.position) <= _SAME_GOAL_MS]
        if [(moment.credited, moment.score) for moment in near] == [(goal.credited, goal.score)]:
            errors.append(near[0].position - goal.position)
    off = [abs(kickoffs.get(period, float("inf")) - ms) for period, ms in script.match.kickoffs.items()]
    return Outcome(off, errors, len(goals), len(report.entries))


def _summary(outcomes: list[Outcome]) -> dict[str, float]:
    kickoffs = [ms for outcome in outcomes for ms in outcome.kickoff_errors_ms]
    errors = [abs(ms) for outcome in outcomes for ms in outcome.goal_errors_ms]
    return {
        "kick-offs": len(kickoffs),
        "within 1 s": sum(ms <= SECOND for ms in kickoffs),
        "worst s": max(kickoffs) / SECOND,
        "goals": sum(outcome.goals for outcome in outcomes),
        "found once": len(errors),
        "false goals": sum(outcome.events for outcome in outcomes) - len(errors),
        "mean error s": sum(errors) / max(len(errors), 1) / SECOND,
    }
