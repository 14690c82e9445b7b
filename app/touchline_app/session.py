"""The match that a window has open: what is shown and selected, and the one way in for edits."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from touchline.editing.editor import Editor, Step, nudged, retimed
from touchline.errors import TouchlineError
from touchline.library import Library
from touchline.library.drawings import drawings
from touchline.match.drawings import Drawing
from touchline.match.events import Event
from touchline.match.lines import Entry
from touchline.match.match import Match
from touchline_app.background import Background
from touchline_app.snapshot import Filter, Shown, Snapshot, empty_snapshot

_POLL_MS = 1000


class Session(QObject):
    opened = Signal()
    """Another match, or none, has been loaded."""
    changed = Signal()
    """`snapshot` or `shown` is new."""
    selection_changed = Signal()
    saved = Signal(str)
    """An edit is in the library. Says which."""
    kept = Signal(str)
    """An edit that leaves the log alone, to a drawing or a playlist, is in the library."""
    playlists_changed = Signal()
    """By an undo, or as part of a larger edit."""
    library_changed = Signal()
    """Another window or process has written."""
    failed = Signal(str)

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self.library = library
        self.match_id = 0
        self.snapshot = empty_snapshot()
        self.shown = Shown(self.snapshot, Filter())
        self.selected_id: int | None = None
        self.marked: frozenset[int] = frozenset()
        """The events that are selected together, if several are."""
        self.drawings: dict[int, Drawing] = {}
        self._editors: dict[int, Editor] = {}
        self._loader = Background(self, library.path)
        self._stale = False
        self._outside = library.outside_changes()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._look_outside)
        self._poll.start()

    @property
    def match(self) -> Match:
        return self.snapshot.match

    @property
    def selected(self) -> Entry | None:
        return self.snapshot.by_id.get(self.selected_id or 0)

    @property
    def loading(self) -> bool:
        return self._loader.pending > 0

    @property
    def editor(self) -> Editor:
        return self._editor_of(self.match_id)

    @property
    def playlist_editor(self) -> Editor:
        """Playlists span matches, so their edits can be undone from any."""
        return self._editor_of(0)

    def next_to_undo(self) -> Editor | None:
        able = (editor for editor in (self.editor, self.playlist_editor) if editor.done)
        return max(able, key=lambda editor: editor.done[-1].serial, default=None)

    def next_to_redo(self) -> Editor | None:
        able = (editor for editor in (self.editor, self.playlist_editor) if editor.undone)
        return min(able, key=lambda editor: editor.undone[-1].serial, default=None)

    def open(self, match_id: int) -> None:
        """0 closes the match."""
        self.match_id, self.selected_id, self.marked = match_id, None, frozenset()
        if match_id:
            self.reload()
        else:
            self._show(empty_snapshot())

    def close(self) -> None:
        self._poll.stop()
        self._loader.close()
        self.library.close()

    def reload(self) -> None:
        self._stale = self.loading
        if self._stale or not self.match_id:
            return
        match_id, shown, last = self.match_id, self.shown, self.snapshot
        self._outside = self.library.outside_changes()

        def load(library: Library) -> tuple[Snapshot, Shown]:
            snapshot = last.reloaded(library, match_id)
            return snapshot, Shown(snapshot, shown.filter, shown)

        self._loader.run(self, load, lambda loaded: self._loaded(*loaded), self._lost)

    def catch_up(self) -> None:
        """Load at once what is on its way, for a command whose next keys depend on it."""
        if self.loading and self.match_id:
            self._show(self.snapshot.reloaded(self.library, self.match_id))

    def select(self, event_id: int | None) -> None:
        if event_id != self.selected_id or self.marked:
            self.selected_id, self.marked = event_id, frozenset()
            self.selection_changed.emit()

    def mark(self, event_id: int, run: bool = False) -> None:
        """Add an event to the selection, or take it out. A `run` reaches from the selected row to its."""
        rows, first = self.shown.rows, self.selected_id or event_id
        if run and first in rows and event_id in rows:
            top, bottom = sorted((rows[first], rows[event_id]))
            self.marked = frozenset(entry.event.id for entry in self.shown.listed[top : bottom + 1])
        else:
            self.marked = (self.marked or frozenset(filter(None, [self.selected_id]))) ^ {event_id}
        self.selection_changed.emit()

    def set_filter(self, wanted: Filter) -> None:
        if wanted != self.shown.filter:
            self.shown = Shown(self.snapshot, wanted)
            self.changed.emit()

    def add(self, label: str, event: Event) -> None:
        self._edit(label, lambda: self.select(self.editor.add(label, event).id))

    def change(self, label: str, event_id: int, edit: Callable[[Event], Event], amend: bool = False) -> bool:
        return self._edit(label, lambda: self.editor.change(label, event_id, edit, amend))

    def change_match(self, label: str, edit: Callable[[Match], Match]) -> None:
        self._edit(label, lambda: self.editor.change_match(label, edit))

    def retime(self, event_id: int, position: int) -> None:
        timeline, position = self.snapshot.report.timeline, min(max(position, 0), self.snapshot.span)
        self.change("Move event", event_id, lambda event: retimed(event, position, timeline))

    def write_line(self, entry: Entry, text: str | None) -> bool:
        """Keep the user's own line, written with `entry` in view; None returns to the generated one."""
        label, basis = ("Use generated line", "") if text is None else ("Edit line", entry.basis)
        return self.change(label, entry.event.id, lambda e: replace(e, edited_line=text, edited_basis=basis))

    def nudge(self, ms: int) -> None:
        if self.selected_id:
            self.change("Move event", self.selected_id, lambda event: nudged(event, ms, self.snapshot.span))

    def delete_selected(self) -> None:
        if (event_id := self.selected_id) and self._edit(
            "Delete event", lambda: self.editor.delete(event_id)
        ):
            self.select(None)

    def draw(self, label: str, drawing: Drawing) -> None:
        before = self.drawings.get(drawing.at_ms, Drawing(drawing.at_ms))
        self.keep(label, lambda: self.editor.draw(label, before, drawing))

    def keep(self, label: str, apply: Callable[[], object]) -> bool:
        """Make an edit that changes no line, so that nothing is loaded or written again."""
        if stored := self._store(label, apply):
            self._read_drawings()
            self.kept.emit(label)
        return stored

    def record(self, step: Step, match_id: int) -> None:
        """Another match may have been opened while the step was being stored."""
        self._edit(step.label, lambda: self._editor_of(match_id).record(step))
        if step.playlists:
            self.playlists_changed.emit()

    def undo(self) -> None:
        if editor := self.next_to_undo():
            self._retrace("Undo", editor.done[-1], editor.undo)

    def redo(self) -> None:
        if editor := self.next_to_redo():
            self._retrace("Redo", editor.undone[-1], editor.redo)

    def _retrace(self, verb: str, step: Step, apply: Callable[[], Step]) -> None:
        edit = self._edit if step.changes_log else self.keep
        edit(f"{verb} {step.label.lower()}", lambda: self._reveal(apply()))
        if step.playlists:
            self.playlists_changed.emit()

    def _read_drawings(self) -> None:
        self.drawings = {drawing.at_ms: drawing for drawing in drawings(self.library, self.match.id)}

    def _editor_of(self, match_id: int) -> Editor:
        return self._editors.setdefault(match_id, Editor(self.library, match_id))

    def _reveal(self, step: Step) -> None:
        if len(step.events) == 1:
            still_there = self.library.events(self.match_id, list(step.events))
            self.select(still_there[0].id if still_there else None)

    def _edit(self, label: str, apply: Callable[[], object]) -> bool:
        if stored := self._store(label, apply):
            self.reload()
            self.saved.emit(label)
        return stored

    def _store(self, label: str, apply: Callable[[], object]) -> bool:
        try:
            apply()
        except TouchlineError as error:
            self.failed.emit(f"{label}: not saved. {error}")
            return False
        return True

    def _loaded(self, snapshot: Snapshot, shown: Shown) -> None:
        if snapshot.match.id == self.match_id:
            self._show(snapshot, shown)
        if self._stale:
            self.reload()

    def _show(self, snapshot: Snapshot, shown: Shown | None = None) -> None:
        another = snapshot.match.id != self.match.id
        wanted = Filter() if another else self.shown.filter
        self.snapshot = snapshot
        self.shown = shown if shown and shown.filter == wanted else Shown(snapshot, wanted)
        self._read_drawings()
        if another:
            self.opened.emit()
        self.changed.emit()

    def _lost(self, message: str) -> None:
        self.open(0)
        self.failed.emit(message)

    def _look_outside(self) -> None:
        if not self.loading and (changes := self.library.outside_changes()) != self._outside:
            self._outside = changes
            self.reload()
            self.library_changed.emit()
