"""Whisper on half a minute of sound: greedy, into English, and wary of what it makes up."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer
from transformers.generation.logits_process import WhisperTimeStampLogitsProcessor

from touchline.errors import ModelError
from touchline.match.clock import SECOND
from touchline.match.speech import Utterance
from touchline.progress import Progress
from touchline.torch_jobs.backbones import TEXT_FILES, caching, fetch, loading

RATE, WINDOW_MS = 16_000, 30 * SECOND
_FILES = (*TEXT_FILES, "preprocessor_config.json", "generation_config.json")
_TICK_MS, _MOST_TOKENS = 20, 224
_SILENCE = 1e-3
_NO_SPEECH, _SURELY_NO_SPEECH = 0.5, 0.9
_LEAST_LOG_CHANCE, _LEAST_IN_DOUBT = -1.5, -1.0
_MOST_LETTERS_A_SECOND = 45
_STOCK_LINE = re.compile(
    r"^\W*(?:you|thank you|bye)?\W*$|^[\[(*♪].*[\])*♪]$"
    r"|thanks? (?:you )?for watching|subscribe|subtitle[sd]? by",
    re.I,
)
"""What Whisper learned to write under noise and music, from the subtitles that it was trained on."""


@dataclass(frozen=True)
class Hearing:
    lines: list[Utterance]
    used_ms: int
    """A sentence that the window cut off is left for the next one."""


class Whisper:
    def __init__(self, name: str, progress: Progress) -> None:
        folder = fetch(name, _FILES, progress)
        with loading(name):
            if transformers.AutoConfig.from_pretrained(folder).model_type != "whisper":
                raise ModelError(f"{name}: not a Whisper model")
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(
                folder, dtype=torch.float32, use_safetensors=True
            ).to("cuda" if torch.cuda.is_available() else "cpu")
            self._features = transformers.WhisperFeatureExtractor.from_pretrained(folder)
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self._settings = self._model.generation_config
        self._first_tick = self._settings.no_timestamps_token_id + 1
        self._languages = list(getattr(self._settings, "lang_to_id", {}).values())
        self._votes = torch.zeros(len(self._languages))

    @torch.inference_mode()
    def hear(self, samples: np.ndarray) -> Hearing:
        length_ms = len(samples) * SECOND // RATE
        if _is_silent(samples):
            return Hearing([], length_ms)
        spectrum = self._features(samples, sampling_rate=RATE, return_tensors="pt").input_features
        sound = self._model.get_encoder()(spectrum.to(self._model.device))
        cache = transformers.EncoderDecoderCache(transformers.DynamicCache(), transformers.DynamicCache())
        step = partial(self._model, encoder_outputs=sound, **caching(self._model, cache))
        tokens = [self._settings.decoder_start_token_id]
        opening = step(decoder_input_ids=self._tensor(tokens)).logits[:, -1]
        chances = opening[0].cpu().softmax(0)
        no_speech = float(chances[self._first_tick - 2])
        if no_speech > _SURELY_NO_SPEECH:
            return Hearing([], length_ms)
        if self._languages:
            # One window of roaring must not change the language, and a new commentator soon must.
            self._votes = 0.7 * self._votes + chances[self._languages]
            language = self._languages[int(self._votes.argmax())]
            task = "transcribe" if language == self._settings.lang_to_id["<|en|>"] else "translate"
            tokens += [language, self._settings.task_to_id[task]]
        least = _LEAST_IN_DOUBT if no_speech > _NO_SPEECH else _LEAST_LOG_CHANCE
        lines, used_ms = [], length_ms
        for said, log_chance, whole in self._lines(self._decode(step, tokens, opening), length_ms):
            if length_ms == WINDOW_MS and not whole and said.start_ms >= WINDOW_MS // 6:
                used_ms = said.start_ms
            elif log_chance >= least and is_credible(said, samples):
                lines.append(said)
        return Hearing(lines, used_ms)

    def _tensor(self, tokens: list[int]) -> torch.Tensor:
        return torch.tensor([tokens], device=self._model.device)

    def _decode(
        self, step: Callable[..., Any], tokens: list[int], scores: torch.Tensor
    ) -> Iterator[tuple[int, float]]:
        rules = WhisperTimeStampLogitsProcessor(self._settings, begin_index=len(tokens))
        unread, words = tokens[1:], []
        banned = [*self._settings.suppress_tokens, *range(self._settings.eos_token_id + 1, self._first_tick)]
        for _ in range(_MOST_TOKENS):
            if unread:
                scores = step(decoder_input_ids=self._tensor(unread)).logits[:, -1]
            scores[:, banned] = -torch.inf
            log_chances = rules(self._tensor(tokens), scores)[0].log_softmax(0)
            token = int(log_chances.argmax())
            if token < self._first_tick:
                words.append(token)
            if token == self._settings.eos_token_id or is_looping(words):
                return
            yield token, float(log_chances[token])
            tokens, unread = [*tokens, token], [token]

    def _lines(
        self, tokens: Iterator[tuple[int, float]], length_ms: int
    ) -> Iterator[tuple[Utterance, float, bool]]:
        """Each line with its mean log chance, and whether Whisper finished it."""
        words: list[tuple[int, float]] = []
        start, timed_twice = 0, False

        def line(end_ms: int, whole: bool) -> tuple[Utterance, float, bool]:
            text = " ".join(self._tokenizer.decode([token for token, _ in words]).split())
            sureness = sum(chance for _, chance in words) / max(len(words), 1)
            return Utterance(start, end_ms, text), sureness, whole

        for token, chance in tokens:
            if token < self._first_tick:
                words.append((token, chance))
                continue
            ms = min((token - self._first_tick) * _TICK_MS, length_ms)
            if words:
                yield line(ms, True)
            words, start, timed_twice = [], ms, not words
        if words or timed_twice:
            yield line(length_ms, False)


def is_looping(tokens: list[int]) -> bool:
    """Whether the end says one thing over and over. "Goal, goal, goal" is allowed its few."""
    return any(
        tokens[-size * times :] == tokens[-size:] * times
        for size in range(1, len(tokens) // 3 + 1)
        for times in [max(3, 16 // size)]
    )


def is_credible(said: Utterance, samples: np.ndarray) -> bool:
    spoken = samples[said.start_ms * RATE // SECOND : said.end_ms * RATE // SECOND]
    sayable = len(said.text) <= _MOST_LETTERS_A_SECOND * len(spoken) / RATE
    return sayable and not _STOCK_LINE.search(said.text) and not _is_silent(spoken)


def _is_silent(samples: np.ndarray) -> bool:
    return not len(samples) or float(np.abs(samples).max()) < _SILENCE
