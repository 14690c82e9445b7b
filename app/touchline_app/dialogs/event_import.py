"""Import: see what a file holds, map its codes, then store it as one step that can be undone."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QTabWidget, QWidget

from touchline.editing.editor import Step, recording
from touchline.importing import (
    CodeRule,
    Imported,
    ImportOptions,
    Preview,
    import_previews,
    load_codes,
    preview,
    save_codes,
)
from touchline.library import Library
from touchline.match.clock import Clock, format_time
from touchline.match.match import Match
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.dialogs.codes import CodesPage
from touchline_app.notices import worded
from touchline_app.review.fact_labels import fact_name
from touchline_app.session import Session
from touchline_app.snapshot import type_name
from touchline_app.tagging.tags import load_tags
from touchline_app.widgets import add_row, column, framed, label, row, table, text_field

_MOST_ROWS = 200
_OF_MANY_MATCHES = ("OpenSportsLab JSON",)


def _match_for(library: Library, previews: Sequence[Preview]) -> int:
    """With no match open: the one that already holds these very files, or a new one."""
    digests = {read.digest for read in previews}
    known = library.matches_importing(previews[0].origin, previews[0].digest)
    return (
        next((m.id for m in known if digests <= set(m.imports.values())), 0) or library.save_match(Match()).id
    )


class ImportDialog(Dialog):
    imported = Signal(object, object)
    """`Imported`, and the `Step` that undoes it."""

    def __init__(
        self, parent: QWidget, session: Session, background: Background, paths: Sequence[Path]
    ) -> None:
        super().__init__(parent, "Import events", ", ".join(path.name for path in paths))
        self._background, self._paths, self._match = background, paths, session.match
        self._storing = False
        self.summary = label("Reading…", "strong", wrap=True)
        self.rows = table("Events in the file", ("Time", "Event", "Team", "Player", "Details"), stretch=4)
        for place, width in enumerate((80, 220, 140, 150)):
            self.rows.setColumnWidth(place, width)
        self.codes = CodesPage(
            [tag.value for tag in load_tags(session.library) if tag.makes_event and tag.value]
        )
        self.tabs = QTabWidget()
        self.tabs.addTab(framed(column(self.rows, margin=8)), "Preview")
        self.tabs.addTab(self.codes, "Codes")
        self.line_ups_only = QCheckBox("Line-ups only")
        self.density = QSpinBox(maximum=5000, singleStep=10)
        self.density.setSpecialValueText("Automatic")
        self.density.setAccessibleName("Lines per 90 minutes")
        self.pick = text_field("Match in the file", "Which match: a number or name")
        self.pick.hide()
        self._picked = ""
        options = row(self.pick, label("Lines per 90 minutes"), self.density, self.line_ups_only, spacing=10)
        self.lay_out(column(self.summary, self.tabs, grow=self.tabs), "Import", options)
        self.resize(960, 660)
        self._lull = QTimer(self, singleShot=True, interval=250)
        self._lull.timeout.connect(self._preview)
        self.codes.changed.connect(self._lull.start)
        self.pick.textChanged.connect(self._pick)
        self.main_button.setEnabled(False)
        self._preview()

    def proceed(self) -> None:
        edits, line_ups_only = dict(self.codes.edits), self.line_ups_only.isChecked()
        options = ImportOptions(density=self.density.value() or None)

        def store(library: Library) -> tuple[Imported, Step]:
            previews = self._read(library, edits)
            events, line_ups = ([], previews) if line_ups_only else (previews, [])
            with library.writing():
                match_id = self._match.id or _match_for(library, previews)
                save_codes(
                    library, {code: None if rule == CodeRule() else rule for code, rule in edits.items()}
                )
                with recording(library, match_id, "Import") as step:
                    imported = import_previews(library, library.match(match_id), events, options, line_ups)
            return imported, step

        self._lull.stop()
        self._storing = True
        self.main_button.setEnabled(False)
        self._background.run(self, store, self._stored, self.complain)

    def complain(self, message: str) -> None:
        self._storing = False
        super().complain(message)

    def reject(self) -> None:
        if not self._storing:
            super().reject()

    def _read(self, library: Library, edits: Mapping[str, CodeRule]) -> list[Preview]:
        match, codes = self._match, load_codes(library) | dict(edits)
        teams = [name for name in (match.home, match.away) if name]
        return [
            preview(path, codes, match.periods, pick=self._picked, companions=self._paths, teams=teams)
            for path in self._paths
        ]

    def _pick(self, text: str) -> None:
        self._picked = text.strip()
        self._lull.start()

    def _preview(self) -> None:
        edits = dict(self.codes.edits)

        def unreadable(message: str) -> None:
            self.summary.setText("Nothing can be imported")
            self.banner.say(message)

        self._background.run(
            self,
            lambda library: (self._read(library, edits), load_codes(library)),
            lambda read: self._show(*read),
            unreadable,
        )

    def _show(self, previews: list[Preview], saved: dict[str, CodeRule]) -> None:
        rows = [each for read in previews for each in read.rows]
        unmapped = {code for read in previews for code in read.unmapped}
        players = sum(len(read.squad) for read in previews)
        parts = (
            ", ".join(dict.fromkeys(read.format for read in previews)),
            f"{len(rows):,} events"
            + (f" (the first {_MOST_ROWS} are shown)" if len(rows) > _MOST_ROWS else ""),
            " v ".join(next((read.teams[:2] for read in previews if read.teams), [])),
            f"{players} players" if players else "",
        )
        self.summary.setText(" · ".join(filter(None, parts)))
        self.rows.setRowCount(0)
        for each in rows[:_MOST_ROWS]:
            values = dict(each.values)
            kind, team, player = (values.pop(name, "") for name in ("type", "team", "player"))
            time = (
                self._match.periods.display(each.at) if isinstance(each.at, Clock) else format_time(each.at)
            )
            details = ", ".join(f"{fact_name(n).lower()}: {v.replace('_', ' ')}" for n, v in values.items())
            name = f"{each.code} (?)" if each.code in unmapped else type_name(kind or None)
            add_row(self.rows, time, name, team, player, details or each.text)
        self.codes.show_codes(sum((Counter(read.codes) for read in previews), Counter()), unmapped, saved)
        self.tabs.setTabText(1, f"Codes ({len(unmapped)} to map)" if unmapped else "Codes")
        self.pick.setVisible(any(read.format in _OF_MANY_MATCHES for read in previews))
        self.banner.hide()
        notices = worded(notice for read in previews for notice in read.notices)
        if notices:
            self.banner.say(
                "\n".join(textwrap.shorten(notice, 220, placeholder="…") for notice in notices[:3])
            )
        self.main_button.setEnabled(not self._storing)

    def _stored(self, result: tuple[Imported, Step]) -> None:
        self.accept()
        self.imported.emit(*result)
