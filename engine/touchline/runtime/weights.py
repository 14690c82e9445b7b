"""A folder of trained weights and its manifest."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import touchline_resources
from touchline.errors import ModelError
from touchline.files import replacing
from touchline.match.events import digest
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.clip import SAMPLING, Clip

MANIFEST = "manifest.json"
VOCABULARY = 1
"""Rises when the fact tokens change meaning."""
FEATURE_FILES = "npy:"
"""Opens the encoder name of weights that were trained on SoccerNet's feature files."""
CAMERA = "camera"
"""The encoder name of weights whose Q-Former reads the camera work, and so needs no frame encoder."""
_UNWORDED = ("retriever_columns", "reported_kinds")
_FIRST_COLUMNS = Path(__file__).with_name("first_columns.txt").read_text("utf-8")
"""Those of weights from release 0.1, whose manifest lists none."""


def encodes_frames(encoder: str) -> bool:
    return encoder != CAMERA and not encoder.startswith(FEATURE_FILES)


@dataclass(frozen=True)
class Weights:
    folder: Path
    preset: str
    encoder: str
    feature_size: int
    generators: dict[str, dict[str, Any]]
    """For each generator, what the decoding loop must know of it."""
    retriever_columns: list[str] = field(default_factory=_FIRST_COLUMNS.split)
    """The facts that the retriever reads, in order."""
    picture_fact: str | None = None
    """A fact that the generator told from pictures with 95% precision on held-out clips, and so may state."""
    reported_kinds: list[str] = field(default_factory=list)
    """The types that the Q-Former names from the camera work alone, in order."""
    sampling: str = SAMPLING
    vocabulary: int = VOCABULARY
    training: dict[str, Any] = field(default_factory=dict)
    """What it was trained on, for people."""

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        folder = folder or touchline_resources.WEIGHTS
        try:
            weights = cls(folder, **json.loads((folder / MANIFEST).read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ModelError(
                f"{folder}: not a folder of weights written by `touchline train` ({error})"
            ) from error
        for name, trained, ours in (
            ("sampling", weights.sampling, SAMPLING),
            ("vocabulary", weights.vocabulary, VOCABULARY),
        ):
            if trained != ours:
                raise ModelError(
                    f"{folder}: trained with {name} {trained}, but Touchline uses {ours}; train them again"
                )
        return weights

    def save(self) -> None:
        with replacing(self.folder / MANIFEST) as scratch:
            scratch.write_text(json.dumps(self._record(), indent=1) + "\n", "utf-8")

    def check(self, clip: Clip) -> None:
        if (found := clip.features.shape[1]) != self.feature_size:
            raise ModelError(
                f"{self.folder}: trained on features of size {self.feature_size}, but these have {found}"
            )

    @property
    def reads_video(self) -> bool:
        """Whether it was trained on a frame encoder's vectors."""
        return encodes_frames(self.encoder)

    @property
    def reads_camera(self) -> bool:
        return self.encoder == CAMERA

    @property
    def frame_encoder(self) -> str:
        """The one to load where pictures are asked for."""
        return self.encoder if self.reads_video else DEFAULT_ENCODER

    @property
    def identity(self) -> str:
        """What the wording of a line can depend on."""
        return digest({name: value for name, value in self._record().items() if name not in _UNWORDED})

    def _record(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name != "folder"}
