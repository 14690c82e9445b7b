import json
from dataclasses import replace

import pysubs2
import pytest
from typer.testing import CliRunner

from touchline.cli import build_app
from touchline.demo import prepare_demo
from touchline.demo.sample import LEFT_BARE, SAMPLE
from touchline.demo.script import scripted

TINY = replace(SAMPLE, events=(scripted(1, 0, "kickoff", team="home"),), duration_ms=3000)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOUCHLINE_CACHE", str(tmp_path / "cache"))


def test_preparing_again_renders_nothing_and_keeps_the_users_edits(library, own_cache):
    match_id = prepare_demo(library, script=TINY)
    edited = library.save_events(match_id, [library.events(match_id)[0].with_facts(player="Teo Varrow")])
    assert prepare_demo(library, lambda *step: pytest.fail(str(step)), TINY) == match_id
    assert library.events(match_id) == edited
    assert len(library.matches()) == 1


def test_a_deleted_match_or_video_comes_back(library, own_cache):
    first = library.match(prepare_demo(library, script=TINY))
    first.videos[0].path.unlink()
    library.delete_match(first.id)
    again = library.match(prepare_demo(library, script=TINY))
    assert again.videos[0].path.is_file()
    assert [event.type for event in library.events(again.id)] == ["kickoff"]


def test_the_command_writes_the_real_pipelines_commentary_or_prints_it(tmp_path, monkeypatch):
    def demo(*arguments):
        return CliRunner().invoke(build_app(), ["demo", *map(str, arguments)], catch_exceptions=False)

    assert demo("-o", tmp_path / "demo.json", "-o", tmp_path / "demo.srt").exit_code == 0
    written = json.loads((tmp_path / "demo.json").read_text("utf-8"))
    assert written["match"]["score"] == [2, 1]
    for event, moment in zip(written["events"], SAMPLE.moments, strict=True):
        if moment.event.at in {bare.at for bare in LEFT_BARE}:
            assert event["type"] in (None, moment.type)
            continue
        assert (event["type"], event["video_s"]) == (moment.type, moment.position / 1000)
        assert (moment.player or "").split(" ")[-1] in event["commentary"]
    assert any(event["links"] for event in written["events"])
    assert len(pysubs2.load(tmp_path / "demo.srt")) >= len(SAMPLE.events) - len(LEFT_BARE)

    monkeypatch.setattr("sys.platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    printed = demo()
    assert "no display" in printed.stderr
    assert all((event["commentary"] or "") in printed.stdout for event in written["events"])
