"""Match set-up."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLayout, QSpinBox, QTabWidget, QWidget

from touchline.editing.clubs import remember
from touchline.editing.editor import Step, recording
from touchline.editing.set_up import save_set_up
from touchline.errors import InputError
from touchline.formats.dates import read_date
from touchline.library import Library
from touchline.match.clock import MINUTE, Periods
from touchline.match.facts import SIDES
from touchline.match.match import Match
from touchline.match.scores import parse_score
from touchline_app.background import Background
from touchline_app.dialogs.base import Dialog
from touchline_app.dialogs.lineups import LineUpsPage
from touchline_app.dialogs.parts import PartsPage
from touchline_app.dialogs.team import TeamRow
from touchline_app.player.playback import Playback
from touchline_app.snapshot import type_name
from touchline_app.widgets import Choice, column, form, framed, label, row, text_field, ticks

_COUNTABLE = ("shot", "corner", "foul", "offside", "save", "free_kick")
_LANGUAGES = ("English", "en"), ("Español", "es"), ("Deutsch", "de")


def _minutes(name: str, ms: int) -> QSpinBox:
    field = QSpinBox(suffix=" min", minimum=1, maximum=90, value=ms // MINUTE)
    field.setAccessibleName(name)
    return field


def _metres(name: str, metres: float) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" m", decimals=1, minimum=10, maximum=130, value=metres)
    field.setAccessibleName(name)
    return field


def _pair(left: QWidget, name: str, right: QWidget) -> QLayout:
    left.setFixedWidth(200)
    (words := label(name)).setFixedWidth(140)
    words.setIndent(16)
    return row(left, words, right, grow=right)


class SetUpDialog(Dialog):
    def __init__(self, parent: QWidget, playback: Playback, background: Background) -> None:
        super().__init__(parent, "Match set-up")
        self._session, self._background = playback.session, background
        self._before = match = self._session.match
        self.teams = {side: TeamRow(self._session, side, background, self.complain) for side in SIDES}
        self.names = {side: team.name for side, team in self.teams.items()}
        self.kits = {side: team.kit for side, team in self.teams.items()}
        self.competition = text_field("Competition", "If you like", match.competition or "")
        self.language = Choice("Language of the commentary", _LANGUAGES, match.language)
        sizes = [("Work it out", None), *((f"{size} a side", size) for size in range(11, 2, -1))]
        self.team_size = Choice("Players a side", sizes, match.team_size)
        self.pitch = (
            _metres("Length of the pitch", match.pitch_m[0]),
            _metres("Width of the pitch", match.pitch_m[1]),
        )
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
            *((side.capitalize(), self.teams[side]) for side in SIDES),
            ("", label("A team's squad, colour and crest are remembered for its next match.", "muted")),
            ("Date", _pair(self.date, "Competition", self.competition)),
            ("Final score", _pair(self.final, "Players", self.team_size)),
            ("Each half", _pair(self.half, "Half of extra time", self.extra)),
            ("Pitch length", _pair(self.pitch[0], "Pitch width", self.pitch[1])),
            ("Commentary in", _pair(self.language, "Pronouns", self.pronouns)),
            (
                "Fully tagged",
                column(ticks(self.complete.values(), across=3), label(hint, "muted", wrap=True)),
            ),
        )
        self.line_ups = LineUpsPage(match, self.complain)
        self.parts = PartsPage(playback, background, self.complain)
        for side, team in self.teams.items():
            team.recalled.connect(partial(self.line_ups.recall, side))
            team.name.textChanged.connect(partial(self.line_ups.name_team, side))
            team.recall()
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
        before, names = self._before, [self.teams[side].typed for side in SIDES]
        crests = {side: team.crest for side, team in self.teams.items()}

        def save(library: Library) -> Step:
            from touchline.importing import set_teams

            with recording(library, before.id, "Match set-up") as step:
                save_set_up(library, before, after)
                if names != [before.home, before.away]:
                    named = set_teams(library, library.match(before.id), *names)
                    library.save_match(replace(named, home=names[0], away=names[1]))
                saved = library.match(before.id)
                for side in SIDES:
                    remember(library, before, saved, side, crests[side])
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
        length, width = (field.value() for field in self.pitch)
        if width > length:
            raise InputError("The pitch is wider than it is long")
        # A length that is not whole minutes is kept unless its field was changed.
        lengths = ((self.half, before.periods.half_ms), (self.extra, before.periods.extra_ms))
        ticked = {kind for kind, tick in self.complete.items() if tick.isChecked()}
        return replace(
            before,
            date=date,
            competition=" ".join(self.competition.text().split()) or None,
            language=self.language.value(),
            team_size=self.team_size.value(),
            pitch_m=(length, width),
            result=parse_score(typed_score),
            home_guessed=before.home_guessed and parse_score(typed_score) == before.result,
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
