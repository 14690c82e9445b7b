"""The library page: recent matches, search, and the ways to start."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QLabel,
    QListView,
    QMenu,
    QStackedLayout,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from touchline.library import Library
from touchline.match.clock import format_time
from touchline.match.match import Match
from touchline.match.names import name_words
from touchline_app.background import Background
from touchline_app.commands import Actions
from touchline_app.duplicates import DuplicateOffer
from touchline_app.icons import icon
from touchline_app.player.decoder import Thumbnails
from touchline_app.review.rows import Index
from touchline_app.theme import colours, font
from touchline_app.widgets import (
    ElidedLabel,
    EmptyState,
    action_button,
    column,
    draw_line,
    draw_thumbnail,
    framed,
    label,
    row,
    search_field,
)

_TILE = QSize(258, 206)


def _details(match: Match) -> str:
    date = f"{match.date.day} {match.date:%b %Y}" if match.date else ""
    result = f"{match.result[0]}–{match.result[1]}" if match.result else ""
    return " · ".join(
        filter(None, (result, date, format_time(match.duration_ms) if match.videos else "No video"))
    )


class _Matches(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.matches: list[Match] = []
        self.missing: set[int] = set()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.matches)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        match = self.matches[index.row()]
        return f"{match.title}, {_details(match)}" if role == Qt.ItemDataRole.AccessibleTextRole else None


class _Tiles(QStyledItemDelegate):
    def __init__(self, model: _Matches, thumbnails: Thumbnails) -> None:
        super().__init__(model)
        self._model, self._thumbnails = model, thumbnails

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _TILE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        match, theme, box = self._model.matches[index.row()], colours(), option.rect.adjusted(0, 0, -12, -12)
        lit = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.accent if lit else theme.border))
        painter.setBrush(QColor(theme.panel))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        picture = QRect(box.left() + 7, box.top() + 7, 232, 130)
        draw_thumbnail(painter, picture, self._thumbnails.get(match, match.duration_ms // 3))
        line = QRect(picture.left() + 3, picture.bottom() + 8, picture.width() - 6, 20)
        painter.setFont(font(13, bold=True))
        draw_line(painter, line, match.title, theme.text)
        painter.setFont(font(12))
        missing = match.id in self._model.missing
        details, colour = (
            ("Video moved: open to find it", theme.warning) if missing else (_details(match), theme.muted)
        )
        draw_line(painter, line.translated(0, 21), details, colour)
        painter.restore()


class Home(QWidget):
    open_wanted = Signal(int)
    removal_wanted = Signal(object)

    def __init__(self, background: Background, thumbnails: Thumbnails, actions: Actions) -> None:
        super().__init__()
        self._background = background
        self._all: list[Match] = []
        self.model = _Matches(self)
        self.search = search_field("Search matches")
        self.search.setFixedWidth(320)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(lambda: self._open(self.model.index(0)))
        self.list = QListView()
        self.list.setAccessibleName("Recent matches")
        self.list.setProperty("role", "bare")
        self.list.setModel(self.model)
        self.list.setItemDelegate(_Tiles(self.model, thumbnails))
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._menu)
        self.list.clicked.connect(self._open)
        thumbnails.arrived.connect(self.list.viewport().update)

        self.demo = action_button(actions["demo"], "Try the demo")
        welcome = EmptyState(
            "Drop a match video here",
            "Have the broadcast read, tag what happens, or import the events you already have. "
            "Touchline writes the commentary and exports it as subtitles.\n"
            "Everything stays on this computer.",
            action_button(actions["open"], "Open a video…", primary=True),
            action_button(actions["demo"], "Try the demo"),
        )
        self._pages = QStackedLayout()
        for page in (
            self.list,
            framed(column(welcome), "panel"),
            EmptyState("No match found", "Search by team, player, date or file name."),
        ):
            self._pages.addWidget(page)
        logo = QLabel()
        logo.setPixmap(icon("touchline").pixmap(QSize(44, 44), self.devicePixelRatioF()))
        top = row(
            logo,
            column(
                label("Touchline", "hero"),
                ElidedLabel("Commentary that says only what it knows", "muted"),
                spacing=0,
            ),
            None,
            action_button(actions["settings"], "Settings"),
            action_button(actions["ask"], "Ask"),
            action_button(actions["batch"], "Batch queue"),
            action_button(actions["import"], "Import events"),
            self.demo,
            action_button(actions["open"], "Open video", primary=True),
            spacing=8,
        )
        self._recent = framed(row(label("RECENT MATCHES", "section"), None, self.search))
        self.duplicates = DuplicateOffer(background)
        self.duplicates.merged.connect(self.reload)
        self.setLayout(
            column(top, self.duplicates, self._recent, self._pages, spacing=20, margin=24, grow=self._pages)
        )

    def reload(self) -> None:
        def load(library: Library) -> tuple[list[Match], set[int]]:
            matches = library.matches()
            return matches, {m.id for m in matches if not all(part.path.is_file() for part in m.videos)}

        self._background.run(self, load, lambda loaded: self._show(*loaded))
        self.duplicates.reload()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.list.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.list.hasFocus():
            self._open(index)
        elif event.key() == Qt.Key.Key_Delete and self.list.hasFocus() and index.isValid():
            self.removal_wanted.emit(self.model.matches[index.row()])
        elif event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
        else:
            super().keyPressEvent(event)

    def _show(self, matches: list[Match], missing: set[int]) -> None:
        self._all, self.model.missing = matches, missing
        self._filter()

    def _filter(self) -> None:
        words = name_words(self.search.text())
        found = [match for match in self._all if not words or _holds(match, words)]
        if found != self.model.matches:
            self.model.beginResetModel()
            self.model.matches = found
            self.model.endResetModel()
            self.list.setCurrentIndex(self.model.index(0))
        self._recent.setVisible(bool(self._all))
        self._pages.setCurrentIndex(0 if found else 2 if self._all else 1)
        self.list.viewport().update()

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self.open_wanted.emit(self.model.matches[index.row()].id)

    def _menu(self, point: QPoint) -> None:
        if (index := self.list.indexAt(point)).isValid():
            match, menu = self.model.matches[index.row()], QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Open", lambda: self.open_wanted.emit(match.id))
            menu.addAction("Remove from the library…", lambda: self.removal_wanted.emit(match))
            menu.popup(self.list.viewport().mapToGlobal(point))


def _holds(match: Match, words: tuple[str, ...]) -> bool:
    parts = match.title, _details(match), str(match.date or ""), *(part.path.name for part in match.videos)
    text = " ".join(word for part in (*parts, *(p.name for p in match.squad)) for word in name_words(part))
    return all(word in text for word in words)
