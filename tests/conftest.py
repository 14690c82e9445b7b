import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from touchline.library import Library

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # Offscreen, Qt finds no fonts there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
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


def _needs_an_extra(report):
    """A default install has no torch. A test that needs what is really absent is skipped, and says so."""
    text = str(report.longrepr) if report.failed else ""
    for name in ("torch", "transformers", "onnxscript", "sklearn", "pycocoevalcap", "distributed"):
        wanted = f"No module named '{name}'" in text or f"This needs {name}," in text
        if wanted and not find_spec(name):
            report.outcome, report.longrepr = "skipped", (report.fspath, 0, f"needs {name}, from an extra")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _needs_an_extra((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _needs_an_extra((yield))
