import base64
import io
import json
import sys
from dataclasses import replace

import pytest
from PIL import Image

from chat_server import serving
from touchline.cli import main
from touchline.demo.render import render_match
from touchline.demo.sample import SAMPLE
from touchline.demo.script import scripted
from touchline.llm.cases import library_cases
from touchline.llm.models import Models
from touchline.players.namer import name_players
from touchline.video.probe import probe


@pytest.fixture
def filmed(library, tmp_path):
    """One shot by Teo Varrow, on video."""
    shot = scripted(1, 2, "shot", team="home", player="Teo Varrow")
    render_match(replace(SAMPLE, events=(shot,), duration_ms=9000), tmp_path / "shot.mp4", (320, 180), fps=2)
    match = library.save_match(replace(SAMPLE.match, videos=(probe(tmp_path / "shot.mp4").part,)))
    return match, shot


def test_a_reasoner_is_shown_frames_and_its_answer_is_offered(library, filmed):
    match, _ = filmed
    (event,) = library.save_events(match.id, [scripted(1, 2, "shot")])
    with serving((503, {"Retry-After": "999"}, b""), "<answer>Callum Ives</answer>") as server:
        for _ in range(3):
            with Models(library, {"reasoner": replace(server.choice, frames=2)}) as models:
                name_players(library, match.id, reasoner=models.reasoner(match))
    _, request = server.requests
    *frames, text = request["messages"][0]["content"]
    jpegs = (base64.b64decode(frame["image_url"]["url"].partition(",")[2]) for frame in frames)
    assert [Image.open(io.BytesIO(jpeg)).size for jpeg in jpegs] == [(320, 180)] * 2
    assert "9 Teo Varrow" in text["text"]
    assert library.ranking(event.id).candidates[0].player.name == "Callum Ives"
    assert library.events(match.id)[0].player is None


def test_confirmed_events_become_cases_even_when_the_video_has_gone(library, filmed):
    match, shot = filmed
    library.save_events(match.id, [shot])
    match.videos[0].path.unlink()
    (case,) = library_cases(library, frames=2)
    assert (case.answer, case.frames, case.question.side) == ("Teo Varrow", (), None)


def test_run_rewords_with_a_server_and_without_it_returns_to_ours(tmp_path, monkeypatch):
    events, output = tmp_path / "events.csv", tmp_path / "out.json"
    events.write_text("period,time,type,team,player\n1,10:00,yellow_card,Northfield,Okafor\n")

    def described(*options):
        line = ["run", "--events", events, "--home", "Northfield", "--away", "Eastbrook", "-o", output]
        monkeypatch.setattr(sys, "argv", ["touchline", *map(str, line), *options])
        with pytest.raises(SystemExit) as ended:
            main()
        assert not ended.value.code
        return json.loads(output.read_text("utf-8"))["events"][0]["description"]

    ours = described()
    theirs = min({"Northfield's Okafor is booked.", "Northfield's Okafor sees yellow."} - {ours})
    with serving(theirs) as server:
        assert described("--language-model", "mock", "--language-server", server.address) == theirs
    assert described() == ours != theirs
