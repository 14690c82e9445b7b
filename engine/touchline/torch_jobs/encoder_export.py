"""Exports a frame encoder to ONNX. Runs as the model cache's child, and reports to it in JSON lines."""

import json
import sys
from pathlib import Path
from typing import cast

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import DefaultWeightOnlyQuantConfig, MatMulNBitsQuantizer
from onnxruntime.transformers.float16 import convert_float_to_float16

from touchline.files import replacing
from touchline.progress import Progress
from touchline.runtime.cache import Precision, checksum
from touchline.runtime.children import serve
from touchline.runtime.sessions import open_session
from touchline.torch_jobs.backbones import ImageBackbone
from touchline.torch_jobs.smooth_quant import smooth

LEAST_COSINE = 0.98
_INT8_ARITHMETIC = 4  # MatMulNBits' accuracy level
_FORMS = {"int8": ("int8", "int8-blocks", "fp32"), "fp16": ("fp16", "fp32"), "fp32": ("fp32",)}


def export_encoder(name: str, precision: Precision, folder: Path, progress: Progress) -> None:
    """Keeps the fastest form of the model that still agrees with fp32 torch on this machine."""
    backbone = ImageBackbone(name, progress)
    progress("Exporting the encoder to ONNX", 0, 0)
    pictures = check_pictures(backbone.size, seed=1)
    with torch.no_grad():
        expected = backbone(torch.from_numpy(pictures)).numpy()
    program = torch.onnx.export(
        backbone, (torch.from_numpy(pictures[:2]),), input_names=["pixels"], dynamic_shapes=({0: "batch"},)
    )
    assert program is not None
    target = folder / "model.onnx"
    # CPUs without VNNI overflow on whole-tensor int8, so the check decides between the two int8 forms.
    for form in _FORMS[precision]:
        progress(f"Checking the encoder in {form}", 0, 0)
        _convert(program.model_proto, form, backbone.size, target)
        session = open_session(target)
        found = np.concatenate([session.run(None, {"pixels": picture[None]})[0] for picture in pictures])
        cosine = float(torch.cosine_similarity(torch.from_numpy(found), torch.from_numpy(expected)).min())
        if cosine >= LEAST_COSINE:
            break
    record = {
        "size": backbone.size,
        "precision": form[:4],
        "cosine": round(cosine, 4),
        "checksum": checksum(target),
    }
    with replacing(folder / "export.json") as scratch:
        scratch.write_text(json.dumps(record), "utf-8")


def _convert(model: onnx.ModelProto, form: str, size: int, target: Path) -> None:
    if form == "fp16":
        model = convert_float_to_float16(model, keep_io_types=True)
    elif form.startswith("int8"):
        smooth(model, check_pictures(size, seed=0))
        del model.graph.value_info[:]
        if form == "int8":
            quantize_dynamic(
                model,
                target,
                op_types_to_quantize=["MatMul"],
                per_channel=True,
                weight_type=QuantType.QInt8,
                nodes_to_exclude=_narrowing_layers(model),
            )
            model = onnx.load(target)
        config = DefaultWeightOnlyQuantConfig(128, is_symmetric=True, accuracy_level=_INT8_ARITHMETIC, bits=8)
        quantizer = MatMulNBitsQuantizer(model, algo_config=config)
        quantizer.process()
        model = quantizer.model.model
    onnx.save(model, target)


def _narrowing_layers(model: onnx.ModelProto) -> list[str]:
    """The second layer of each MLP. Its input has outliers, so it needs a scale per block, not per tensor."""
    shapes = {weight.name: weight.dims for weight in model.graph.initializer if len(weight.dims) == 2}
    return [
        node.name
        for node in model.graph.node
        if node.op_type == "MatMul" and (shape := shapes.get(node.input[1])) and shape[0] > shape[1]
    ]


def check_pictures(size: int, seed: int, count: int = 6) -> np.ndarray:
    """Seeded pictures with the make-up of a broadcast: striped grass, a crowd, and figures of many sizes."""
    random = np.random.default_rng(seed)
    pictures = np.empty((count, size, size, 3))
    for index, picture in enumerate(pictures):
        picture[:] = (70, 130, 60)
        picture[:, np.arange(size) // max(size // 8, 1) % 2 == 0] *= 1.1
        picture[: size // 5] = random.uniform(20, 160, (size // 5, size, 3))
        height = max(size * (index + 1) // 24, 2)
        for top, left in random.integers(size // 5, size, (16 // (index + 1), 2)):
            picture[top : top + height, left : left + height // 2] = random.uniform(0, 255, 3)
    return (pictures + random.normal(0, 3, pictures.shape)).clip(0, 255).astype(np.uint8)


def _work(progress: Progress, _: object) -> list[object]:
    name, precision, folder = sys.argv[1:]
    export_encoder(name, cast(Precision, precision), Path(folder), progress)
    return []


if __name__ == "__main__":
    serve(_work, "Preparing the encoder")
