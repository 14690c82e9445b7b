"""Changes of light, kit and picture quality that leave the labels true."""

import cv2
import numpy as np


def recoloured(picture: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Turns the hue of all that is not grass, since the corpus holds few kits."""
    hsv = cv2.cvtColor(picture, cv2.COLOR_RGB2HSV)
    hsv[..., 0] = np.where(
        (hsv[..., 0] > 26) & (hsv[..., 0] < 80),
        hsv[..., 0],
        (hsv[..., 0] + chance.integers(180, size=1)) % 180,
    )
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)


def with_graphic(picture: np.ndarray, taken: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Draws a channel's logo or a club's badge clear of the `taken` boxes, as such things pass for people."""
    size = np.exp(chance.uniform(2.3, 4.0)) * np.array([chance.uniform(0.5, 1.4), 1])
    centre = chance.random(2) * picture.shape[1::-1]
    if ((taken[:, :2] < centre + size / 2) & (taken[:, 2:] > centre - size / 2)).all(1).any():
        return picture
    drawn, plain = picture.copy(), chance.random() < 0.5
    for turn in range(chance.integers(2, 9)):
        colour = (255, 255, 255) if plain or chance.random() < 0.3 else chance.integers(256, size=3).tolist()
        spots = (centre + chance.uniform(-0.5, 0.5, (5, 2)) * size).astype(np.int32)
        if not plain and turn < 2:
            axes = (size / (2 + turn)).astype(int).tolist()
            cv2.ellipse(drawn, centre.astype(int).tolist(), axes, 0, 0, 360, colour, -1, cv2.LINE_AA)
        elif chance.random() < 0.3:
            cv2.fillPoly(drawn, [spots], colour, cv2.LINE_AA)
        else:
            letters = "".join(map(chr, chance.integers(48, 91, chance.integers(1, 4))))
            scale, weight = size[1] / chance.uniform(30, 110), int(chance.integers(1, 3))
            cv2.putText(drawn, letters, spots[0].tolist(), 0, scale, colour, weight, cv2.LINE_AA)
    cover = min(1, chance.uniform(0.5, 1.5))
    return cv2.addWeighted(drawn, cover, picture, 1 - cover, 0)


def degraded(picture: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    height, width = picture.shape[:2]
    if chance.random() < 0.25:
        shrink = chance.uniform(0.35, 0.8)
        small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(small, (width, height))
    elif chance.random() < 0.2:
        picture = cv2.blur(picture, (int(chance.choice([3, 5])), 1))
    saturation = chance.uniform(0.55, 1.3)
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    mix *= chance.uniform(0.85, 1.15, (3, 1)) * np.exp(chance.uniform(-0.4, 0.35))
    picture = cv2.transform(picture, np.c_[mix, np.full(3, chance.uniform(-22, 22))])
    if chance.random() < 0.2:  # The shadow of a stand.
        shade = np.ones((height // 2, width // 2), np.float32)
        corners = (chance.uniform(-0.5, 1.5, (4, 2)) * shade.shape[::-1]).astype(np.int32)
        cv2.fillPoly(shade, [corners], (chance.uniform(0.35, 0.75),))
        picture = (picture * cv2.resize(cv2.blur(shade, (3, 3)), (width, height))[..., None]).astype(np.uint8)
    if chance.random() < 0.3:
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(chance.integers(25, 80))])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
