"""Gathers what a training run learns from: captions, their pictures, and the user's own library."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import av
import numpy as np

from touchline.errors import InputError
from touchline.library import Library
from touchline.match.report import Report
from touchline.perception.camera.model import EventModel
from touchline.perception.soccernet import ClipSource
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.training.broadcast_pairs import (
    Named,
    aligned,
    by_half,
    fixture,
    named_windows,
    readings_of,
    window,
)
from touchline.training.corpus import Caption, Split, benchmark, broadcast_text, matchtime
from touchline.training.events.corpus import Half
from touchline.video.reader import upright_pixels


@dataclass
class Material:
    lines: list[Caption] = field(default_factory=list)
    """MatchTime's captions."""
    short: list[Caption] = field(default_factory=list)
    long: list[Caption] = field(default_factory=list)
    broadcasts: list[Caption] = field(default_factory=list)
    """The broadcasts' live text."""
    named: list[Named] = field(default_factory=list)
    """Camera windows from which the Q-Former learns to name a moment."""
    clips: dict[tuple[object, ...], Clip] = field(default_factory=dict)
    """By a caption's match and clock."""
    tagged: list[tuple[Report, dict[int, Clip]]] = field(default_factory=list)
    """The library's matches, with the clip of each event."""
    stills: list[Clip] = field(default_factory=list)
    """Made of real frames that go with no caption."""

    def picture(self, caption: Caption) -> Clip | None:
        return self.clips.get((caption.match, caption.clock))

    @property
    def all_clips(self) -> list[Clip]:
        return [
            *self.clips.values(),
            *(clip for _, clips in self.tagged for clip in clips.values()),
            *self.stills,
        ]


def read_corpus(corpus: Path, split: Split) -> Material:
    material = Material(
        matchtime(corpus, split), benchmark(corpus, "sn-short", split), benchmark(corpus, "sn-long", split)
    )
    # A benchmark's test matches teach nothing, whichever folder they are also in.
    tested = {fixture(c.match) for c in (*matchtime(corpus, "test"), *benchmark(corpus, "sn-short", "test"))}
    if split == "train":
        material.broadcasts = [c for c in broadcast_text(corpus, split) if fixture(c.match) not in tested]
    if not (material.lines or material.short):
        raise InputError(
            f"{corpus}: holds neither captions/matchtime/{split}.json nor captions/sn-short/{split}"
        )
    return material


def add_camera_work(
    material: Material, halves: Sequence[Half], model: EventModel, progress: Progress = silent
) -> None:
    """Align the live text to the events, and pair every caption of these halves with its window."""
    chance = np.random.default_rng(0)
    live, short = by_half(material.broadcasts), by_half(material.short)
    for done, half in enumerate(halves):
        progress("Pairing text with camera work", done, len(halves))
        key = fixture(half.match), half.work.period
        if key not in short and not (key in live and (half.work.views or half.speech is not None)):
            continue
        live[key] = aligned(live[key], half)
        readings = list(readings_of(half, model, chance))
        for reading in readings:
            material.named += named_windows(live[key], half, reading, chance)
        # A benchmark's captions keep their times, by which they refer to each other.
        for caption, moved in zip(
            [*live[key], *short[key]], [*live[key], *aligned(short[key], half)], strict=True
        ):
            if clip := window(readings[0], moved.clock.ms):
                material.clips[caption.match, caption.clock] = clip
    material.broadcasts = [caption for captions in live.values() for caption in captions]


def add_soccernet(material: Material, root: Path, source: ClipSource) -> None:
    """Pair captions with the videos or feature files in SoccerNet's folders."""
    halves = defaultdict(list)
    for caption in (*material.lines, *material.short):
        halves[caption.match, caption.clock.period].append(caption)
    for (name, half), captions in halves.items():
        clips = source.of_half(_match_folder(root, name), half, {caption.clock.ms for caption in captions})
        material.clips |= {(name, c.clock): clip for c in captions if (clip := clips.get(c.clock.ms))}
    if not material.clips:
        raise InputError(
            f"{root}: holds no video or feature file of a captioned match, as league/season/match/1_…"
        )


def add_library(material: Material, library: Library, source: ClipSource) -> None:
    for match in library.matches():
        report = library.report(match.id)
        anchors = {
            entry.event.id: entry.moment.video_ms
            for entry in report.counted
            if entry.event.narrated and entry.moment.video_ms is not None
        }
        clips = source.of_match(match, set(anchors.values()), library)
        material.tagged.append((report, {id_: clips[ms] for id_, ms in anchors.items() if ms in clips}))
    if not any(report.counted for report, _ in material.tagged):
        raise InputError(f"{library.path}: the library holds no confirmed event to learn from")


def add_stills(material: Material, corpus: Path, source: ClipSource, count: int = 400) -> None:
    """Windows put together at random from the corpus's single frames, for want of captioned video."""
    frames = []
    for path in sorted((corpus / "frames" / "events").glob("*/*.jpg")) if source.reads_video else ():
        with av.open(str(path)) as image:
            frames.append(
                upright_pixels(next(image.decode(video=0)), source.encoder().size, source.encoder().size)
            )
    if not frames:
        return
    vectors, chance = source.encoder().encode(frames), random.Random(0)
    for _ in range(count):
        offsets = sorted([0, *(chance.randint(-15_000, 15_000) for _ in range(chance.randint(0, 7)))])
        material.stills.append(
            Clip(np.array(offsets), vectors[chance.choices(range(len(vectors)), k=len(offsets))])
        )


def _match_folder(root: Path, name: str) -> Path:
    """`league_season/match` as the captions have it, or `league/season/match` as SoccerNet does."""
    league_season, _, match = name.partition("/")
    league, _, season = league_season.rpartition("_")
    return root / name if (root / name).is_dir() else root / league / season / match
