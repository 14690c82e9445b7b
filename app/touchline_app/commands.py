"""Every command, once. Menus, shortcuts, tool tips and the help sheet are all made from this table."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from touchline_app.icons import icon

Actions = Mapping[str, QAction]


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: tuple[str, ...] = ()
    icon: str = ""
    needs: str = "match"
    """`match`, its `video`, its `speech`, a selected `event`, one under `review`, or nothing."""
    checked: bool | None = None


def key_on(platform: str, key: str) -> str:
    """macOS keeps Cmd+M and F11 for itself. There, Qt's Ctrl is Cmd and its Meta is Control."""
    return {"Ctrl+M": "Ctrl+Shift+M", "F11": "Ctrl+Meta+F"}.get(key, key) if platform == "darwin" else key


MENUS: dict[str, tuple[Command | None, ...]] = {
    "File": (
        Command("open", "Open video…", ("Ctrl+O",), "video", needs=""),
        Command("demo", "Open the demo match", icon="play", needs=""),
        Command("library", "Library", ("Ctrl+L",), "back"),
        None,
        Command("import", "Import events…", ("Ctrl+I",), "import", needs=""),
        Command("export", "Export…", ("Ctrl+E",), "export"),
        Command("batch", "Batch queue…", ("Ctrl+B",), "batch", needs=""),
        None,
        Command("ask", "Ask a question…", ("Ctrl+K",), "ask", needs=""),
        Command("statistics", "Statistics…", ("Ctrl+Shift+K",), needs=""),
        None,
        Command("settings", "Settings…", ("Ctrl+,",), "settings", needs=""),
        Command("quit", "Quit", ("Ctrl+Q",), needs=""),
    ),
    "Match": (
        Command("undo", "Undo", ("Ctrl+Z",), "undo"),
        Command("redo", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
        None,
        Command("analyse", "Analyse", ("Ctrl+R",), "analyse"),
        Command("rewrite", "Rewrite the commentary…"),
        Command("match_report", "Show the match report"),
        Command("cancel", "Cancel analysis", ("Ctrl+.",), needs=""),
        Command("warnings", "Show warnings", ("F9",), "warning"),
        None,
        Command("setup", "Match set-up…", (key_on(sys.platform, "Ctrl+M"),), "setup"),
        Command("add_video", "Add a video to the match…"),
        Command("relink", "Find a moved video…", needs="video"),
        Command("tags", "Edit tags…", ("Ctrl+T",), "edit"),
    ),
    "Broadcast": (
        Command("read", "Read the broadcast", ("Ctrl+Shift+R",), "broadcast", "video"),
        None,
        Command("transcribe", "Transcribe…", ("Ctrl+Shift+T",), "speech", "video"),
        Command("import_transcript", "Import a transcript…", ("Ctrl+Shift+I",), "import", needs=""),
        Command("remove_transcript", "Remove the transcript", needs="speech"),
        None,
        Command("snap_event", "Snap to a whistle or roar", ("Ctrl+Shift+J",), needs="event"),
        Command("snap_loose", "Snap all loose events", ("Ctrl+Shift+L",), needs="video"),
    ),
    "Review": (
        Command("review", "Review suggestions", ("T",)),
        # While a suggestion is under review, these take the keys of Edit the line and Delete event.
        Command("accept", "Accept", ("Return", "Enter"), needs="review"),
        Command("reject", "Reject", ("Del", "Backspace"), needs="review"),
        None,
        Command("unnamed", "Next player to name", ("Z",)),
        Command("player_1", "It was the first player", ("F5",), needs="event"),
        Command("player_2", "It was the second", ("F6",), needs="event"),
        Command("player_3", "It was the third", ("F7",), needs="event"),
    ),
    "Event": (
        Command("previous", "Previous event", ("Up",), "previous"),
        Command("next", "Next event", ("Down",), "next"),
        None,
        Command("edit", "Edit the line", ("Return", "Enter"), "edit", "event"),
        Command("reword", "Another wording", ("Ctrl+D",), "reword", "event"),
        Command("facts", "Correct the facts", ("Ctrl+Return",), needs="event"),
        Command("second_player", "Second player's number", ("/",), needs="event"),
        Command("earlier", "Nudge 1 s earlier", ("Ctrl+Left",), needs="event"),
        Command("later", "Nudge 1 s later", ("Ctrl+Right",), needs="event"),
        Command("snap", "Move to the playhead", ("Ctrl+J",), needs="event"),
        Command("delete", "Delete event", ("Del", "Backspace"), "delete", "event"),
        None,
        Command("follow", "Follow the first link", ("Alt+Right",), "link", "event"),
        Command("return", "Back from a link", ("Alt+Left",), "back"),
        Command("similar", "Find similar moments", ("Ctrl+Shift+F",), "search", "event"),
    ),
    "Clips": (
        Command("clip_in", "Start the clip here", ("<",), "clip_in", "video"),
        Command("clip_out", "End the clip here", (">",), "clip_out", "video"),
        Command("play_clip", "Play the clip", ("Shift+Space",), "play", "video"),
        None,
        Command("draw", "Draw on the frame", ("B",), "draw", "video", checked=False),
        Command("next_drawing", "Next drawing", ("Alt+B",), needs="video"),
        None,
        Command("playlist", "Show the playlist", ("Ctrl+3",), needs=""),
        Command("add_clip", "Add to the playlist", ("Q",), "playlist", "video"),
        Command("add_listed", "Add all that is listed", ("Shift+Q",), needs="video"),
        Command("add_best", "Add a player's best moments…"),
        Command("add_card", "Add a title card"),
        None,
        Command("present", "Present the playlist", ("Ctrl+Shift+P",), "present", needs=""),
        Command("export_playlist", "Export the playlist…", ("Ctrl+Shift+E",), "export"),
    ),
    "Pitch": (
        Command("overlay", "Players and lines", ("Alt+V",), "overlay", "video", checked=False),
        Command("radar", "Radar", ("Alt+R",), "radar", "video", checked=False),
        None,
        Command("accept_seen", "Accept what was seen", ("Alt+Return",), needs="event"),
        Command("landmarks", "Click landmarks…", needs="video"),
    ),
    "Playback": (
        Command("play", "Play or pause", ("Space", "K"), "play"),
        Command("reverse", "Reverse, then faster", ("J",)),
        Command("forward", "Play, then faster", ("L",)),
        Command("slower", "Slower", ("[",)),
        Command("faster", "Faster", ("]",)),
        None,
        Command("step_back", "One frame back", (",",), "step_back"),
        Command("step_on", "One frame on", (".",), "step_on"),
        Command("skip_back", "5 s back", ("Left",)),
        Command("skip_on", "5 s on", ("Right",)),
        Command("leap_back", "30 s back", ("Shift+Left",)),
        Command("leap_on", "30 s on", ("Shift+Right",)),
        Command("go", "Go to a time…", ("G",)),
        None,
        Command("play_results", "Play the results in a row", ("Ctrl+P",), "play_all"),
        Command("sound", "Sound", icon="sound", checked=True),
    ),
    "View": (
        Command("find", "Filter or search", ("Ctrl+F",), "search", needs=""),
        Command("commentary", "Commentary", ("Ctrl+1",)),
        Command("speech", "Search the speech", ("Ctrl+2",)),
        Command("numbers", "Numbers, or the video", ("Ctrl+4",)),
        None,
        Command("show_tags", "Tag panel", ("Alt+1",), "panel_tags", checked=True),
        Command("show_timeline", "Timeline", ("Alt+2",), "panel_timeline", checked=True),
        Command("show_lists", "Lists", ("Alt+3",), "panel_list", checked=True),
        Command("show_event", "Selected event", ("Alt+4",), "panel_event", checked=True),
        None,
        Command("zoom_in", "Zoom in", ("+", "="), "zoom_in"),
        Command("zoom_out", "Zoom out", ("-",), "zoom_out"),
        Command("zoom_fit", "Whole match", ("Ctrl+0",), "fit"),
        None,
        Command("subtitles", "Subtitles", ("Ctrl+U",), "subtitles", checked=True),
        Command("full_screen", "Full screen", (key_on(sys.platform, "F11"),), "full_screen"),
        Command("escape", "Leave, close or deselect", ("Esc",)),
        None,
        Command("help", "Keys…", ("?", "F1"), "help", needs=""),
    ),
}
COMMANDS = {command.name: command for menu in MENUS.values() for command in menu if command}
_ONCE_A_PRESS = (
    "play",
    "full_screen",
    "reverse",
    "forward",
    "accept",
    "reject",
    "edit",
    "delete",
    "draw",
    "add_clip",
    "add_listed",
)
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def key_text(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


def build_actions(window: QMainWindow) -> dict[str, QAction]:
    actions = {}
    for title, commands in MENUS.items():
        menu = window.menuBar().addMenu(title)
        for command in commands:
            if command is None:
                menu.addSeparator()
                continue
            actions[command.name] = action = QAction(command.text, window)
            action.setShortcuts([QKeySequence(key) for key in command.keys])
            keys = f" ({key_text(command.keys[0])})" if command.keys else ""
            action.setToolTip(command.text.removesuffix("…") + keys)
            action.setData(command.icon)
            action.setAutoRepeat(command.name not in _ONCE_A_PRESS)
            if command.icon:
                action.setIcon(icon(command.icon))
                action.setIconVisibleInMenu(False)
            action.setCheckable(command.checked is not None)
            action.setChecked(bool(command.checked))
            menu.addAction(action)
            window.addAction(action)  # Keys must work in full screen, where the menus are hidden.
    return actions


def give_way(actions: Actions, taken: Iterable[str]) -> None:
    """A tag keeps a key that it had before a command did. Were both to have it, neither would work."""
    keys = set(map(QKeySequence, taken))
    for name, command in COMMANDS.items():
        actions[name].setShortcuts([key for key in map(QKeySequence, command.keys) if key not in keys])


def bind(actions: Actions, handlers: Mapping[str, Callable[[], object]]) -> None:
    for name, handler in handlers.items():
        actions[name].triggered.connect(lambda _checked=False, run=handler: run())


def keeps_key(focus: QWidget | None, key: int, modifiers: Qt.KeyboardModifier) -> bool:
    """Whether a key belongs to the widget that has the focus, and so is no command."""
    if modifiers & _COMMAND_MODIFIERS or key == Qt.Key.Key_Escape or Qt.Key.Key_F1 <= key <= Qt.Key.Key_F12:
        return False
    if isinstance(focus, QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox):
        return True
    if isinstance(focus, QTabBar):
        return key in (Qt.Key.Key_Left, Qt.Key.Key_Right)
    return isinstance(focus, QAbstractButton) and key == Qt.Key.Key_Space
