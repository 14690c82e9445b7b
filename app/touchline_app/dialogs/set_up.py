"""Match set-up."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QColorDialog, QPushButton, QSpinBox, QTabWidget, QWidget

from touchline.editing.editor import Step, recording
from touchline.editing.set_up import save_set_up
from touchline.errors import InputError
from touchline.formats.dates import read_date
from touchline.library import Library
from touchline.match.clock import MINUTE, Periods
from touchline.match.facts import SIDES, Side
from touchline.match.match import Match
from touchline.match.scores import parse_score
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.dialogs.lineups import LineUpsPage
from touchline_app.dialogs.parts import PartsPage
from touchline_app.icons import team_colour
from touchline_app.player.playback import Playback
from touchline_app.snapshot import type_name
from touchline_app.widgets import Choice, column, form, framed, label, row, text_field, ticks

_COUNTABLE = ("shot", "corner", "foul", "offside", "save", "free_kick")


class KitButton(QPushButton):
    def __init__(self, match: Match, side: Side) -> None:
        super().__init__("Kit colour")
        self.setAccessibleName(f"Kit colour of the {side} team")
        self.setAutoDefault(False)
        self.chosen = match.colours.get(side)
        self._show(QColor(team_colour(match, side)))
        self.clicked.connect(self._ask)

    def choose(self, colour: QColor) -> None:
        self.chosen = colour.name()
        self._show(colour)

    def _show(self, colour: QColor) -> None:
        self._colour, swatch = colour, QPixmap(16, 16)
        swatch.fill(colour)
        self.setIcon(QIcon(swatch))
        self.setIconSize(QSize(13, 13))

    def _ask(self) -> None:
        picker = QColorDialog(self._colour, self)
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.colorSelected.connect(self.choose)
        picker.open()


def _minutes(name: str, ms: int) -> QSpinBox:
    field = QSpinBox(suffix=" min", minimum=1, maximum=90, value=ms // MINUTE)
    field.setAccessibleName(name)
    return field


class SetUpDialog(Dialog):
    def __init__(self, parent: QWidget, playback: Playback, background: Background) -> None:
        super().__init__(parent, "Match set-up")
        self._session, self._background = playback.session, background
        self._before = match = self._session.match
        self.names = {
            side: text_field(f"Name of the {side} team", "Team name", match.team(side) or "")
            for side in SIDES
        }
        self.kits = {side: KitButton(match, side) for side in SIDES}
        self.date = text_field("Date", "YYYY-MM-DD", match.date.isoformat() if match.date else "")
        self.final = text_field(
            "Final score", "If known, such as 2-1", "{}-{}".format(*match.result) if match.result else ""
        )
        self.pronouns = Choice(
            "Pronouns", [("None", None), ("He, his", "he"), ("She, her", "she")], match.pronouns
        )
        self.half, self.extra = (
            _minutes("Length of a half", match.periods.half_ms),
            _minutes("Length of extra time", match.periods.extra_ms),
        )
        self.complete = {kind: QCheckBox(type_name(kind)) for kind in _COUNTABLE}
        for kind, tick in self.complete.items():
            tick.setChecked(kind in match.complete_types)
        hint = "Tick a type if every one is in the log. Only then is it counted aloud (“their fifth corner”)."
        general = form(
            *((side.capitalize(), row(self.names[side], self.kits[side])) for side in SIDES),
            ("Date", self.date),
            ("Final score", self.final),
            ("Pronouns", self.pronouns),
            ("Each half", self.half),
            ("Each half of extra time", self.extra),
            (
                "Fully tagged",
                column(ticks(self.complete.values(), across=3), label(hint, "muted", wrap=True)),
            ),
        )
        self.line_ups, self.parts = LineUpsPage(match), PartsPage(playback, background, self.complain)
        self.tabs = QTabWidget()
        self.tabs.addTab(framed(column(general, None, margin=10)), "Match")
        self.tabs.addTab(self.line_ups, "Line-ups")
        self.tabs.addTab(self.parts, "Video and kick-offs")
        self.tabs.setCurrentIndex(0)
        self.lay_out(self.tabs, "Save")
        self.resize(800, 540)
        self.names["home"].setFocus()

    def proceed(self) -> None:
        self.main_button.setFocus()  # Ends the editing of a cell.
        try:
            after = self._read()
        except InputError as error:
            self.complain(str(error))
            return
        before, names = self._before, [" ".join(self.names[side].text().split()) or None for side in SIDES]

        def save(library: Library) -> Step:
            from touchline.importing import set_teams

            with recording(library, before.id, "Match set-up") as step:
                save_set_up(library, before, after)
                if names != [before.home, before.away]:
                    named = set_teams(library, library.match(before.id), *names)
                    library.save_match(replace(named, home=names[0], away=names[1]))
            return step

        self.main_button.setEnabled(False)
        self._background.run(self._session, save, self._saved, self.complain)

    def reject(self) -> None:
        if self.main_button.isEnabled():
            super().reject()

    def _saved(self, step: Step) -> None:
        self._session.record(step, self._before.id)
        self.accept()

    def _read(self) -> Match:
        before, typed_date, typed_score = self._before, self.date.text().strip(), self.final.text().strip()
        home, away = (field.text().strip().casefold() for field in self.names.values())
        if home and home == away:
            raise InputError("The two teams have the same name")
        date = read_date(typed_date) if typed_date else None
        if typed_score and not parse_score(typed_score):
            raise InputError(f"Final score: {typed_score!r} is not a score; write it as 2-1, home first")
        # A length that is not whole minutes is kept unless its field was changed.
        lengths = ((self.half, before.periods.half_ms), (self.extra, before.periods.extra_ms))
        ticked = {kind for kind, tick in self.complete.items() if tick.isChecked()}
        return replace(
            before,
            date=date,
            result=parse_score(typed_score),
            pronouns=self.pronouns.value(),
            periods=Periods(
                *(ms if f.value() == max(1, ms // MINUTE) else f.value() * MINUTE for f, ms in lengths)
            ),
            complete_types=before.complete_types - set(_COUNTABLE) | ticked,
            colours={side: kit.chosen for side, kit in self.kits.items() if kit.chosen},
            squad=self.line_ups.squad(),
            videos=self.parts.match.videos,
            kickoffs=self.parts.checked_kickoffs(),
        )
