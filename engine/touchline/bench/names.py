"""How long naming takes: for an event without a player, after an edit, and where players are known."""

import tempfile
import time
from pathlib import Path

from touchline.demo.spotlight import Direction
from touchline.evaluation.shirts import stored_match
from touchline.library import Library
from touchline.players.namer import name_players


def measure(count: int = 12, size: tuple[int, int] = (1280, 720), fps: int = 25) -> dict[str, float]:
    """On generated video with no scan, so finding the close-ups and loading the models are included."""
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        direction = Direction(lettering=True, size=size, fps=fps)
        match_id, truth = stored_match(library, Path(scratch) / "match.mp4", 0, count, direction)

        def seconds() -> float:
            start = time.perf_counter()
            name_players(library, match_id)
            return time.perf_counter() - start

        figures = {"s per nameless event": seconds() / count, "ms with nothing changed": 1000 * seconds()}
        named = [
            e.with_facts(player=truth[e.id].name, team=truth[e.id].side) for e in library.events(match_id)
        ]
        library.save_events(match_id, named[:1])
        figures["ms after one confirmation"] = 1000 * seconds()
        library.save_events(match_id, named)
        seconds()
        return figures | {"ms per event whose player is known": 1000 * seconds() / count}
