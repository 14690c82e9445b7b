"""The light and dark themes. Painted widgets ask `colours()` each time, so a switch needs only a repaint."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from touchline_resources import FOLDER

ICONS = FOLDER / "icons"


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    button: str
    selection: str
    warning: str
    warning_back: str
    guess: str
    """What a model proposes, and nobody has confirmed."""
    guess_back: str
    # Blue and orange stay apart under every common colour blindness.
    home: str
    away: str


THEMES = {
    "dark": Colours(
        "#0f1318", "#171c23", "#222933", "#2f3844", "#e8ecf1", "#97a3b2", "#3ddc9b", "#0c8558", "#1c3833",
        "#f5bd5a", "#3b2e14", "#c0a6ff", "#272340", "#56b4e9", "#f0a030",
    ),
    "light": Colours(
        "#edf0f3", "#ffffff", "#f1f4f7", "#d3d9e0", "#18202a", "#5a6675", "#087a50", "#0a7f54", "#dcf2e8",
        "#855200", "#fdf0d3", "#6438c9", "#f1ebff", "#0072b2", "#c75300",
    ),
}  # fmt: skip
_current = THEMES["dark"]


def colours() -> Colours:
    return _current


def apply_theme(name: str) -> None:
    """`dark`, `light`, or `system` to follow the desktop."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if name not in THEMES:
        name = "light" if app.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
    if _current is THEMES[name] and app.styleSheet():
        return
    _current = theme = THEMES[name]
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(font(13))
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.raised), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText), theme.text),
        ((role.Base, role.ToolTipBase), theme.panel),
        ((role.AlternateBase,), theme.raised),
        ((role.Highlight,), theme.selection),
        ((role.PlaceholderText,), theme.muted),
        ((role.Link, role.Accent), theme.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    app.setPalette(palette)
    sheet = Template(Path(__file__).with_name("theme.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(theme), icons=ICONS.as_posix()))


def font(pixels: int, bold: bool = False) -> QFont:
    made = QApplication.font()
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


def faded(colour: str | QColor, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def ink_on(colour: QColor) -> str:
    """Black or white, whichever reads better on it."""
    brightness = 0.299 * colour.red() + 0.587 * colour.green() + 0.114 * colour.blue()
    return "#10141a" if brightness > 140 else "#ffffff"
