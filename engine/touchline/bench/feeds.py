"""From a provider-sized feed to subtitles, through the command line and a new library, with no video."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EVENTS = 3500
_MATCH_S = 95 * 60
_PER_MATCH = {
    "pass": 2780, "dribble": 200, "tackle": 150, "interception": 100, "clearance": 60, "throw_in": 45,
    "cross": 40, "foul": 28, "free_kick": 28, "shot": 26, "goal_kick": 15, "corner": 11, "offside": 4,
    "substitution": 6, "yellow_card": 4, "goal": 3,
}  # fmt: skip
_TAGGED = ("foul", "free_kick", "shot", "corner", "offside", "yellow_card", "goal")


def write_feed(path: Path, events: int, narrated_only: bool = False) -> None:
    """Generated events at a real match's rate, so that ten times the events also need ten times the lines."""
    rng = random.Random(0)
    kinds = [kind for kind, count in _PER_MATCH.items() for _ in range(count * events // EVENTS)]
    if narrated_only:  # As an analyst would tag a match.
        kinds = rng.choices(list(_TAGGED), [_PER_MATCH[kind] for kind in _TAGGED], k=events)
    rng.shuffle(kinds)
    rows = ["time,type,team,player,outcome"]
    for index, kind in enumerate(kinds):
        team = rng.choice(("Northfield", "Eastbrook"))
        outcome = rng.choice(("saved", "blocked", "off_target")) if kind == "shot" else ""
        player = f"{rng.choice(('Alex', 'Sam', 'Jo', 'Kit'))} {team[:-5]}{rng.choice(('by', 'son', 'ley'))}"
        rows.append(f"{index * _MATCH_S / min(events, EVENTS):.2f},{kind},{team},{player},{outcome}")
    path.write_text("\n".join(rows), "utf-8")


def _seconds(events: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_feed(folder / "feed.csv", events)
        command = [sys.executable, "-m", "touchline", "run"]
        options = ["--events", "feed.csv", "-o", "feed.srt", "--library", "library.db"]
        started = time.perf_counter()
        subprocess.run([*command, *options], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - started


def measure() -> dict[str, float]:
    """Wall time of the whole process, start-up included."""
    single, tenfold = _seconds(EVENTS), _seconds(10 * EVENTS)
    return {"feed_3500_s": single, "feed_35000_s": tenfold, "feed_tenfold_ratio": tenfold / single}
