"""The playlist's tab: which playlist, its items, and the title and note of the one that is selected."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QStackedWidget, QToolButton, QWidget

from touchline.match.clock import SECOND, format_time
from touchline.match.playlists import Card
from touchline_app.commands import Actions
from touchline_app.dialogs.base import NameDialog
from touchline_app.player.decoder import Thumbnails
from touchline_app.playlists.item_list import ItemList
from touchline_app.playlists.runner import Runner
from touchline_app.playlists.shelf import Shelf
from touchline_app.widgets import (
    Choice,
    ElidedLabel,
    EmptyState,
    action_button,
    button,
    column,
    framed,
    row,
    seconds_field,
    small_tool,
    text_field,
)

_HINT = (
    "Select an event and press Q to add its clip, or Shift+Q for all that the filter lists. "
    "Clips can come from any match."
)


class PlaylistPage(QWidget):
    def __init__(self, shelf: Shelf, runner: Runner, thumbnails: Thumbnails, actions: Actions) -> None:
        super().__init__()
        self._shelf, self._runner = shelf, runner
        self._edited: int | None = None
        self.choice = Choice("Playlist")
        self.choice.activated.connect(self._choose)
        self.list = ItemList(shelf, thumbnails)
        self._body = QStackedWidget()
        self._body.addWidget(EmptyState("No clips yet", _HINT))
        self._body.addWidget(self.list)
        self.summary = ElidedLabel(role="muted")
        self.title, self.note = text_field("Title", "Title"), text_field("Note", "A note to show with it")
        self.length = seconds_field("How long the card shows", least_s=0.5)
        self._tools = framed(
            row(
                small_tool("up", "Move up (Alt+Up)", partial(self.list.shift, -1)),
                small_tool("down", "Move down (Alt+Down)", partial(self.list.shift, 1)),
                small_tool("delete", "Remove from the playlist (Del)", self._remove),
                spacing=0,
            )
        )
        add = button("Add", lambda: None, "add")
        self._menu(add).addActions([actions[f"add_{name}"] for name in ("clip", "listed", "best", "card")])
        more = small_tool("more", "Rename, copy or delete the playlist", lambda: None)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = self._menu(more)
        for text, run in (("Rename…", self._rename), ("Make a copy…", self._copy), ("Delete", shelf.delete)):
            menu.addAction(text, run)
        present = action_button(actions["present"], "Present", primary=True)
        export = action_button(actions["export_playlist"], "Export")
        play = small_tool("play_all", "Play from the selected clip on", self._play)
        self._need_items = present, export, play
        self._more = more
        top = row(
            self.choice,
            small_tool("add", "New playlist", self._new),
            more,
            spacing=2,
            margin=6,
            grow=self.choice,
        )
        below = column(
            row(play, self.summary, self._tools, spacing=2, grow=self.summary),
            row(self.title, self.length, grow=self.title),
            self.note,
            row(add, None, export, present),
            margin=6,
        )
        self.setLayout(column(top, self._body, below, spacing=0, grow=self._body))
        self._connect()
        self._refresh()
        self._follow()

    def _connect(self) -> None:
        self.list.picked.connect(self._runner.cue)
        self.list.doubleClicked.connect(self._play)
        self.list.moved.connect(self._move)
        self.list.removal_wanted.connect(self._remove)
        self.list.edit_wanted.connect(self.note.setFocus)
        self.list.itemSelectionChanged.connect(self._show_item)
        for field in (self.title, self.note):
            field.editingFinished.connect(self.finish_editing)
            field.returnPressed.connect(self.list.setFocus)
        self.length.valueChanged.connect(self._set_length)
        self._shelf.changed.connect(self._refresh)
        self._runner.changed.connect(self._follow)

    def name_selected(self) -> None:
        self.title.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def finish_editing(self) -> None:
        typed = [field for field in (self.title, self.note) if field.isModified()]
        title, note = (" ".join(field.text().split()) for field in (self.title, self.note))
        for field in typed:
            field.setModified(False)
        if typed and self._edited is not None and self._edited < len(self._shelf.items):
            item = replace(self._shelf.items[self._edited], title=title, note=note)
            self._shelf.change_item("Edit note" if self.note in typed else "Edit title", self._edited, item)

    def _menu(self, opener: QPushButton | QToolButton) -> QMenu:
        opener.setMenu(menu := QMenu(opener))
        return menu

    def _choose(self) -> None:
        chosen = self.choice.value()
        self.list.clearSelection()
        self._runner.release()
        self._shelf.choose(chosen)

    def _ask_name(self, title: str, name: str, named: Callable[[str], object]) -> None:
        self.finish_editing()
        NameDialog(self, title, name, named).open()

    def _new(self) -> None:
        self._ask_name("New playlist", self._shelf.free_name(), self._shelf.create)

    def _rename(self) -> None:
        self._ask_name("Rename the playlist", self.choice.currentText(), self._shelf.rename)

    def _copy(self) -> None:
        copy = partial(self._shelf.create, items=self._shelf.items)
        self._ask_name("Copy the playlist", f"{self.choice.currentText()} copy", copy)

    def _play(self) -> None:
        self._runner.cue(next(iter(self.list.rows), 0), play=True)

    def _move(self, gap: int) -> None:
        self.finish_editing()
        rows, cued = self.list.rows, self._runner.index
        items, at = [self._shelf.items[index] for index in rows], gap - sum(index < gap for index in rows)
        if self._shelf.change(
            "Reorder playlist", lambda playlist: playlist.without(rows).with_items(items, at)
        ):
            if cued is not None and len(rows) == 1:
                self._runner.cue(at)
            self.list.select(range(at, at + len(rows)))

    def _remove(self) -> None:
        self.finish_editing()
        if (rows := self.list.rows) and self._shelf.change("Remove from playlist", lambda p: p.without(rows)):
            following = min(rows[0], self.list.count() - 1)
            self.list.select(range(max(following, 0), following + 1))

    def _set_length(self, seconds: float) -> None:
        index, length = self._edited, round(seconds * SECOND)
        if (
            index is not None
            and isinstance(card := self._shelf.items[index], Card)
            and length != card.length_ms
        ):
            self._shelf.change_item("Set length", index, replace(card, length_ms=length))

    def _follow(self) -> None:
        if (index := self._runner.index) is not None and self.list.rows != [index]:
            self.list.select(range(index, index + 1))

    def _refresh(self) -> None:
        shelf, items = self._shelf, self._shelf.items
        options = [(each.name, each.id) for each in shelf.playlists] or [(shelf.free_name(), 0)]
        self.choice.offer(options, shelf.current and shelf.current.id)
        self.list.show_titles([item.title for item in items])
        self._body.setCurrentIndex(bool(items))
        clips = sum(not isinstance(item, Card) for item in items)
        total = format_time(sum(item.length_ms for item in items))
        self.summary.setText(f"{clips:,} clip{'s' * (clips != 1)} · {total}" if items else "")
        for control in self._need_items:
            control.setEnabled(bool(items))
        self._more.setEnabled(bool(shelf.playlists))
        self._show_item()

    def _show_item(self) -> None:
        items = self._shelf.items
        rows = [index for index in self.list.rows if index < len(items)]
        index = rows[0] if len(rows) == 1 else None
        if index != self._edited:
            self.finish_editing()
        self._edited, item = index, None if index is None else items[index]
        self._tools.setEnabled(bool(rows))
        _show_text(self.title, item.title if item else None)
        _show_text(self.note, item.note if item else None)
        self.length.setVisible(isinstance(item, Card))
        if isinstance(item, Card):
            self.length.setValue(item.length_ms / SECOND)


def _show_text(field: QLineEdit, text: str | None) -> None:
    field.setEnabled(text is not None)
    if not field.isModified() and field.text() != (text or ""):
        field.setText(text or "")
        field.setCursorPosition(0)
