import json
import shutil

import pytest

from touchline.bench.processes import run_python
from touchline.errors import Cancelled
from touchline.perception.encoder import FrameEncoder
from touchline.runtime.cache import cached_exports, exported_encoder

MAKE_MODEL = """
import sys, torch, transformers
torch.manual_seed(0)
config = transformers.SiglipVisionConfig(
    hidden_size=32, intermediate_size=128, num_hidden_layers=1, num_attention_heads=2,
    image_size=48, patch_size=16,
)
transformers.SiglipVisionModel(config).save_pretrained(sys.argv[1])
"""


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """A folder with a small random image model. A child makes it, as torch must stay out of this process."""
    folder = tmp_path_factory.mktemp("model") / "Beşiktaş – Atlético"
    run_python("-c", MAKE_MODEL, folder)
    (folder / "preprocessor_config.json").write_text(
        json.dumps({"image_mean": [0.5] * 3, "image_std": [0.5] * 3})
    )
    return str(folder)


@pytest.fixture(scope="session")
def filled_cache(tiny_model, tmp_path_factory):
    """A cache folder that holds the tiny model's export, made after a first try was cancelled."""

    def cancel(stage, done, total):
        raise Cancelled

    folder = tmp_path_factory.mktemp("cache") / "Beşiktaş – Atlético"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_CACHE", str(folder))
        with pytest.raises(Cancelled):
            exported_encoder(tiny_model, "int8", cancel)
        assert cached_exports() == []
        exported_encoder(tiny_model, "int8", lambda *_: None)
    return folder


@pytest.fixture
def cache(filled_cache, tmp_path, monkeypatch):
    """A copy that the test may damage."""
    monkeypatch.setenv("TOUCHLINE_CACHE", str(shutil.copytree(filled_cache, tmp_path / filled_cache.name)))
    monkeypatch.setenv("TOUCHLINE_DEVICE", "cpu")
    return tmp_path / filled_cache.name


@pytest.fixture
def encoder(tiny_model, cache):
    return FrameEncoder(tiny_model)
