"""The statistics: importing files, forgetting one, settling spellings, and vouching for a season."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget
from shiboken6 import isValid

from touchline.errors import InputError
from touchline.formats.dates import read_date
from touchline.importing import FILE_PATTERNS
from touchline.library import Library
from touchline.statistics import importer, ledger
from touchline.statistics.coverage import declare
from touchline.statistics.spellings import Doubt, doubts
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog, ProgressLine, choose_files, choose_folder
from touchline_app.notices import worded
from touchline_app.widgets import (
    ElidedLabel,
    EmptyState,
    add_row,
    button,
    column,
    form,
    framed,
    label,
    row,
    scrolling,
    table,
    text_field,
    ticks,
)
from touchline_app.worker import jobs
from touchline_app.worker.client import Job, Worker

_HINT = (
    "Every analysed match counts by itself. Import results, event feeds, caption files or a table of players "
    "to answer more questions, and to bring form and season tallies into the commentary."
)
_VOUCH = (
    "A count is called a season's total only when no match can be missing. Tables of results show that by "
    "themselves. If you have analysed every match of a team's season so far, say so here."
)
_MOST_DOUBTS = 30


class StatisticsDialog(Dialog):
    def __init__(self, parent: QWidget, library: Path, background: Background, worker: Worker) -> None:
        super().__init__(parent, "Statistics", _HINT)
        self._library, self._background, self._worker = library, background, worker
        self._sources: list[str] = []
        self._importing = False
        self.status = ElidedLabel(role="muted")
        self.tabs = QTabWidget()
        self.tabs.addTab(self._sources_page(), "Sources")
        self._doubts = scrolling()
        self.tabs.addTab(self._doubts, "Spellings")
        self.tabs.addTab(self._seasons_page(), "Complete seasons")
        self._progress, self._stop = ProgressLine(), button("Stop", worker.cancel)
        self._stop.hide()
        self.lay_out(self.tabs, "Close", self.status, self._progress, self._stop, dismiss="")
        self.main_button.setDefault(False)  # Enter in a field must not close it.
        self.resize(860, 580)
        worker.progressed.connect(self._progress.report)
        self._change(ledger.refresh)

    def add(self, paths: list[Path]) -> None:
        try:
            date = read_date(typed) if (typed := self.date.text().strip()) else None
        except InputError as error:
            self.complain(f"Date: {error}")
            return

        def imported(summary: importer.Summary) -> None:
            if isValid(self):
                self._work(False)
                matches = f"Matches: {summary.matches:,} ({summary.new_matches:,} new)"
                self.status.setText(f"{matches}. Players: {summary.players:,}")
                if summary.notices:
                    self.banner.say_all(worded(summary.notices))
                self._change(lambda _: None)

        def stopped(message: str | None) -> None:
            if isValid(self):
                self._work(False)
                self.complain(message or "Stopped. Nothing was imported")

        self.banner.hide()
        self._work(True)
        arguments = self._library, paths, self.competition.text().strip() or None, date
        self._worker.submit(Job(jobs.import_statistics, arguments, imported, stopped))

    def done(self, result: int) -> None:
        if self._importing:
            self._worker.cancel()
        super().done(result)

    def _sources_page(self) -> QWidget:
        self.table = table("Imported files", ("File", "Matches", "Folder"), stretch=2)
        self.table.setColumnWidth(0, 240)
        self._files = QStackedWidget()
        self._files.addWidget(
            EmptyState(
                "Nothing imported yet", "football-data.co.uk CSV and openfootball JSON work as downloaded."
            )
        )
        self._files.addWidget(self.table)
        self.competition = text_field("Competition", "For files that name none")
        self.date = text_field("Date", "For a feed that gives none")
        patterns = f"Statistics ({' '.join(FILE_PATTERNS)});;All files (*)"
        self._forget = button("Forget", self._forget_chosen)
        buttons = row(
            button(
                "Import files…", lambda: choose_files(self, "Import statistics", patterns, self.add), "import"
            ),
            button(
                "Import a folder…", lambda: choose_folder(self, "Import statistics", lambda p: self.add([p]))
            ),
            None,
            self._forget,
        )
        options = row(label("Competition"), self.competition, label("Date"), self.date, spacing=10)
        return framed(column(self._files, options, buttons, spacing=10, margin=8, grow=self._files))

    def _seasons_page(self) -> QWidget:
        self.team, self.season = text_field("Team"), text_field("Season", "2024-25")
        self.season.returnPressed.connect(partial(self._vouch, True))
        answers = row(
            button("Every match is here", partial(self._vouch, True)),
            button("Take it back", partial(self._vouch, False)),
            None,
        )
        fields = form(("Team", self.team), ("Season", self.season), ("", answers))
        return framed(column(label(_VOUCH, "muted", wrap=True), fields, None, spacing=12, margin=10))

    def _work(self, busy: bool) -> None:
        self._importing = busy
        self.tabs.setEnabled(not busy)
        self._stop.setVisible(busy)
        self.status.clear()
        self._progress.report("Reading", 0, 0) if busy else self._progress.hide()

    def _forget_chosen(self) -> None:
        if self.table.currentRow() >= 0:
            path = Path(self._sources[self.table.currentRow()])
            self._change(lambda library: importer.forget(library, path), f"{path.name} is forgotten")

    def _vouch(self, complete: bool) -> None:
        team, season = self.team.text().strip(), self.season.text().strip()
        done = f"Counts for {team} in {season} are {'totals' if complete else 'no longer vouched for'}"
        self._change(lambda library: declare(library, team, season, complete), done)

    def _change(self, change: Callable[[Library], object], done: str = "") -> None:
        def apply(library: Library) -> tuple[dict[str, int], list[Doubt]]:
            change(library)
            return importer.sources(library), doubts(library)

        def show(found: tuple[dict[str, int], list[Doubt]]) -> None:
            self._show(*found)
            if done:
                self.banner.hide()
                self.status.setText(done)

        self._background.run(self, apply, show, self.complain)

    def _show(self, sources: dict[str, int], asked: list[Doubt]) -> None:
        self._sources = list(sources)
        self.table.setRowCount(0)
        for source, matches in sources.items():
            add_row(
                self.table, Path(source).name, f"{matches:,}" if matches else "", str(Path(source).parent)
            )
        self.table.selectRow(0)
        self._files.setCurrentIndex(int(bool(sources)))
        self._forget.setEnabled(bool(sources))
        self.tabs.setTabText(1, f"Spellings ({len(asked)} to settle)" if asked else "Spellings")
        if old := self._doubts.takeWidget():
            old.deleteLater()
        if asked:
            hint = label("Until you say, these count as different teams or players.", "muted")
            self._doubts.setWidget(
                framed(column(hint, *map(self._card, asked[:_MOST_DOUBTS]), None, margin=8))
            )
        else:
            self._doubts.setWidget(
                EmptyState("Nothing to settle", "Names that may be the same are asked about here.")
            )

    def _card(self, doubt: Doubt) -> QWidget:
        def settle(same_as: str | None) -> None:
            self._change(lambda library: ledger.settle(library, doubt, same_as))

        same = (
            button(f"Same as {rival}".replace("&", "&&"), partial(settle, rival)) for rival in doubt.rivals
        )
        answers = ticks((*same, button("Different", partial(settle, None))), across=3)
        return framed(column(label(doubt.question, wrap=True), row(answers, None), margin=8), "panel")
