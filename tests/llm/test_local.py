import json
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from touchline.llm import local
from touchline.llm.choice import Choice
from touchline.llm.client import Client
from touchline.llm.reasoner import frames_shown
from touchline.llm.reasoner_prompt import jpeg
from touchline.runtime.chat import Prompt


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """In a process of its own, as other tests load FAISS."""
    if not find_spec("trl"):
        pytest.skip("the reasoner extra is not installed")
    root = tmp_path_factory.mktemp("Beşiktaş")
    script = Path(__file__).parents[1] / "tiny_reasoner.py"
    run = subprocess.run([sys.executable, script, root], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return root / "trained", json.loads(run.stdout)


def test_both_stages_resume_where_they_stopped(trained):
    folder, record = trained
    assert record["begun"] == [
        f"{stage} {step}" for stage in ("Fine-tuning", "Reinforcing") for step in (0, 1, 2, 2)
    ]
    assert list(record["scores"]) == ["before", "after fine-tuning", "after GRPO"]
    assert record["rewards"] == [1, 0, 0]
    assert "other options" in record["refusal"]
    adapter = load_file(folder / "adapter_model.safetensors")
    assert all(weights.any() and "vision" not in name for name, weights in adapter.items())
    assert not (folder / "work").exists()


def test_a_trained_folder_answers_with_a_candidate_and_sees_pictures(trained, library):
    who = Prompt("Who?", choices=("Ada Quill", "Ada Quill Jr", "Kai Núñez"), most_tokens=4)
    dark, light = (
        replace(who, pictures=(jpeg(np.full((20, 30, 3), level, np.uint8)),)) for level in (0, 255)
    )
    with Client(library, "reasoner", Choice(str(trained[0]), timeout_s=300)) as client:
        replies = [client.ask(prompt) for prompt in (who, dark, light)]
        assert isinstance(client.ask(Prompt("Hello", most_tokens=3)).text, str)
        assert client.ask(Prompt("word " * 5000)) is None and "too long" in client.failure
        assert not client.given_up and frames_shown(client) == 1
    for reply in replies:
        assert set(reply.scores) == set(who.choices) and sum(reply.scores.values()) == pytest.approx(1)
        assert reply.text.endswith(f"<answer> {next(iter(reply.scores))} </answer>")
    assert replies[1].scores != replies[2].scores


@pytest.mark.parametrize(
    ("child", "cause"),
    [
        ("raise SystemExit('out of memory')", "its process stopped: out of memory"),
        ('print(\'{"error": "no such folder"}\')', "no such folder"),
        ("print('{\"result\": true}', flush=True); input(); input()", "did not answer within 0.2 s"),
    ],
)
def test_a_child_that_fails_is_stopped_and_not_started_again(library, monkeypatch, child, cause):
    started = []
    monkeypatch.setattr(
        local, "module_command", lambda *_: started.append(1) or [sys.executable, "-c", child]
    )
    with Client(library, "language", Choice("model", timeout_s=0.2)) as client:
        assert client.ask(Prompt("a")) is client.ask(Prompt("b")) is None
    assert cause in client.failure and started == [1]
