"""Import: see what a file holds, map its codes, then store it as one step that can be undone."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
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
    save_codes,
)
from touchline.importing.codes import mapped_columns
from touchline.importing.previews import Column, columns_in, match_name, previews
from touchline.library import Library
from touchline.match.clock import Clock, format_time
from touchline.match.event_types import FACT_NAMES
from touchline.match.match import Match
from touchline.match.names import squash
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.dialogs.codes import CodesPage
from touchline_app.dialogs.columns import ColumnsPage
from touchline_app.notices import worded
from touchline_app.review.fact_labels import fact_name
from touchline_app.session import Session
from touchline_app.snapshot import type_name
from touchline_app.tagging.tags import load_tags
from touchline_app.widgets import Choice, add_row, column, framed, label, row, table

_MOST_ROWS = 200
_EVERY_MATCH = ""


def _match_for(library: Library, previews: Sequence[Preview]) -> int:
    """With no match open: the one that already holds these very files, or a new one."""
    digests = {read.digest for read in previews}
    known = library.matches_importing(previews[0].origin, previews[0].digest)
    return (
        next((m.id for m in known if digests <= set(m.imports.values())), 0) or library.save_match(Match()).id
    )


def _edited(
    saved: Mapping[str, CodeRule], codes: Mapping[str, CodeRule], columns: Mapping[str, str]
) -> dict[str, CodeRule]:
    """The rules that the two pages changed. One word can be both a code and a heading."""
    blank = CodeRule()
    return {
        word: replace(
            codes.get(word, saved.get(word, blank)), column=columns.get(word, saved.get(word, blank).column)
        )
        for word in (*codes, *columns)
    }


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
        self.columns = ColumnsPage()
        self.tabs.addTab(self.columns, "Columns")
        self.tabs.setTabVisible(2, False)
        self.line_ups_only = QCheckBox("Line-ups only")
        self.density = QSpinBox(maximum=5000, singleStep=10)
        self.density.setSpecialValueText("Automatic")
        self.density.setAccessibleName("Lines per 90 minutes")
        self.pick = Choice("Match in the file")
        self.pick.setMinimumContentsLength(30)
        self.pick.hide()
        self._picked = _EVERY_MATCH
        options = row(self.pick, label("Lines per 90 minutes"), self.density, self.line_ups_only, spacing=10)
        self.lay_out(column(self.summary, self.tabs, grow=self.tabs), "Import", options)
        self.resize(960, 660)
        self._lull = QTimer(self, singleShot=True, interval=250)
        self._lull.timeout.connect(self._preview)
        self.codes.changed.connect(self._lull.start)
        self.columns.changed.connect(self._lull.start)
        self.pick.currentIndexChanged.connect(self._pick)
        self.main_button.setEnabled(False)
        self._preview()

    def proceed(self) -> None:
        codes, columns = dict(self.codes.edits), dict(self.columns.edits)
        line_ups_only, picked = self.line_ups_only.isChecked(), self._picked
        options = ImportOptions(density=self.density.value() or None)

        def store(library: Library) -> tuple[Imported, Step]:
            edits = _edited(load_codes(library), codes, columns)
            matches = self._matches(self._read(load_codes(library) | edits), picked)
            with library.writing():
                save_codes(
                    library, {code: None if rule == CodeRule() else rule for code, rule in edits.items()}
                )
                for files in matches:
                    events, line_ups = ([], files) if line_ups_only else (files, [])
                    match_id = self._match.id or _match_for(library, files)
                    with recording(library, match_id, "Import") as step:
                        imported = import_previews(
                            library, library.match(match_id), events, options, line_ups
                        )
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

    @property
    def _teams(self) -> list[str]:
        return [name for name in (self._match.home, self._match.away) if name]

    def _read(self, codes: Mapping[str, CodeRule]) -> list[Preview]:
        periods, paths = self._match.periods, self._paths
        return [
            read
            for path in paths
            for read in previews(path, codes, periods, companions=paths, teams=self._teams)
        ]

    def _matches(self, files: list[Preview], picked: str) -> list[list[Preview]]:
        """The files of each match to import. An open match takes only one."""
        parts = list(dict.fromkeys(file.log.part for file in files if file.log.part))
        chosen = [picked] if picked in parts else parts[:1] if self._match.id else parts
        return [[file for file in files if file.log.part in (part, "")] for part in chosen or [""]]

    def _pick(self) -> None:
        self._picked = self.pick.value()
        self._lull.start()

    def _preview(self) -> None:
        edits = dict(self.codes.edits), dict(self.columns.edits)

        def rules(library: Library) -> dict[str, CodeRule]:
            return (saved := load_codes(library)) | _edited(saved, *edits)

        def columns(library: Library) -> tuple[list[Column], dict[str, str]]:
            found = {
                c.heading: c for path in self._paths for c in columns_in(path, rules(library), self._teams)
            }
            mapped = mapped_columns(rules(library))
            return list(found.values()), {heading: mapped.get(squash(heading), "") for heading in found}

        def unreadable(message: str) -> None:
            self.summary.setText("Nothing can be imported")
            self.banner.say(message)
            self.main_button.setEnabled(False)
            if self.tabs.isTabVisible(2):
                self.tabs.setCurrentWidget(self.columns)

        self._background.run(self, columns, lambda read: self._show_columns(*read), lambda _: None)
        self._background.run(
            self,
            lambda library: (self._read(rules(library)), load_codes(library)),
            lambda read: self._show(*read),
            unreadable,
        )

    def _show_columns(self, columns: list[Column], mapped: dict[str, str]) -> None:
        self.columns.show_columns(columns, mapped)
        self.tabs.setTabVisible(2, bool(columns))

    def _offer_matches(self, files: list[Preview]) -> None:
        names = {file.log.part: match_name(file.log) for file in files if file.log.part}
        every = [] if self._match.id else [(f"All {len(names)} matches", _EVERY_MATCH)]
        self.pick.blockSignals(True)
        self.pick.offer([*every, *((name, part) for part, name in names.items())], self._picked)
        self.pick.blockSignals(False)
        self.pick.setVisible(bool(names))

    def _show(self, files: list[Preview], saved: dict[str, CodeRule]) -> None:
        self._offer_matches(files)
        matches = self._matches(files, self._picked)
        shown = [file for match in matches for file in match]
        rows = [each for read in shown for each in read.rows]
        unmapped = {code for read in shown for code in read.unmapped}
        players = sum(len(read.squad) for read in shown)
        parts = (
            ", ".join(dict.fromkeys(read.format for read in shown)),
            f"{len(rows):,} events"
            + (f" (the first {_MOST_ROWS} are shown)" if len(rows) > _MOST_ROWS else ""),
            f"{len(matches)} matches"
            if len(matches) > 1
            else " v ".join(next((read.teams[:2] for read in shown if read.teams), [])),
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
            told = {name: value for name, value in values.items() if name in FACT_NAMES}
            details = ", ".join(f"{fact_name(n).lower()}: {v.replace('_', ' ')}" for n, v in told.items())
            name = f"{each.code} (?)" if each.code in unmapped else type_name(kind or None)
            add_row(self.rows, time, name, team, player, details or each.text)
        self.codes.show_codes(sum((Counter(read.codes) for read in shown), Counter()), unmapped, saved)
        self.tabs.setTabText(1, f"Codes ({len(unmapped)} to map)" if unmapped else "Codes")
        self.banner.hide()
        notices = worded(
            sorted((n for read in shown for n in read.notices), key=lambda n: n.severity != "warning")
        )
        if notices:
            self.banner.say(
                "\n".join(textwrap.shorten(notice, 220, placeholder="…") for notice in notices[:3])
            )
        self.main_button.setEnabled(not self._storing)

    def _stored(self, result: tuple[Imported, Step]) -> None:
        self.accept()
        self.imported.emit(*result)
