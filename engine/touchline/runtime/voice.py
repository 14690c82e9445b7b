"""A Piper voice: text in, samples out."""

import json
from pathlib import Path

import numpy as np

from touchline.errors import ModelError
from touchline.progress import Progress, silent

REPOSITORY = "rhasspy/piper-voices"
VOICES = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "linda": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
DEFAULT_VOICES = {"en": "linda"}
_SLOW_TO_START = ("john",)
"""Without a pause first, they swallow a sentence's first sound, and "Goal!" is heard as "Oh"."""
_SLOWER = 1.15
"""Than the voices' own pace, at which words are lost beneath a crowd."""
_PEAK = 0.72 * 32767
"""It leaves room for the match's sound beneath."""


def voice_file(name: str, progress: Progress = silent) -> Path:
    """Hugging Face is asked only for a voice that is not here yet."""
    if name not in VOICES:
        return Path(name)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    for file in (f"{VOICES[name]}.json", VOICES[name]):
        if not isinstance(path := try_to_load_from_cache(REPOSITORY, file), str):
            progress("Downloading the voice", 0, 0)
            try:
                path = hf_hub_download(REPOSITORY, file)
            except Exception as error:  # The hub client passes on the errors of its HTTP library.
                raise ModelError(
                    "the voice cannot be downloaded from Hugging Face. Its first use needs a network "
                    f"connection ({type(error).__name__})"
                ) from error
    return Path(str(path))


class Voice:
    def __init__(self, name: str, progress: Progress = silent) -> None:
        """`name` is one of `VOICES`, or the path of a model with its `.onnx.json` beside it."""
        from touchline.runtime.sessions import open_session

        model = voice_file(name, progress)
        try:
            settings = json.loads(Path(f"{model}.json").read_bytes())
            self.rate: int = settings["audio"]["sample_rate"]
            self.accent, self._ids = settings["espeak"]["voice"], settings["phoneme_id_map"]
            scales = [settings["inference"][key] for key in ("noise_scale", "length_scale", "noise_w")]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(
                f"{name}: not a voice. Choose {', '.join(VOICES)}, or a Piper model beside its .onnx.json"
            ) from error
        self._opening = "^, " if name in _SLOW_TO_START else "^"
        scales[1] *= _SLOWER
        self._session = open_session(model)
        self._fixed: dict[str, np.ndarray] = {"scales": np.array(scales, np.float32)}
        if settings.get("num_speakers", 1) > 1:
            self._fixed["sid"] = np.zeros(1, np.int64)

    def say(self, text: str) -> np.ndarray:
        """Mono, 16 bits."""
        from touchline.runtime.phonemes import sentences_of

        sentences = [self._sentence(phonemes) for phonemes in sentences_of(text, self.accent)]
        pause = np.zeros(self.rate // 5, np.int16)
        return np.hstack([part for sentence in sentences for part in (pause, sentence)][1:] or [pause])

    def _sentence(self, phonemes: str) -> np.ndarray:
        symbols = "".join(f"{symbol}_" for symbol in self._opening + phonemes if symbol in self._ids) + "$"
        ids = np.array([[number for symbol in symbols for number in self._ids[symbol]]], np.int64)
        inputs = {"input": ids, "input_lengths": np.array([ids.size], np.int64), **self._fixed}
        samples = self._session.run(None, inputs)[0].ravel()
        return np.asarray(samples * (_PEAK / max(np.abs(samples).max(), 0.01)), np.int16)
