"""Writes trained networks as ONNX graphs."""

import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from touchline.errors import ModelError
from touchline.runtime.sessions import open_session
from touchline.training.networks import QUERIES, AnyWriter, QFormer, Retriever

LONGEST_PROMPT, LONGEST_WORDS = 112, 72
_TOLERANCE = 2e-3
_ONE_FILE_BYTES = 1 << 30
_ANY = torch.export.Dim.DYNAMIC

for _talker in ("torch.onnx", "onnxscript", "onnx_ir"):
    logging.getLogger(_talker).setLevel(logging.ERROR)


class _Method(nn.Module):
    def __init__(self, owner: nn.Module, name: str) -> None:
        super().__init__()
        self.owner, self.name = owner, name

    def forward(self, *inputs: Tensor) -> Any:
        return getattr(self.owner, self.name)(*inputs)


def export(
    owner: nn.Module, method: str, inputs: Mapping[str, tuple[Tensor, tuple[int, ...]]], path: Path
) -> float:
    """Export a method, given each input's example and free axes. Returns how far it is from torch."""
    module = _Method(owner.cpu(), method).eval()
    examples = tuple(example for example, _ in inputs.values())
    shapes = tuple(dict.fromkeys(axes, _ANY) for _, axes in inputs.values())
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            module, examples, input_names=list(inputs), dynamic_shapes=(shapes,), verbose=False
        )
        expected = module(*examples)
    assert program is not None
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # These hold stack traces with the paths of this machine.
    large = sum(weight.nbytes for weight in owner.parameters()) > _ONE_FILE_BYTES
    program.save(path, external_data=large)
    session = open_session(path)
    found = session.run(
        None, {needed.name: inputs[needed.name][0].numpy() for needed in session.get_inputs()}
    )[0]
    wanted = (expected[0] if isinstance(expected, tuple) else expected).numpy()
    difference = float(np.abs(found - wanted).max())
    if not difference <= _TOLERANCE * max(1.0, float(np.abs(wanted).max())):
        raise ModelError(f"{path}: the exported model differs from the trained one by {difference:.3g}")
    return difference


def halve(path: Path) -> None:
    """Store a graph's matrices as float16. It still computes in float32."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) == 2:
            name, values = tensor.name, onnx.numpy_helper.to_array(tensor)
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)


def export_qformer(qformer: QFormer, folder: Path) -> float:
    inputs = {
        "features": (
            qformer.mean.cpu() + qformer.spread.cpu() * torch.randn(3, 5, len(qformer.mean)),
            (0, 1),
        ),
        "offsets_s": (torch.randn(3, 5), (0, 1)),
        "real": (torch.ones(3, 5, dtype=torch.bool), (0, 1)),
    }
    return export(qformer, "forward", inputs, folder / "qformer.onnx")


def export_retriever(retriever: Retriever, event_size: int, offset_size: int, folder: Path) -> float:
    inputs = {
        "events": (torch.rand(3, event_size), (0,)),
        "offsets": (torch.rand(3, offset_size), (0,)),
        "gap_s": (torch.rand(3), (0,)),
    }
    return export(retriever, "forward", inputs, folder / "retriever.onnx")


def export_writer(writer: AnyWriter, tokenizer: Tokenizer, whole_words: bool, folder: Path) -> dict[str, Any]:
    """Write the two graphs and the tokenizer, and return the generator's entry for the manifest."""
    folder.mkdir(exist_ok=True)
    (folder / "tokenizer.json").write_text(tokenizer.to_str(), "utf-8")
    layers, heads, size = writer.cache_shape
    rows, words, before = 3, 5, 7
    ids = torch.randint(3, 9, (rows, words))
    inputs = {
        "visual": (torch.randn(rows, QUERIES, 2, writer.visual_size), (0, 1)),
        "gap_s": (torch.rand(rows) * 100, (0,)),
        "ids": (ids, (0, 1)),
        "mask": (torch.ones(rows, QUERIES + words, dtype=torch.bool), (0, 1)),
    }
    differences = [export(writer, "lead", inputs, folder / "lead.onnx")]
    with torch.no_grad():
        lead = writer.lead(*(example for example, _ in inputs.values()))
    inputs = {
        "lead": (lead, (0, 1)),
        "ids": (ids, (0, 1)) if writer.causal else (ids[:, :1].clone(), (0,)),
        "mask": (torch.ones(rows, QUERIES + words + before * writer.causal, dtype=torch.bool), (0, 1)),
        "past": (torch.randn(layers, rows, heads, before, size), (1, 3)),
    }
    differences.append(export(writer, "step", inputs, folder / "step.onnx"))
    return {
        "causal": writer.causal,
        "whole_words": whole_words,
        "cache": [layers, heads, size],
        "visual_size": writer.visual_size,
        "logits": writer.backbone.get_output_embeddings().weight.shape[0],
        "start": getattr(writer.backbone.config, "decoder_start_token_id", None),
        "end": writer.end_token,
        "longest": LONGEST_WORDS if whole_words else 2 * LONGEST_WORDS,
        "longest_prompt": LONGEST_PROMPT,
        "difference_from_torch": float(f"{max(differences):.2g}"),
    }
