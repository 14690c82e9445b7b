"""The compact preset that ships, and the thesis's own sizes and hyperparameters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import torch
import transformers
from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers

from touchline.torch_jobs.backbones import TEXT_FILES, fetch, loading
from touchline.training.networks import QUERIES, AnyWriter, CausalWriter, Seq2SeqWriter

_TOKEN = r" ?\w+=\w+| ?\[[A-Z_]+\]| ?\w+(?:-\w+)*(?:'(?!s\b)\w+)?|'s| ?[^\w\s]"
_SPECIAL = ["<end>", "<start>", "<unknown>"]


@dataclass(frozen=True)
class Schedule:
    epochs: float
    learning_rate: float
    batch: int


@dataclass(frozen=True)
class Part:
    schedule: Schedule
    backbone: str | None = None
    """A pretrained model's name or folder; None builds a small one of `width` and `layers`."""
    width: int = 0
    layers: int = 0


@dataclass(frozen=True)
class Preset:
    name: str
    parts: dict[str, Part]
    retriever: Schedule
    visual_size: int
    qformer_layers: int
    own_examples: dict[str, int] = field(default_factory=dict)
    """How many of our own sentences each generator gets beside the real ones."""
    queries: int = QUERIES


COMPACT = Preset(
    "compact",
    {
        "describer": Part(Schedule(3, 2e-3, 48), width=192, layers=4),
        "context": Part(Schedule(4, 2e-3, 48), width=96, layers=2),
        "augmenter": Part(Schedule(10, 1.5e-3, 32), width=112, layers=2),
    },
    retriever=Schedule(50, 3e-3, 64),
    visual_size=96,
    qformer_layers=2,
    own_examples={"describer": 22_000, "context": 8_000, "augmenter": 3_000},
    queries=4,
)
PAPER = Preset(
    "paper",
    {
        "describer": Part(Schedule(40, 1e-5, 8), "HuggingFaceTB/SmolLM2-135M-Instruct"),
        "context": Part(Schedule(20, 1e-5, 8), "facebook/bart-base"),
        "augmenter": Part(Schedule(20, 5e-6, 8), "facebook/bart-base"),
    },
    retriever=Schedule(10, 1e-5, 8),
    visual_size=768,
    qformer_layers=2,
    own_examples={"describer": 4_000, "context": 2_000, "augmenter": 500},
)
PRESETS = {preset.name: preset for preset in (COMPACT, PAPER)}


def build_writer(name: str, preset: Preset, texts: Iterable[str]) -> tuple[AnyWriter, Tokenizer]:
    """The describer is decoder-only, and frozen if pretrained; the other two are encoder-decoders."""
    part, causal = preset.parts[name], name == "describer"
    if part.backbone:
        folder = fetch(part.backbone, TEXT_FILES)
        kind = transformers.AutoModelForCausalLM if causal else transformers.BartForConditionalGeneration
        with loading(part.backbone):
            backbone = kind.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager")
            tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        backbone.requires_grad_(not causal)
    else:
        tokenizer = _word_tokenizer(texts, least=2 if name == "augmenter" else 1)
        backbone = _small_backbone(part, causal, tokenizer.get_vocab_size())
    return (CausalWriter if causal else Seq2SeqWriter)(backbone, preset.visual_size), tokenizer


def _word_tokenizer(texts: Iterable[str], least: int) -> Tokenizer:
    splitter = pre_tokenizers.Split(Regex(_TOKEN), "isolated")
    counts = Counter(piece for text in texts for piece, _ in splitter.pre_tokenize_str(text))
    pieces = _SPECIAL + sorted(piece for piece, count in counts.items() if count >= least)
    tokenizer = Tokenizer(models.WordLevel({piece: index for index, piece in enumerate(pieces)}, _SPECIAL[2]))
    tokenizer.pre_tokenizer, tokenizer.decoder = splitter, decoders.Fuse()
    tokenizer.add_special_tokens(_SPECIAL)
    return tokenizer


def _small_backbone(part: Part, causal: bool, vocabulary: int) -> Any:
    shared = {"vocab_size": vocabulary, "eos_token_id": 0, "bos_token_id": 1, "attn_implementation": "eager"}
    if causal:
        config = transformers.LlamaConfig(
            hidden_size=part.width,
            intermediate_size=part.width * 7 // 3,
            num_hidden_layers=part.layers,
            num_attention_heads=4,
            tie_word_embeddings=True,
            **shared,
        )
        return transformers.LlamaForCausalLM(config)
    sizes = {"layers": part.layers, "attention_heads": 4, "ffn_dim": 2 * part.width}
    config = transformers.BartConfig(
        d_model=part.width,
        max_position_embeddings=160,
        init_std=part.width**-0.5,  # At the usual 0.02, so narrow a model never learns where to attend.
        decoder_start_token_id=1,
        pad_token_id=None,
        **{f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in sizes.items()},
        **shared,
    )
    return transformers.BartForConditionalGeneration(config)
