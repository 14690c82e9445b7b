"""The papers' way of analysing an anchor, as the baseline of `touchline bench`.

No trained weights are published for it, so this has its cost and not its words. The Q-Former is left out,
which favours the baseline.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
import torch
import transformers

from touchline.errors import VideoError
from touchline.match.clock import SECOND
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.torch_jobs.backbones import TEXT_FILES, ImageBackbone, fetch, loading
from touchline.video.windows import WINDOW_MS

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_STEP_MS, _PREFIX, _TOKENS, _BEAMS = SECOND // 2, 32, 40, 5


@torch.inference_mode()
def time_recipe(video: str, anchors: list[int]) -> dict[str, float]:
    """Seconds for loading the models, and for each other stage per anchor."""
    spent: dict[str, float] = defaultdict(float)

    @contextmanager
    def timed(stage: str, shared_by: int = len(anchors)) -> Iterator[None]:
        started = time.perf_counter()
        yield
        spent[stage] += (time.perf_counter() - started) / shared_by

    folder = fetch(LANGUAGE_MODEL, TEXT_FILES)
    with timed("loading", shared_by=1), loading(LANGUAGE_MODEL):
        encoder = ImageBackbone(DEFAULT_ENCODER)
        writer = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32).eval()
    capture = cv2.VideoCapture(video)
    for anchor in anchors:
        with timed("decoding"):
            times = range(anchor - WINDOW_MS // 2, anchor + WINDOW_MS // 2, _STEP_MS)
            pictures = np.stack([_picture_at(capture, ms, encoder.size) for ms in times])
        with timed("encoding"):
            features = encoder(torch.from_numpy(pictures))
        with timed("writing"):
            prefix = torch.nn.functional.adaptive_avg_pool2d(
                features[None], (_PREFIX, writer.config.hidden_size)
            )
            writer.generate(
                inputs_embeds=prefix, num_beams=_BEAMS, min_new_tokens=_TOKENS, max_new_tokens=_TOKENS
            )
    capture.release()
    return spent


def _picture_at(capture: cv2.VideoCapture, ms: int, size: int) -> np.ndarray:
    capture.set(cv2.CAP_PROP_POS_MSEC, ms)
    found, picture = capture.read()
    if not found:
        raise VideoError(f"OpenCV finds no frame at {ms} ms of the test video")
    return cv2.cvtColor(cv2.resize(picture, (size, size), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2RGB)
