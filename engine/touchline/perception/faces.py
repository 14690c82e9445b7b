"""Matches faces to squad photos, with dlib. Embeddings live in memory only."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from touchline.errors import InputError, ModelError
from touchline.match.players import Sighting
from touchline.perception.ocr import Box
from touchline.perception.shirts.reader import thumbnail

_SEARCH_HEIGHT = 432
_FARTHEST, _LEAD = 0.52, 0.06
"""A match is within this distance of a photo, and this much nearer to it than to anyone else's."""
_MOST_FACES = 2


class Gallery:
    def __init__(self, photos: Sequence[tuple[str, Path]], digest: str) -> None:
        # Importing the models' package needs pkg_resources, and only its files are wanted.
        models = find_spec("face_recognition_models")
        if not (find_spec("dlib") and models and models.origin):
            raise ModelError('squad photos need the faces extra: pip install ".[faces]"')
        import dlib

        folder = Path(models.origin).with_name("models")
        self._find = dlib.get_frontal_face_detector()
        self._landmarks = dlib.shape_predictor(str(folder / "shape_predictor_5_face_landmarks.dat"))
        self._network = dlib.face_recognition_model_v1(
            str(folder / "dlib_face_recognition_resnet_model_v1.dat")
        )
        self.digest = digest
        known = [(name, face) for name, path in photos for _, face in self._faces(_photo(path), 1)]
        self._names = np.array([name for name, _ in known])
        self._known = np.array([face for _, face in known])

    def sightings(self, picture: np.ndarray) -> list[Sighting]:
        seen = []
        for box, face in self._faces(picture, _MOST_FACES) if len(self._names) else ():
            distances = np.linalg.norm(self._known - face, axis=1)
            name, nearest = str(self._names[distances.argmin()]), distances.min()
            if nearest <= min(_FARTHEST, distances[self._names != name].min(initial=1) - _LEAD):
                place = box.height / picture.shape[0], (box.left + box.right) / 2 / picture.shape[1]
                crop = thumbnail(picture, box.grown(box.width // 4, box.height // 4))
                seen.append(
                    Sighting(
                        "face", name, float(np.interp(nearest, (0.35, 0.55), (1, 0.7))), *place, None, crop
                    )
                )
        return seen

    def _faces(self, picture: np.ndarray, most: int) -> list[tuple[Box, np.ndarray]]:
        """The largest faces, with their embeddings."""
        scale = _SEARCH_HEIGHT / min(picture.shape[:2])
        small = cv2.resize(
            picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        )
        faces = []
        for found in sorted(self._find(small), key=lambda found: -found.area())[:most]:
            edges = (
                max(0, round(edge / scale))
                for edge in (found.left(), found.top(), found.right(), found.bottom())
            )
            embedding = self._network.compute_face_descriptor(small, self._landmarks(small, found))
            faces.append((Box(*edges), np.array(embedding)))
        return faces


def _photo(path: Path) -> np.ndarray:
    data = np.fromfile(path, np.uint8)
    picture = cv2.imdecode(data, cv2.IMREAD_COLOR_RGB) if len(data) else None
    if picture is None:
        raise InputError(f"{path}: not a picture; replace or delete it")
    return picture
