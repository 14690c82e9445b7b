"""Video exports, from a programme to a file. Only a vertical one loads the vision models."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from touchline.errors import ModelError, OutputError
from touchline.exporting.crop import Aim, aim_of
from touchline.exporting.film import Film
from touchline.exporting.options import ExportOptions
from touchline.exporting.programme import Planner, Programme, Scene
from touchline.exporting.speaker import Speaker
from touchline.formats.subtitles import plain
from touchline.library import Library
from touchline.match.clock import MINUTE, SECOND
from touchline.match.match import VideoPart
from touchline.match.playlists import Playlist
from touchline.match.report import Report
from touchline.notices import Notice
from touchline.progress import Progress
from touchline.video.fingerprint import why_unreadable
from touchline.video.soundtrack import Speech, voiced
from touchline.video.writer import Subtitles, copy_video, encode_video


class VideoExport:
    def __init__(
        self, reports: Sequence[Report], options: ExportOptions, library: Library | None, progress: Progress
    ) -> None:
        self._reports, self._options, self._library, self._progress = reports, options, library, progress
        for part in (part for report in reports for part in report.match.videos):
            if why := why_unreadable(part):
                raise OutputError(why)
        languages = {report.match.language for report in reports} or {"en"}
        if options.voice and len(languages) > 1:
            raise OutputError("its matches are in different languages, and a voice speaks one")
        self._language = min(languages)
        self._speaker = Speaker.of(library, self._language, progress) if options.voice else None
        self._planner = Planner(library, options.context, self._speaker.pace if self._speaker else None)
        self.notices: list[Notice] = []

    def reel(self, path: Path) -> None:
        self._encode(self._planner.reel(self._reports[0], self._options.events), path, self._options.fades)

    def playlist(self, playlist: Playlist, path: Path) -> None:
        programme = self._planner.playlist(playlist, {report.match.id: report for report in self._reports})
        if not programme.reports:
            raise OutputError(
                "; ".join(["the playlist has no clip to show", *map(str, programme.notices[:3])])
            )
        self._encode(programme, path, self._options.fades)

    def whole_match(self, paths: Sequence[Path]) -> None:
        """A copy cannot stop for drawings, so it has none."""
        report, afresh = self._reports[0], self._options.burn or self._options.vertical
        programmes = (self._planner if afresh else replace(self._planner, library=None)).parts(report)
        if not afresh and not any(programme.cues for programme in programmes):
            within = " within the video" if programmes[0].notices else ""
            raise OutputError(f"there is no commentary to show{within}")
        for part, programme, path in zip(report.match.videos, programmes, paths, strict=True):
            if afresh:
                self._encode(programme, path, fades=False)
            else:
                self._copy(part, programme, path)

    def _copy(self, part: VideoPart, programme: Programme, path: Path) -> None:
        self.notices += programme.notices
        copy_video(part, self._subtitles(programme), self._speeches(programme), path, self._progress)

    def _encode(self, programme: Programme, path: Path, fades: bool) -> None:
        film = Film(programme, self._options, self._aims, fades)
        self.notices += programme.notices + film.notices
        sound = voiced(film.sound(), self._speeches(programme)) if self._speaker else film.sound()
        encode_video(film.look, film.frames(self._progress), sound, self._subtitles(programme), path)

    def _subtitles(self, programme: Programme) -> Subtitles:
        cues = [] if self._options.burn else programme.cues
        return Subtitles([(cue.start, cue.end, plain(cue.text)) for cue in cues], self._language)

    def _speeches(self, programme: Programme) -> list[Speech]:
        return [self._speaker.speech(cue.start, cue.text) for cue in programme.said] if self._speaker else []

    def _aims(self, scene: Scene) -> list[Aim]:
        from touchline.perception.vision.clips import track_clip

        assert scene.report
        (start, end), aims = scene.span, list[Aim]()
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            library = self._library or stack.enter_context(Library(Path(folder, "sights.db")))
            try:
                for at in range(start, end, MINUTE):
                    done = (at - start) // SECOND, (end - start) // SECOND
                    told = partial(_told, self._progress, done) if end - start > MINUTE else self._progress
                    tracks = track_clip(library, scene.report.match, at, min(at + MINUTE, end), told)
                    aims += (aim_of(sight) for sight in tracks.sights if not aims or sight.ms > aims[-1].ms)
            except ModelError as error:
                notice = Notice(f"the crop stays in the middle: {error}", "warning")
                self.notices += [] if notice in self.notices else [notice]
        return aims


def _told(progress: Progress, done: tuple[int, int], *_: object) -> None:
    progress("Following the play", *done)
