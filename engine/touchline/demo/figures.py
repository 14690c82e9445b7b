"""People and the ball, drawn as flat figures that face the camera."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin
from typing import Literal

import numpy as np

from touchline.demo.camera import Camera, Point
from touchline.demo.shapes import INK, WHITE, Colour, contrasting, disc, label, patch, strokes

Arms = Literal["swing", "raised", "signal", "on_head"]
SKINS: tuple[Colour, ...] = ((236, 192, 160), (200, 148, 108), (142, 96, 66), (98, 64, 46))
_SHADOW = (44, 88, 40)
_ARMS = {  # The right elbow and hand, in metres from the point between the feet.
    "swing": ((0.3, 1.17), (0.29, 0.92)),
    "raised": ((0.34, 1.72), (0.16, 2.02)),
    "signal": ((0.3, 1.74), (0.32, 2.04)),
    "on_head": ((0.44, 1.66), (0.13, 1.76)),
}


@dataclass(frozen=True)
class Look:
    shirt: Colour
    shorts: Colour = WHITE
    skin: Colour = SKINS[0]
    number: int | None = None
    gloves: Colour | None = None
    name: str = ""


@dataclass(frozen=True)
class Figure:
    look: Look
    at: Point
    stride: float = 0
    """From -1 to 1: which leg leads, and how far."""
    arms: Arms = "swing"
    lean: float = 0
    """Radians clockwise; a quarter turn lies flat."""
    card: Colour | None = None


@dataclass(frozen=True)
class Ball:
    at: Point


def draw_cast(
    picture: np.ndarray,
    camera: Camera,
    cast: Sequence[Figure | Ball],
    corner: tuple[int, int] = (0, 0),
    enlarge: float = 1,
) -> None:
    """`corner` is where the picture lies in the camera's view; `enlarge` keeps distant figures readable."""
    if not cast:
        return
    places = np.array([member.at for member in cast])
    seen = (camera.project(places) - (*corner, 0)) * (1, 1, enlarge)
    ground = camera.project(places * (1, 1, 0)) - (*corner, 0)
    shown = [
        index
        for index in np.argsort(ground[:, 2])
        if -2 * seen[index, 2] < seen[index, 0] < picture.shape[1] + 2 * seen[index, 2]
    ]
    for index in shown:
        radius = 0.16 if isinstance(cast[index], Ball) else 0.36
        disc(picture, ground[index, 0], ground[index, 1], radius * seen[index, 2], _SHADOW, 0.28)
    for index in shown:
        member = cast[index]
        if isinstance(member, Ball):
            _draw_ball(picture, member, *seen[index])
        else:
            _draw_figure(picture, member, *seen[index])


def _draw_ball(picture: np.ndarray, ball: Ball, x: float, y: float, metre: float) -> None:
    radius, spin = 0.16 * metre, ball.at[0] + ball.at[1]
    disc(picture, x, y - radius, radius, WHITE)
    if radius > 5:
        disc(picture, x, y - radius, radius * 0.26, INK)
        for angle in spin + np.arange(5) * 0.4 * np.pi:
            disc(
                picture, x + 0.74 * radius * cos(angle), y + radius * (0.74 * sin(angle) - 1), radius / 5, INK
            )


def _draw_figure(picture: np.ndarray, figure: Figure, x: float, y: float, metre: float) -> None:
    look, swing = figure.look, figure.stride
    elbow, hand = _ARMS[figure.arms]
    left_elbow, left_hand = _ARMS["swing" if figure.arms == "signal" else figure.arms]
    right_lift, left_lift = max(swing, 0), max(-swing, 0)
    joints = np.array([
        (0.09, 0.9), (0.11 + 0.1 * swing, 0.66), (0.12 + 0.15 * swing, 0.48 + 0.08 * right_lift),
        (0.12 + 0.14 * swing, 0.06 + 0.26 * right_lift),
        (-0.09, 0.9), (-0.11 + 0.1 * swing, 0.66), (-0.12 + 0.15 * swing, 0.48 + 0.08 * left_lift),
        (-0.12 + 0.14 * swing, 0.06 + 0.26 * left_lift),
        (0.19, 1.43), elbow, (hand[0], hand[1] + 0.16 * left_lift),
        (-0.19, 1.43), (-left_elbow[0], left_elbow[1]), (-left_hand[0], left_hand[1] + 0.16 * right_lift),
        (-0.22, 1.48), (0, 1.52), (0.22, 1.48), (0.18, 0.92), (-0.18, 0.92),
        (0, 1.66), (0, 1.7), (0, 1.2),
    ])  # fmt: skip
    turn = np.array([[cos(figure.lean), sin(figure.lean)], [sin(figure.lean), -cos(figure.lean)]])
    joints = joints @ turn * metre + (x, y)
    legs, arms = joints[:8].reshape(2, 4, 2), joints[8:14].reshape(2, 3, 2)
    torso, (head, hair, back) = joints[14:19], joints[19:]
    close = metre > 40
    if close:
        strokes(picture, legs[:, 1:3], look.skin, 0.13 * metre)
        strokes(picture, [[torso[1], head]], look.skin, 0.1 * metre)
    strokes(picture, legs[:, 2 if close else 1 :], look.shirt, 0.11 * metre)
    strokes(picture, legs[:, :2], look.shorts, 0.18 * metre)
    strokes(picture, arms, look.skin, 0.085 * metre)
    patch(picture, torso, look.shirt)
    disc(picture, head[0], head[1], 0.112 * metre, look.skin, 1.15)
    disc(picture, hair[0], hair[1], 0.112 * metre, (44, 32, 26))
    if close:
        sleeves = np.stack([arms[:, 0], arms[:, :2].mean(axis=1)], axis=1)
        strokes(picture, sleeves, look.shirt, 0.13 * metre)
        for side in range(2):
            disc(picture, legs[side, 3, 0], legs[side, 3, 1], 0.085 * metre, INK, 0.75)
            size = 0.09 if look.gloves else 0.052
            disc(picture, arms[side, 2, 0], arms[side, 2, 1], size * metre, look.gloves or look.skin)
        if look.number is not None and abs(figure.lean) < 0.3:
            label(picture, str(look.number), back[0], back[1], 0.2 * metre, contrasting(look.shirt))
            if look.name:
                label(
                    picture, look.name, back[0], back[1] - 0.18 * metre, 0.05 * metre, contrasting(look.shirt)
                )
    if figure.card:
        corners = np.array([(-0.06, 0), (0.06, 0), (0.06, -0.17), (-0.06, -0.17)])
        patch(picture, arms[0, 2] + corners * metre, figure.card)
