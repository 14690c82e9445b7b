"""The selected event's facts, to correct or add to."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from touchline.errors import InputError
from touchline.match.clock import Clock
from touchline.match.event_types import DETAILS, EVENT_TYPES, FACT_NAMES, NUMBERS, ROLES
from touchline.match.facts import SIDES
from touchline.match.lines import Entry
from touchline.match.scores import parse_score
from touchline_app.review.fact_labels import fact_name, fact_source, readable, worked_out
from touchline_app.session import Session
from touchline_app.snapshot import shown_labels, team_name, type_name
from touchline_app.tagging.tags import load_tags
from touchline_app.times import exact_time, find_clock, find_position
from touchline_app.widgets import Choice, column, form, label, text_field

_ALWAYS = ("type", "team", "player")
_LIKELY = {
    "goal": ("assist", "body_part"),
    "shot": ("outcome", "body_part"),
    "penalty": ("outcome",),
    "foul": ("opponent",),
    "yellow_card": ("reason",),
    "substitution": ("player_on", "player_off"),
}
_PLACEHOLDERS = {
    **dict.fromkeys(ROLES, "Name or number"),
    "score": "2-1",
    "note": "Added to the line as typed",
}


class FactsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._entry: Entry | None = None
        self._added: set[str] = set()
        self._names = QStringListModel(self)
        self.clock, self.time = text_field("Match clock", "67:12 or 45+2"), text_field("Time in the video")
        self.clock.editingFinished.connect(partial(self._retime, self.clock))
        self.time.editingFinished.connect(partial(self._retime, self.time))
        self.fields: dict[str, Choice | QLineEdit] = {name: self._field(name) for name in FACT_NAMES}
        self._form = form(
            ("Clock", self.clock),
            ("In video", self.time),
            *((fact_name(n), f) for n, f in self.fields.items()),
        )
        self._form.setVerticalSpacing(5)
        self.more = Choice("Add a fact")
        self.more.activated.connect(self._add)
        self._imported = label(role="muted", wrap=True)
        self.setLayout(column(self._form, self.more, self._imported, None, margin=10))

    def show_entry(self, entry: Entry) -> None:
        if self._entry is None or self._entry.event.id != entry.event.id:
            self.finish_editing()
            self._added.clear()
        self._entry = entry
        snapshot, facts = self._session.snapshot, entry.moment.facts
        self._form.setRowVisible(self.clock, bool(snapshot.periods))
        self._form.setRowVisible(self.time, bool(snapshot.match.videos) or not snapshot.periods)
        _set_text(self.clock, snapshot.time_of(entry) if entry.moment.clock else "")
        _set_text(self.time, exact_time(entry.moment.position))
        names = sorted({*(player.name for player in snapshot.match.squad), *snapshot.players})
        if names != self._names.stringList():
            self._names.setStringList(names)
        shown = {*_ALWAYS, *_LIKELY.get(entry.moment.type or "", ()), *facts, *self._added}
        for name, field in self.fields.items():
            value = facts.get(name, "")
            self._form.setRowVisible(field, name in shown or field.hasFocus())
            field.setToolTip(f"Source: {fact_source(entry, name)}" if value else "")
            if isinstance(field, QLineEdit):
                _set_text(field, value)
            elif name in shown:
                field.offer(self._options(name, value), value)
        self.more.offer([("Add a fact…", ""), *((fact_name(n), n) for n in FACT_NAMES if n not in shown)])
        lines = [f"{group}: {text}" if group else text for group, text in shown_labels(entry)]
        self._imported.setText("\n".join(filter(None, [worked_out(entry), entry.event.text, *lines])))

    def finish_editing(self) -> None:
        """Save what is being typed, while it still belongs to the event on show."""
        for field in (self.clock, self.time, *self.fields.values()):
            if isinstance(field, QLineEdit) and field.isModified():
                field.editingFinished.emit()

    def _field(self, name: str) -> Choice | QLineEdit:
        if name in ("type", "team", *DETAILS):
            choice = Choice(fact_name(name))
            choice.activated.connect(lambda: self._set(name, choice.value()))
            return choice
        field = text_field(fact_name(name), _PLACEHOLDERS.get(name, ""))
        if name in ROLES:
            completer = QCompleter(self._names, field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            field.setCompleter(completer)
            completer.activated.connect(partial(self._set, name))
        field.editingFinished.connect(lambda: self._typed(name, field))
        return field

    def _options(self, name: str, value: str) -> list[tuple[str, str]]:
        if name == "team":
            return [("Not known", ""), *((team_name(self._session.match, side), side) for side in SIDES)]
        if name == "type":
            own = (tag.value for tag in load_tags(self._session.library) if tag.makes_event)
            kinds = dict.fromkeys(filter(None, (*EVENT_TYPES, *own, *self._session.snapshot.types)))
            return [(type_name(None), ""), *((type_name(kind), kind) for kind in kinds)]
        values = dict.fromkeys(filter(None, (*DETAILS[name], value)))
        return [("Not known", ""), *((readable(each), each) for each in values)]

    def _add(self) -> None:
        if self._entry and (name := self.more.value()):
            self._added.add(name)
            self.show_entry(self._entry)
            self.fields[name].setFocus()

    def _typed(self, name: str, field: QLineEdit) -> None:
        if (text := _take_text(field)) is None:
            return
        score = parse_score(text)
        if text and name in NUMBERS and not (text.isdecimal() and len(text) <= 3):
            self._refuse(f"{fact_name(name)}: {text!r} is not a whole number below 1,000")
        elif text and name == "score" and not score:
            self._refuse(f"{text!r} is not a score; write it as 2-1, home first")
        else:
            self._set(name, f"{score[0]}-{score[1]}" if score and name == "score" else text)

    def _set(self, name: str, value: str) -> None:
        if self._entry:
            label = f"Set {fact_name(name).lower()}"
            self._session.change(label, self._entry.event.id, lambda event: event.with_facts(**{name: value}))

    def _retime(self, field: QLineEdit) -> None:
        if self._entry is None or (text := _take_text(field)) is None:
            return
        event, snapshot = self._entry.event, self._session.snapshot
        try:
            if field is self.clock and isinstance(event.at, Clock):
                clock = find_clock(snapshot, text)
                self._session.change("Move event", event.id, lambda stored: replace(stored, at=clock))
            else:
                self._session.retime(event.id, find_position(snapshot, text, by_clock=field is self.clock))
        except InputError as error:
            self._refuse(str(error))

    def _refuse(self, message: str) -> None:
        self._session.failed.emit(message)
        if self._entry:
            self.show_entry(self._entry)


def _set_text(field: QLineEdit, text: str) -> None:
    if not field.isModified() and field.text() != text:
        field.setText(text)
        field.setCursorPosition(0)


def _take_text(field: QLineEdit) -> str | None:
    """What was typed, once; None if nothing was."""
    typed = field.isModified()
    field.setModified(False)
    return " ".join(field.text().split()) if typed else None
