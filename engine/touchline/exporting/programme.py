"""What a video export shows and says, in order. Planning one opens no video."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from touchline.errors import OutputError
from touchline.exporting.selections import in_video
from touchline.formats.cues import SHORTEST_MS
from touchline.formats.listings import narrated, title
from touchline.formats.schedule import Cue, Line, Pace, Schedule, schedule
from touchline.formats.subtitles import crowded_out, left_out, line_of, lines_by_part
from touchline.library import Library
from touchline.library.clubs import club
from touchline.library.drawings import drawings
from touchline.match.clips import Span, clip_of
from touchline.match.clock import SECOND, format_time
from touchline.match.drawings import Drawing
from touchline.match.event_types import worth
from touchline.match.playlists import Card, Clip, Playlist
from touchline.match.report import Report
from touchline.notices import Notice


@dataclass(frozen=True)
class Piece:
    position: int
    length_ms: int
    still: bool = False
    drawing: Drawing | None = None


@dataclass
class Scene:
    """A clip or, with no report, a title card."""

    report: Report | None
    span: Span
    title: str
    note: str = ""
    lines: list[Line] = field(default_factory=list)
    """At positions in the match's video."""
    drawings: list[Drawing] = field(default_factory=list)
    number: int = 0
    """Its place in a playlist."""
    tail_ms: int = 0
    """How long the last frame stays, for the voice to finish."""

    @property
    def holds(self) -> list[Drawing]:
        return [d for d in self.drawings if self.span[0] <= d.at_ms < self.span[1] and d.hold_ms > 0]

    @property
    def length_ms(self) -> int:
        return self.time_of(self.span[1]) + self.tail_ms

    def time_of(self, position: int) -> int:
        return position - self.span[0] + sum(hold.hold_ms for hold in self.holds if hold.at_ms < position)

    @property
    def pieces(self) -> list[Piece]:
        """Each lies within one video file."""
        match = self.report.match if self.report else None
        joins = [match.part_start(index) for index in range(len(match.videos))] if match else []
        (at, end), holds, pieces = self.span, {hold.at_ms: hold for hold in self.holds}, []
        for stop in sorted({*holds, *(join for join in joins if at < join < end), end}):
            pieces.append(Piece(at, stop - at))
            pieces += [Piece(stop, holds[stop].hold_ms, True, holds[stop])] if stop in holds else []
            at = stop
        return [piece for piece in (*pieces, Piece(end - 1, self.tail_ms, True)) if piece.length_ms]


@dataclass
class Programme:
    scenes: list[Scene]
    notices: list[Notice]
    cues: list[Cue] = field(default_factory=list)
    said: list[Cue] = field(default_factory=list)
    crests: dict[str | None, bytes | None] = field(default_factory=dict)
    """PNG files, by team."""

    @property
    def length_ms(self) -> int:
        return sum(scene.length_ms for scene in self.scenes)

    @property
    def reports(self) -> list[Report]:
        return list({id(scene.report): scene.report for scene in self.scenes if scene.report}.values())

    def listing(self) -> str:
        """The running order, for a preview."""
        several = len(self.reports) > 1
        clips = sum(scene.report is not None for scene in self.scenes)
        rows, at = (
            [f"{clips} clip{'s' * (clips != 1)}, running time {format_time(round(self.length_ms, -3))}", ""],
            0,
        )
        for number, scene in enumerate(self.scenes, 1):
            what = (
                scene.title or f"From {format_time(scene.span[0])}"
                if scene.report
                else f"Title: {scene.title}"
            )
            what += f" ({scene.report.match.title})" if scene.report and several else ""
            length = f"{scene.length_ms / SECOND:.0f} s"
            rows.append(f"{scene.number or number:>3}. {format_time(at):>7} {length:>6}  {what}")
            at += scene.length_ms
        return "\n".join([*rows, *(f"\n{notice}" for notice in self.notices)])


@dataclass(frozen=True)
class Planner:
    library: Library | None
    """It holds the drawings and crests."""
    context: bool = True
    pace: Pace | None = None

    def reel(self, report: Report, ids: frozenset[int] | None) -> Programme:
        """Clips that overlap are joined."""
        chosen = [
            (entry, line_of(entry, report.match, entry.moment.position, self.context, self.pace))
            for entry in report.counted
            if (
                worth(entry.moment.facts) >= worth({"type": "penalty"})
                if ids is None
                else entry.event.id in ids
            )
        ]
        wanted = [
            Scene(report, clip_of(entry, report, line.full_ms + SECOND), title(entry, report), lines=[line])
            for entry, line in chosen
            if in_video(entry, report)
        ]
        scenes: list[Scene] = []
        for scene in sorted((s for s in wanted if s.length_ms), key=lambda scene: scene.span):
            if scenes and (last := scenes[-1]).span[1] >= scene.span[0]:
                last.span = last.span[0], max(last.span[1], scene.span[1])
                last.title, last.lines = f"{last.title} / {scene.title}", last.lines + scene.lines
            else:
                scenes.append(scene)
        if not scenes:
            what = (
                "goal, penalty or red card; choose events with --highlight" if ids is None else "such event"
            )
            raise OutputError(f"the video holds no {what}")
        outside = [line for entry, line in chosen if not in_video(entry, report)]
        return self._timed(scenes, left_out("events outside the video", outside))

    def parts(self, report: Report) -> list[Programme]:
        """The whole match, one for each video file."""
        parts, notices = lines_by_part(report, self.context, self.pace)
        programmes: list[Programme] = []
        for index, (part, lines) in enumerate(zip(report.match.videos, parts, strict=True)):
            start = report.match.part_start(index)
            placed = [replace(line, ms=start + line.ms) for line in lines]
            scene = Scene(report, (start, start + part.duration_ms), part.path.name, lines=placed)
            programmes.append(self._timed([scene], [] if index else notices))
        return programmes

    def playlist(self, playlist: Playlist, reports: dict[int, Report]) -> Programme:
        scenes, notices = [], list[Notice]()
        for number, item in enumerate(playlist.items, 1):
            if isinstance(item, Card):
                scenes.append(Scene(None, (0, item.length_ms), item.title, item.note, number=number))
                continue
            report = reports[item.match_id]
            scene, trouble = self._clip(item.placed(report), report)
            scenes += [replace(scene, number=number)] if scene else []
            if trouble:
                notices.append(
                    Notice(f"clip {number} ({item.title or report.match.title}) {trouble}", "warning")
                )
        return self._timed(scenes, notices)

    def _clip(self, clip: Clip, report: Report) -> tuple[Scene | None, str]:
        match, entry = report.match, report.by_id.get(clip.event_id or 0)
        if not match.videos:
            return None, "was left out: its match has no video"
        if entry and entry.moment.video_ms is None:
            return None, "was left out: its place in the video is not known; give the period's kick-off"
        past_the_end = f"the video ends at {format_time(match.duration_ms)}"
        if clip.start_ms >= match.duration_ms:
            return None, f"was left out: {past_the_end}"
        span = clip.start_ms, min(clip.end_ms, match.duration_ms)
        entries = [entry] if entry else [e for e in narrated(report) if e.moment.video_ms is not None]
        inside = (e for e in entries if span[0] <= e.moment.position < span[1])
        lines = [line_of(e, match, e.moment.position, self.context, self.pace) for e in inside]
        scene = Scene(report, span, clip.title, clip.note, lines)
        return scene, f"was cut short: {past_the_end}" * (clip.end_ms > match.duration_ms)

    def _timed(self, scenes: Sequence[Scene], notices: list[Notice]) -> Programme:
        """A line stays within its own clip."""
        programme, start, schedules = Programme(list(scenes), notices), 0, list[Schedule]()
        drawn = {r.match.id: drawings(self.library, r.match.id) for r in programme.reports if self.library}
        for team in {team for r in programme.reports for team in (r.match.home, r.match.away)}:
            known = club(self.library, team) if self.library else None
            programme.crests[team] = known.crest if known else None
        for scene in scenes:
            scene.drawings = drawn.get(scene.report.match.id, []) if scene.report else []
            lines = [
                replace(line, ms=start + max(0, scene.time_of(line.ms)))
                for line in sorted(scene.lines, key=lambda line: line.ms)
                if line.description
            ]
            schedules.append(planned := schedule(lines, start + scene.length_ms))
            if scene.number:
                planned.shortened.clear()  # The user chose the length; context is a bonus there.
            if self.pace and planned.said:
                scene.tail_ms = max(0, planned.said[-1].end - start - scene.length_ms)
            start += scene.length_ms
            shown = (cue for cue in planned.cues if cue.start + SHORTEST_MS <= start)
            programme.cues += (replace(cue, end=min(cue.end, start)) for cue in shown)
            programme.said += planned.said
        programme.notices = notices + crowded_out(schedules)
        return programme
