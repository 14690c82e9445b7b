"""Where the panels lie around the video. Each folds away, and the layout is remembered."""

from collections.abc import Mapping

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from touchline_app.commands import Actions

FOLDS = ("show_tags", "show_timeline", "show_lists", "show_event")
"""The commands that fold the panels."""
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Panels:
    def __init__(self, stage: QWidget, panels: Mapping[str, QWidget], actions: Actions) -> None:
        """`panels` has a widget for each of `FOLDS`."""
        self._panels, self._actions = panels, actions
        self._set_aside: dict[str, tuple[str, ...]] = {}
        tags, timeline, lists, event = (panels[name] for name in FOLDS)
        across = _splitter(_ACROSS, {tags: 226, stage: 750}, stage)
        down = _splitter(_DOWN, {across: 490, timeline: 180}, across)
        self._side = _splitter(_DOWN, {lists: 340, event: 340}, lists, event)
        self.widget = _splitter(_ACROSS, {down: 980, self._side: 360}, down)
        self.splitters = {"across": across, "down": down, "side": self._side, "outer": self.widget}
        for name in FOLDS:
            actions[name].toggled.connect(self._arrange)

    def unfold(self, name: str) -> None:
        self._actions[name].setChecked(True)

    def size_timeline(self, wanted: int) -> None:
        """The video keeps more than half of the height."""
        total = sum(self.splitters["down"].sizes())
        height = min(wanted, total * 45 // 100)
        self.splitters["down"].setSizes([total - height, height])

    def set_aside(self, reason: str, names: tuple[str, ...]) -> None:
        """Hide panels for a while, whatever the user has folded. No names ends it."""
        self._set_aside[reason] = names
        self._arrange()

    def restore(self, settings: QSettings) -> None:
        for name, splitter in self.splitters.items():
            if isinstance(state := settings.value(f"panels/{name}"), QByteArray):
                splitter.restoreState(state)
        for name in FOLDS:
            self._actions[name].setChecked(bool(settings.value(f"panels/{name}", True, bool)))

    def save(self, settings: QSettings) -> None:
        for name, splitter in self.splitters.items():
            settings.setValue(f"panels/{name}", splitter.saveState())
        for name in FOLDS:
            settings.setValue(f"panels/{name}", self._actions[name].isChecked())

    def _arrange(self) -> None:
        aside = {name for names in self._set_aside.values() for name in names}
        shown = {name for name in FOLDS if self._actions[name].isChecked()} - aside
        for name, panel in self._panels.items():
            panel.setVisible(name in shown)
        self._side.setVisible(bool(shown & {"show_lists", "show_event"}))


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int], *growing: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=6)
    for index, widget in enumerate(sizes):
        splitter.addWidget(widget)
        splitter.setStretchFactor(index, int(widget in growing))
    splitter.setSizes(list(sizes.values()))
    return splitter
