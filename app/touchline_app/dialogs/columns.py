"""The page of the import dialog where a table's columns are given their meaning."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from touchline.formats.table_columns import LABEL, MAPPABLE
from touchline.importing.previews import Column
from touchline_app.review.fact_labels import fact_name
from touchline_app.widgets import Choice, add_row, column, label, table

_MOST_ROWS = 120
_NAMES = {
    "": "Not spoken", LABEL: "Not spoken", "private": "Private", "note": "Note, added to the line",
    "start": "Start of the clip", "end": "End of the clip", "text": "Live text", "xg": "Expected goals",
}  # fmt: skip
_HINT = "Choices are remembered for every table with this heading. Private notes appear in no export."


def _name(role: str) -> str:
    return _NAMES.get(role) or fact_name(role)


class ColumnsPage(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.edits: dict[str, str] = {}
        self._choices: dict[str, Choice] = {}
        self.table = table("Columns", ("Column in the file", "Holds", "For example"), stretch=2)
        for place, width in enumerate((220, 260)):
            self.table.setColumnWidth(place, width)
        self.setLayout(column(self.table, label(_HINT, "muted", wrap=True), margin=8))

    def show_columns(self, columns: Sequence[Column], mapped: Mapping[str, str]) -> None:
        """`mapped` has the user's choice for each heading that has one."""
        if [heading for heading, _, _ in columns[:_MOST_ROWS]] != list(self._choices):
            self.table.setRowCount(0)
            self._choices = {}
            for heading, _, examples in columns[:_MOST_ROWS]:
                choice = self._choices[heading] = Choice(f"What {heading} holds")
                choice.currentIndexChanged.connect(partial(self._edited, heading))
                add_row(self.table, heading, choice, ", ".join(examples)[:120])
        for heading, role, _ in columns[:_MOST_ROWS]:
            choice, chosen = self._choices[heading], self.edits.get(heading, mapped.get(heading, ""))
            automatic = "Automatic" if chosen else f"Automatic: {_name(role).lower()}"
            choice.blockSignals(True)
            choice.offer([(automatic, ""), *((_name(option), option) for option in MAPPABLE)], chosen)
            choice.blockSignals(False)

    def _edited(self, heading: str, _: int) -> None:
        self.edits[heading] = self._choices[heading].value()
        self.changed.emit()
