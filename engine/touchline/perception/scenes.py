"""What is reliably on screen at an anchor."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save

import touchline_resources
from touchline.files import replacing
from touchline.match.clock import SECOND
from touchline.match.facts import Fact
from touchline.runtime.clip import Clip

SCENES = touchline_resources.FOLDER / "scenes"
HEAD_FILE = "head.safetensors"
QUESTIONS = {
    "view": ("long", "medium", "close", "off_field"),
    "incident": ("wall", "celebration", "player_down", "bench", "crowd"),
    "area": ("penalty_area", "midfield"),
}
"""Each has one of these answers, or none. `view` is a fact of its own; the others compete for `seen`."""
_AFTERMATH = ("celebration", "player_down", "bench", "crowd")
_AT_ANCHOR_MS, _AFTERMATH_MS = SECOND, 8 * SECOND


@dataclass(frozen=True)
class SceneHead:
    encoder: str
    tensors: dict[str, np.ndarray]
    """Per question, a row of weights and bias for each answer and for none. The rest tell soccer from not."""
    thresholds: dict[str, float]
    precision: dict[str, float]
    """Measured on held-out frames. Only the labels that may be spoken are here."""

    @classmethod
    def load(cls, folder: Path) -> "SceneHead":
        with safe_open(folder / HEAD_FILE, "numpy") as file:
            settings = json.loads(file.metadata()["head"])
        return cls(tensors=load_file(folder / HEAD_FILE), **settings)

    def save(self, folder: Path) -> None:
        settings = {"encoder": self.encoder, "thresholds": self.thresholds, "precision": self.precision}
        with replacing(folder / HEAD_FILE) as scratch:
            scratch.write_bytes(save(self.tensors, {"head": json.dumps(settings)}))

    def shows_soccer(self, features: np.ndarray) -> np.ndarray:
        """Nearer to a description of soccer than of anything else, and not far from real broadcast frames."""
        soccer, other, typical = (
            (features @ self.tensors[name].T).max(axis=1) for name in ("soccer", "not_soccer", "typical")
        )
        return (soccer > other) & (typical >= self.thresholds["typical"])

    def read(self, features: np.ndarray) -> dict[str, np.ndarray]:
        """For every label, spoken or not, which frames pass its threshold."""
        soccer = self.shows_soccer(features)
        return {
            label: soccer & (column >= self.thresholds[label])
            for question, labels in QUESTIONS.items()
            for label, column in zip(labels, chances(self.tensors[question], features).T, strict=False)
        }

    def facts(self, clip: Clip) -> list[Fact]:
        offsets = clip.offsets_ms
        at_anchor = np.abs(offsets) <= min(np.abs(offsets).min(), _AT_ANCHOR_MS)
        after = at_anchor | ((offsets >= 0) & (offsets <= _AFTERMATH_MS))
        found: dict[str, Fact] = {}
        for label, passed in self.read(clip.features).items():
            if label in self.precision and passed[after if label in _AFTERMATH else at_anchor].any():
                name = "view" if label in QUESTIONS["view"] else "seen"
                found.setdefault(name, Fact(name, label, "picture", self.precision[label]))
        return list(found.values())


def chances(layer: np.ndarray, features: np.ndarray) -> np.ndarray:
    logits = features @ layer[:, :-1].T + layer[:, -1]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


@cache
def shipped_head() -> SceneHead:
    return SceneHead.load(SCENES)


def scene_facts(clip: Clip, encoder: str) -> list[Fact]:
    """At most one `view` and one `seen`. The head knows one encoder's vectors, and is silent on others'."""
    head = shipped_head()
    return head.facts(clip) if encoder == head.encoder else []
