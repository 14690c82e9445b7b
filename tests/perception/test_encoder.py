import socket
import subprocess

import numpy as np
import pytest

from generated import time_picture
from touchline.errors import ModelError
from touchline.perception.encoder import FrameEncoder
from touchline.progress import silent
from touchline.runtime.cache import cached_exports, exported_encoder

PICTURES = [time_picture(ms, (48, 48)) for ms in (5, 123_456, 9_000_000)]


def test_an_export_is_int8_and_agrees_with_torch(encoder):
    (export,) = cached_exports()
    assert export.cosine >= 0.98
    assert encoder.device == "CPU (int8)"


def test_the_half_precision_export_agrees_with_torch(tiny_model, cache):
    assert exported_encoder(tiny_model, "fp16", silent).precision == "fp16"


def test_a_vector_has_unit_length_and_does_not_depend_on_its_batch(encoder):
    vectors = encoder.encode(PICTURES)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert np.array_equal(vectors[1], encoder.encode(PICTURES[1:2])[0])
    assert not np.allclose(vectors[0], vectors[1])


def test_a_cached_encoder_needs_no_child_and_no_network(tiny_model, cache, monkeypatch):
    def forbidden(*_, **__):
        pytest.fail("the cached encoder was not enough")

    monkeypatch.setattr(subprocess, "Popen", forbidden)
    monkeypatch.setattr(socket, "socket", forbidden)
    assert len(FrameEncoder(tiny_model).encode(PICTURES)) == 3


def zero_some_weights(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2 : len(content) // 2 + 512] = bytes(512)
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("model.onnx", zero_some_weights),
        ("model.onnx", lambda path: path.write_bytes(path.read_bytes()[:1000])),
        ("model.onnx", lambda path: path.unlink()),
        ("export.json", lambda path: path.write_bytes(b"\0\xff")),
        ("export.json", lambda path: path.write_text("{}")),
    ],
)
def test_a_damaged_export_does_not_count(cache, name, damage):
    damage(cached_exports()[0].folder / name)
    assert cached_exports() == []


def test_a_damaged_export_is_made_again(tiny_model, encoder):
    zero_some_weights(cached_exports()[0].model)
    assert np.array_equal(FrameEncoder(tiny_model).encode(PICTURES), encoder.encode(PICTURES))


def test_a_first_run_without_a_network_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as deaf, pytest.raises(ModelError, match=r"siglip2.*needs a network") as caught:
        deaf.bind(("127.0.0.1", 0))  # It never listens, so connections are refused.
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        FrameEncoder()
    assert "\n" not in str(caught.value)


def test_a_cache_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "taken").touch()
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "taken"))
    with pytest.raises(ModelError, match=r"taken.*cannot be used"):
        exported_encoder(str(tmp_path), "int8", silent)
