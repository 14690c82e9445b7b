"""Markers, lines and the radar over the picture, and the click that says who it was."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QMenu

from touchline.match.facts import SIDES, Side, other
from touchline.match.lineups import find_player
from touchline.match.tracks import Person, Sight, Tracks
from touchline_app.player.layers import Layer, PictureView
from touchline_app.player.screen import Screen
from touchline_app.snapshot import team_name
from touchline_app.theme import faded, font
from touchline_app.vision.feed import SightFeed
from touchline_app.vision.plan import Plan, paint_fit
from touchline_app.widgets import CENTRE

_REFEREE, _BALL = "#9aa0a6", "#ffe14d"
_RADAR_SHARE = 0.26


class Overlay(Layer):
    def __init__(self, screen: Screen, feed: SightFeed, say: Callable[[str], object]) -> None:
        self._screen, self._session, self._feed, self._say = screen, screen.session, feed, say
        self.markers = self.radar = False

    def paint(self, painter: QPainter, view: PictureView) -> None:
        if not (self.markers or self.radar) or self._feed.failed:
            return
        tracks = self._feed.tracks_at(view.position)
        sight = tracks.at(view.position) if tracks else None
        if tracks and sight and self.markers:
            self._paint_markers(painter, view, tracks, sight)
        if tracks and sight and self.radar and sight.homography is not None:
            self._paint_radar(painter, view, tracks, sight)
        if not tracks:
            _paint_note(painter, view, "Finding the players…")
        elif sight and sight.people and sight.homography is None and not view.playing:
            _paint_note(painter, view, "The pitch was not found. Choose Pitch > Click landmarks")

    def press(self, event: QMouseEvent, view: PictureView) -> bool:
        selected = self._session.selected_id
        tracks, person = self._pointed_at(event, view)
        if not (selected and tracks and person and person.kit is not None):
            return False
        if person.side:
            self._give(selected, person, person.side)
        else:
            menu = QMenu(self._screen)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for side in SIDES:
                name = team_name(self._session.match, side).replace("&", "&&")
                menu.addAction(f"Plays for {name}", partial(self._tie, selected, tracks, person, side))
            menu.popup(event.globalPosition().toPoint())
        return True

    def _pointed_at(self, event: QMouseEvent, view: PictureView) -> tuple[Tracks | None, Person | None]:
        wanted = self.markers and event.button() == Qt.MouseButton.LeftButton
        tracks = self._feed.tracks_at(view.position) if wanted else None
        sight = tracks.at(view.position) if tracks else None
        return tracks, sight.person_at(view.to_picture(event.position())) if sight else None

    def _tie(self, event_id: int, tracks: Tracks, person: Person, side: Side) -> None:
        """One answer settles both kits, for the whole match."""
        if person.role == "player" and person.kit in tracks.kit_colours:
            colours = {side if kit == person.kit else other(side): c for kit, c in tracks.kit_colours.items()}
            self._session.change_match("Set kit colours", lambda match: replace(match, colours=colours))
        self._give(event_id, person, side)

    def _give(self, event_id: int, person: Person, side: Side) -> None:
        match = self._session.match
        player = find_player(match.squad, str(person.number), side) if person.number else None
        facts: dict[str, str] = {"team": side, **({"player": player.name} if player else {})}
        if self._session.change(
            "Set player" if player else "Set team", event_id, lambda e: e.with_facts(**facts)
        ):
            self._say(f"The event is now {player.name if player else team_name(match, side)}’s")

    def _colour(self, tracks: Tracks, person: Person) -> QColor:
        chosen = self._session.match.colours.get(person.side) if person.side else None
        return QColor(
            chosen or (_REFEREE if person.kit is None else tracks.kit_colours.get(person.kit, _REFEREE))
        )

    def _paint_markers(self, painter: QPainter, view: PictureView, tracks: Tracks, sight: Sight) -> None:
        if sight.homography is not None:
            paint_fit(painter, view, sight.homography, self._session.match.pitch_m)
        painter.setFont(font(11, bold=True))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for person in sight.people:
            feet, colour = view.to_widget(person.feet), self._colour(tracks, person)
            reach = max(5, 0.33 * (person.box[3] - person.box[1]) * view.box.height())
            ring = QRectF(feet.x() - reach, feet.y() - 0.45 * reach, 2 * reach, 0.8 * reach)
            edge = faded("black" if colour.lightness() > 90 else "white", 0.55)
            for pen in (QPen(edge, 4), QPen(colour, 2.2)):
                painter.setPen(pen)
                painter.drawArc(ring, 130 * 16, 280 * 16)
            painter.setPen(QColor("white"))
            tag = str(person.number or {"goalkeeper": "GK", "referee": "Ref"}.get(person.role, ""))
            painter.drawText(QRectF(feet.x() - 20, ring.bottom() + 2, 40, 13), CENTRE, tag)
        if sight.ball:
            tip = view.to_widget(sight.ball.point) - QPointF(0, 7)
            painter.setPen(QPen(QColor("black"), 1))
            painter.setBrush(QColor(_BALL))
            painter.drawPolygon([tip, tip + QPointF(-6, -10), tip + QPointF(6, -10)])

    def _paint_radar(self, painter: QPainter, view: PictureView, tracks: Tracks, sight: Sight) -> None:
        box = QRectF(0, 0, view.box.width() * _RADAR_SHARE, view.box.width() * _RADAR_SHARE * 2 / 3)
        box.moveTopRight(view.box.topRight() + QPointF(-8, 8))
        plan = Plan(box, self._session.match.pitch_m)
        plan.paint(painter, 0.85)
        painter.setClipRect(box)
        radius = max(2.5, 1.5 * plan.scale)
        for person in sight.people:
            if place := sight.place(person.feet):
                plan.dot(
                    painter, place, self._colour(tracks, person), radius * (0.7 if person.kit is None else 1)
                )
        if sight.ball and (place := sight.place(sight.ball.point)):
            plan.dot(painter, place, QColor(_BALL), 0.75 * radius)


def _paint_note(painter: QPainter, view: PictureView, text: str) -> None:
    painter.setFont(font(12))
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, 22)
    box.moveTopRight(view.box.topRight() + QPointF(-8, 8))
    painter.fillRect(box, faded("black", 0.65))
    painter.setPen(QColor("white"))
    painter.drawText(box, CENTRE, text)
