"""Spotting events in speech and pictures. The paths are those within a weights folder."""

from pathlib import Path

import touchline_resources

SPEECH_BRANCH = Path("spotter", "speech.onnx")
SPEECH_TABLES = Path("spotter", "speech.safetensors")
PICTURE_BRANCH = Path("spotter", "pictures.safetensors")


def speech_weights(weights: Path | None) -> Path:
    """The folder to take the speech branch from: the given one if it holds one, or else the shipped one."""
    return weights if weights and (weights / SPEECH_BRANCH).is_file() else touchline_resources.FOLDER
