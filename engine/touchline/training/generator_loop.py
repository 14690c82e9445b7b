"""The training loop for a generator, with checkpoints."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from touchline.files import replacing
from touchline.match.events import digest
from touchline.progress import Progress
from touchline.runtime.clip import Clip
from touchline.runtime.generator import pad_left
from touchline.runtime.qformer import stack_clips
from touchline.training.examples import Example
from touchline.training.networks import IGNORED, QFormer, Writer
from touchline.training.onnx_export import LONGEST_PROMPT
from touchline.training.presets import Schedule

_CHECKPOINT_STEPS = 100
_LONGEST_TARGET = 120


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner(nn.Module):
    """A writer behind the Q-Former that all three generators share."""

    def __init__(self, qformer: QFormer, writer: Writer, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.qformer, self.writer, self.tokenizer = qformer, writer, tokenizer

    def forward(self, batch: Sequence[Example]) -> Tensor:
        """The mean loss per token of examples that all have a clip, or all lack one."""
        device = self.qformer.mean.device
        ids, real = pad_left(
            [row[-LONGEST_PROMPT:] for row in self._ids([e.prompt for e in batch])], self.writer.end_token
        )
        rows = [
            torch.tensor([*row[:_LONGEST_TARGET], self.writer.end_token])
            for row in self._ids([e.target for e in batch])
        ]
        targets = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=IGNORED).to(device)
        queries = len(self.qformer.queries) if batch[0].clip else 1
        visual = torch.stack(
            [
                self._see([e.clip for e in batch], queries),
                self._see([e.earlier_clip for e in batch], queries),
            ],
            dim=2,
        )
        mask = torch.cat(
            [torch.ones(len(batch), queries, dtype=torch.bool), torch.from_numpy(real)], dim=1
        ).to(device)
        gaps = torch.tensor([example.gap_s for example in batch], device=device)
        logits = self.writer(visual, gaps, torch.from_numpy(ids).to(device), mask, targets)
        return nn.functional.cross_entropy(
            logits.flatten(0, 1).float(), targets.flatten(), ignore_index=IGNORED
        )

    def _ids(self, texts: list[str]) -> list[list[int]]:
        return [self.tokenizer.encode(text, add_special_tokens=False).ids for text in texts]

    def _see(self, clips: list[Clip | None], queries: int) -> Tensor:
        tokens = self.qformer.mean.new_zeros(len(clips), queries, self.qformer.size)
        if rows := [row for row, clip in enumerate(clips) if clip]:
            inputs = stack_clips([clip for clip in clips if clip])
            tokens[rows] = self.qformer(
                **{name: torch.from_numpy(value).to(tokens.device) for name, value in inputs.items()}
            ).float()
        return tokens


def fit(
    learner: Learner,
    examples: Sequence[Example],
    schedule: Schedule,
    most_steps: int | None,
    checkpoint: Path,
    progress: Progress,
) -> int:
    """Train, or carry on from the checkpoint of a run on the same data. Returns the number of steps."""
    device = training_device()
    learner.to(device).train()
    steps = min(math.ceil(schedule.epochs * len(examples) / schedule.batch), most_steps or 1 << 60)
    learning = {name: weight for name, weight in learner.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(learning.values(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    run = digest(
        schedule,
        steps,
        [(e.prompt, e.target, e.clip is None) for e in examples],
        [tuple(w.shape) for w in learning.values()],
    )
    done = 0
    with suppress(FileNotFoundError):
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        if saved["run"] == run:
            learner.load_state_dict(saved["weights"], strict=False)
            optimiser.load_state_dict(saved["optimiser"])
            done = saved["step"]
    half = (
        torch.cuda.is_bf16_supported()
        if device.type == "cuda"
        else torch.cpu.get_capabilities().get("avx512_bf16", False)
    )
    for step, batch in zip(range(steps), _batches(examples, schedule.batch), strict=False):
        if step < done:
            continue
        torch.manual_seed(step)
        warm = min(1.0, (step + 1) / (0.04 * steps))
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * warm * min(1.0, 1.6 * (1 - step / steps))
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            loss = learner(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learning.values(), 1.0)
        optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            with replacing(checkpoint) as scratch:
                torch.save(
                    {"run": run, "step": step + 1, "weights": learning, "optimiser": optimiser.state_dict()},
                    scratch,
                )
        progress(f"Training the {checkpoint.stem} on {device.type}", step + 1, steps)
    learner.eval()
    return steps


def mean_loss(learner: Learner, examples: Sequence[Example], batch: int) -> float | None:
    with torch.no_grad():
        losses = [(float(learner(rows)), len(rows)) for rows in _epoch(examples, batch, random.Random(0))]
    return round(sum(loss * rows for loss, rows in losses) / len(examples), 3) if losses else None


def _batches(examples: Sequence[Example], size: int) -> Iterator[list[Example]]:
    chance = random.Random(0)
    while True:
        yield from _epoch(examples, size, chance)


def _epoch(examples: Sequence[Example], size: int, chance: random.Random) -> list[list[Example]]:
    """Batches of roughly equal length, so that little time goes on padding."""
    batches = []
    for pictured in (False, True):
        group = [example for example in examples if (example.clip is not None) == pictured]
        group.sort(
            key=lambda example: (len(example.prompt) / 3 + len(example.target)) * chance.uniform(0.8, 1.25)
        )
        batches += [group[start : start + size] for start in range(0, len(group), size)]
    chance.shuffle(batches)
    return batches
