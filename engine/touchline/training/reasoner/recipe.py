"""What a training run of the reasoner is asked to do. The rates and GRPO's steps are the paper's."""

from dataclasses import dataclass
from pathlib import Path

from touchline.llm.choice import SUGGESTED, Choice
from touchline.llm.reasoner_prompt import FRAMES


@dataclass(frozen=True)
class Recipe:
    output: Path
    library: Path | None = None
    """Learn from its confirmed events; without one, from generated matches."""
    model: str = SUGGESTED["reasoner"]
    teacher: Choice | None = None
    """Writes the reasoning, having been told each answer. Without one, rules write it from the evidence."""
    events: int = 1000
    """How many to generate, or the most to take from the library. A fifth are held out."""
    frames: int = FRAMES
    frame_pixels: int = 512
    steps: int | None = None
    """Of fine-tuning, by default two epochs. It also caps GRPO's."""
    batch: int = 4
    learning_rate: float = 1e-4
    grpo_steps: int = 600
    grpo_learning_rate: float = 1e-6
    group: int = 8
    """Answers drawn for each event in GRPO."""
