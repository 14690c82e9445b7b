"""Fits the view network: a frozen MobileNetV3-Small, and one softmax layer over several of its stages."""

from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from touchline.files import replacing
from touchline.match.broadcast import VIEWS
from touchline.perception.views import MODEL_FILE, SIZE
from touchline.progress import Progress, silent
from touchline.torch_jobs.backbones import fetch
from touchline.training.onnx_export import export
from touchline.training.view_examples import examples

BACKBONE = "timm/mobilenetv3_small_100.lamb_in1k"
_BLOCKS = ("0.0", "1.0", "1.1", "2.0", "2.1", "2.2", "3.0", "3.1", "4.0", "4.1", "4.2")
_TAPPED = ("1.1", "2.2", "3.1", "4.2")
_MEAN, _SPREAD = (123.7, 116.3, 103.5), (58.4, 57.1, 57.4)
_STIFFNESS, _BATCH = 0.05, 16


class ViewNet(nn.Module):
    """The backbone is spelled out over timm's weights, since timm itself needs torchvision."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        self.weights = weights
        self.head: nn.Module = nn.Identity()

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.features(pixels)).softmax(1)

    def features(self, pixels: Tensor) -> Tensor:
        maps = ((pixels.float() - torch.tensor(_MEAN)) / torch.tensor(_SPREAD)).permute(0, 3, 1, 2)
        maps, tapped = functional.hardswish(self._layer(maps, "conv_stem", "bn1", stride=2)), []
        for block in _BLOCKS:
            maps = self._block(maps, block)
            tapped += [maps] if block in _TAPPED else []
        last = functional.hardswish(self._layer(maps, "blocks.5.0.conv", "blocks.5.0.bn1"))
        means = [stage.mean((2, 3)) for stage in (*tapped, last)]
        spreads = [
            ((s - m[..., None, None]) ** 2).mean((2, 3)).sqrt() for s, m in zip(tapped, means, strict=False)
        ]
        return torch.cat([*means, *spreads], 1)

    def _block(self, given: Tensor, block: str) -> Tensor:
        name = f"blocks.{block}."
        bend = functional.relu if block < "2" else functional.hardswish
        stride = 2 if block.endswith(".0") and block != "3.0" else 1
        if block == "0.0":
            maps = bend(self._layer(given, name + "conv_dw", name + "bn1", stride))
            return self._layer(self._excited(maps, name), name + "conv_pw", name + "bn2")
        maps = bend(self._layer(given, name + "conv_pw", name + "bn1"))
        maps = bend(self._layer(maps, name + "conv_dw", name + "bn2", stride))
        maps = self._layer(self._excited(maps, name), name + "conv_pwl", name + "bn3")
        return maps if block.endswith(".0") else maps + given

    def _excited(self, maps: Tensor, name: str) -> Tensor:
        if name + "se.conv_reduce.weight" not in self.weights:
            return maps
        gate = maps.mean((2, 3), keepdim=True)
        for step, bend in (("se.conv_reduce", functional.relu), ("se.conv_expand", functional.hardsigmoid)):
            kernel, bias = (self.weights[f"{name}{step}.{part}"] for part in ("weight", "bias"))
            gate = bend(functional.conv2d(gate, kernel, bias))
        return maps * gate

    def _layer(self, maps: Tensor, conv: str, norm: str, stride: int = 1) -> Tensor:
        kernel = self.weights[conv + ".weight"]
        groups = len(kernel) if conv.endswith("_dw") else 1
        maps = functional.conv2d(maps, kernel, None, stride, kernel.shape[-1] // 2, groups=groups)
        mean, variance, scale, shift = (
            self.weights[f"{norm}.{part}"] for part in ("running_mean", "running_var", "weight", "bias")
        )
        return functional.batch_norm(maps, mean, variance, scale, shift)


def fit_view_net(corpus: Path, folder: Path, progress: Progress = silent) -> None:
    """Write the network into `folder`. It sees the tuning frames only."""
    net = ViewNet(load_file(fetch(BACKBONE, ("model.safetensors",), progress) / "model.safetensors"))
    features: list[Tensor] = []
    views: list[int] = []
    stream = examples(corpus)
    while batch := list(islice(stream, _BATCH)):
        progress("Encoding views", len(views), 0)
        features.append(net.features(torch.from_numpy(np.stack([picture for picture, _ in batch]))))
        views += [list(map(str, VIEWS)).index(view) for _, view in batch]
    net.head = _fit_head(torch.cat(features), torch.tensor(views))
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / MODEL_FILE) as scratch:
        example = torch.randint(0, 256, (1, SIZE[1], SIZE[0], 3), dtype=torch.uint8)
        export(net, "forward", {"pixels": (example, ())}, scratch)
        onnx.save(_halved(onnx.load(scratch)), scratch)


def _fit_head(features: Tensor, views: Tensor) -> nn.Linear:
    mean, spread = features.mean(0), features.std(0) + 0.05
    scaled, head = (features - mean) / spread, nn.Linear(features.shape[1], len(VIEWS))
    nn.init.zeros_(head.weight)
    nn.init.zeros_(head.bias)
    optimiser = torch.optim.LBFGS(head.parameters(), max_iter=100, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimiser.zero_grad()
        loss = functional.cross_entropy(head(scaled), views) + _STIFFNESS * head.weight.square().sum()
        loss.backward()
        return loss.detach()

    optimiser.step(step)
    with torch.no_grad():
        head.weight.div_(spread)
        head.bias.sub_(head.weight @ mean)
    return head


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Kernels are stored in half precision, and widened once as the model loads."""
    for stored in model.graph.initializer:
        if len(stored.dims) == 4:
            name, halved = stored.name, onnx.numpy_helper.to_array(stored).astype(np.float16)
            stored.CopyFrom(onnx.numpy_helper.from_array(halved, name + "_16"))
            widen = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    for node in model.graph.node:
        node.name = ""
    del model.graph.value_info[:]
    return model
