"""How well shirts are read: on real crops, and from pixels to names on generated matches."""

import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from touchline.demo.spotlight import Direction, film_spotlights
from touchline.library import Library
from touchline.match.lineups import Player
from touchline.perception.ocr import shared_ocr
from touchline.perception.shirts.numbers import read_numbers
from touchline.perception.shirts.reader import LEAST_CONFIDENCE
from touchline.players.namer import name_players
from touchline.training.shirt_corpus import shirt_crops
from touchline.video.probe import probe

_DIRECTIONS = {
    "every close-up on the player": Direction(),
    "clashing kits": Direction(clashing=True),
    "a third on others, half unreadable": Direction(stray=0.33, hidden=0.5),
    "a third on others, all readable": Direction(stray=0.33),
}
_EVENTS, _FIRST_SEED = 20, 100


def measure(corpus: Path, matches: int = 3) -> dict[str, dict[str, float]]:
    figures = {"real crops, unseen tracks": real_crops(corpus)}
    for place, (label, direction) in enumerate(_DIRECTIONS.items()):
        seeds = range(_FIRST_SEED, _FIRST_SEED + (max(1, matches // 2) if place else matches))
        totals: Counter[str] = Counter()
        for seed in seeds:
            totals.update(generated(seed, direction))
        figures[f"generated, {label}"] = dict(totals)
    return figures


def real_crops(corpus: Path) -> dict[str, float]:
    crops, numbers, tracks = zip(*shirt_crops(corpus, "test"), strict=True)
    readings, votes = read_numbers(crops), defaultdict[str, dict[int | None, float]](dict)
    for track, (number, confidence) in zip(tracks, readings, strict=True):
        votes[track][number] = votes[track].get(number, 0) + confidence
    right = np.array([number for number, _ in readings]) == numbers
    used = np.array([confidence >= LEAST_CONFIDENCE for _, confidence in readings])
    worn = dict(zip(tracks, numbers, strict=True))
    shares = {
        "right %": right,
        "confident %": used,
        "right % of those": right[used],
        "tracks right by vote %": [max(own, key=own.__getitem__) == worn[t] for t, own in votes.items()],
        "right %, OCR alone": [
            text.text == str(number)
            for text, number in zip(shared_ocr().read(crops, "0123456789"), numbers, strict=True)
        ],
    }
    return {"crops": len(crops)} | {
        name: round(100 * float(np.mean(hits)), 1) for name, hits in shares.items()
    }


def generated(seed: int, direction: Direction, count: int = _EVENTS) -> dict[str, int]:
    """Given the video, the line-ups, and each event's time and type."""
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        match_id, truth = stored_match(library, Path(scratch) / "match.mp4", seed, count, direction)
        name_players(library, match_id)
        named = {entry.event.id: entry.moment.player for entry in library.report(match_id).entries}
        rankings = library.rankings(match_id)
    return {
        "events": count,
        "named rightly": sum(named[id_] == player.name for id_, player in truth.items()),
        "named wrongly": sum(named[id_] not in (None, player.name) for id_, player in truth.items()),
        "first in the ranking": sum(rankings[id_].candidates[0].player == p for id_, p in truth.items()),
    }


def stored_match(
    library: Library, video: Path, seed: int, count: int, direction: Direction
) -> tuple[int, dict[int, Player]]:
    """A generated match's id, and the player of each event by id."""
    match, events, truth = film_spotlights(video, seed, count, direction)
    match = library.save_match(replace(match, videos=(probe(video).part,)))
    saved = library.save_events(match.id, events)
    return match.id, {event.id: player for event, player in zip(saved, truth, strict=True)}
