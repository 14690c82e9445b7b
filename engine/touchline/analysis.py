"""Analysis of one stored match: broadcast, names and commentary. Every interface comes through here."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.broadcasting import Wanted, follow_broadcast
from touchline.commentary.narrator import Narrator
from touchline.commentary.refining import refine
from touchline.commentary.styles import Style, style_of
from touchline.language.choice import Overrides
from touchline.language.models import Models
from touchline.library import Library
from touchline.match.report import Entry, Report
from touchline.match.review import awaits_review
from touchline.naming import name_players
from touchline.perception.clips import Clip, encode_clips, stored_clips
from touchline.perception.scenes import scene_facts
from touchline.perception.spotting.pictures import feature_file_clips
from touchline.progress import Progress, silent
from touchline.runtime.weights import Weights
from touchline.suggesting import suggest_events

if TYPE_CHECKING:
    from touchline.perception.encoder import FrameEncoder


@dataclass(frozen=True)
class Analysis:
    report: Report
    device: str | None
    """Where the frame encoder runs, or None if it has not been needed."""
    frames_encoded: int
    notices: list[str]

    @property
    def waiting(self) -> int:
        """How many suggestions await review."""
        return sum(awaits_review(entry.event) for entry in self.report.entries)


class Analyser:
    """Keeps its models loaded, so make one and use it for every match."""

    def __init__(self, weights: Path | None = None) -> None:
        self.weights = Weights.load(weights)
        self._encoder: FrameEncoder | None = None

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.weights)

    def encoder(self, progress: Progress = silent) -> "FrameEncoder":
        if self._encoder is None:
            from touchline.perception.encoder import FrameEncoder

            self._encoder = FrameEncoder(self.weights.encoder, progress)
        return self._encoder

    def analyse(
        self,
        library: Library,
        match_id: int,
        *,
        pictures: bool = True,
        include_suggested: bool = False,
        enrich: bool = False,
        scan: bool | None = None,
        transcribe: str | None = None,
        snap: bool = False,
        style: Style | None = None,
        models: Overrides | None = None,
        progress: Progress = silent,
    ) -> Analysis:
        """Bring a match's commentary up to date, redoing only what changed.

        With `pictures` off, no video is read, though earlier readings still count. Finished work is stored
        as it goes, so a cancelled analysis resumes. With `enrich`, events that were imported with live text
        keep it as their description. `scan` reads the whole broadcast, by default only for a match with no
        events. `transcribe` names a Whisper model. `style` and `models` replace the library's settings.
        """
        wanted = Wanted(pictures, scan, transcribe, snap)
        readable, notices = follow_broadcast(library, match_id, wanted, self.weights.folder, progress)
        pictures, style, encoded = pictures and readable, style or style_of(library), 0
        current = partial(library.report, match_id, include_suggested)
        report = current()
        if pictures and self.weights.reads_video:
            anchors, name = _anchors(report).values(), self.weights.encoder
            encoded = encode_clips(
                library, report.match, anchors, name, lambda: self.encoder(progress), progress
            )
            report = current()  # The user may have edited meanwhile.
        clips = self._clips(library, report)
        if report.match.videos and not (clips or self.weights.reads_video):
            notices.append(
                f"These weights need {self.weights.encoder} files beside the video; they ran on facts alone"
            )
        if self._store_scenes(library, report, clips):
            suggest_events(library, match_id, weights=self.weights.folder, pictures=False)  # New evidence.
            report = current()
        with Models(library, models, progress) as optional:
            reasoner = optional.reasoner(report.match)
            if name_players(
                library, match_id, progress, pictures=pictures, clips=clips, weights=self.weights,
                reasoner=reasoner, report=None if include_suggested else report,
            ):  # fmt: skip
                report = current()
            drafts = self.narrator.narrate(report, clips, progress, enrich, context=style != "brief")
            lines = optional.refined(report, refine(library, report, drafts, style), style)
        library.save_lines(match_id, lines)
        entries = [Entry(entry.moment, lines.get(entry.event.id)) for entry in report.entries]
        device = self._encoder.device if self._encoder else None
        notices += [*optional.notices, *(self._encoder.notices if self._encoder else ())]
        return Analysis(replace(report, entries=entries), device, encoded, notices)

    def _clips(self, library: Library, report: Report) -> dict[int, Clip]:
        anchors = _anchors(report)
        read = partial(stored_clips, library) if self.weights.reads_video else feature_file_clips
        stored = read(report.match, set(anchors.values()), self.weights.encoder)
        return {event_id: stored[ms] for event_id, ms in anchors.items() if ms in stored}

    def _store_scenes(self, library: Library, report: Report, clips: dict[int, Clip]) -> bool:
        changed = {}
        for event_id, entry in report.by_id.items():
            seen = scene_facts(clips[event_id], self.weights.encoder) if event_id in clips else []
            if seen != [fact for fact in entry.event.facts if fact.source == "picture"]:
                changed[event_id] = seen
        if changed:
            library.save_readings("picture", changed)
        return bool(changed)


def _anchors(report: Report) -> dict[int, int]:
    """The video position of each event that gets a line."""
    return {
        entry.event.id: entry.moment.video_ms
        for entry in report.entries
        if entry.event.narrated and entry.moment.video_ms is not None
    }
