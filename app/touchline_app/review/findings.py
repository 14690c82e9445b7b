"""The Checks tab: what the checker asks of the log and what it repaired, each with its remedies."""

from functools import partial

from PySide6.QtWidgets import QWidget

from touchline.editing.editor import Step, recording
from touchline.library import Library
from touchline.match.findings import Finding, Fix
from touchline_app.shell import Shell
from touchline_app.widgets import button, column, framed, label, row, scrolling

TAB = "Checks"
_MOST_SHOWN = 40


class Checks:
    def __init__(self, window: Shell) -> None:
        self._window, self._session = window, window.session
        self._list = scrolling()
        self._list.setAccessibleName("What the checker found")
        self._shown: tuple[int, tuple[Finding, ...]] | None = None
        self._built = False
        window.workspace.add_list(TAB, self._build)
        self._session.changed.connect(self._update)
        self._update()

    def _build(self) -> QWidget:
        self._built, self._shown = True, None
        self._update_list()
        return self._list

    def _update(self) -> None:
        findings, tabs = self._session.snapshot.report.findings, self._window.workspace.lists
        tabs.set_offered(TAB, bool(findings))
        tabs.set_count(TAB, sum(finding.asks for finding in findings))
        if self._built:
            self._update_list()

    def _update_list(self) -> None:
        findings = self._session.snapshot.report.findings
        if self._shown == (self._session.match.id, findings):
            return
        self._shown = self._session.match.id, findings
        parts: list[QWidget] = []
        for title, asks in (("TO SETTLE", True), ("REPAIRED", False)):
            if found := [finding for finding in findings[:_MOST_SHOWN] if finding.asks == asks]:
                parts += [label(title, "section"), *map(self._card, found)]
        if len(findings) > _MOST_SHOWN:
            parts.append(label(f"{len(findings) - _MOST_SHOWN} more follow as these are settled.", "muted"))
        self._list.setWidget(framed(column(*parts, None, margin=8)))

    def _card(self, finding: Finding) -> QWidget:
        fixes = list(finding.fixes)
        if finding.event_id and all(fix.action != "open" for fix in fixes):
            fixes.append(Fix("Show", "open"))
        # An ampersand in a team's name would mark a shortcut.
        buttons = [button(fix.label.replace("&", "&&"), partial(self._apply, finding, fix)) for fix in fixes]
        first, rest = buttons[:-2], buttons[-2:]
        if sum(len(each.text()) for each in rest) > 32:
            first, rest = buttons[:-1], buttons[-1:]
        rows = [*(row(each, None) for each in first), row(*rest, None)]
        return framed(
            column(label(finding.text, wrap=True), *rows, margin=8), "notice" if finding.asks else "panel"
        )

    def _apply(self, finding: Finding, fix: Fix) -> None:
        window, match_id = self._window, self._session.match.id
        if fix.action == "open":
            if finding.event_id:
                window.workspace.navigator.go_to(finding.event_id)
            else:
                window.commands["setup"].trigger()
            return

        def store(library: Library) -> Step:
            from touchline.importing.remedies import apply_fix

            with recording(library, match_id, "Settle a check") as step:
                apply_fix(library, match_id, finding, fix)
            return step

        def stored(step: Step) -> None:
            self._list.setEnabled(True)
            self._session.record(step, match_id)

        def failed(message: str) -> None:
            self._list.setEnabled(True)
            window.banner.say(message)

        self._list.setEnabled(False)  # A second click would answer twice.
        window.background.run(self._session, store, stored, failed)
