"""The GPU path, with a stand-in for the device: a real CPU session that claims CUDA and has little memory."""

import numpy as np
import pytest

from touchline.errors import ModelError
from touchline.perception import encoder as module
from touchline.perception.encoder import FrameEncoder
from touchline.runtime import sessions
from touchline.runtime.cache import exported_encoder
from touchline.runtime.sessions import CUDA, open_session

PICTURES = list(np.random.default_rng(0).integers(0, 255, (9, 48, 48, 3), np.uint8))


@pytest.fixture
def on_gpu(tiny_model, cache, monkeypatch):
    def build(memory=64, loads=True):
        def opened(model, wanted, threads):
            session = open_session(model)
            if wanted == CUDA:
                if not loads:
                    raise ModelError("no cuDNN")
                session.get_providers = lambda: [CUDA]
            return session

        def run(self, batch, run=FrameEncoder._run):
            if self.provider == CUDA and len(batch) > memory:
                raise RuntimeError("Failed to allocate memory")
            return run(self, batch)

        monkeypatch.setattr(module, "accelerator", lambda: CUDA)
        monkeypatch.setattr(sessions, "fallbacks", [])
        monkeypatch.setattr(module, "open_session", opened)
        monkeypatch.setattr(
            module, "exported_encoder", lambda name, _, tell: exported_encoder(name, "int8", tell)
        )
        monkeypatch.setattr(FrameEncoder, "_run", run)
        return FrameEncoder(tiny_model)

    return build


def test_batches_shrink_until_they_fit(encoder, on_gpu):
    expected = encoder.encode(PICTURES)
    small = on_gpu(memory=3)
    assert (small.encode(PICTURES) * expected).sum(axis=1).min() > 0.99
    assert (small.provider, small.batch, sessions.fallbacks) == (CUDA, 2, [])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"memory": 0}, "allocate"), ({"loads": False}, "no cuDNN")],
)
def test_a_gpu_that_fails_leaves_the_work_to_the_cpu_and_says_so(encoder, on_gpu, fault, cause):
    expected = encoder.encode(PICTURES)
    failing = on_gpu(**fault)
    assert np.array_equal(failing.encode(PICTURES), expected)
    (notice,) = map(str, sessions.fallbacks)
    assert cause in notice
    assert (failing.device, failing.video_hardware) == ("CPU (int8)", None)
