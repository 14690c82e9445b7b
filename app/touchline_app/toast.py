"""The main window's message. It floats, so that nothing moves when it comes or goes."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from touchline_app.widgets import Banner

_WIDEST, _TOP, _PADDING = 680, 50, 64


class Toast(Banner):
    def float_over(self, page: QWidget) -> None:
        self.setParent(page)
        self.hide()
        page.installEventFilter(self)

    def say(self, text: str) -> None:
        super().say(text)
        self._place()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        if page := self.parentWidget():
            needed = self.message.fontMetrics().size(0, self.message.text()).width() + _PADDING
            width = min(needed, _WIDEST, page.width())
            self.setGeometry((page.width() - width) // 2, _TOP, width, self.heightForWidth(width))
