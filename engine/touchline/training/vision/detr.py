"""DETR-ResNet-50, as the general detector that ours is measured against."""

import re
from functools import cache
from typing import Any

import cv2
import numpy as np
import torch
from safetensors.torch import load_file
from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

from touchline.match.pitch import Homography, Size
from touchline.perception.vision.detector import ROLES, Detections
from touchline.torch_jobs.backbones import fetch

NAME = "facebook/detr-resnet-50"
_PERSON, _SURE = 1, 0.8
_SHORT_SIDE, _LONG_SIDE = 800, 1333
_MEAN, _SPREAD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])


def detect_with_detr(picture: np.ndarray, homography: Homography | None, size: Size) -> Detections:
    """People only, at the model's own input size and on one thread."""
    scale = min(_SHORT_SIDE / min(picture.shape[:2]), _LONG_SIDE / max(picture.shape[:2]))
    pixels = (cv2.resize(picture, None, fx=scale, fy=scale) / 255 - _MEAN) / _SPREAD
    with torch.inference_mode():
        found = _model()(pixel_values=torch.from_numpy(pixels).float().permute(2, 0, 1)[None])
    scores = found.logits[0].softmax(-1)[:, _PERSON].numpy()
    centres, sides = np.split(found.pred_boxes[0].numpy()[scores >= _SURE], 2, axis=1)
    boxes, roles = (
        np.c_[centres - sides / 2, centres + sides / 2].clip(0, 1),
        np.full(len(sides), ROLES.index("player")),
    )
    return Detections(boxes, scores[scores >= _SURE], roles, np.zeros((0, 2)), np.zeros(0))


@cache
def _model() -> Any:
    torch.set_num_threads(1)
    folder = fetch(NAME, ("config.json", "model.safetensors"))
    config = DetrConfig(backbone_config=ResNetConfig(out_features=["stage4"]), num_labels=91)
    weights = {_renamed(name): value for name, value in load_file(folder / "model.safetensors").items()}
    model, loading = DetrForObjectDetection.from_pretrained(
        None, config=config, state_dict=weights, output_loading_info=True
    )
    assert not loading["missing_keys"], loading["missing_keys"]
    return model.eval()


def _renamed(name: str) -> str:
    """From timm's names for the backbone, since timm itself needs torchvision."""
    start, marker, rest = name.partition("conv_encoder.model.")
    rest = re.sub(r"^(conv|bn)1", r"embedder.embedder.\1", rest)
    rest = re.sub(r"^layer(\d)", lambda found: f"encoder.stages.{int(found[1]) - 1}.layers", rest)
    rest = re.sub(r"(conv|bn)(\d)", lambda found: f"layer.{int(found[2]) - 1}.{found[1]}", rest)
    rest = rest.replace("downsample.0", "shortcut.conv").replace("downsample.1", "shortcut.bn")
    return start + marker + rest.replace(".conv.", ".convolution.").replace(".bn.", ".normalization.")
