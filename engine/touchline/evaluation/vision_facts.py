"""How often the facts that pictures give are right, among those that pass the bar for being spoken."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import dist
from pathlib import Path

import numpy as np

from touchline.evaluation.vision import Figures, by_time, matched, tracks_of
from touchline.evaluation.vision_labels import Truth, stills, team_clips, tracked_clip
from touchline.match.pitch import STANDARD, Point
from touchline.match.plays import Play, Question, event_zone, turned, zone_of
from touchline.match.tracks import STEP_MS, Person, Sight
from touchline.perception.vision.clips import see_still, sights_of
from touchline.perception.vision.plays import WINDOWS_MS, holder, holding_kit, in_box, read_play
from touchline.perception.vision.tracker import track

Verdicts = Iterator[tuple[str, bool | None]]
"""None where nothing was said."""
STRIKES: dict[str, tuple[int, Point, int]] = {
    "goals/messi.mp4": (1250, (84.5, 35.5), 0),
    "goals/tatsuya_ito.mp4": (2900, (89.5, 36.5), 1),
    "goals/yamal.mp4": (7450, (90.5, 46.5), 1),
    "open-play/12_ManchesterCity-Sevilla_66_74.mp4": (4500, (16.0, 44.0), 1),
    "open-play/14_Psg-Olympique_156_164.mp4": (5450, (90.0, 35.0), 1),
    "open-play/16_RealMadrid-Shakhtar_20_29.mp4": (7800, (87.5, 34.5), 0),
    "attack/soccer.mp4": (20_500, (101.5, 37.5), 0),
}
"""When, where and by which kit the corpus's shots were struck, model-labelled with our own fit drawn on."""
_TAG_DELAYS_MS = range(0, 2001, 400)
_NEAR_M = 3.0


def measure(corpus: Path, split: str = "test") -> dict[str, Figures]:
    counts: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
    for verdicts in (_on_the_ball, _formations, _strikes):
        for name, right in verdicts(corpus, split):
            counts[name][right] += 1
    return {
        name: {"asked": count.total(), "said": count[True] + count[False], "right": count[True]}
        for name, count in counts.items()
    }


def _plays(path: Path, times: list[int], question: Question) -> Iterator[Play]:
    """Each from its own few frames, as for a tagged event."""
    before, after = WINDOWS_MS[question]
    first = max(0, min(times) + before) // STEP_MS * STEP_MS
    sights = list(sights_of(path, range(first, max(times) + after + STEP_MS, STEP_MS), STANDARD))
    for ms in times:
        window = [sight for sight in sights if before - STEP_MS < sight.ms - ms < after + STEP_MS]
        yield read_play(track(window, STANDARD), ms, question, STANDARD)


def _on_the_ball(corpus: Path, split: str) -> Verdicts:
    """The true ball is put on the pitch through our own fit, which is measured apart."""
    path, truths = tracked_clip(corpus, split)
    times, tracks = (
        [ms for ms in truths if ms % STEP_MS == 0][1:-1],
        tracks_of(path, min(truths), max(truths)),
    )
    for ms, play in zip(times, _plays(path, times, "ball"), strict=True):
        sight, truth = tracks.at(ms) or Sight(), truths[ms]
        if truth.ball is not None and (true := sight.place(tuple(truth.ball))):
            yield (
                "place within 3 m, tracks",
                dist(play.place, true) <= _NEAR_M if play.place and play.doubt_m else None,
            )
            yield (
                "kit with the ball, tracks",
                _has_the_ball(sight, truth) if play.holder is not None else None,
            )
    for picture, truth in stills(corpus, "scouting", split):
        sight = see_still(picture, STANDARD)
        if truth.ball is not None and (true := sight.place(tuple(truth.ball))):
            place = sight.place(sight.ball.point) if sight.ball and holder(sight) else None
            yield "place within 3 m, one scouting frame", dist(place, true) <= _NEAR_M if place else None
            yield "kit with the ball, one scouting frame", _has_the_ball(sight, truth)


def _has_the_ball(sight: Sight, truth: Truth) -> bool | None:
    """Whether it is the kit, as we split them, of the true person nearest to the true ball."""
    feet = np.c_[truth.boxes[:, ::2].mean(1), truth.boxes[:, 3]]
    nearest = np.linalg.norm((feet - truth.ball) * (sight.aspect, 1), axis=1).argmin()
    kits = [person.kit for person, _ in matched(sight, Truth(truth.boxes[[nearest]], truth.labels))]
    return None if (kit := holding_kit(sight)) is None else kits == [kit]


def _formations(corpus: Path, split: str) -> Verdicts:
    """In `teams`, team 1 attacks."""
    for path, truths, _ in team_clips(corpus, split):
        timed = by_time(path, truths)
        tracks = tracks_of(path, min(timed), max(timed))
        for ms, truth in timed.items():
            sight = tracks.at(ms) or Sight()
            votes = Counter(person.kit == team - 1 for person, team in matched(sight, truth) if team)
            kit = 0 if votes[True] >= votes[False] else 1
            true = [Person(tuple(box), kit=0) for box in truth.boxes[truth.labels == 1].tolist()]
            counts, wanted = (
                in_box(sight, STANDARD),
                in_box(Sight(0, sight.homography, tuple(true)), STANDARD),
            )
            yield (
                "number in the box, teams",
                counts[kit] == wanted[0] if counts and counts[kit] >= 2 else None,
            )


def _strikes(corpus: Path, split: str) -> Verdicts:
    for name, (ms, true, kit) in STRIKES.items():
        for play in _plays(corpus / "clips" / name, [ms + delay for delay in _TAG_DELAYS_MS], "strike"):
            yield (
                "goal under attack, shots",
                play.end == ("right" if true[0] > STANDARD[0] / 2 else "left") if play.end else None,
            )
            yield (
                "shooter's kit, shots",
                None if play.holder is None or play.contested else play.holder == kit,
            )
            sure = play.place if play.doubt_m else None
            yield "shot within 3 m, shots", dist(sure, true) <= _NEAR_M if sure else None
            zone = event_zone("shot", turned(sure, play.end), play.doubt_m or 0) if sure else None
            yield "shot's zone, shots", zone_of(turned(true, play.end), [zone]) == zone if zone else None
