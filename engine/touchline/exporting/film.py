"""Turns a programme into frames and sound."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

import av
import numpy as np

from touchline.errors import VideoError
from touchline.exporting.crop import Aim, Pan
from touchline.exporting.graphics import Graphics
from touchline.exporting.options import ExportOptions
from touchline.exporting.programme import Piece, Programme, Scene
from touchline.match.clock import SECOND, format_time
from touchline.match.drawings import Drawing
from touchline.match.figures import figures
from touchline.match.match import Match, Score
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress
from touchline.video.canvas import Canvas, Sprite
from touchline.video.look import Colour, Look, converted, look_of
from touchline.video.reader import VideoReader
from touchline.video.soundtrack import PER_MS, faded, silence, sound_of

_FADE_MS, _UNCLICK_MS = 300, 10
_MARGIN = 0.03
_SHORT_SIDES = 360, 1080
"""The least for legible graphics, and the most."""


def score_at(report: Report, position: int) -> Score | None:
    """Known only where the events on either side agree on it."""
    entries = report.counted
    index = bisect_right(entries, position, key=lambda entry: entry.moment.position)
    later = report.score
    if index < len(entries) and (later := (moment := entries[index].moment).score) and moment.scores:
        later = (later[0] - (moment.credited == "home"), later[1] - (moment.credited == "away"))
    earlier = entries[index - 1].moment.score if index else (0, 0)
    return later if later == earlier else None


def _source(match: Match, position: int) -> tuple[Path, int]:
    place = match.locate(position)
    assert place
    return match.videos[place[0]].path, place[1]


def _even(length: float) -> int:
    return max(2, round(length / 2) * 2)


class Film:
    def __init__(
        self,
        programme: Programme,
        options: ExportOptions,
        aims: Callable[[Scene], Sequence[Aim]],
        fades: bool,
    ) -> None:
        self._programme, self._options, self._fade_ms = programme, options, _FADE_MS if fades else 0
        clips = [(scene, scene.report.match) for scene in programme.scenes if scene.report]
        used = Counter[Path]()
        for match, piece in ((match, piece) for scene, match in clips for piece in scene.pieces):
            used[_source(match, piece.position)[0]] += piece.length_ms
        self._looks = {path: look_of(path) for path, _ in used.most_common()}
        self.look = self._chosen_look()
        self._graphics = Graphics(self.look)
        wide = options.vertical and any(look.width * 16 > look.height * 9.1 for look in self._looks.values())
        self._aims = {id(scene): aims(scene) if wide else () for scene, _ in clips}

    def _chosen_look(self) -> Look:
        """The largest picture, the rate of the video used most, and the colour that all share."""
        looks, options = list(self._looks.values()), self._options
        largest, colours = (
            max(looks, key=lambda look: look.width * look.height),
            {look.colour for look in looks},
        )
        colour = largest.colour if len(colours) == 1 and largest.colour.fits_eight_bits else Colour()
        scenes = self._programme.scenes
        lettered = options.burn or any(scene.note or scene.holds or not scene.report for scene in scenes)
        short = min(largest.width, largest.height)
        side = min(max(short, _SHORT_SIDES[0] * lettered), _SHORT_SIDES[1])
        size = _even(largest.width * side / short), _even(largest.height * side / short)
        if options.vertical:
            size = side // 18 * 18 or 18, side // 18 * 32 or 32
        return Look(*size, looks[0].rate, colour)

    @property
    def notices(self) -> list[Notice]:
        kinds = dict.fromkeys(map(_described, self._looks.values()))
        mixed = f"the videos differ ({'; '.join(kinds)}), so all were fitted to {_described(self.look)}"
        return [Notice(mixed)] if len(kinds) > 1 else []

    def sound(self) -> Iterator[np.ndarray]:
        for scene in self._programme.scenes:
            for piece in scene.pieces:
                if piece.still or not scene.report:
                    yield from silence(piece.length_ms * PER_MS)
                else:
                    path, ms = _source(scene.report.match, piece.position)
                    blocks = sound_of(path, (ms, ms + piece.length_ms))
                    yield from faded(blocks, piece.length_ms, self._fade_ms or _UNCLICK_MS)

    def frames(self, progress: Progress) -> Iterator[av.VideoFrame]:
        start, total, second = 0, self._programme.length_ms // SECOND, -1
        cues = self._programme.cues if self._options.burn else []
        for scene in self._programme.scenes:
            end = start + scene.length_ms
            for ms, canvas in self._scene(scene, start):
                if scene.report and scene.note:
                    canvas.blend(self._graphics.note(scene.note))
                index = bisect_right(cues, ms, key=lambda cue: cue.start)
                if index and ms < cues[index - 1].end:
                    canvas.blend(self._graphics.caption(cues[index - 1].text))
                if self._fade_ms:  # The first frame stays bright: it is the thumbnail wherever it is posted.
                    canvas.fade(min(ms - start if start else math.inf, end - ms) / self._fade_ms)
                if second != (second := int(ms // SECOND)):
                    progress("Making the video", second, total)
                yield canvas.frame
            start = end

    def _times(self, start: int, length_ms: int) -> list[float]:
        """When the output's frames fall in a stretch of it."""
        per_ms = self.look.rate / SECOND
        first, stop = (math.ceil(Fraction(ms) * per_ms) for ms in (start, start + length_ms))
        return [count / float(per_ms) for count in range(first, stop)]

    def _scene(self, scene: Scene, start: int) -> Iterator[tuple[float, Canvas]]:
        if not (report := scene.report):
            for ms in self._times(start, scene.length_ms):
                canvas = Canvas(self.look.width, self.look.height)
                canvas.blend(self._graphics.card(scene.title, scene.note))
                yield ms, canvas
            return
        crests = [self._programme.crests.get(name) for name in (report.match.home, report.match.away)]
        board = lru_cache(1)(lambda score, clock: self._graphics.board(report.match, score, clock, crests))
        for piece in scene.pieces:
            times = self._times(start, piece.length_ms)
            positions = [piece.position + (0 if piece.still else max(ms - start, 0)) for ms in times]
            canvases = self._piece(scene, report.match, piece, positions)
            for ms, position, canvas in zip(times, map(int, positions), canvases, strict=True):
                if self._options.burn and self._options.score_graphic:
                    clock = report.timeline.clock_at(position)
                    shown = report.match.periods.display(clock) if clock else ""
                    canvas.blend(board(score_at(report, position), shown))
                yield ms, canvas
            start += piece.length_ms

    def _piece(self, scene: Scene, match: Match, piece: Piece, positions: list[float]) -> Iterator[Canvas]:
        path, from_ms = _source(match, piece.position)
        source, width, height = self._looks[path], self.look.width, self.look.height
        zoom = (max if self._options.vertical else min)(width / source.width, height / source.height)
        shown = _even(source.width * zoom), _even(source.height * zoom)
        pan, held = Pan(self._aims[id(scene)], min(width / shown[0], 1)), list[Sprite]()
        centre = pan.at(piece.position)
        if piece.drawing and shown[0] > width:
            shown, centre = _framed(piece.drawing, shown, width, centre)
        corner: tuple[float, float] = (width / 2 - centre * shown[0]) // 2 * 2, (height - shown[1]) // 4 * 2
        if piece.drawing:
            held = self._graphics.drawing(figures(piece.drawing, shown, match.pitch_m), corner)
        # In a pan, only the part that the crop shows is enlarged.
        panning = shown[0] > width and not piece.still
        size = (_even(source.width), _even(source.height)) if panning and zoom > 1 else shown
        following = [(d, span) for d in scene.drawings if not piece.drawing and (span := d.followed)]
        rate = max(source.rate, self.look.rate)
        times = [from_ms + position - piece.position for position in positions]
        with (
            VideoReader(path) as reader,
            closing(converted(reader, from_ms, size, self.look.colour)) as frames,
        ):
            for position, picture in zip(positions, _picked(frames, times, rate, path), strict=True):
                canvas = Canvas(width, height)
                if panning:
                    corner = width / 2 - pan.at(position) * shown[0], corner[1]
                    canvas.show_zoomed(picture, max(shown[0] / size[0], shown[1] / size[1]), *corner)
                else:
                    canvas.show(picture, int(corner[0]), int(corner[1]))
                rings = [
                    figure
                    for drawing, span in following
                    if span[0] <= position <= span[1]
                    for figure in figures(drawing, shown, match.pitch_m, round(position))
                ]
                for sprite in held or self._graphics.drawing(rings, corner):
                    canvas.blend(sprite)
                yield canvas


def _framed(
    drawing: Drawing, shown: tuple[int, int], width: int, centre: float
) -> tuple[tuple[int, int], float]:
    """The picture's size and the crop's centre, changed only as far as shows the whole drawing."""
    xs = [x / shown[0] for figure in figures(drawing, shown) for x, _ in figure.points] or [centre]
    left, right = np.clip((min(xs) - _MARGIN, max(xs) + _MARGIN), 0, 1).tolist()
    half = max(right - left, width / shown[0]) / 2
    centre = float(np.clip(np.clip(centre, right - half, left + half), half, 1 - half))
    return (_even(width / 2 / half), _even(width / 2 / half * shown[1] / shown[0])), centre


def _picked(
    frames: Iterator[tuple[int, av.VideoFrame]], times: list[float], rate: Fraction, path: Path
) -> Iterator[av.VideoFrame]:
    """The frame on screen at each time. Asking mid-frame keeps rounded timestamps from making it stutter."""
    shown = next(frames, None)
    if shown is None:
        raise VideoError(f"{path}: no frame can be decoded at {format_time(int(times[0]) if times else 0)}")
    coming, half = next(frames, None), SECOND / float(rate) / 2
    lead = float(np.clip(shown[0] + half - times[0], -half, half)) if times else 0
    for ms in times:
        while coming and coming[0] <= ms + lead:
            shown, coming = coming, next(frames, None)
        yield shown[1]


def _described(look: Look) -> str:
    return f"{look.width}×{look.height} at {float(look.rate):.4g} frames a second"
