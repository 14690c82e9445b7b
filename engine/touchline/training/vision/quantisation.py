"""Writes a trained network as 8-bit ONNX, which is a quarter of the size and several times quicker."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from touchline.files import replacing
from touchline.training.onnx_export import export
from touchline.training.vision.loop import Draw
from touchline.training.vision.network import HeatMapNet

_EXAMPLES = 48


class _Examples(CalibrationDataReader):
    def __init__(self, draw: Draw) -> None:
        self._pictures = (draw(np.random.default_rng(seed))[0] for seed in range(_EXAMPLES))

    def get_next(self) -> dict[str, np.ndarray] | None:
        picture = next(self._pictures, None)
        return None if picture is None else {"pixels": picture[None]}


def write_quantised(net: HeatMapNet, draw: Draw, path: Path) -> None:
    example = torch.from_numpy(draw(np.random.default_rng(0))[0][None])
    with replacing(path) as scratch:
        export(net, "forward", {"pixels": (example, (1, 2))}, scratch)
        model = onnx.load(scratch)
        head = [node.name for node in model.graph.node if node.op_type == "Conv"][-1]
        # Weights take 7 bits, or sums overflow on processors without VNNI. The head's maps differ too
        # much in range to share a scale.
        quantize_static(
            model, scratch, _Examples(draw), per_channel=True, reduce_range=True,
            activation_type=QuantType.QUInt8, nodes_to_exclude=[head],
            op_types_to_quantize=["Conv", "Add", "Relu", "MaxPool", "Resize"],
        )  # fmt: skip
