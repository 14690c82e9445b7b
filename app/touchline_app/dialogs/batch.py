"""The batch queue. It has a worker of its own, and the window stays usable while it runs."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSpinBox, QStackedLayout, QWidget

from touchline.batch import BatchOptions, Outcome, Plan, plan
from touchline.exporting import FORMATS, ExportOptions
from touchline.library import Library
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog, ProgressLine, choose_folder
from touchline_app.dialogs.video_options import VideoChoices
from touchline_app.preferences import Preferences
from touchline_app.speech.whisper_dialog import whisper_model
from touchline_app.widgets import (
    EmptyState,
    add_row,
    button,
    column,
    form,
    framed,
    row,
    table,
    text_field,
    ticks,
)
from touchline_app.worker import jobs
from touchline_app.worker.client import Job, Worker

_RESULTS = {"done": "Done", "skipped": "Up to date", "failed": "Failed"}


@dataclass
class _Folder:
    plan: Plan
    status: str = "Waiting"
    outcomes: dict[str, Outcome] = field(default_factory=dict)


class BatchDialog(Dialog):
    open_wanted = Signal(int)

    def __init__(self, parent: QWidget, library: Library, background: Background, worker: Worker) -> None:
        super().__init__(
            parent, "Batch queue", "Analyse folders of matches. You can close this and keep working."
        )
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._library, self._background, self._worker = library, background, worker
        self._folders: dict[Path, _Folder] = {}
        self._match_ids: list[int | None] = []
        self.table = table("Matches", ("Match", "Files", "Status"), stretch=2)
        self.table.setColumnWidth(0, 240)
        self.table.setColumnWidth(1, 190)
        self.table.activated.connect(lambda index: self._open(index.row()))
        self._pages = QStackedLayout()
        hint = "Add a folder of videos and event files. They are paired into matches by their names."
        self._pages.addWidget(framed(column(EmptyState("The queue is empty", hint)), "panel"))
        self._pages.addWidget(self.table)
        self.output = text_field("Output folder", "Where the files are written")
        browse = button(
            "Browse…", lambda: choose_folder(self, "Output folder", lambda p: self.output.setText(str(p)))
        )
        self.formats = {f.name: QCheckBox(f.label) for f in FORMATS}
        self.video = VideoChoices(library)
        for name, tick in self.formats.items():
            tick.setChecked(name in BatchOptions().formats)
            tick.toggled.connect(self._offer_video)
        self.pictures, self.force = QCheckBox("Read pictures"), QCheckBox("Redo finished matches")
        self.pictures.setChecked(True)
        self.context = QCheckBox("Include context")
        self.context.setChecked(True)
        self.suggested, self.snap = (
            QCheckBox("Include suggested events"),
            QCheckBox("Snap loose events to sound"),
        )
        self.transcribe = QCheckBox("Transcribe with Whisper (slow)")
        chosen = self.pictures, self.context, self.force, self.suggested, self.snap, self.transcribe
        self.scheduler = text_field("Dask scheduler", "On this computer, or the address of a Dask scheduler")
        self.workers = QSpinBox(minimum=1, maximum=os.cpu_count() or 1)
        self.workers.setAccessibleName("Matches at a time")
        options = form(
            ("Write to", row(self.output, browse)),
            ("Formats", ticks(self.formats.values(), across=3)),
            ("Videos", self.video),
            ("Options", ticks(chosen, across=3)),
            ("Matches at a time", row(self.workers, self.scheduler, grow=self.scheduler)),
        )
        self._progress = ProgressLine()
        self._stop, self._clear = button("Stop", worker.cancel), button("Clear", self._forget)
        add = button("Add a folder…", lambda: choose_folder(self, "Folder of matches", self.add), "add")
        self.lay_out(
            column(self._pages, options, spacing=12, grow=self._pages),
            "Start",
            add,
            self._clear,
            self._stop,
            self._progress,
            dismiss="Close",
        )
        self.resize(900, 760)
        worker.progressed.connect(self._progress.report)
        worker.changed.connect(self._list)
        self._offer_video()
        self._list()

    def _offer_video(self) -> None:
        self.video.setEnabled(any(f.needs_video and self.formats[f.name].isChecked() for f in FORMATS))

    def add(self, folder: Path) -> None:
        def planned(found: Plan) -> None:
            unused = [f"{path.name}: {why}" for path, why in found.unused]
            self.banner.hide()
            if not found.matches or unused:
                self.banner.say("\n".join([f"{folder}: no match found"] * (not found.matches) + unused[:4]))
            if found.matches:
                self._folders[folder] = _Folder(found)
                self.output.setText(str(output))
                self._list()

        output = Path(self.output.text().strip() or folder / "commentary").expanduser()
        self._background.run(
            self, lambda library: plan(folder, output, library.path), planned, self.banner.say
        )

    def proceed(self) -> None:
        formats = tuple(name for name, tick in self.formats.items() if tick.isChecked())
        if not formats or not self.output.text().strip():
            self.complain("Choose an output folder and at least one format")
            return
        chosen, output = Preferences.load(self._library), Path(self.output.text().strip()).expanduser()
        weights = Path(chosen.weights) if chosen.weights else None
        options = BatchOptions(
            formats=formats,
            workers=self.workers.value(),
            scheduler=self.scheduler.text().strip() or None,
            weights=weights,
            pictures=self.pictures.isChecked(),
            context=self.context.isChecked(),
            force=self.force.isChecked(),
            include_suggested=self.suggested.isChecked(),
            transcribe=whisper_model() if self.transcribe.isChecked() else None,
            snap=self.snap.isChecked(),
            video=ExportOptions(**self.video.values()),
        )
        self.banner.hide()
        self._worker.stop()
        self._worker.environment = chosen.environment
        for path, folder in self._folders.items():
            folder.status, folder.outcomes = "Queued", {}
            # Two folders may hold matches of the same name.
            twins = [other for other in self._folders if other.name == path.name]
            name = path.name if len(twins) == 1 else f"{path.name} {twins.index(path) + 1}"
            target = output if len(self._folders) == 1 else output / name
            arguments = folder.plan, target, self._library.path, options
            ended = partial(self._finished, folder)
            self._worker.submit(
                Job(jobs.batch, arguments, stopped=partial(self._stopped, folder), part_done=ended)
            )

    def _finished(self, folder: _Folder, outcome: Outcome) -> None:
        folder.outcomes[outcome.name] = outcome
        self._list()

    def _stopped(self, folder: _Folder, message: str | None) -> None:
        folder.status = "Stopped"
        if message:
            self.banner.say(message)
        self._list()

    def _forget(self) -> None:
        self._folders.clear()
        self._list()

    def _open(self, index: int) -> None:
        if match_id := self._match_ids[index]:
            self.open_wanted.emit(match_id)

    def _list(self) -> None:
        running = self._worker.running
        self.table.setRowCount(0)
        self._match_ids.clear()
        for folder in self._folders.values():
            for match in folder.plan.matches:
                outcome = folder.outcomes.get(match.name)
                status = "Running" if running and running.arguments[0] is folder.plan else folder.status
                if outcome:
                    status = ": ".join(filter(None, (_RESULTS[outcome.status], outcome.message)))
                counts = (
                    (len(match.videos), "video"),
                    (len(match.events), "event file"),
                    (len(match.lineups), "line-up"),
                    (len(match.transcripts), "transcript"),
                )
                files = ", ".join(f"{count} {name}{'s' * (count > 1)}" for count, name in counts if count)
                add_row(self.table, match.name, files, status)
                self._match_ids.append(outcome.match_id if outcome else None)
        self._pages.setCurrentIndex(int(bool(self._folders)))
        self.main_button.setEnabled(bool(self._folders) and not running)
        self._stop.setVisible(bool(running))
        self._clear.setVisible(bool(self._folders) and not running)
        self._progress.setVisible(bool(running))
