"""Fits and measures the head that reads scene facts from frame embeddings.

It starts from the encoder's own text prompts and is pulled towards the tuning frames. The test frames, from
other matches, decide only which labels may be spoken.
"""

import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
import torch

from touchline.demo.camera import LENGTH
from touchline.demo.stills import render_still
from touchline.match.facts import SPOKEN_CONFIDENCE
from touchline.perception.encoder import FrameEncoder
from touchline.perception.scenes import QUESTIONS, SCENES, SceneHead, chances
from touchline.progress import Progress, silent
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.torch_jobs.text_encoder import sentence_encoder
from touchline.training.labelled_frames import decoded, frame_labels
from touchline.video.reader import upright_pixels

LEAST_SPOKEN, LEAST_SOURCES = 20, 4
"""A label ships only if it was said of this many test frames, from this many matches."""
# The corpus is mostly penalty areas and a match is not, so the area needs a wider margin.
_TUNING_PRECISION = {"view": 0.97, "incident": 0.97, "area": 0.995}
_STIFFNESS = {"view": 1e-4, "incident": 1e-4, "area": 1e-5}
_LEAST_CHANCE, _NEVER = 0.6, 1.01
_PROMPT_SCALE, _FOLDS, _STILLS = 100.0, 5, 240
_TYPICAL_MARGIN = 0.03


@dataclass(frozen=True)
class LabelScore:
    label: str
    positives: int
    said: int
    right: int
    sources: int
    """How many matches the frames that it was said of come from."""

    @property
    def precision(self) -> float | None:
        return self.right / self.said if self.said else None

    @property
    def recall(self) -> float | None:
        return self.right / self.positives if self.positives else None

    @property
    def ships(self) -> bool:
        enough = self.said >= LEAST_SPOKEN and self.sources >= LEAST_SOURCES
        return enough and self.right >= SPOKEN_CONFIDENCE * self.said


@dataclass(frozen=True)
class _Frames:
    features: np.ndarray
    rows: list[dict[str, str]]

    def column(self, name: str) -> np.ndarray:
        return np.array([row[name] for row in self.rows])

    def where(self, kept: np.ndarray) -> "_Frames":
        return _Frames(self.features[kept], list(compress(self.rows, kept)))

    def shares(self) -> np.ndarray:
        """Weights that sum to one. One match's frames are much alike, so each of many counts for less."""
        counts = Counter(row["source"] for row in self.rows)
        weights = np.array([counts[row["source"]] ** -0.5 for row in self.rows])
        return weights / weights.sum()


def fit_scene_head(corpus: Path, folder: Path, progress: Progress = silent) -> list[LabelScore]:
    """Write the head into `folder`, and return how each label did on the test frames."""
    tuning = _embedded(corpus, "tuning", DEFAULT_ENCODER, progress)
    head = _fit(tuning, _generated(progress), _prompt_vectors(progress))
    scores = _score(head, _embedded(corpus, "test", DEFAULT_ENCODER, progress))
    spoken = {score.label: round(score.right / score.said, 3) for score in scores if score.ships}
    folder.mkdir(parents=True, exist_ok=True)
    replace(head, precision=spoken).save(folder)
    return scores


def measure_scene_head(corpus: Path, folder: Path = SCENES, progress: Progress = silent) -> list[LabelScore]:
    """Every label on the test frames, those that are not spoken included."""
    head = SceneHead.load(folder)
    return _score(head, _embedded(corpus, "test", head.encoder, progress))


def _score(head: SceneHead, frames: _Frames) -> list[LabelScore]:
    said, sources = head.read(frames.features), frames.column("source")
    scores = []
    for question, labels in QUESTIONS.items():
        for label in labels:
            true = frames.column(question) == label
            positives, spoken, right = (int(mask.sum()) for mask in (true, said[label], true & said[label]))
            scores.append(LabelScore(label, positives, spoken, right, len(set(sources[said[label]]))))
    return scores


def _fit(real: _Frames, generated: _Frames, prompts: dict[str, np.ndarray]) -> SceneHead:
    views = real.column("view")
    typical = _unit(np.stack([real.features[views == view].mean(axis=0) for view in QUESTIONS["view"]]))
    least_typical = (real.features[views != ""] @ typical.T).max(axis=1).min() - _TYPICAL_MARGIN
    tensors = {"soccer": prompts["soccer"], "not_soccer": prompts["not_soccer"], "typical": typical}
    thresholds = {"typical": float(least_typical)}
    folds = np.unique(real.column("source"), return_inverse=True)[1] % _FOLDS
    for question, labels in QUESTIONS.items():
        extra = [generated] if question == "area" else []
        unseen = np.zeros((len(folds), len(labels) + 1))
        for fold in range(_FOLDS):
            layer = _fit_layer(question, prompts[question], [real.where(folds != fold), *extra])
            unseen[folds == fold] = chances(layer, real.features[folds == fold])
        for label, chance in zip(labels, unseen.T, strict=False):
            thresholds[label] = _threshold(
                chance, real.column(question) == label, _TUNING_PRECISION[question]
            )
        tensors[question] = _fit_layer(question, prompts[question], [real, *extra])
    return SceneHead(DEFAULT_ENCODER, tensors, thresholds, {})


def _fit_layer(question: str, prompts: np.ndarray, sets: list[_Frames]) -> np.ndarray:
    """Softmax regression whose penalty pulls towards the zero-shot classifier. Each set weighs the same."""
    features = np.concatenate([frames.features for frames in sets])
    choices = (*QUESTIONS[question], "")
    answers = torch.tensor([choices.index(row[question]) for frames in sets for row in frames.rows])
    shares = torch.from_numpy(np.concatenate([frames.shares() for frames in sets]) / len(sets))
    mean = features.mean(axis=0)
    inputs, start = torch.from_numpy(features - mean), torch.from_numpy(prompts) * _PROMPT_SCALE
    change, bias = torch.zeros_like(start, requires_grad=True), torch.zeros(len(start), requires_grad=True)
    optimiser = torch.optim.LBFGS([change, bias], max_iter=150, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        errors = torch.nn.functional.cross_entropy(
            inputs @ (start + change).T + bias, answers, reduction="none"
        )
        loss = (errors * shares).sum() + _STIFFNESS[question] * (change.square().sum() + bias.square().sum())
        loss.backward()
        return loss.detach()

    optimiser.step(step)
    layer = (start + change).detach().numpy()
    return np.column_stack([layer, bias.detach().numpy() - layer @ mean])


def _threshold(chance: np.ndarray, true: np.ndarray, precision: float) -> float:
    """The lowest at which frames from matches that the layer has not seen are labelled precisely enough."""
    steps = (step for step in np.arange(_LEAST_CHANCE, 1, 0.01) if (chance >= step).any())
    return next((round(float(s), 2) for s in steps if true[chance >= s].mean() >= precision), _NEVER)


def _embedded(corpus: Path, part: str, encoder_name: str, progress: Progress) -> _Frames:
    """Through the decoder and encoder that analysis uses. Tuning frames count mirrored as well."""
    wanted = frame_labels("scenes", part)
    encoder = FrameEncoder(encoder_name, progress)
    features, rows = [], []
    for done, (row, frame) in enumerate(decoded(corpus, wanted)):
        progress(f"Encoding the {part} frames", done, len(wanted))
        picture = upright_pixels(frame, encoder.size, encoder.size)
        pictures = [picture, picture[:, ::-1]] if part == "tuning" else [picture]
        features.append(encoder.encode(pictures))
        rows += [row] * len(pictures)
    return _Frames(np.concatenate(features), rows)


def _generated(progress: Progress) -> _Frames:
    """Drawn views along the whole pitch, as few real frames show the ground between box and circle."""
    encoder = FrameEncoder(DEFAULT_ENCODER, progress)
    features, rows = [], []
    for seed, metres in enumerate(np.linspace(4, LENGTH, _STILLS)):
        progress("Encoding generated frames", seed, _STILLS)
        features.append(encoder.encode([render_still(metres, encoder.size, seed)]))
        area = "penalty_area" if metres <= 21 else "midfield" if metres >= 35 else ""
        rows.append({"source": "generated", "area": area})
    return _Frames(np.concatenate(features), rows)


def _prompt_vectors(progress: Progress) -> dict[str, np.ndarray]:
    """Per question a unit vector for each answer and for none; and one for each sentence of the gate."""
    embed = cache(sentence_encoder(progress))
    prompts = json.loads((SCENES / "prompts.json").read_text("utf-8"))
    vectors = {name: np.stack([embed(text) for text in prompts[name]]) for name in ("soccer", "not_soccer")}
    for question, labels in QUESTIONS.items():
        sums = [sum(embed(text) for text in prompts[question][label]) for label in (*labels, "")]
        vectors[question] = _unit(np.stack(sums))
    return vectors


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
