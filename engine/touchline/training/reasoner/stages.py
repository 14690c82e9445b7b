"""The two stages of fine-tuning, on TRL and PEFT. Each resumes from its last checkpoint."""

import shutil
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import datasets
import torch
import transformers
import trl
from peft import LoraConfig

from touchline.llm.reasoner_prompt import THOUGHT_TOKENS
from touchline.progress import Progress
from touchline.runtime.chat import answer_in
from touchline.torch_jobs.chat_model import ChatModel, best_dtype, device
from touchline.training.reasoner.lessons import Lesson
from touchline.training.reasoner.recipe import Recipe

datasets.disable_progress_bars()
warnings.filterwarnings("ignore", "`gradient_checkpointing`")  # Early transformers 5 lacks its new name.

STEPS_A_CHECKPOINT = 10
_LORA_RANK = 8
_EPOCHS = 2
_KL_WEIGHT = 0.1
_ANSWER_TOKENS = 16
_LANGUAGE_LAYERS = r"(?!.*vis(?:ion|ual)).*\.(?:q|k|v|o|qkv|gate|up|gate_up|down)_proj"


def fine_tune(
    chat: ChatModel, lessons: Sequence[Lesson], recipe: Recipe, checkpoints: Path, progress: Progress
) -> dict[str, float]:
    """Gives `chat` a LoRA adapter that has learned each lesson's reasoning and answer."""
    rows = [
        _row(chat, lesson)
        | {"completion": [{"role": "assistant", "content": chat.content(lesson.completion)}]}
        for lesson in lessons
    ]
    settings = trl.SFTConfig(
        **_settings(checkpoints),
        learning_rate=recipe.learning_rate,
        num_train_epochs=_EPOCHS,
        max_steps=recipe.steps or -1,
        per_device_train_batch_size=1,
        gradient_accumulation_steps=recipe.batch,
        warmup_steps=0.05,
        max_length=None,
    )
    adapter = LoraConfig(
        r=_LORA_RANK, lora_alpha=2 * _LORA_RANK, target_modules=_LANGUAGE_LAYERS, task_type="CAUSAL_LM"
    )
    transformers.set_seed(settings.seed)
    trainer = trl.SFTTrainer(
        chat.model,
        settings,
        train_dataset=_dataset(rows),
        processing_class=chat.processor,
        peft_config=adapter,
    )
    return _run(chat, trainer, "Fine-tuning the reasoner", "loss", progress)


def reinforce(
    chat: ChatModel, lessons: Sequence[Lesson], recipe: Recipe, checkpoints: Path, progress: Progress
) -> dict[str, float]:
    """GRPO on `chat`'s adapter, which is also the reference. It is given answers but no reasoning."""
    for name, parameter in chat.model.named_parameters():
        parameter.requires_grad_("lora_" in name)
    settings = trl.GRPOConfig(
        **_settings(checkpoints),
        learning_rate=recipe.grpo_learning_rate,
        max_steps=min(recipe.grpo_steps, recipe.steps or recipe.grpo_steps),
        beta=_KL_WEIGHT,
        num_generations=recipe.group,
        per_device_train_batch_size=recipe.group,
        max_completion_length=THOUGHT_TOKENS + _ANSWER_TOKENS,
        generation_kwargs={"use_cache": True},  # SmolVLM's configuration turns it off.
    )
    rows = [_row(chat, lesson) | {"answer": lesson.answer} for lesson in lessons]
    trainer = trl.GRPOTrainer(
        chat.model, binary_reward, settings, train_dataset=_dataset(rows), processing_class=chat.processor
    )
    return _run(chat, trainer, "Reinforcing the reasoner", "reward", progress)


def binary_reward(completions: list[list[dict[str, Any]]], answer: list[str], **_: object) -> list[float]:
    texts = (turns[-1]["content"] for turns in completions)
    return [float(answer_in(text) == wanted) for text, wanted in zip(texts, answer, strict=True)]


def _row(chat: ChatModel, lesson: Lesson) -> dict[str, Any]:
    row: dict[str, Any] = {"prompt": [{"role": "user", "content": lesson.prompt.text}]}
    if chat.sees:
        row["images"] = [{"bytes": jpeg, "path": None} for jpeg in lesson.prompt.pictures]
    return row


def _dataset(rows: list[dict[str, Any]]) -> datasets.Dataset:
    if not any(row.get("images") for row in rows):
        return datasets.Dataset.from_list([{k: v for k, v in row.items() if k != "images"} for row in rows])
    return datasets.Dataset.from_list(rows).cast_column("images", datasets.List(datasets.Image()))


def _settings(checkpoints: Path) -> dict[str, Any]:
    on_cpu = device() == "cpu"
    return {
        "output_dir": str(checkpoints),
        "use_cpu": on_cpu,
        "bf16": best_dtype() == torch.bfloat16,
        "gradient_checkpointing": not on_cpu,
        "dataloader_pin_memory": not on_cpu,
        "logging_steps": 1,
        "save_steps": STEPS_A_CHECKPOINT,
        "save_total_limit": 2,
        "report_to": "none",
        "disable_tqdm": True,
    }


def _run(chat: ChatModel, trainer: Any, stage: str, figure: str, progress: Progress) -> dict[str, float]:
    class Relay(transformers.TrainerCallback):
        def on_step_begin(self, args: Any, state: Any, control: Any, **_: object) -> None:
            progress(stage, state.global_step, state.max_steps)

    trainer.remove_callback(transformers.PrinterCallback)
    trainer.add_callback(Relay())
    trainer.train(resume_from_checkpoint=_last_whole(Path(trainer.args.output_dir)))
    chat.model = trainer.accelerator.unwrap_model(trainer.model, keep_fp32_wrapper=False)
    values = [entry[figure] for entry in trainer.state.log_history if figure in entry]
    third = max(1, len(values) // 3)
    return {
        "steps": trainer.state.global_step,
        f"{figure} in the first third": round(sum(values[:third]) / third, 3),
        f"{figure} in the last third": round(sum(values[-third:]) / third, 3),
    }


def _last_whole(folder: Path) -> str | None:
    """A checkpoint's state is written last, so one without it was interrupted."""
    for checkpoint in sorted(
        folder.glob("checkpoint-*"), key=lambda path: -int(path.name.rpartition("-")[2])
    ):
        if (checkpoint / "trainer_state.json").is_file():
            return str(checkpoint)
        shutil.rmtree(checkpoint)
    return None
