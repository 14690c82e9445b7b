"""Named pages under a row of tabs. A page is built when it is first shown, so the window starts quickly."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from touchline_app.widgets import column


class Pages(QStackedWidget):
    turned = Signal()
    wanted = Signal()
    """A page was asked for, so whatever hides the pages must give way."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        """For the owner to place."""
        self.tabs.setAccessibleName(name)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.currentChanged.connect(self._turn)
        self._makers: dict[str, Callable[[], QWidget]] = {}
        self._built: dict[str, QWidget] = {}

    @property
    def current(self) -> str:
        return list(self._makers)[self.tabs.currentIndex()]

    def add(self, name: str, make: Callable[[], QWidget]) -> None:
        self._makers[name] = make
        self.addWidget(QWidget())
        self.tabs.addTab(name)

    def page(self, name: str) -> QWidget:
        if name not in self._built:
            self._built[name] = self._makers[name]()
            if holder := self.widget(self._index(name)):
                holder.setLayout(column(self._built[name]))
        return self._built[name]

    def open(self, name: str) -> QWidget:
        self.tabs.setCurrentIndex(self._index(name))
        self.wanted.emit()
        return self.page(name)

    def set_count(self, name: str, count: int) -> None:
        self.tabs.setTabText(self._index(name), f"{name} ({count:,})" if count else name)

    def set_offered(self, name: str, offered: bool) -> None:
        """A page with nothing to show need not take a tab."""
        if not offered and self.current == name:
            self.tabs.setCurrentIndex(0)
        self.tabs.setTabVisible(self._index(name), offered)

    def _index(self, name: str) -> int:
        return list(self._makers).index(name)

    def _turn(self, index: int) -> None:
        self.page(self.current)
        self.setCurrentIndex(index)
        self.turned.emit()
