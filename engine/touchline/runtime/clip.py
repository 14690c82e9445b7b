"""The frame features of one anchor's window."""

from dataclasses import dataclass

import numpy as np

SAMPLING = "change-8-of-30s"
"""Names the way `video.windows` chooses frames, in manifests and stored features."""


@dataclass(frozen=True)
class Clip:
    offsets_ms: np.ndarray
    """Each frame's time less the anchor's."""
    features: np.ndarray
    """One unit vector per frame."""

    @property
    def at_anchor(self) -> np.ndarray:
        return self.features[np.abs(self.offsets_ms).argmin()]
