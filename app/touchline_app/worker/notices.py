"""Sorts what analysis says into news, told once, and warnings that stay in view."""

from PySide6.QtCore import QObject, Signal


class Notices(QObject):
    news = Signal(list)
    warnings_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.warnings: list[str] = []
        """What every pass says of the open match, such as a log that disagrees with the screen."""
        self._warned = False
        self._heard: list[str] = []
        self._told: set[str] = set()

    def start_afresh(self) -> None:
        """Warnings interrupt once for each opening or command, however their words change with edits."""
        self._warned = False
        self._told.clear()

    def clear(self) -> None:
        self.start_afresh()
        self._heard = []
        self.after_lines([])

    def after_reading(self, notices: list[str]) -> None:
        """They wait for the next pass of lines, which shows which of them last."""
        self._heard += notices

    def after_lines(self, warnings: list[str]) -> None:
        known = {*warnings, *self.warnings, *self._told}
        passing = [notice for notice in self._heard if notice not in known]
        news = list(dict.fromkeys(passing if self._warned else [*passing, *warnings]))
        self._told.update(news)
        self._heard, self._warned = [], self._warned or bool(warnings)
        if warnings != self.warnings:
            self.warnings = warnings
            self.warnings_changed.emit()
        if news:
            self.news.emit(news)
