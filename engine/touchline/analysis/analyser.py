"""The two halves of an analysis, with the models that they keep loaded."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.analysis.event_clips import anchors_of, event_clips, missing_clips
from touchline.analysis.places import observe_places, store_places
from touchline.commentary.narrator import Narrator, unspoken
from touchline.commentary.other_language import untranslated
from touchline.commentary.refiner import refine
from touchline.commentary.styles import Style, style_of
from touchline.library import Library
from touchline.llm.choice import Overrides
from touchline.llm.models import Models
from touchline.match.lines import Entry
from touchline.match.report import Report
from touchline.match.review import awaits_review, is_own
from touchline.notices import Notice
from touchline.perception.clips import encode_clips
from touchline.perception.scanner import scan_match
from touchline.perception.scenes import scene_facts
from touchline.perception.speech.transcription import transcribe_match
from touchline.players.namer import name_players
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.runtime.sessions import fallbacks
from touchline.runtime.weights import Weights
from touchline.statistics.ledger import enrol, refresh
from touchline.suggestions import suggest_events
from touchline.syncing import sync_match
from touchline.syncing.snap import snap_match
from touchline.video.fingerprint import why_unreadable

if TYPE_CHECKING:
    from touchline.perception.encoder import FrameEncoder


@dataclass(frozen=True)
class Observation:
    changed: bool = False
    """Whether anything new was stored, so that the lines may be out of date."""
    device: str | None = None
    """Where the frame encoder runs, or None if it has not been needed."""
    frames_encoded: int = 0
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Analysis:
    report: Report
    notices: list[Notice]
    device: str | None = None
    frames_encoded: int = 0

    @property
    def waiting(self) -> int:
        """How many suggestions await review."""
        return sum(awaits_review(entry.event) for entry in self.report.entries)


class Analyser:
    """Keeps its models loaded, so make one and use it for every match. Each call redoes only what changed."""

    def __init__(self, weights: Path | None = None) -> None:
        self.weights = Weights.load(weights)
        self._encoder: FrameEncoder | None = None

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.weights)

    def encoder(self, progress: Progress = silent) -> "FrameEncoder":
        if self._encoder is None:
            from touchline.perception.encoder import FrameEncoder

            self._encoder = FrameEncoder(self.weights.frame_encoder, progress)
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
        """`observe`, count the match in the library's statistics, and `write`."""
        seen = Observation()
        if transcribe or snap or ((pictures or scan) and library.match(match_id).videos):
            seen = self.observe(
                library, match_id, pictures=pictures, scan=scan, transcribe=transcribe, snap=snap,
                models=models, progress=progress,
            )  # fmt: skip
        enrol(library, match_id)
        written = self.write(
            library, match_id, include_suggested=include_suggested, enrich=enrich, style=style,
            models=models, progress=progress,
        )  # fmt: skip
        notices = list(dict.fromkeys((*seen.notices, *written.notices)))
        return Analysis(written.report, notices, seen.device, seen.frames_encoded)

    def observe(
        self,
        library: Library,
        match_id: int,
        *,
        pictures: bool = True,
        scan: bool | None = None,
        transcribe: str | None = None,
        snap: bool = False,
        models: Overrides | None = None,
        progress: Progress = silent,
    ) -> Observation:
        """Read what is missing of the match's video. Readings are stored as they come, so it resumes.

        `pictures` reads the scoreboard and the frames around events. `scan` reads the whole broadcast, by
        default only for a match with no events. `transcribe` names a Whisper model.
        """
        match, changes, encoded = library.match(match_id), library.db.conn.total_changes, 0
        troubles: Iterable[str | None] = map(why_unreadable, match.videos) if pictures or scan else ()
        notices = [Notice(f"{why}, so no new pictures were read", "warning") for why in troubles if why]
        if scan is None:
            scan = pictures and (snap or not any(map(is_own, library.events(match_id))))
        pictures, scan = (bool(wanted and match.videos and not notices) for wanted in (pictures, scan))
        scanned = scan_match(library, match, progress) if scan else None
        if transcribe:
            notices += transcribe_match(library, match, progress, transcribe)
        # The events must be in their places before the pictures around them are read.
        notices += sync_match(library, match_id, scanned, progress, pictures=pictures or scan)
        if snap:
            notices.append(snap_match(library, match_id, self.weights.folder))
        folder = self.weights.folder
        notices += suggest_events(
            library, match_id, scanned, progress, weights=folder, pictures=pictures
        ).notices
        if pictures:
            if self.weights.reads_video:
                anchors, load = anchors_of(library.report(match_id)).values(), partial(self.encoder, progress)
                encoded = encode_clips(library, match, anchors, self.weights.encoder, load, progress)
            notices += observe_places(library, library.report(match_id), progress)
            report = library.report(match_id)  # The user may have edited meanwhile.
            with Models(library, models, progress) as optional:
                name_players(
                    library, match_id, progress, clips=event_clips(library, report, self.weights),
                    weights=self.weights, reasoner=optional.reasoner(report.match), report=report,
                )  # fmt: skip
            notices += optional.notices
        notices += dict.fromkeys(fallbacks)
        device = self._encoder.device if self._encoder else None
        return Observation(library.db.conn.total_changes > changes, device, encoded, tuple(notices))

    def write(
        self,
        library: Library,
        match_id: int,
        *,
        include_suggested: bool = False,
        enrich: bool = False,
        style: Style | None = None,
        models: Overrides | None = None,
        progress: Progress = silent,
    ) -> Analysis:
        """Bring the commentary up to date with the events and the stored readings. No video is opened.

        With `enrich`, events that were imported with live text keep it as their description. `style` and
        `models` replace the library's settings.
        """
        suggest = partial(
            suggest_events, library, match_id, None, progress, weights=self.weights.folder, pictures=False
        )
        current, style = partial(library.report, match_id, include_suggested), style or style_of(library)
        # A corrected date or team may have brought the match a listed result.
        refresh(library, library.match(match_id))
        notices = sync_match(library, match_id, pictures=False) + suggest().notices
        report = current()
        clips = event_clips(library, report, self.weights)
        notices += missing_clips(report, clips, self.weights)
        if self._store_scenes(library, report, clips):
            suggest()  # New evidence.
            report = current()
        if store_places(library, report):
            report = current()
        with Models(library, models, progress) as optional:
            if name_players(
                library, match_id, progress, pictures=False, clips=clips, weights=self.weights,
                reasoner=optional.reasoner(report.match), report=None if include_suggested else report,
            ):  # fmt: skip
                report = current()
            drafts = self.narrator.narrate(report, clips, progress, enrich, context=style != "brief")
            lines = optional.refined(report, refine(library, report, drafts, style), style)
        library.save_lines(match_id, lines)
        entries = [Entry(entry.moment, lines.get(entry.event.id)) for entry in report.entries]
        report = replace(report, entries=entries)
        return Analysis(report, notices + optional.notices + unspoken(entries) + untranslated(report))

    def _store_scenes(self, library: Library, report: Report, clips: dict[int, Clip]) -> bool:
        changed = {}
        for event_id, entry in report.by_id.items():
            seen = scene_facts(clips[event_id], self.weights.encoder) if event_id in clips else []
            if seen != [fact for fact in entry.event.facts if fact.source == "picture"]:
                changed[event_id] = seen
        if changed:
            library.save_readings("picture", changed)
        return bool(changed)
