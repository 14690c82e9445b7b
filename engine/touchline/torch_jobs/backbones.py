"""Pretrained models, by hub name or from a folder."""

import inspect
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import constants, snapshot_download, try_to_load_from_cache
from tqdm import tqdm

from touchline.errors import ModelError
from touchline.progress import Progress, silent

constants.HF_HUB_DISABLE_TELEMETRY = True
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()

_IMAGE_FILES = ("config.json", "preprocessor_config.json", "model.safetensors")
TEXT_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_SHARDS = ("model.safetensors.index.json", "model-*.safetensors")


def fetch(name: str, files: tuple[str, ...], progress: Progress = silent) -> Path:
    """The model's folder. An interrupted download keeps the files that it had finished."""
    if Path(name).is_dir():
        return Path(name)
    cached = [try_to_load_from_cache(name, file) for file in files] if name.count("/") < 2 else [None]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent

    class Relay(tqdm):
        def display(self, *_: object, **__: object) -> None:
            if self.unit == "B" and self.total:
                progress(f"Downloading {name} (MB)", int(self.n) >> 20, int(self.total) >> 20)

    progress(f"Downloading {name}", 0, 0)
    try:
        return Path(
            snapshot_download(
                name, allow_patterns=[*files, *_SHARDS], ignore_patterns="*/*", tqdm_class=Relay
            )
        )
    except Exception as error:  # The hub client passes on the errors of its HTTP library.
        raise ModelError(
            f"{name} cannot be downloaded from Hugging Face. The first use of a model needs a network "
            f"connection, or a folder that holds it ({type(error).__name__})"
        ) from error


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(f"{name}: not a model that Touchline can load: {error}") from error


class ImageBackbone(torch.nn.Module):
    """Square RGB bytes in, one vector per picture out."""

    mean: torch.Tensor
    std: torch.Tensor

    def __init__(self, name: str, progress: Progress = silent) -> None:
        super().__init__()
        folder = fetch(name, _IMAGE_FILES, progress)
        with loading(name):
            config = transformers.AutoConfig.from_pretrained(folder)
            vision: Any = getattr(config, "vision_config", config)
            self.model = transformers.AutoModel.from_pretrained(folder, config=vision, dtype=torch.float32)
            processing = json.loads((folder / "preprocessor_config.json").read_text("utf-8"))
            self.register_buffer("mean", torch.tensor(processing["image_mean"]).view(3, 1, 1) * 255)
            self.register_buffer("std", torch.tensor(processing["image_std"]).view(3, 1, 1) * 255)
        crop = processing.get("crop_size") or {}
        self.size: int = crop.get("height") or getattr(vision, "image_size", 224)
        self.eval()

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        scaled = (pixels.permute(0, 3, 1, 2).to(self.mean.dtype) - self.mean) / self.std
        return self.model(pixel_values=scaled).pooler_output.flatten(1).float()


def caching(module: torch.nn.Module, cache: Any) -> dict[str, Any]:
    """transformers is renaming this argument model by model, and ignores the name that a model lacks."""
    name = "cache" if "cache" in inspect.signature(module.forward).parameters else "past_key_values"
    return {name: cache, "use_cache": cache is not None}
