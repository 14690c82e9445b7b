"""Sentences as vectors in the default frame encoder's space."""

import sys
from collections.abc import Callable

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from touchline.progress import Progress
from touchline.runtime.cache import DEFAULT_ENCODER
from touchline.runtime.children import serve
from touchline.torch_jobs.backbones import TEXT_FILES, fetch, loading


def sentence_encoder(progress: Progress) -> Callable[[str], np.ndarray]:
    """Gives unit vectors."""
    with loading(DEFAULT_ENCODER):
        folder = fetch(DEFAULT_ENCODER, TEXT_FILES, progress)
        tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        model = transformers.SiglipTextModel.from_pretrained(folder).eval()
    tokenizer.enable_padding(length=model.config.max_position_embeddings)  # It was trained padded.
    tokenizer.enable_truncation(model.config.max_position_embeddings)

    @torch.no_grad()
    def embed(sentence: str) -> np.ndarray:
        vector = model(input_ids=torch.tensor([tokenizer.encode(sentence.lower()).ids])).pooler_output[0]
        return (vector / vector.norm()).numpy()

    return embed


if __name__ == "__main__":
    serve(lambda progress, _: [sentence_encoder(progress)(sys.argv[1]).tolist()], "Reading the words")
