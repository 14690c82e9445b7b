"""MatchAware's networks. The presets differ only in the backbones that they hand to these."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from transformers import DynamicCache, EncoderDecoderCache

from touchline.torch_jobs.backbones import caching

QUERIES = 32
_TIME_SIZE = 32
IGNORED = -100


def time_embedding(seconds: Tensor) -> Tensor:
    """Sines and cosines with periods from a few seconds to hours."""
    half = _TIME_SIZE // 2
    rates = torch.exp(-math.log(4000.0) * torch.arange(half, device=seconds.device) / half)
    angles = seconds[..., None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


class QFormer(nn.Module):
    """Learned queries attend to each other and to the frames of a window."""

    mean: Tensor
    spread: Tensor

    def __init__(self, feature_size: int, size: int, layers: int, queries: int = QUERIES) -> None:
        super().__init__()
        # Frames of one sport share most of their vector; what differs is small until it is standardised.
        self.register_buffer("mean", torch.zeros(feature_size))
        self.register_buffer("spread", torch.ones(()))
        self.frames = nn.Linear(feature_size, size)
        self.times = nn.Linear(_TIME_SIZE, size)
        self.queries = nn.Parameter(torch.randn(queries, size) * 0.5)
        layer = nn.TransformerDecoderLayer(size, 4, 2 * size, 0.0, "gelu", batch_first=True, norm_first=True)
        self.layers = nn.TransformerDecoder(layer, layers, nn.LayerNorm(size))
        self.size = size

    def standardise(self, frames: Tensor) -> None:
        self.mean.copy_(frames.mean(dim=0))
        self.spread.copy_((frames - self.mean).std().clamp(min=1e-4))

    def forward(self, features: Tensor, offsets_s: Tensor, real: Tensor) -> Tensor:
        memory = self.frames((features - self.mean) / self.spread) + self.times(time_embedding(offsets_s))
        queries = self.queries.expand(features.shape[0], -1, -1)
        return self.layers(queries, memory, memory_key_padding_mask=~real, tgt_is_causal=False)


class Writer(nn.Module):
    """A text backbone behind a visual prefix: MLP([current; earlier; time gap]), then the prompt's tokens.

    `lead` and `step` are the two graphs that the decoding loop runs.
    """

    causal: bool

    def __init__(self, backbone: Any, visual_size: int) -> None:
        super().__init__()
        self.backbone = backbone
        self.visual_size = visual_size
        embeddings = backbone.get_input_embeddings().weight
        width = embeddings.shape[1]
        self.project = nn.Sequential(
            nn.Linear(2 * visual_size + _TIME_SIZE, width), nn.GELU(), nn.Linear(width, width)
        )

    @property
    def end_token(self) -> int:
        ends = self.backbone.config.eos_token_id
        return int(ends[0] if isinstance(ends, list) else ends)

    def prefix(self, visual: Tensor, gap_s: Tensor) -> Tensor:
        gap = time_embedding(gap_s)[:, None].expand(-1, visual.shape[1], -1)
        return self.project(torch.cat([visual.flatten(2), gap], dim=-1))

    def _with_prompt(self, prefix: Tensor, ids: Tensor) -> Tensor:
        return torch.cat([prefix, self.backbone.get_input_embeddings()(ids)], dim=1)


class CausalWriter(Writer):
    causal = True

    @property
    def cache_shape(self) -> list[int]:
        config = self.backbone.config
        heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
        size = getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads
        return [2 * config.num_hidden_layers, heads, size]

    def forward(self, visual: Tensor, gap_s: Tensor, ids: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        """Logits for each target token."""
        given = targets[:, :-1]
        inputs = self._with_prompt(self.prefix(visual, gap_s), torch.cat([ids, given.clamp(min=0)], dim=1))
        mask = torch.cat([mask, given != IGNORED], dim=1)
        return self._head(self._hidden(inputs, mask, None)[:, -targets.shape[1] :])

    def lead(self, visual: Tensor, gap_s: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return self.prefix(visual, gap_s)

    def step(self, lead: Tensor, ids: Tensor, mask: Tensor, past: Tensor) -> tuple[Tensor, Tensor]:
        cache = _unstack(past)
        return self._head(self._hidden(self._with_prompt(lead, ids), mask, cache)[:, -1]), _stack(cache)

    def _hidden(self, inputs: Tensor, mask: Tensor, cache: Any) -> Tensor:
        places = torch.arange(mask.shape[1], device=mask.device)
        own_places = torch.arange(inputs.shape[1], device=mask.device) + (mask.shape[1] - inputs.shape[1])
        visible = (places <= own_places[:, None]) & mask[:, None, None, :]
        positions = (mask.long().cumsum(dim=1) - 1).index_select(1, own_places)
        return self.backbone.base_model(
            inputs_embeds=inputs,
            attention_mask=_additive(visible),
            position_ids=positions,
            **caching(self.backbone.base_model, cache),
        ).last_hidden_state

    def _head(self, hidden: Tensor) -> Tensor:
        return self.backbone.get_output_embeddings()(hidden)


class Seq2SeqWriter(Writer):
    causal = False

    @property
    def cache_shape(self) -> list[int]:
        config = self.backbone.config
        return [
            2 * config.decoder_layers,
            config.decoder_attention_heads,
            config.d_model // config.decoder_attention_heads,
        ]

    def forward(self, visual: Tensor, gap_s: Tensor, ids: Tensor, mask: Tensor, targets: Tensor) -> Tensor:
        start = torch.full_like(targets[:, :1], self.backbone.config.decoder_start_token_id)
        given = torch.cat([start, targets[:, :-1].clamp(min=0)], dim=1)
        return self._decode(self.lead(visual, gap_s, ids, mask), given, mask, None, None)

    def lead(self, visual: Tensor, gap_s: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        """The encoder's states. Padding moves to the end, because this backbone's positions are absolute."""
        inputs = self._with_prompt(self.prefix(visual, gap_s), ids)
        places = (
            torch.where(mask, mask.long().cumsum(1), mask.sum(1, keepdim=True) + (~mask).long().cumsum(1)) - 1
        )
        places = places[..., None].expand_as(inputs)
        packed = torch.zeros_like(inputs).scatter(1, places, inputs)
        real = torch.arange(mask.shape[1], device=mask.device) < mask.sum(dim=1, keepdim=True)
        encoder = self.backbone.get_encoder()
        states = encoder(
            inputs_embeds=packed, attention_mask=_additive(real[:, None, None])
        ).last_hidden_state
        return states.gather(1, places)

    def step(self, lead: Tensor, ids: Tensor, mask: Tensor, past: Tensor) -> tuple[Tensor, Tensor]:
        cache = _unstack(past)
        sees_all = past.new_zeros(ids.shape[0], 1, 1, past.shape[3] + 1)
        logits = self._decode(lead, ids, mask, EncoderDecoderCache(cache, DynamicCache()), sees_all)
        return logits[:, -1], _stack(cache)

    def _decode(
        self, states: Tensor, ids: Tensor, mask: Tensor, cache: Any, own_mask: Tensor | None
    ) -> Tensor:
        hidden = self.backbone.get_decoder()(
            input_ids=ids,
            attention_mask=own_mask,
            encoder_hidden_states=states,
            encoder_attention_mask=_additive(mask[:, None, None]),
            **caching(self.backbone.get_decoder(), cache),
        ).last_hidden_state
        return self.backbone.get_output_embeddings()(hidden)


AnyWriter = CausalWriter | Seq2SeqWriter


class Retriever(nn.Module):
    """g(F, Δ): an MLP over an event's facts and its offset from the query. Members are trained apart."""

    def __init__(
        self, event_size: int, offset_size: int, members: int, width: int = 64, size: int = 16
    ) -> None:
        super().__init__()
        inputs = event_size + offset_size + _TIME_SIZE
        self.members = nn.ModuleList(
            nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Dropout(0.2), nn.Linear(width, size))
            for _ in range(members)
        )
        self.forget = nn.Dropout(0.3)

    def forward(self, events: Tensor, offsets: Tensor, gap_s: Tensor) -> Tensor:
        """Shape (..., members, size). The query itself has a zero offset and gap."""
        # On a log scale, the gaps of a whole match fill the range that the sinusoids tell apart.
        inputs = torch.cat([self.forget(events), offsets, time_embedding(gap_s.log1p())], dim=-1)
        return torch.stack([member(inputs) for member in self.members], dim=-2)


def _additive(visible: Tensor) -> Tensor:
    return torch.where(visible, 0.0, -1e4)


def _unstack(past: Tensor) -> Any:
    cache = DynamicCache()
    for layer in range(past.shape[0] // 2):
        cache.update(past[2 * layer], past[2 * layer + 1], layer)
    return cache


def _stack(cache: Any) -> Tensor:
    return torch.stack([tensor for layer in cache.layers for tensor in (layer.keys, layer.values)])
