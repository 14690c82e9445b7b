"""Fits the pitch by hand: the user pairs four or more landmarks with their points in one frame."""

from math import dist

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from touchline.errors import TouchlineError
from touchline.library.sights import Clicks, clicked_landmarks, save_clicked_landmarks
from touchline.match.pitch import LANDMARK_NAMES, Point, fit_clicks, landmarks
from touchline_app.dialogs.base import Dialog
from touchline_app.player.layers import PictureView
from touchline_app.session import Session
from touchline_app.vision.plan import Plan, paint_fit
from touchline_app.widgets import Choice, button, column, fitted, label, row

_HINT = (
    "Choose a landmark on the small pitch, then click it in the picture. Do four or more, well spread, until "
    "the blue lines lie on the white ones. The fit then follows the camera."
)
_CHOSEN, _PLACED = "#ffe14d", "#35e0ff"


class _Canvas(QWidget):
    pressed = Signal(object)
    painted = Signal(object)

    def __init__(self, name: str, width: int, height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(width, height)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit(event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self.painted.emit(painter)


class LandmarksDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, position: int, image: QImage) -> None:
        super().__init__(parent, "Click landmarks", _HINT)
        self._library, self._size, self._image = session.library, session.match.pitch_m, image
        part, self._ms = session.match.locate(position) or (0, 0)
        self._video = session.match.videos[part].fingerprint
        self._frames = clicked_landmarks(self._library, self._video)
        self.clicks: dict[int, Point] = dict(self._frames.get(self._ms, {}))
        self.picture, self.pitch = _Canvas("Frame", 480, 270), _Canvas("Landmarks", 270, 180)
        self.chosen = Choice("Landmark", [(name, index) for index, name in enumerate(LANDMARK_NAMES)], 0)
        self.chosen.currentIndexChanged.connect(self._refresh)
        self.picture.pressed.connect(lambda point: self._place(self.view.to_picture(point)))
        self.pitch.pressed.connect(lambda point: self._choose(self.plan.to_place(point)))
        self.picture.painted.connect(self._paint_picture)
        self.pitch.painted.connect(self._paint_pitch)
        self._state = label(role="muted", wrap=True)
        side = column(self.pitch, self.chosen, button("Remove this point", self._remove), self._state, None)
        extras = [button("Forget all clicks in this video", lambda: self._save({}))] if self._frames else []
        self.lay_out(row(self.picture, side, spacing=12, grow=self.picture), "Save", *extras)
        self.resize(1300, 720)
        self._refresh()

    @property
    def view(self) -> PictureView:
        return PictureView(QRectF(fitted(self._image.size(), self.picture.rect())), self._ms, False)

    @property
    def plan(self) -> Plan:
        return Plan(QRectF(self.pitch.rect()), self._size)

    def proceed(self) -> None:
        self._save({**self._frames, self._ms: self.clicks})

    def _save(self, frames: dict[int, Clicks]) -> None:
        try:
            save_clicked_landmarks(self._library, self._video, frames)
        except TouchlineError as error:
            self.complain(str(error))
        else:
            self.accept()

    def _choose(self, place: Point) -> None:
        spots = landmarks(self._size).tolist()
        self.chosen.setCurrentIndex(min(range(len(spots)), key=lambda index: dist(spots[index], place)))

    def _place(self, point: Point) -> None:
        if 0 <= min(point) <= max(point) <= 1:
            self.clicks[self.chosen.currentIndex()] = point
            self._refresh()

    def _remove(self) -> None:
        self.clicks.pop(self.chosen.currentIndex(), None)
        self._refresh()

    def _refresh(self) -> None:
        self._fit = fit_clicks(self.clicks, self._size)
        trouble = "They fit no view of a pitch. Check left and right, or add one that is off their line."
        stuck = self._fit is None and len(self.clicks) >= 4
        self._state.setText(f"{len(self.clicks)} placed. {trouble if stuck else ''}")
        self.main_button.setEnabled(self._fit is not None)
        self.picture.update()
        self.pitch.update()

    def _colour(self, index: int) -> QColor:
        return QColor(
            _CHOSEN if index == self.chosen.currentIndex() else _PLACED if index in self.clicks else "white"
        )

    def _paint_picture(self, painter: QPainter) -> None:
        view = self.view
        painter.drawImage(view.box, self._image)
        painter.setClipRect(view.box)
        if self._fit is not None:
            paint_fit(painter, view, self._fit, self._size)
        for index, point in self.clicks.items():
            painter.setPen(QPen(self._colour(index), 2))
            painter.drawEllipse(view.to_widget(point), 6, 6)

    def _paint_pitch(self, painter: QPainter) -> None:
        plan = self.plan
        plan.paint(painter)
        for index, (x, y) in enumerate(landmarks(self._size).tolist()):
            plan.dot(
                painter, (x, y), self._colour(index), 5.5 if index == self.chosen.currentIndex() else 3.5
            )
