import pytest

from touchline.llm.choice import KEY_VARIABLES


@pytest.fixture(autouse=True)
def private_choices(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))
    for variable in KEY_VARIABLES.values():
        monkeypatch.delenv(variable, raising=False)
