import subprocess
import sys

import pytest

from touchline.errors import ModelError
from touchline.progress import silent
from touchline.runtime import extras


@pytest.fixture
def without_torch(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    monkeypatch.delenv(extras.MAY_INSTALL, raising=False)


def test_with_pip_the_message_gives_the_command(without_torch):
    with pytest.raises(ModelError, match=r'-m pip install .*"torch>=.*"transformers'):
        extras.require_torch(silent)


@pytest.mark.parametrize("ending", ["0", "'no space left'"])
def test_the_launcher_and_the_window_install_it(without_torch, monkeypatch, ending):
    asked, start = [], subprocess.Popen

    def pip(command, **options):
        asked.extend(command)
        return start([sys.executable, "-c", f"raise SystemExit({ending})"], **options)

    monkeypatch.setenv(extras.MAY_INSTALL, "")
    monkeypatch.setattr(subprocess, "Popen", pip)
    if ending == "0":
        extras.require_torch(silent)
    else:
        with pytest.raises(ModelError, match="failed: no space left"):
            extras.require_torch(silent)
    assert "torch>=2.9" in asked and not any("onnxruntime" in part for part in asked)
