"""ResNet-18's first blocks with a top-down path, giving maps at a quarter of the picture's size."""

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from touchline.torch_jobs.backbones import fetch

BACKBONE = "timm/resnet18.a1_in1k"
_RARE = -4.0
"""The first logit of a heat map, since nearly every cell is empty."""


def _convolution(given: int, made: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(given, made, size, stride, size // 2, bias=False), nn.BatchNorm2d(made))


class _Block(nn.Module):
    def __init__(self, given: int, made: int) -> None:
        super().__init__()
        stride = made // given
        self.conv1, self.bn1 = _convolution(given, made, stride=stride)
        self.conv2, self.bn2 = _convolution(made, made)
        self.downsample = _convolution(given, made, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, maps: Tensor) -> Tensor:
        return (self.bn2(self.conv2(self.bn1(self.conv1(maps)).relu())) + self.downsample(maps)).relu()


class HeatMapNet(nn.Module):
    """The blocks carry timm's names, since timm itself needs torchvision. Heat maps come first."""

    def __init__(self, blocks: tuple[int, ...], widths: tuple[int, ...], heats: int, others: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = _convolution(3, 64, 7, 2)
        for stage, count in enumerate(blocks):
            size = 64 << stage
            layer = [_Block(size if index or not stage else size // 2, size) for index in range(count)]
            self.add_module(f"layer{stage + 1}", nn.Sequential(*layer))
        self.sides = nn.ModuleList(_convolution(64 << n, width, 1) for n, width in enumerate(widths))
        self.mixes = nn.ModuleList(
            _convolution(width, widths[max(n - 1, 0)]) for n, width in enumerate(widths)
        )
        self.head = nn.Conv2d(widths[0], heats + others, 1)
        nn.init.normal_(self.head.weight, std=0.01)
        self.head.bias = nn.Parameter(torch.tensor([_RARE] * heats + [0.0] * others))

    def pretrained(self) -> "HeatMapNet":
        self.load_state_dict(load_file(fetch(BACKBONE, ("model.safetensors",)) / "model.safetensors"), False)
        return self

    def forward(self, pixels: Tensor) -> Tensor:
        """RGB bytes in, channels last; each side is a multiple of the coarsest stride."""
        maps = ((pixels.float() - 114) / 58).permute(0, 3, 1, 2)
        maps, stages = functional.max_pool2d(self.bn1(self.conv1(maps)).relu(), 3, 2, 1), []
        for stage in range(len(self.sides)):
            maps = self.get_submodule(f"layer{stage + 1}")(maps)
            stages.append(maps)
        above = None
        for side, mix, stage_maps in zip(self.sides[::-1], self.mixes[::-1], stages[::-1], strict=True):
            maps = side(stage_maps)
            if above is not None:
                maps = maps + functional.interpolate(above, scale_factor=2.0)
            above = mix(maps.relu()).relu()
        return self.head(above)
