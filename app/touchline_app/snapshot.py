"""A match prepared for showing. No Qt here: it is built on a background thread."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache

from touchline.editing.editor import clock_on_axis
from touchline.formats.subtitles import match_cues
from touchline.languages.en.phrases import type_label
from touchline.library import Library
from touchline.match.broadcast import Scan
from touchline.match.clips import Span, clip_of
from touchline.match.clock import MINUTE, SECOND, SHOOT_OUT, Clock, format_time
from touchline.match.event_types import CARDS, GOALS, ROLES
from touchline.match.facts import Side
from touchline.match.lines import Entry
from touchline.match.match import Match, Score
from touchline.match.names import name_words
from touchline.match.report import Report, build_report
from touchline.match.review import awaits_review
from touchline.match.speech import Transcript, Utterance, positioned, without_loops

PERIOD_NAMES = {1: "1st half", 2: "2nd half", 3: "Extra time 1", 4: "Extra time 2", SHOOT_OUT: "Shoot-out"}
_THREAT = {"goal": 5, "penalty": 4, "shot": 3, "corner": 2, "cross": 1, "free_kick": 1, "offside": 1}
_THREAT |= {"own_goal": -3, "save": -2}  # They tell of the other team's attack.
_TIERS = {**dict.fromkeys(GOALS, 0), **dict.fromkeys(CARDS, 1), "penalty": 2, "shot": 2}
_SHOTS = frozenset({"goal", "penalty"})
_MOMENTUM_STEPS = 180
TO_REVIEW = "@review"
"""Among the types, it filters for what awaits review."""


@dataclass(frozen=True, eq=False)
class Broadcast:
    """What was read and heard. Few edits change it, so one snapshot hands it on to the next."""

    basis: object = None
    scan: Scan | None = None
    transcripts: Sequence[Transcript] = ()
    speech: Sequence[Utterance] = ()
    """On the timeline's axis."""

    def renewed(self, library: Library, report: Report) -> "Broadcast":
        match, timeline = report.match, report.timeline
        transcripts = library.transcripts(match.id)
        scanned = [(part.fingerprint, library.is_scanned(part.fingerprint)) for part in match.videos]
        basis = match.id, scanned, transcripts, timeline.starts, timeline.cuts.stretches
        if basis == self.basis:
            return self
        speech = positioned(without_loops(library.transcript(match.id)), timeline)
        return Broadcast(basis, library.scan(match), transcripts, speech)


class Snapshot:
    def __init__(self, report: Report, broadcast: Broadcast) -> None:
        self.broadcast, self.match = broadcast, report.match
        self._take_lines(report)
        self._first_report = report
        """Its moves are worked out once, and outlast new lines."""
        self.positions = [entry.moment.position for entry in self.entries]
        last = self.positions[-1] if self.positions else 0
        heard = broadcast.speech[-1].start_ms if broadcast.speech else 0
        self.span = max(self.match.duration_ms, last) if self.match.videos else max(last, heard) + MINUTE
        """The length of the timeline."""
        self.periods = self._periods()
        """Where each period that is known to be played starts."""
        self.momentum = self._momentum()
        self.types = sorted(filter(None, {entry.moment.type for entry in self.entries}))
        self.players = sorted({name for entry in self.entries for name in _players(entry)})
        self.waiting = [entry for entry in self.entries if awaits_review(entry.event)]

    def reloaded(self, library: Library, match_id: int) -> "Snapshot":
        """Where only lines are new, as after analysis, all that follows from the events is kept."""
        report = library.report(match_id)
        broadcast = self.broadcast.renewed(library, report)
        if report.timeline is not self.report.timeline or broadcast is not self.broadcast:
            return Snapshot(report, broadcast)
        same = copy(self)
        same._take_lines(report)
        same.waiting = [same.by_id[entry.event.id] for entry in self.waiting]
        return same

    def _take_lines(self, report: Report) -> None:
        self.report, self.entries, self.by_id = report, report.entries, report.by_id
        self.spoken = [
            entry
            for entry in self.entries
            if (event := entry.moment.event).narrated or entry.generated or event.edited_line
        ]
        """All but the bulk of a feed."""
        self._cues = match_cues(replace(report, entries=self.spoken))
        self._words: dict[int, str] = {}

    def words(self, entry: Entry) -> str:
        """What a text filter searches."""
        if entry.event.id not in self._words:
            self._words[entry.event.id] = self._searchable(entry)
        return self._words[entry.event.id]

    def clip_of(self, entry: Entry) -> Span:
        return clip_of(entry, self._first_report)

    def clock_at(self, position: int) -> Clock | None:
        timeline = self.report.timeline
        return timeline.clock_at(position) if timeline.kickoffs else self._clock_without_video(position)

    def score_at(self, position: int) -> Score | None:
        """The scoreboard's as far as it was seen, and otherwise the log's."""
        passed, levels = bisect_right(self.positions, position), self.report.timeline.levels
        seen = bisect_right(levels, position, key=lambda level: level.since_ms)
        if seen and (not passed or self.positions[passed - 1] <= levels[-1].until_ms):
            return levels[seen - 1].score
        if levels and not passed and levels[0].score != (0, 0):
            return None
        return self.entries[passed - 1].moment.score if passed else (0, 0)

    def subtitle_at(self, position: int) -> str:
        begun = bisect_right(self._cues, position, key=lambda cue: cue.start)
        return self._cues[begun - 1].text if begun and position < self._cues[begun - 1].end else ""

    def time_of(self, entry: Entry) -> str:
        """The match clock where it is known, else the position in the video."""
        clock = entry.moment.clock
        return self.match.periods.display(clock) if clock else format_time(entry.moment.position)

    def time_at(self, position: int) -> str:
        clock = self.clock_at(position)
        return self.match.periods.display(clock) if clock else format_time(max(position, 0))

    def heading(self, entry: Entry) -> str:
        moment = entry.moment
        player = shown_player(moment.player) if moment.player else None
        parts = type_name(moment.type), player, team_name(self.match, moment.side) if moment.side else None
        return " · ".join(filter(None, parts))

    def _clock_without_video(self, position: int) -> Clock | None:
        timed = self.periods or any(source.period for source in self.broadcast.transcripts)
        return clock_on_axis(self.report.timeline, position) if timed else None

    def _periods(self) -> dict[int, int]:
        timeline = self.report.timeline
        played = {entry.moment.clock.period for entry in self.entries if entry.moment.clock}
        return {period: timeline.starts[period] for period in sorted(played | timeline.kickoffs.keys())}

    def _momentum(self) -> list[float]:
        """Attacking events, weighted and smoothed along the timeline: 1 is all home, -1 all away."""
        threat = [0.0] * _MOMENTUM_STEPS
        for moment in (entry.moment for entry in self.entries):
            weight = _THREAT.get(moment.type or "")
            if weight and moment.counted and moment.side and moment.position >= 0 and not moment.in_shoot_out:
                step = min(moment.position * _MOMENTUM_STEPS // max(self.span, SECOND), _MOMENTUM_STEPS - 1)
                threat[step] += weight if moment.side == "home" else -weight
        for _ in range(16):
            padded = [0.0, *threat, 0.0]
            threat = [a + 2 * b + c for a, b, c in zip(padded, threat, padded[2:], strict=False)]
        peak = max(map(abs, threat)) or 1
        return [value / peak for value in threat]

    def _searchable(self, entry: Entry) -> str:
        facts, side = entry.moment.facts, entry.moment.side
        team = team_name(self.match, side) if side else ""
        labels = (text for _, text in shown_labels(entry))
        return _words(type_label(facts.get("type")), team, entry.commentary or "", *facts.values(), *labels)


@dataclass(frozen=True)
class Filter:
    types: frozenset[str] = frozenset()
    """Any of them will do. A goal and a penalty are shots too."""
    side: Side | None = None
    player: str | None = None
    text: str = ""
    ids: frozenset[int] | None = None
    """Only these events: those behind a figure or an answer."""
    title: str = ""
    """What the `ids` stand for."""


class Lane:
    """One team's events for painting: all their positions, and the events by how much they matter."""

    def __init__(self) -> None:
        self.positions: list[int] = []
        self.entries: list[Entry] = []
        self.tiers: list[tuple[list[int], list[Entry]]] = [([], []) for _ in range(7)]

    def add(self, entry: Entry) -> None:
        moment = entry.moment
        tier = _TIERS.get(moment.type or "", 3 if moment.event.narrated else 6)
        if moment.event.status == "suggested":
            tier = 4 if moment.type in _TIERS else 5
        for positions, entries in (self.tiers[tier], (self.positions, self.entries)):
            positions.append(moment.position)
            entries.append(entry)


class Shown:
    """The events that pass a filter."""

    def __init__(self, snapshot: Snapshot, wanted: Filter, last: "Shown | None" = None) -> None:
        self.filter, self._positions = wanted, snapshot.positions
        unfiltered = wanted == Filter()
        self.entries = snapshot.entries if unfiltered else _passing(snapshot, wanted)
        self.lanes: dict[Side | None, Lane] = defaultdict(Lane)
        """For painting alone: their entries may hold earlier lines."""
        if last and last._positions is self._positions and last.filter == wanted and not wanted.text:
            self.lanes = last.lanes
        else:
            for entry in self.entries:
                self.lanes[entry.moment.side].add(entry)
        self.listed = snapshot.spoken if unfiltered else self.entries
        """The rows of the commentary list. The bulk of a feed appears there only when it is asked for."""
        self.positions = [entry.moment.position for entry in self.listed]
        self.rows = {entry.event.id: index for index, entry in enumerate(self.listed)}


def _passing(snapshot: Snapshot, wanted: Filter) -> list[Entry]:
    words = [word for part in wanted.text.split() for word in name_words(part)]
    types = (wanted.types | (_SHOTS if "shot" in wanted.types else set())) - {TO_REVIEW}
    return [
        entry
        for entry in (snapshot.waiting if TO_REVIEW in wanted.types else snapshot.entries)
        if (not types or entry.moment.type in types)
        and (wanted.ids is None or entry.event.id in wanted.ids)
        and (wanted.side is None or entry.moment.side == wanted.side)
        and (wanted.player is None or wanted.player in _players(entry))
        and all(word in snapshot.words(entry) for word in words)
    ]


@lru_cache(maxsize=1 << 16)
def _words(*texts: str) -> str:
    return " ".join(word for text in texts for word in name_words(text))


def empty_snapshot() -> Snapshot:
    return Snapshot(build_report(Match(), [], {}), Broadcast())


def team_name(match: Match, side: Side) -> str:
    return match.team(side) or side.capitalize()


def type_name(kind: str | None) -> str:
    text = type_label(kind)
    return text[:1].upper() + text[1:]


def shown_player(name: str) -> str:
    return f"No. {name}" if name.isdecimal() else name


def shown_labels(entry: Entry) -> list[tuple[str, str]]:
    return [(group, text) for group, text in entry.event.labels if not group.startswith("@")]


def _players(entry: Entry) -> list[str]:
    facts = entry.moment.facts
    return [facts[role] for role in ROLES if role in facts]
