"""Decoding that lets a model think, and then allows it nothing but one of the choices."""

from typing import Any

import torch

from touchline.runtime.chat import ANSWER_CLOSES, ANSWER_OPENS, Prompt, Reply


class Chooser:
    """A logits processor for greedy decoding of one sequence.

    The answer's probability is exact under the constraint. Choices that left its path at the same token
    share that token's probability equally, so ranking all of them costs no further pass.
    """

    def __init__(self, tokenizer: Any, prompt: Prompt, start: int, ends: set[int]) -> None:
        self._tokenizer, self._start, self._ends, self._budget = tokenizer, start, ends, prompt.most_tokens
        self._open = {choice: self._encode(f" {choice} {ANSWER_CLOSES}") for choice in prompt.choices}
        """The choices still possible, with their tokens still to come."""
        self._lead = self._encode(f" {ANSWER_OPENS}")
        self._thought: str | None = None
        self._probability = 1.0
        self._passed: dict[str, float] = {}
        self.most_tokens = self._budget + len(self._lead) + max(map(len, self._open.values()))

    def __call__(self, tokens: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        if self._thought is None:
            written = tokens[0, self._start :]
            text = self._tokenizer.decode(written, skip_special_tokens=True)
            if ANSWER_OPENS in text:
                self._lead = []
            elif len(written) < self._budget and int(logits[0].argmax()) not in self._ends:
                return logits
            self._thought = text.partition(ANSWER_OPENS)[0].strip()
        forced = torch.full_like(logits, -torch.inf)
        forced[0, self._lead.pop(0) if self._lead else self._choose(logits[0])] = 0
        return forced

    def stop(self, tokens: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
        return torch.tensor([self._thought is not None and len(self._open) == 1], device=tokens.device)

    def reply(self) -> Reply:
        answer = next(iter(self._open))
        others = sorted(self._passed.items(), key=lambda item: -item[1])
        text = f"{self._thought} {ANSWER_OPENS} {answer} {ANSWER_CLOSES}".strip()
        return Reply(text, {answer: self._probability, **dict(others)})

    def _choose(self, logits: torch.Tensor) -> int:
        branches: dict[int, list[str]] = {}
        for choice, coming in self._open.items():
            branches.setdefault(coming[0] if coming else self._tokenizer.eos_token_id, []).append(choice)
        shares = dict(zip(branches, logits[list(branches)].float().softmax(0).tolist(), strict=True))
        best = max(shares, key=shares.__getitem__)
        for token, choices in branches.items():
            if token != best:
                self._passed |= dict.fromkeys(choices, self._probability * shares[token] / len(choices))
        self._probability *= shares[best]
        self._open = {choice: self._open[choice][1:] for choice in branches[best]}
        return best

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))
