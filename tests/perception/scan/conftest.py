from dataclasses import replace

import pytest

from touchline.demo.render import render_match
from touchline.demo.sample import SAMPLE
from touchline.demo.script import Coverage, scripted


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    """A script with a replayed foul and a replayed goal, and its video."""
    events = (
        scripted(1, 0, "kickoff", team="home"),
        scripted(1, 20, "foul", team="away"),
        scripted(1, 55, "goal", team="home"),
        scripted(1, 80, "period_end"),
    )
    match = replace(SAMPLE.match, kickoffs={1: 3000})
    script = replace(
        SAMPLE, match=match, events=events, duration_ms=88_000, coverage=Coverage(replayed=("foul", "goal"))
    )
    path = tmp_path_factory.mktemp("filmed") / "Beşiktaş – Atlético.mp4"
    render_match(script, path, (640, 360), fps=4)
    return script, path
