"""A Hugging Face chat model, with or without pictures, that can be held to a list of answers."""

import io
import json
import os
from pathlib import Path
from typing import Any

import torch
import transformers

from touchline.errors import ModelError
from touchline.files import cache_folder
from touchline.match.events import digest
from touchline.progress import Progress, silent
from touchline.runtime.chat import BadReply, Prompt, Reply
from touchline.torch_jobs.backbones import fetch, loading
from touchline.torch_jobs.constrained_choice import Chooser

_FILES = ("*.json", "*.jinja", "merges.txt", "tokenizer.model", "model.safetensors")
_ADAPTER = "adapter_config.json"
EXTRA = "install it with: pip install '.[reasoner]' in the Touchline folder"


class ChatModel:
    def __init__(self, name: str, progress: Progress = silent) -> None:
        """`name` is a hub name, a model's folder, or a folder of trained adapters."""
        if threads := os.environ.get("TOUCHLINE_THREADS"):
            torch.set_num_threads(int(threads) or torch.get_num_threads())
        adapter = Path(name) if (Path(name) / _ADAPTER).is_file() else None
        with loading(name):
            base = (
                json.loads((adapter / _ADAPTER).read_text("utf-8"))["base_model_name_or_path"]
                if adapter
                else name
            )
        folder = whole_folder(base, progress)
        with loading(name):
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            self.sees = hasattr(config, "vision_config")
            self.processor = _processor(adapter or folder, config.model_type, self.sees)
            kind = (
                transformers.AutoModelForImageTextToText if self.sees else transformers.AutoModelForCausalLM
            )
            self.model = kind.from_pretrained(folder, dtype=best_dtype(), use_safetensors=True).to(device())
            if adapter:
                self.model = _with_adapter(self.model, adapter)
        if not self.processor.chat_template:
            raise ModelError(f"{name} has no chat template; choose an instruction-tuned model")
        self.tokenizer = self.processor.tokenizer if self.sees else self.processor
        self._context = getattr(config.get_text_config(), "max_position_embeddings", None) or float("inf")

    def see_at(self, pixels: int) -> None:
        """Smaller pictures make fewer tokens. Other families than SmolVLM take pictures as they come."""
        if isinstance(self.processor, transformers.Idefics3Processor):
            pictures = self.processor.image_processor
            per_token = self.model.config.vision_config.patch_size * self.model.config.scale_factor
            side = max(1, min(pixels, self.model.config.vision_config.image_size) // per_token)
            pictures.size = pictures.max_image_size = {"longest_edge": side * per_token}
            self.processor.image_seq_len = side**2

    def content(self, text: str, pictures: tuple[bytes, ...] = ()) -> Any:
        """A message's content, in the form that this model's template takes."""
        if not self.sees:
            return text
        from PIL import Image

        opened = [Image.open(io.BytesIO(jpeg)).convert("RGB") for jpeg in pictures]
        return [*({"type": "image", "image": image} for image in opened), {"type": "text", "text": text}]

    @torch.no_grad()
    def reply(self, prompt: Prompt) -> Reply:
        messages = [{"role": role, "content": self.content(text)} for role, text in prompt.earlier_turns]
        messages.append({"role": "user", "content": self.content(prompt.text, prompt.pictures)})
        inputs = self.processor.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        ).to(device())
        start = inputs["input_ids"].shape[1]
        if start + prompt.most_tokens > self._context:
            raise BadReply(f"a request of {start} tokens is too long for it")
        self.model.eval()
        greedy = {**inputs, "do_sample": False, "num_beams": 1, "use_cache": True}
        if not prompt.choices:
            written = self.model.generate(**greedy, max_new_tokens=prompt.most_tokens)
            return Reply(self.tokenizer.decode(written[0, start:], skip_special_tokens=True).strip())
        ends = self.model.generation_config.eos_token_id
        ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        chooser = Chooser(self.tokenizer, prompt, start, ends)
        self.model.generate(
            **greedy,
            max_new_tokens=chooser.most_tokens,
            logits_processor=[chooser],
            stopping_criteria=[chooser.stop],
        )
        return chooser.reply()


def device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


def best_dtype() -> torch.dtype:
    """bfloat16 is far quicker where the hardware has it, and far slower where it is emulated."""
    if device() == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def whole_folder(name: str, progress: Progress) -> Path:
    """A mark says that every file has come, so that later runs need no network."""
    if Path(name).is_dir():
        return Path(name)
    if Path(name).is_absolute() or name.startswith((".", "~")) or name.count("/") > 1 or "\\" in name:
        raise ModelError(f"{name}: there is no such folder")
    mark = cache_folder() / "chat-models" / digest(name)
    if mark.is_file() and (Path(mark.read_text("utf-8")) / "config.json").is_file():
        return Path(mark.read_text("utf-8"))
    folder = fetch(name, _FILES, progress)
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.write_text(str(folder), "utf-8")
    return folder


def _processor(folder: Path, model_type: str, sees: bool) -> Any:
    if not sees:
        return transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    if model_type in ("smolvlm", "idefics3"):
        # SmolVLM's own processor differs only in reading video files, for which it needs torchvision.
        processor = transformers.Idefics3Processor.from_pretrained(folder)
        processor.image_processor.do_image_splitting = False
        return processor
    try:
        return transformers.AutoProcessor.from_pretrained(folder, trust_remote_code=False)
    except ImportError as error:
        raise ModelError(
            f"this model needs a further package: {str(error).strip().splitlines()[0]}"
        ) from error


def _with_adapter(model: Any, folder: Path) -> Any:
    try:
        from peft import PeftModel
    except ImportError as error:
        raise ModelError(f"{folder}: a trained reasoner needs PEFT; {EXTRA}") from error
    if not (folder / "adapter_model.safetensors").is_file():
        raise ModelError(f"{folder}: adapter_model.safetensors is missing")
    return PeftModel.from_pretrained(model, folder)  # Merging would round its small changes away.
