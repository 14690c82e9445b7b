"""The kind of camera shot that a picture is."""

import cv2
import numpy as np

from touchline.match.broadcast import View

SIZE = (256, 144)


def view_of(picture: np.ndarray) -> View:
    """For upright RGB bytes of any size."""
    hsv = cv2.cvtColor(cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2HSV)
    grass = cv2.inRange(hsv, (28, 50, 40), (75, 255, 255))[SIZE[1] // 3 :].mean() / 255
    return "long" if grass > 0.85 else "medium" if grass > 0.7 else "close" if grass > 0.05 else "off_field"
