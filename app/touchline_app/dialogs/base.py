"""What the dialogs share. None of them blocks: each is opened, and answers through a callback."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QProgressBar, QWidget

from touchline.errors import InputError
from touchline_app.widgets import (
    Banner,
    ElidedLabel,
    Part,
    button,
    column,
    fit_to_screen,
    form,
    framed,
    label,
    row,
    scrolling,
    text_field,
)

VIDEO_FILES = "Videos (*.mp4 *.mov *.mkv *.m4v *.ts *.mts *.m2ts *.avi *.webm *.mpg *.mxf);;All files (*)"


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, hint: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.banner = Banner()
        self._heading = column(
            label(title, "title"), *([label(hint, "muted", wrap=True)] if hint else []), spacing=3
        )

    def lay_out(self, body: QLayout | QWidget, verb: str, *extras: Part, dismiss: str = "Cancel") -> None:
        """The main button, which Enter also presses, calls `proceed`."""
        self.main_button = button(verb, self.proceed, primary=True)
        self.main_button.setDefault(True)
        others = [button(dismiss, self.reject)] if dismiss else []
        buttons = row(*extras, None, *others, self.main_button, spacing=8)
        self.setLayout(column(self._heading, body, self.banner, buttons, spacing=12, margin=18, grow=body))

    def showEvent(self, event: QShowEvent) -> None:
        fit_to_screen(self)
        super().showEvent(event)

    def proceed(self) -> None:
        self.accept()

    def complain(self, message: str) -> None:
        self.banner.say(message)
        self.main_button.setEnabled(True)


class Question(Dialog):
    def __init__(
        self, parent: QWidget, title: str, text: str, verb: str, agreed: Callable[[], object]
    ) -> None:
        super().__init__(parent, title)
        self.lay_out(label(text, wrap=True), verb)
        self.setMinimumWidth(440)
        self.accepted.connect(agreed)


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, name: str, named: Callable[[str], object]) -> None:
        super().__init__(parent, title)
        self.name = text_field("Name", name, name)
        self.lay_out(self.name, "Save")
        self.setMinimumWidth(380)
        self.name.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.name.selectAll()
        self.accepted.connect(lambda: named(" ".join(self.name.text().split()) or name))


class ListDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, notices: Sequence[str]) -> None:
        super().__init__(parent, title)
        cards = (framed(column(label(text, wrap=True), margin=10), "panel") for text in notices)
        self.lay_out(scrolling(framed(column(*cards, None))), "Close", dismiss="")
        self.resize(640, min(150 + 60 * len(notices), 560))


def show_findings(parent: QWidget, title: str, rows: Iterable[tuple[str, QWidget]]) -> None:
    report = Dialog(parent, title)
    report.lay_out(form(*((name[:1].upper() + name[1:], value) for name, value in rows)), "Close", dismiss="")
    report.resize(760, report.heightForWidth(760))
    report.open()


class FolderField(QWidget):
    def __init__(self, name: str, placeholder: str, folder: str) -> None:
        super().__init__()
        self.typed = text_field(name, placeholder, folder)
        browse = button("Browse…", lambda: choose_folder(self, name, lambda p: self.typed.setText(str(p))))
        self.setLayout(row(self.typed, browse))
        self._before = folder

    def folder(self) -> str:
        """Empty for none. One that was not changed may be on a drive that is not connected now."""
        typed = self.typed.text().strip()
        if typed in ("", self._before):
            return typed
        if not Path(typed).expanduser().is_dir():
            raise InputError(f"{typed}: no such folder")
        return str(Path(typed).expanduser().resolve())


class ProgressLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stage = ElidedLabel(role="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(140)
        self.setLayout(row(None, self.stage, self.bar, spacing=10))
        self.hide()

    def report(self, stage: str, done: int, total: int) -> None:
        self.stage.setText(stage)
        self.bar.setRange(0, 1000 if total else 0)
        self.bar.setValue(1000 * done // total if total else 0)
        self.show()


def choose_files(
    parent: QWidget,
    title: str,
    patterns: str,
    chosen: Callable[[list[Path]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
) -> QFileDialog:
    def accepted() -> None:
        QSettings().setValue("folder", dialog.directory().absolutePath())
        chosen([Path(name) for name in dialog.selectedFiles()])

    dialog = QFileDialog(parent, title, str(QSettings().value("folder", "")), patterns)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    if mode == QFileDialog.FileMode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(
            QFileDialog.Option.DontConfirmOverwrite
        )  # Asked when the file is about to be written.
    dialog.accepted.connect(accepted)
    dialog.open()
    return dialog


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    choose_files(parent, title, "", lambda paths: chosen(paths[0]), QFileDialog.FileMode.Directory)


def choose_event_files(parent: QWidget, title: str, chosen: Callable[[list[Path]], object]) -> None:
    from touchline.formats.transcripts import TRANSCRIPT_PATTERNS
    from touchline.importing import FILE_PATTERNS

    patterns = " ".join(dict.fromkeys((*FILE_PATTERNS, *TRANSCRIPT_PATTERNS)))
    choose_files(parent, title, f"Events, line-ups and transcripts ({patterns});;All files (*)", chosen)
