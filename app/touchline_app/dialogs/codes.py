"""The page of the import dialog where a file's codes are given their meaning."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from touchline.importing import CodeRule
from touchline.match.clock import SECOND
from touchline.match.event_types import EVENT_TYPES
from touchline.match.facts import SIDES
from touchline_app.dialogs.code_words import CodeWords, with_words
from touchline_app.dialogs.tags import lead_field
from touchline_app.snapshot import type_name
from touchline_app.widgets import Choice, add_row, column, label, row, search_field, table, text_field

_MOST_ROWS = 80
_HINT = (
    "Mappings are remembered for the next import. The lead is the time from the start of a clip to its event."
)


class CodesPage(QWidget):
    changed = Signal()

    def __init__(self, own_types: Sequence[str]) -> None:
        super().__init__()
        self.edits: dict[str, CodeRule] = {}
        self._saved: Mapping[str, CodeRule] = {}
        self._counts: dict[str, int] = {}
        self._unmapped: set[str] = set()
        self._types = list(dict.fromkeys((*EVENT_TYPES, *own_types)))
        self.search = search_field("Search codes")
        self.search.textChanged.connect(self._fill)
        self.words = CodeWords(self.search, self._types)
        self.words.mapped.connect(self._map_all)
        self._more = label(role="muted")
        self.table = table(
            "Codes", ("Code in the file", "Rows", "Event type", "Team", "Player", "Lead"), stretch=0
        )
        for place, width in enumerate((55, 170, 120, 140, 80), 1):
            self.table.setColumnWidth(place, width)
        self.setLayout(
            column(
                row(self.search, self._more),
                self.words,
                self.table,
                label(_HINT, "muted", wrap=True),
                margin=8,
            )
        )

    def show_codes(
        self, counts: Mapping[str, int], unmapped: set[str], saved: Mapping[str, CodeRule]
    ) -> None:
        """Those not understood come first. Rows keep their place, so that none moves while edited."""
        if not counts.keys() <= self._counts.keys():
            order = sorted(counts, key=lambda code: (code not in unmapped, -counts[code]))
            self._counts, self._unmapped, self._saved = (
                {code: counts[code] for code in order},
                unmapped,
                saved,
            )
            self.words.offer(self._counts)
            self._fill()

    def _map_all(self, codes: list[str], change: Callable[[CodeRule], CodeRule]) -> None:
        for code in codes:
            self.edits[code] = change(self.edits.get(code) or self._saved.get(code) or CodeRule())
        self._fill()
        self.changed.emit()

    def _fill(self) -> None:
        wanted = self.search.text().casefold()
        codes = with_words(self._counts, self.search.text()) or [
            c for c in self._counts if wanted in c.casefold()
        ]
        self._more.setText(
            f"{len(codes) - _MOST_ROWS:,} more; search to reach them" if len(codes) > _MOST_ROWS else ""
        )
        self.table.setRowCount(0)
        for code in codes[:_MOST_ROWS]:
            rule = self.edits.get(code) or self._saved.get(code) or CodeRule()
            kinds = dict.fromkeys(k for k in (*self._types, rule.type) if k not in ("", CodeRule.IGNORE))
            unset = "Not understood" if code in self._unmapped else "As read"
            options = [
                (unset, ""),
                ("Keep, without a line", CodeRule.IGNORE),
                *((type_name(k), k) for k in kinds),
            ]
            kind = Choice(f"Event type of {code}", options, rule.type)
            teams = dict.fromkeys(filter(None, (*SIDES, rule.team)))
            team = Choice(
                f"Team of {code}",
                [("As read", ""), *((t.capitalize() if t in SIDES else t, t) for t in teams)],
                rule.team,
            )
            player, lead = text_field(f"Player of {code}", "As read", rule.player), lead_field(rule.lead_ms)
            for signal in (
                kind.currentIndexChanged,
                team.currentIndexChanged,
                player.textEdited,
                lead.valueChanged,
            ):
                signal.connect(partial(self._edited, code, kind, team, player, lead))
            add_row(self.table, code, f"{self._counts[code]:,}", kind, team, player, lead)

    def _edited(
        self, code: str, kind: Choice, team: Choice, player: QLineEdit, lead: QDoubleSpinBox, _: object
    ) -> None:
        self.edits[code] = CodeRule(
            kind.value(), team.value(), player.text().strip(), round(lead.value() * SECOND)
        )
        self.changed.emit()
