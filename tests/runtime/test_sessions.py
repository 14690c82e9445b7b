"""The choice of an accelerator, with stand-ins for it: real CPU sessions that claim to be one."""

import numpy as np
import pytest

from touchline.errors import ModelError
from touchline.perception.health import examine
from touchline.runtime import sessions
from touchline.runtime.sessions import CPU, DIRECTML, VisionSession, accelerator, open_session


@pytest.fixture
def device(monkeypatch):
    state = {"fault": None}

    def opened(model, provider=CPU, threads=0):
        session = open_session(model)
        if provider == CPU or state["fault"] == "absent":
            return session
        if state["fault"] == "refuses":
            raise ModelError("no such device")
        real = session.run

        def run(*arguments):
            if state["fault"] == "throws":
                raise RuntimeError("out of memory")
            return [output * (1.1 if state["fault"] == "wrong" else 1) for output in real(*arguments)]

        session.run, session.get_providers = run, lambda: [provider, CPU]
        return session

    monkeypatch.delenv("TOUCHLINE_DEVICE", raising=False)
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: [DIRECTML, CPU])
    monkeypatch.setattr(sessions, "open_session", opened)
    monkeypatch.setattr(sessions, "fallbacks", [])
    accelerator.cache_clear()
    yield state
    accelerator.cache_clear()


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("absent", "do not load"),
        ("refuses", "no such device"),
        ("throws", "out of memory"),
        ("wrong", "differ"),
    ],
)
def test_a_faulty_accelerator_is_left_and_the_doctor_says_why(device, fault, reason):
    device["fault"] = fault
    assert accelerator() == CPU
    finding = next(finding for finding in examine() if finding.topic == "Device")
    assert not finding.ok and reason in finding.text and "driver" in finding.text


def test_a_sound_one_is_used_until_it_fails(device):
    model, pixels = sessions._trial()
    session = VisionSession(model)
    first = session.run(None, {"pixels": pixels})[0]
    assert (session.provider, sessions.fallbacks) == (DIRECTML, [])
    device["fault"] = "throws"
    assert np.array_equal(session.run(None, {"pixels": pixels})[0], first)
    assert session.provider == CPU and "out of memory" in sessions.fallbacks[0].text


def test_the_cpu_can_be_demanded(device, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_DEVICE", "cpu")
    assert (accelerator(), sessions.fallbacks) == (CPU, [])
