"""The picture, with live subtitles over it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from touchline_app.player.layers import Layer, PictureView
from touchline_app.player.playback import Playback
from touchline_app.theme import faded, font
from touchline_app.widgets import CENTRE, EmptyState, button, column, fitted


class Screen(QWidget):
    double_clicked = Signal()

    def __init__(
        self,
        playback: Playback,
        relink: Callable[[], object] | None = None,
        add_video: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.playback, self.session = playback, playback.session
        self.subtitles = True
        self.subtitle = ""
        self.being_drawn_on = False
        """Meanwhile no words cover the picture."""
        self._layers: list[Layer] = []
        self._dragged: Layer | None = None
        self.setAccessibleName("Video")
        self.setMouseTracking(True)
        self.setMinimumSize(320, 180)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._can_mend = relink is not None
        self.relink = button("Find the video…", lambda: relink and relink(), "search", primary=True)
        self._add = button("Add a video…", lambda: add_video and add_video(), "video")
        self.notice = EmptyState("", "", self.relink, self._add)
        self.setLayout(column(self.notice))
        self.notice.hide()
        playback.picture_changed.connect(self._refresh)
        playback.moved.connect(self._follow)
        playback.state_changed.connect(self.update)
        self.session.kept.connect(self.update)
        self.session.changed.connect(self._refresh)

    def add_layer(self, layer: Layer, beneath: bool = False) -> None:
        """Above those added before it, or beneath them all."""
        self._layers.insert(0 if beneath else len(self._layers), layer)

    @property
    def view(self) -> PictureView | None:
        picture = self.playback.picture
        if picture is None or picture.image is None:
            return None
        box = QRectF(fitted(picture.image.size(), self.rect()))
        return PictureView(box, picture.position, self.playback.playing)

    def show_subtitles(self, shown: bool) -> None:
        self.subtitles = shown
        self._follow()

    def _follow(self) -> None:
        subtitle = self.session.snapshot.subtitle_at(self.playback.position) if self.subtitles else ""
        if subtitle != self.subtitle:
            self.subtitle = subtitle
            self.update()

    def _refresh(self) -> None:
        picture, videos = self.playback.picture, self.session.match.videos
        failure = picture.failure if picture and videos else ""
        if failure:
            self.notice.say("The video cannot be shown", failure)
        elif not videos:
            self.notice.say("This match has no video", "Its events and commentary work all the same.")
        elif picture and picture.image is None:
            self.notice.say("Past the end of the video", "Check the kick-off positions in Match set-up.")
        self.notice.setVisible(not videos or (picture is not None and picture.image is None))
        self.relink.setVisible(self._can_mend and bool(failure) and not all(p.path.is_file() for p in videos))
        self._add.setVisible(self._can_mend and not videos)
        self._follow()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.playback.resize(self.size() * self.devicePixelRatioF())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view = self.view
        self._dragged = next((each for each in self._layers[::-1] if view and each.press(event, view)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (view := self.view) and self._dragged:
            self._dragged.drag(event, view)
        elif view:
            for layer in self._layers:
                layer.hover(event, view)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        layer, self._dragged = self._dragged, None
        if layer and (view := self.view):
            layer.release(event, view)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if not self._dragged:
            self.double_clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.notice.isHidden():
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black"))
            box, picture, view = self.rect(), self.playback.picture, self.view
            if view and picture and picture.image is not None:
                box = view.box.toRect()
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(box, picture.image)
                for layer in self._layers:
                    painter.save()
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    painter.setClipRect(box)
                    layer.paint(painter, view)
                    painter.restore()
            drawn = view and not view.playing and view.position in self.session.drawings
            if self.subtitle and not (drawn or self.being_drawn_on):
                self._draw_subtitle(painter, box)

    def _draw_subtitle(self, painter: QPainter, picture: QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(max(13, min(picture.height() // 23, self.width() // 34))))
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        box = painter.boundingRect(picture.adjusted(0, 0, 0, -picture.height() // 16), flags, self.subtitle)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded("black", 0.72))
        painter.drawRoundedRect(box.adjusted(-10, -4, 10, 4), 5, 5)
        painter.setPen(QColor("white"))
        painter.drawText(box, CENTRE, self.subtitle)
