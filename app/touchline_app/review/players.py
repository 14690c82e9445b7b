"""Who it may have been: the likeliest players, each with the crops and words behind it."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from touchline.match.match import Match
from touchline.match.players import Candidate, Evidence
from touchline_app.commands import COMMANDS, key_text
from touchline_app.review.cards import Pressable
from touchline_app.review.fact_labels import percent
from touchline_app.snapshot import team_name
from touchline_app.widgets import ElidedLabel, column, draw_thumbnail, label, row, tip

_CROP_HEIGHT, _WIDEST_CROP, _MOST_CROPS, _MOST_WORDS = 44, 80, 3, 3


class Crop(QWidget):
    def __init__(self, evidence: Evidence) -> None:
        super().__init__()
        self.image = QImage.fromData(evidence.crop)
        width = self.image.width() * _CROP_HEIGHT // max(self.image.height(), 1)
        self.setFixedSize(QSize(min(max(width, 24), _WIDEST_CROP), _CROP_HEIGHT))
        self.setAccessibleName(evidence.words)
        self.setToolTip(tip(evidence.words))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_thumbnail(painter, self.rect(), self.image)


class CandidateCard(Pressable):
    def __init__(self, match: Match, candidate: Candidate, place: int, confirm: Callable[[], object]) -> None:
        player, key = candidate.player, key_text(COMMANDS[f"player_{place + 1}"].keys[0])
        chance, words = percent(candidate.probability), [item.words for item in candidate.evidence]
        super().__init__(f"Confirm {player.name}, {chance}. {'. '.join(words)}", confirm)
        self.setToolTip(tip("\n".join([f"Confirm {player.name} ({key})", *words])))
        name = ElidedLabel(player.name, "strong")
        number = "" if player.number is None else f"No. {player.number}"
        about = " · ".join(filter(None, (number, team_name(match, player.side), player.position)))
        crops = [Crop(item) for item in candidate.evidence if item.crop][:_MOST_CROPS]
        told = [item.words for item in candidate.evidence if item.cue != "position"][:_MOST_WORDS]
        self.setLayout(
            column(
                row(label(key, "key"), name, label(chance, "guess"), grow=name),
                ElidedLabel(about, "fine"),
                *([row(*crops, None, spacing=4)] if crops else []),
                *(label(text, "fine", wrap=True) for text in told),
                spacing=3,
                margin=6,
            )
        )
