"""The filter's list of types, of which several can be ticked."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QPushButton

_LONGEST = 120


class _TickMenu(QMenu):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Stays open after a tick, for the next."""
        if (action := self.actionAt(event.position().toPoint())) and action.isCheckable():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


class TypeFilter(QPushButton):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Filter by type")
        self.setProperty("role", "choice")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaximumWidth(_LONGEST)
        self._names: Mapping[str, str] = {}
        self._ticked: frozenset[str] = frozenset()
        self.options = _TickMenu(self)
        self.options.aboutToShow.connect(self._fill)
        self.setMenu(self.options)

    def sizeHint(self) -> QSize:
        """Whatever is ticked, so that the bar stays still."""
        return QSize(_LONGEST, super().sizeHint().height())

    def offer(self, names: Mapping[str, str], ticked: frozenset[str]) -> None:
        self._names, self._ticked = names, ticked
        text = ", ".join(name for kind, name in names.items() if kind in ticked) or "All types"
        if len(ticked) > 1 and self.fontMetrics().horizontalAdvance(text) > _LONGEST - 30:
            text = f"{len(ticked)} types"
        elided = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, _LONGEST - 30)
        self.setText("  " + elided.replace("&", "&&"))

    def _fill(self) -> None:
        self.options.clear()
        self.options.addAction("All types", lambda: self.chosen.emit(frozenset()))
        self.options.addSeparator()
        for kind, name in self._names.items():
            action = self.options.addAction(name.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(kind in self._ticked)
            action.triggered.connect(lambda _ticked=False, kind=kind: self.chosen.emit(self._ticked ^ {kind}))
