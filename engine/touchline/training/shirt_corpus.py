"""The corpus's shirt-number crops, split by track."""

from pathlib import Path

import cv2
import numpy as np

from touchline.errors import InputError
from touchline.match.events import digest
from touchline.training.corpus import Split


def shirt_crops(corpus: Path, split: Split) -> list[tuple[np.ndarray, int, str]]:
    """RGB crops with their numbers and tracks. A third of the tracks are for testing."""
    crops = []
    for path in sorted((corpus / "frames" / "shirts").glob("*_*_*.jpg")):
        number, track, _ = path.stem.split("_")
        if (int(digest(track), 16) % 3 == 0) == (split == "test"):
            crop = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
            if crop is None:
                raise InputError(f"{path}: not a picture")
            crops.append((crop, int(number), track))
    if not crops:
        raise InputError(f"{corpus}: frames/shirts holds no crops for {split}")
    return crops
