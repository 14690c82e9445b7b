"""Drives the real window as a user does: keys go to the focus, and clicks to what is on screen."""

import numpy as np
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

from generated import drawn_ms
from touchline.library import Library
from touchline_app.window import Window

PATIENCE_MS = 120_000


class Driver:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = Window()
        self.session, self.workspace = self.window.session, self.window.workspace
        self.playback = self.workspace.playback
        self.window.resize(1366, 768)
        self.window.show()
        self.activate()

    def activate(self, widget=None):
        widget = widget or self.window
        widget.activateWindow()
        self.until(lambda: QApplication.activeWindow() is widget)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self, lines=True):
        """Wait until what was saved is on screen and, with `lines`, has its commentary."""
        window = self.window
        self.until(
            lambda: (
                not (
                    window.background.pending
                    or self.session.loading
                    or (lines and window.scheduler.lines.busy)
                )
            )
        )

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or QApplication.activeWindow()
            assert target, "No window is active"
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def fill(self, field, text):
        self.click(field)
        self.press("Ctrl+A")
        self.type(text)

    def click(self, widget, point=None):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point or QPoint())

    def button(self, text, within=None):
        def found():
            buttons = (within or self.window).findChildren(QAbstractButton)
            return [
                b
                for b in buttons
                if text in (b.text(), b.accessibleName()) and b.isVisible() and b.isEnabled()
            ]

        self.until(found)
        return found()[0]

    def dialog(self, kind):
        self.until(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        dialog = next(each for each in self.window.findChildren(kind) if each.isVisible())
        self.activate(dialog)
        return dialog

    def closed(self):
        """Wait for the dialogs to go."""
        self.until(lambda: QApplication.activeModalWidget() is None)
        self.activate()

    def choose_file(self, path):
        self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.press("Return")

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        how = Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(9, 9).toPoint(), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *how))

    def open(self, match_id):
        self.window.open_match(match_id)
        self.until(lambda: self.session.match.id == match_id)
        self.settle(lines=False)

    def select(self, event_id, held=Qt.NoModifier):
        """Click its row in the commentary list."""
        rows = self.workspace.commentary.list
        index = rows.rows.index(self.session.shown.rows[event_id])
        rows.scrollTo(index)
        assert rows.isVisible()
        QTest.mouseClick(rows.viewport(), Qt.LeftButton, held, rows.visualRect(index).center())
        assert event_id in (self.session.selected_id, *self.session.marked)

    def drag(self, widget, start, end):
        assert widget.isVisible()
        QTest.mousePress(widget, Qt.LeftButton, pos=start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.LeftButton, pos=end)

    def on_picture(self, x, y):
        return self.workspace.player.screen_.view.to_widget((x, y)).toPoint()

    def words_in(self, widget):
        QApplication.processEvents()
        return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())

    def message(self):
        self.until(self.window.banner.isVisible)
        return self.window.banner.message.text()

    def stored(self, event_id=None):
        """The selected event, as a connection other than the window's sees it."""
        with Library() as library:
            found = library.events(self.session.match_id, [event_id or self.session.selected_id])
        return found[0] if found else None

    def shown_ms(self):
        """The time drawn in the picture on screen."""
        picture = self.playback.picture
        return None if picture is None or picture.image is None else image_ms(picture.image)


def image_ms(image):
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return drawn_ms(pixels)
