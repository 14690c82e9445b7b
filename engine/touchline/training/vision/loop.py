"""The training loop for a network whose batches are drawn afresh at each step."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from touchline.files import replacing
from touchline.progress import Progress

Draw = Callable[[np.random.Generator], tuple[np.ndarray, ...]]
_CHECKPOINT_STEPS = 100


def fit(
    net: nn.Module,
    draw: Draw,
    loss_of: Callable[..., Tensor],
    *,
    steps: int,
    batch: int,
    rate: float,
    checkpoint: Path,
    progress: Progress,
) -> None:
    """`draw` gives a picture and its targets. The rate holds, then falls over the last two fifths."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    half = device.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
    net.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        net.load_state_dict(saved["weights"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    for step in range(done, steps):
        chance = np.random.default_rng(step)
        examples = [draw(chance) for _ in range(batch)]
        pixels, *targets = (
            torch.from_numpy(np.stack(part)).to(device) for part in zip(*examples, strict=True)
        )
        fall = min(1.0, 2.5 * (1 - step / steps))
        optimiser.param_groups[0]["lr"] = (
            rate * min(1.0, (step + 1) / 60) * (1 - math.cos(math.pi * fall)) / 2
        )
        with torch.autocast(device.type, torch.bfloat16, enabled=half):
            maps = net(pixels)
        loss = loss_of(maps.float(), *targets)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5.0)
        optimiser.step()
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            with replacing(checkpoint) as scratch:
                torch.save(
                    {"step": step + 1, "weights": net.state_dict(), "optimiser": optimiser.state_dict()},
                    scratch,
                )
        progress(f"Training the {checkpoint.stem} network (loss {loss.item():.2f})", step + 1, steps)
    net.eval()


def focal_loss(logits: Tensor, heat: Tensor, weight: Tensor | float = 1.0) -> Tensor:
    """CenterNet's loss, per peak. A peak is a cell whose heat is exactly 1."""
    chance, peak = logits.sigmoid(), heat == 1
    hit = (1 - chance).square() * nn.functional.logsigmoid(logits)
    miss = (1 - heat).square().square() * chance.square() * nn.functional.logsigmoid(-logits)
    return -(torch.where(peak, hit, miss) * weight).sum() / peak.sum().clamp(min=8)
