"""The bar above a match: its title, what needs attention, and the main commands."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from touchline.library.clubs import club
from touchline.match.facts import Side
from touchline_app.commands import Actions
from touchline_app.icons import crest_picture, draw_team_shape, team_colour
from touchline_app.session import Session
from touchline_app.snapshot import PERIOD_NAMES, Snapshot
from touchline_app.theme import colours, faded
from touchline_app.widgets import ElidedLabel, action_button, fitted, row, tip, tool
from touchline_app.worker.scheduler import Scheduler


class _TeamMark(QWidget):
    def __init__(self, session: Session, side: Side) -> None:
        super().__init__()
        self._session, self._side = session, side
        self.crest: bytes | None = None
        self.setFixedSize(24, 24)
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        known = club(self._session.library, self._session.match.team(self._side))
        self.crest = known.crest if known else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.crest:
                picture = crest_picture(self.crest)
                box = fitted(picture.size(), self.rect())
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawPixmap(box, picture.scaled(box.size() * self.devicePixelRatioF(), mode=smooth))
                return
            painter.setPen(faded(colours().text, 0.3))
            painter.setBrush(QColor(team_colour(self._session.match, self._side)))
            draw_team_shape(painter, QRectF(6, 6, 12, 12), self._side)


class TopBar(QWidget):
    def __init__(self, scheduler: Scheduler, actions: Actions, pages: QWidget, attention: QLayout) -> None:
        super().__init__()
        self._session = session = scheduler.session
        self._notices = scheduler.notices
        self.title, self._date = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.advice = ElidedLabel(role="warning")
        self.warnings = action_button(actions["warnings"], "")
        self.warnings.setProperty("role", "warning")
        self.warnings.hide()
        self.setLayout(
            row(
                action_button(actions["library"], "Library"),
                row(
                    _TeamMark(session, "home"),
                    self.title,
                    _TeamMark(session, "away"),
                    self._date,
                    self.advice,
                    spacing=4,
                ),
                None,
                attention,
                self.warnings,
                pages,
                *(tool(actions[name]) for name in ("undo", "redo", "ask", "help")),
                action_button(actions["setup"], "Set-up"),
                action_button(actions["import"], "Import"),
                action_button(actions["analyse"], "Analyse"),
                action_button(actions["export"], "Export", primary=True),
                spacing=8,
            )
        )
        session.changed.connect(self._show_title)
        self._notices.warnings_changed.connect(self._show_warnings)

    def _show_title(self) -> None:
        match, score = self._session.match, self._session.snapshot.report.score
        named = match.home and match.away and score
        self.title.setText(
            f"{match.home}  {score[0]}–{score[1]}  {match.away}" if named and score else match.title
        )
        date = f"{match.date.day} {match.date:%B %Y}" if match.date else ""
        self.advice.setText(_advice(self._session.snapshot))
        self._date.setText("" if self.advice.text() else date)

    def _show_warnings(self) -> None:
        warnings = self._notices.warnings
        self.warnings.setText(f"{len(warnings)} warning{'s' * (len(warnings) > 1)}")
        self.warnings.setToolTip(tip("\n".join(warnings[:8])))
        self.warnings.setVisible(bool(warnings))


def _advice(snapshot: Snapshot) -> str:
    """The most pressing thing that Set-up still needs."""
    match, timeline = snapshot.match, snapshot.report.timeline
    unplaced = snapshot.periods.keys() - timeline.kickoffs.keys()
    if match.videos and unplaced and not timeline.cuts.stretches:
        return f"{PERIOD_NAMES[min(unplaced)]}: give its kick-off in Set-up"
    if match.videos and snapshot.span > match.duration_ms and not timeline.cuts.stretches:
        return "Some events lie past the end of the video"
    if timeline.assumed_kickoffs:
        return "Kick-off is a guess: check it in Set-up"
    return "" if match.home and match.away else "Name the teams in Set-up"
