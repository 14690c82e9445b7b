"""Starts the window."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from touchline.desktop import why_no_window
from touchline.errors import TouchlineError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from touchline_app.window import Window


def main(videos: list[Path], library: Path | None, demo: bool) -> int:
    app, window = start(library)
    if demo:
        window.files.open_demo()
    elif videos:
        window.files.open_videos(videos)

    def unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, TouchlineError):
            window.banner.say(str(error))
        else:
            traceback.print_exception(kind, error, trace)
            window.banner.say(f"Something went wrong ({kind.__name__}: {error}). Earlier edits are saved.")

    sys.excepthook = unexpected
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return app.exec()


def keep_settings_in(folder: Path | None) -> None:
    """Layout, theme and last-used folders. None is the user's own settings folder."""
    from PySide6.QtCore import QCoreApplication, QSettings

    QCoreApplication.setOrganizationName("Touchline")
    QCoreApplication.setApplicationName("Touchline")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    if folder:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def start(library: Path | None, settings_folder: Path | None = None) -> tuple["QApplication", "Window"]:
    """The window, shown and ready for the event loop."""
    if obstacle := why_no_window():
        raise TouchlineError(obstacle)

    from PySide6.QtCore import QLoggingCategory
    from PySide6.QtWidgets import QApplication

    from touchline_app.window import Window
    from touchline_app.worker.process import OBJECTS_BETWEEN_COLLECTIONS

    keep_settings_in(settings_folder)
    QLoggingCategory.setFilterRules("qt.multimedia.*=false")
    app = QApplication(sys.argv[:1])
    app.setDesktopFileName("touchline")
    window = Window(library)
    window.show()
    # Background threads must hand the interpreter back quickly, and collections must not walk all of Qt.
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    return app, window
