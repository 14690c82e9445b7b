"""Which stored match some files are about. Where that would be a guess, they make a new one."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from touchline.formats.log import Row
from touchline.importing.event_merge import RowKey, is_touched
from touchline.importing.previews import Preview
from touchline.importing.teams import side_named, teams_of
from touchline.library import Library
from touchline.match.clock import MINUTE, SECOND
from touchline.match.events import Event
from touchline.match.match import Match, VideoPart
from touchline.match.names import plain, same_person, team_key
from touchline.match.review import is_guess

_RECENT, _NUDGE_MS = 50, 15 * SECOND
_ALIKE_IN_ALL = ("kickoff", "period_end")


@dataclass(frozen=True)
class Inputs:
    videos: Sequence[VideoPart]
    files: Sequence[Preview]
    teams: Sequence[str]
    """Those that the user gave."""
    date: datetime.date | None
    heard: Sequence[int] = ()
    """The matches that hold one of the transcripts."""
    filmed: Sequence[int] | None = None
    """With camera files, the matches that hold them."""
    apart: Collection[int] = ()
    """Matches that they are known not to be."""


@dataclass(frozen=True)
class Recognised:
    match: Match
    moved: dict[str, str]
    """For each file that was renamed and edited, its new path by its old."""


def recognise(library: Library, inputs: Inputs) -> Recognised | None:
    files, videos = inputs.files, inputs.videos
    sharing = [match for file in files for match in library.matches_importing(file.origin, file.digest)]
    sharing.sort(key=lambda match: not any(file.digest in match.imports.values() for file in files))
    filmed = library.matches_of_video(videos) if videos else []
    others = [
        *filmed,
        *map(library.match, (*inputs.heard, *(inputs.filmed or ()))),
        *library.matches(_RECENT),
    ]
    if inputs.date:
        others += library.matches_on(inputs.date)
    for match in {match.id: match for match in (*sharing, *others)}.values():
        if match.id not in inputs.apart and (found := _Comparison(library, match, inputs).verdict()):
            return found
    return None


class _Comparison:
    def __init__(self, library: Library, match: Match, inputs: Inputs) -> None:
        self.library, self.match, self.inputs, files = library, match, inputs, inputs.files
        self.same_video = bool(inputs.videos) and _prints(inputs.videos) == _prints(match.videos)
        self.same_video |= match.id in (inputs.filmed or ())
        self.copies = [file for file in files if file.rows and file.digest in match.imports.values()]
        self.namesakes = [file for file in files if file.origin in match.imports]
        self.same_day = bool(inputs.date) and inputs.date == match.date
        self.other_day = bool(inputs.date and match.date) and not self.same_day
        # A file that the match has already taken in cannot be about other teams, whatever it calls them.
        unchanged = all(file.digest in match.imports.values() for file in files)
        self.names = inputs.teams if unchanged else teams_of([file.log for file in files], inputs.teams)
        self.unchanged = unchanged

    def verdict(self) -> Recognised | None:
        match, inputs = self.match, self.inputs
        other_cameras = (
            inputs.filmed is not None
            and not self.same_video
            and self.library.has_rows("camera_files", match.id)
        )
        if other_cameras or not self._teams_fit():
            return None
        moved: dict[str, str] = {}
        if not (inputs.files and match.imports):
            same = self._awaits_them()
        elif self.copies:
            same = self._video_fits(logged=True)
        elif self.namesakes:
            edited = any(self._is_edit_of(file, file.origin) for file in self.namesakes)
            same = (edited or self.same_day or (self.same_video and not self.other_day)) and self._video_fits(
                edited
            )
        else:
            # A sheet of one match becomes a sheet of several, whose parts have names of their own.
            given = {file.path.resolve() for file in inputs.files}
            paths = {
                old: Path(old if Path(old).exists() else old.rpartition("#")[0] or old)
                for old in match.imports
            }
            gone = [old for old, path in paths.items() if path in given or not path.exists()]
            moved = {old: new.origin for new in inputs.files for old in gone if self._is_edit_of(new, old)}
            same = bool(moved) and self._video_fits(logged=False)
        return Recognised(match, moved) if same else None

    def _teams_fit(self) -> bool:
        match = self.match
        strangers = [name for name in self.names if not side_named(name, match.home, match.away)]
        if self.copies or self.namesakes or self.same_video:
            strangers = [
                name for name in strangers if not any(respelt(name, t) for t in (match.home, match.away))
            ]
        unnamed = (match.home is None) + (match.away is None)
        if strangers and strangers == list(self.names) and unnamed < 2 and not self.unchanged:
            return False
        renamed = self.same_day and bool(self.copies) and len(strangers) < len(self.names)
        return len(strangers) <= unnamed or renamed

    def _awaits_them(self) -> bool:
        """One of the two has no event file, so only a video or a transcript can show that they are one."""
        match, inputs = self.match, self.inputs
        if inputs.videos or inputs.filmed is not None:
            return self.same_video or (
                self.same_day and bool(match.videos and inputs.videos) and self._video_fits(logged=False)
            )
        if match.videos or self.other_day:
            return False
        # A match that is known by its speech alone is not waiting for whichever event file comes next.
        blank = bool(inputs.files) and not self.library.transcripts(match.id)
        return match.id in inputs.heard or (blank and (self.same_day or not self.library.events(match.id)))

    def _video_fits(self, logged: bool) -> bool:
        """`logged` says that the events show it to be the same match."""
        old, new = self.match.videos, self.inputs.videos
        if not old or not new or set(_prints(old)) <= set(_prints(new)):
            return True
        grown = len(new) >= len(old) and all(
            ours.fingerprint == theirs.fingerprint
            or (ours.path == theirs.path and ours.duration_ms <= theirs.duration_ms)
            for ours, theirs in zip(old, new, strict=False)
        )
        if grown:
            return logged or self.same_day
        if not logged or self.other_day or not (self.same_day or self.namesakes):
            return False
        # Another recording of it takes the first one's place, unless work was done on that one's times.
        events = self.library.events(self.match.id)
        placed = any(
            isinstance(e.at, int) and not is_guess(e) and (not e.origins or is_touched(e)) for e in events
        )
        return not placed and any(event.player or event.side for event in events if event.origins)

    def _is_edit_of(self, file: Preview, origin: str) -> bool:
        """Whether the rows are largely those that were imported from `origin`."""
        events = [e for e in self.library.events(self.match.id) if origin in e.origins]
        stored = [(RowKey.parse(e.origins[origin]), _as_filed(e, origin)) for e in events]
        stored = [(key, facts) for key, facts in stored if facts.get("type") not in _ALIKE_IN_ALL]
        rows = [row for row in file.rows if row.type not in _ALIKE_IN_ALL]
        keys = Counter(key.digest for key, _ in stored)
        by_time = defaultdict(list)
        for key, facts in stored:
            by_time[key.ms // _NUDGE_MS].append((key.ms, facts))

        def corrected(row: Row) -> bool:
            near = (pair for step in (-1, 0, 1) for pair in by_time[row.ms // _NUDGE_MS + step][:20])
            return any(_corrects(row, ms, facts) for ms, facts in near)

        shared = sum(row.key in keys or corrected(row) for row in rows)
        fewer = min(len(rows), len(stored))
        deeds = [(facts.get("type", ""), plain(facts.get("player", ""))) for _, facts in stored]
        retimed = deeds == [(row.type, plain(row.values.get("player", ""))) for row in rows]
        if self.other_day or origin != file.origin:
            return shared >= max(0.8 * fewer, 1 if self.same_video or self.same_day else 2)
        return 2 * shared >= max(fewer, 1) or (retimed and len(set(deeds)) >= 3)


def _corrects(row: Row, ms: int, facts: dict[str, str]) -> bool:
    """Whether a row differs from a stored one in its time, its type or its player alone."""
    old, new = facts.get("player"), row.values.get("player")
    one_type, one_player = row.type == facts.get("type", ""), same_person(old, new) or respelt(new, old)
    if row.ms != ms:
        return one_type and bool(old and new) and one_player and abs(row.ms - ms) <= _NUDGE_MS
    exact = ms % MINUTE not in (0, MINUTE - 1)
    return (one_type and (exact or one_player)) or (bool(old and new) and one_player)


def _prints(videos: Sequence[VideoPart]) -> list[str]:
    return [part.fingerprint for part in videos]


def _as_filed(event: Event, origin: str) -> dict[str, str]:
    return {fact.name: fact.value for fact in event.facts if fact.origin == origin}


def respelt(name: str | None, old: str | None) -> bool:
    if not name or not old:
        return False
    ours, theirs = team_key(name)[:80], team_key(old)[:80]
    if re.findall(r"\d+|\b\w\b", ours) != re.findall(r"\d+|\b\w\b", theirs):
        return False  # U14 and U15, or the A and B teams
    return ours[:2] == theirs[:2] and SequenceMatcher(None, ours, theirs).ratio() >= 0.8
