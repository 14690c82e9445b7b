"""The video page of Match set-up: the files in order, and where each period kicks off."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtWidgets import QWidget

from touchline.editing.set_up import rearranged
from touchline.errors import InputError
from touchline.formats.times import parse_position
from touchline.match.clock import SECOND, format_time
from touchline.match.match import Match, VideoPart
from touchline.match.timeline import Timeline
from touchline_app.background import Background
from touchline_app.dialogs.base import VIDEO_FILES, choose_files
from touchline_app.player.playback import Playback
from touchline_app.snapshot import PERIOD_NAMES
from touchline_app.times import exact_time, read_clock
from touchline_app.videos import probe_parts
from touchline_app.widgets import add_row, button, column, form, label, row, table, text_field


def _found_kickoff(timeline: Timeline, period: int) -> str:
    """What holds while the field is empty."""
    screen = timeline.match.screen
    seen = next((s for s in screen.stretches if s.period == period), None) if screen else None
    given = period in timeline.match.kickoffs
    if seen and (given or period in timeline.cuts.periods):
        if seen.origin_ms >= max(seen.start_ms, 0) - SECOND:
            return f"{format_time(max(seen.origin_ms, 0))}, from the scoreboard"
        joined = timeline.match.periods.display(seen.clock_at(seen.start_ms))
        return f"Not in the video, which joins at {joined} by the scoreboard"
    if given or period not in timeline.kickoffs:
        return "Not set"
    source = "a guess" if period in timeline.assumed_kickoffs else "from the events"
    return f"{format_time(timeline.kickoffs[period])}, {source}"


class PartsPage(QWidget):
    def __init__(self, playback: Playback, background: Background, complain: Callable[[str], object]) -> None:
        super().__init__()
        self._playback, self._background, self._complain = playback, background, complain
        self.match: Match = playback.session.match
        self.table = table("Video files", ("File", "Starts at", "Length"), stretch=0)
        self.earlier = button("Move up", lambda: self._move(-1))
        buttons = column(
            button("Add…", lambda: choose_files(self, "Add videos", VIDEO_FILES, self.add)),
            self.earlier,
            button("Move down", lambda: self._move(1)),
            button("Remove", self._remove),
            None,
        )
        timeline = playback.session.snapshot.report.timeline
        self.fields = {
            period: text_field(
                f"Kick-off of {name}",
                _found_kickoff(timeline, period),
                exact_time(self.match.kickoffs[period]) if period in self.match.kickoffs else "",
            )
            for period, name in PERIOD_NAMES.items()
        }
        kickoffs = form(
            *(
                (PERIOD_NAMES[p], row(f, button("Use the playhead", partial(self._here, p))))
                for p, f in self.fields.items()
            )
        )
        self.clock = text_field(
            "Match clock at the playhead", "What the match clock shows there, such as 67:12"
        )
        kickoffs.addRow("Playhead", row(self.clock, button("Work out the kick-off", self._from_clock)))
        heading = label("KICK-OFF POSITIONS IN THE VIDEO", "section")
        self.setLayout(column(row(self.table, buttons), heading, kickoffs, spacing=10, margin=10))
        self._list()

    def kickoffs(self) -> dict[int, int]:
        found = {}
        for period, field in self.fields.items():
            if field.text().strip():
                try:
                    found[period] = parse_position(field.text().strip())
                except InputError as error:
                    raise InputError(f"Kick-off of {PERIOD_NAMES[period]}: {error}") from error
        return found

    def checked_kickoffs(self) -> dict[int, int]:
        found, end = self.kickoffs(), self.match.duration_ms
        for period, position in found.items():
            if self.match.videos and position > end:
                raise InputError(f"Kick-off of {PERIOD_NAMES[period]}: the video ends at {format_time(end)}")
        for earlier, later in pairwise(found):
            if found[later] <= found[earlier]:
                raise InputError(
                    f"Kick-off of {PERIOD_NAMES[later]}: it must come after that of {PERIOD_NAMES[earlier]}"
                )
        return found

    def add(self, paths: Sequence[Path]) -> None:
        def probed(result: tuple[tuple[VideoPart, ...], list[str]]) -> None:
            held = {part.fingerprint for part in self.match.videos}
            notices = result[1] + [
                f"{p.path.name} is already here" for p in result[0] if p.fingerprint in held
            ]
            self._arrange([*self.match.videos, *(part for part in result[0] if part.fingerprint not in held)])
            if notices:
                self._complain("\n".join(notices))

        self._background.run(self, lambda _: probe_parts(paths), probed, self._complain)

    def _here(self, period: int, played_ms: int = 0) -> None:
        position = rearranged(self._playback.position, self._playback.session.match, self.match)
        self.fields[period].setText(exact_time(position - played_ms))

    def _from_clock(self) -> None:
        try:
            clock = read_clock(self.match.periods, self.clock.text())
        except InputError as error:
            self._complain(f"Match clock: {error}")
        else:
            self._here(clock.period, clock.ms)

    def _move(self, by: int) -> None:
        parts, index = list(self.match.videos), self.table.currentRow()
        if index >= 0 and 0 <= index + by < len(parts):
            parts.insert(index + by, parts.pop(index))
            self._arrange(parts)
            self.table.selectRow(index + by)

    def _remove(self) -> None:
        self._arrange([part for i, part in enumerate(self.match.videos) if i != self.table.currentRow()])

    def _arrange(self, parts: Sequence[VideoPart]) -> None:
        try:
            kickoffs = self.kickoffs()
        except InputError as error:
            self._complain(str(error))
            return
        before, self.match = self.match, replace(self.match, videos=tuple(parts))
        for period, position in kickoffs.items():
            self.fields[period].setText(exact_time(rearranged(position, before, self.match)))
        self._list()

    def _list(self) -> None:
        self.table.setRowCount(0)
        for index, part in enumerate(self.match.videos):
            name = part.path.name + ("" if part.path.is_file() else " (missing)")
            add_row(
                self.table, name, format_time(self.match.part_start(index)), format_time(part.duration_ms)
            )
