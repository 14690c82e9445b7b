"""Editing the tag panel."""

from collections.abc import Iterable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from touchline.errors import InputError, TouchlineError
from touchline.languages.en.phrases import type_label
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.event_types import DETAILS, EVENT_TYPES
from touchline.match.facts import SIDES
from touchline.match.names import name_words
from touchline_app.commands import COMMANDS
from touchline_app.dialogs.base import Dialog
from touchline_app.review.fact_labels import fact_name, readable
from touchline_app.tagging.tags import DEFAULT_TAGS, Tag, load_tags, save_tags
from touchline_app.widgets import Choice, add_row, button, cell_text, cell_value, table

_OWN = ("type", None)
_EFFECTS = [
    ("New event of your own type, named as the label", _OWN),
    *((f"New event: {type_label(kind or None)}", ("type", kind)) for kind in (*EVENT_TYPES, "")),
    *((f"Team: {side}", ("team", side)) for side in SIDES),
    *(
        (f"{fact_name(name)}: {readable(v).lower()}", (name, v))
        for name, values in DETAILS.items()
        for v in values
    ),
]


def lead_field(lead_ms: int) -> QDoubleSpinBox:
    field = QDoubleSpinBox(suffix=" s", decimals=1, singleStep=0.5, maximum=120)
    field.setAccessibleName("Lead")
    field.setValue(lead_ms / SECOND)
    return field


class TagsDialog(Dialog):
    def __init__(self, parent: QWidget, library: Library) -> None:
        hint = "Write a key as Q, Shift+Q or F2. During playback, the lead places an event before the press."
        super().__init__(parent, "Tags", hint)
        self._library = library
        self.table = table("Tags", ("Label", "Key", "What it does", "Lead"), stretch=2)
        self.table.setColumnWidth(0, 160)
        self.add = button("Add a tag", self._add, "add")
        remove = button("Remove", lambda: self.table.removeRow(self.table.currentRow()))
        self.lay_out(self.table, "Save", self.add, remove, button("Reset", lambda: self._fill(DEFAULT_TAGS)))
        self._fill(load_tags(library))
        self.resize(780, 600)

    def proceed(self) -> None:
        try:
            save_tags(self._library, self._read())
        except TouchlineError as error:
            self.complain(str(error))
        else:
            self.accept()

    def _fill(self, tags: Iterable[Tag]) -> None:
        self.table.setRowCount(0)
        for tag in tags:
            effect = Choice("What it does", _EFFECTS, (tag.fact, tag.value))
            lead = lead_field(tag.lead_ms)
            lead.setEnabled(tag.makes_event)
            effect.currentIndexChanged.connect(
                lambda _, e=effect, field=lead: field.setEnabled(e.value()[0] == "type")
            )
            add_row(self.table, tag.label, tag.key, effect, lead, editable=True)

    def _add(self) -> None:
        add_row(self.table, "", "", Choice("What it does", _EFFECTS), lead_field(2 * SECOND), editable=True)
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.setFocus()
        self.table.edit(self.table.currentIndex())

    def _read(self) -> tuple[Tag, ...]:
        taken = {QKeySequence(k).toString(): c.text for c in COMMANDS.values() for k in c.keys}
        taken |= dict.fromkeys("0123456789", "Shirt numbers") | dict.fromkeys(
            ("Tab", "Shift+Tab"), "Next field"
        )
        tags = []
        for index in range(self.table.rowCount()):
            name, typed = cell_text(self.table, index, 0), cell_text(self.table, index, 1)
            if not name and not typed:
                continue
            sequence = QKeySequence(typed)
            key = sequence.toString()
            if not name_words(name):
                raise InputError(f"Row {index + 1}: the tag needs a label")
            if typed and (not key or sequence.count() != 1):
                raise InputError(f"{name}: {typed!r} is not a key; write it as Q, Shift+Q or F2")
            if key and key in taken:
                raise InputError(f"{name}: {key} is already the key for {taken[key].removesuffix('…')}")
            taken[key] = name
            fact, value = cell_value(self.table, index, 2)
            own = "_".join(name.lower().split())
            lead_ms = round(cell_value(self.table, index, 3) * SECOND) if fact == "type" else 0
            tags.append(Tag(name, key, fact, own if value is None else value, lead_ms))
        return tuple(tags)
