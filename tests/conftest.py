import os
from pathlib import Path

import pytest
from hypothesis import settings

from touchline.library import Library

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_library(tmp_path, monkeypatch):
    """No test may touch the user's own library."""
    monkeypatch.setenv("TOUCHLINE_LIBRARY", str(tmp_path / "library.db"))


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture(scope="session")
def analyser():
    from touchline.analysis import Analyser

    return Analyser()


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("TOUCHLINE_CORPUS")
    if not folder:
        pytest.skip("TOUCHLINE_CORPUS is not set")
    return Path(folder)
