"""The one decoding loop. It serves every generator, decoder-only or encoder-decoder, of any size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from tokenizers import Tokenizer

from touchline.runtime.sessions import open_session
from touchline.runtime.weights import Weights

_BATCH_BYTES = 24 << 20
_LEAST_LIKELY = 0.12
"""A token is sampled only if it is at least this likely beside the best one."""


@dataclass(frozen=True)
class Draw:
    prompt: str
    seed: int | None = None
    """None takes the likeliest token at each step."""
    words: frozenset[str] | None = None
    """The words that may be written; None allows all."""
    picture: np.ndarray | None = None
    """The Q-Former's tokens for this event."""
    earlier_picture: np.ndarray | None = None
    gap_s: float = 0.0


def pad_left(rows: Sequence[Sequence[int]], filler: int) -> tuple[np.ndarray, np.ndarray]:
    """Token ids of equal length, and which of them are real."""
    width = max(map(len, rows))
    ids = np.array([[filler] * (width - len(row)) + list(row) for row in rows], np.int64)
    return ids, np.arange(width) >= width - np.array([[len(row)] for row in rows])


class Generator:
    def __init__(self, weights: Weights, name: str) -> None:
        self._config = weights.generators[name]
        folder = weights.folder / name
        threads = 1 if self._config["whole_words"] else 0  # A compact model's steps are too short to share.
        self._lead = open_session(folder / "lead.onnx", threads=threads)
        self._step = open_session(folder / "step.onnx", threads=threads)
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        self._blocked = lru_cache(1024)(self._blocked_tokens)
        self._spelling = lru_cache(None)(self._tokens_that_spell)

    def write(self, requests: Sequence[Draw]) -> list[str]:
        """One text per request. A request's text does not depend on the others."""
        layers, heads, size = self._config["cache"]
        rows = max(4, _BATCH_BYTES // (layers * heads * size * 4 * 64))
        order = sorted(
            range(len(requests)), key=lambda i: (requests[i].picture is None, len(requests[i].prompt))
        )
        texts: dict[int, str] = {}
        for start in range(0, len(order), rows):
            batch = order[start : start + rows]
            texts.update(zip(batch, self._write_batch([requests[index] for index in batch]), strict=True))
        return [texts[index] for index in range(len(requests))]

    def _write_batch(self, requests: list[Draw]) -> list[str]:
        config, count = self._config, len(requests)
        feed = self._start(requests)
        blocked = np.stack([self._blocked(request.words) for request in requests])
        luck = np.stack(
            [np.random.default_rng(request.seed).random(config["longest"]) for request in requests]
        )
        greedy = np.array([request.seed is None for request in requests])
        written: list[list[int]] = [[] for _ in requests]
        active = np.arange(count)
        for step in range(config["longest"]):
            logits, past = self._step.run(None, feed)
            tokens = _sample(np.where(blocked[active], -np.inf, logits), luck[active, step], greedy[active])
            going = tokens != config["end"]
            for row, token in zip(active[going], tokens[going], strict=True):
                written[row].append(int(token))
            if not going.any():
                break
            keep = slice(None) if going.all() else going
            active, lead, mask = active[keep], feed["lead"][keep], feed["mask"][keep]
            if config["causal"]:
                lead, mask = lead[:, :0], np.concatenate([mask, np.ones((len(active), 1), bool)], axis=1)
            feed = {"lead": lead, "ids": tokens[keep, None], "mask": mask, "past": past[:, keep]}
        return [text.strip() for text in self._tokenizer.decode_batch(written)]

    def _start(self, requests: list[Draw]) -> dict[str, np.ndarray]:
        config, count = self._config, len(requests)
        prompts = [
            self._tokenizer.encode(request.prompt, add_special_tokens=False).ids for request in requests
        ]
        ids, real = pad_left([prompt[-config["longest_prompt"] :] for prompt in prompts], config["end"])
        queries = max(1 if request.picture is None else len(request.picture) for request in requests)
        visual = np.zeros((count, queries, 2, config["visual_size"]), np.float32)
        seen = np.zeros((count, queries), bool)
        seen[:, 0] = True  # With no picture, one blank token still carries the time gap.
        for row, request in enumerate(requests):
            if request.picture is not None:
                visual[row, :, 0], seen[row] = request.picture, True
                visual[row, :, 1] = 0 if request.earlier_picture is None else request.earlier_picture
        mask = np.concatenate([seen, real], axis=1)
        gaps = np.array([request.gap_s for request in requests], np.float32)
        offered = {"visual": visual, "gap_s": gaps, "ids": ids, "mask": mask}
        lead = self._lead.run(
            None, {needed.name: offered[needed.name] for needed in self._lead.get_inputs()}
        )[0]
        layers, heads, size = config["cache"]
        first = ids if config["causal"] else np.full((count, 1), config["start"], np.int64)
        return {
            "lead": lead,
            "ids": first,
            "mask": mask,
            "past": np.zeros((layers, count, heads, 0, size), np.float32),
        }

    @cached_property
    def _pieces(self) -> dict[str, int]:
        texts = self._tokenizer.decode_batch([[index] for index in range(self._tokenizer.get_vocab_size())])
        return {text: index for index, text in enumerate(texts) if text}

    @cached_property
    def _punctuation(self) -> list[int]:
        return [index for text, index in self._pieces.items() if re.fullmatch(r" ?[.,:!()\[\]-]+|'s|'", text)]

    def _tokens_that_spell(self, word: str) -> list[int]:
        spaced = f" {word}"
        parts = [spaced, word]
        if not self._config["whole_words"]:
            parts = [spaced[start:end] for end in range(2, len(spaced) + 1) for start in range(end)]
        return [self._pieces[part] for part in parts if part in self._pieces]

    def _blocked_tokens(self, words: frozenset[str] | None) -> np.ndarray:
        blocked = np.ones(self._config["logits"], bool)
        allowed = (
            self._pieces.values() if words is None else (i for word in words for i in self._spelling(word))
        )
        blocked[[*allowed, *self._punctuation, self._config["end"]]] = False
        return blocked


def _sample(logits: np.ndarray, luck: np.ndarray, greedy: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds[odds < _LEAST_LIKELY] = 0
    totals = odds.cumsum(axis=1)
    drawn = (totals > luck[:, None] * totals[:, -1:]).argmax(axis=1)
    return np.where(greedy, logits.argmax(axis=1), drawn)
