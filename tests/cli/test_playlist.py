import av
import pytest
from typer.testing import CliRunner

from generated import timed_video
from touchline.cli import build_app
from touchline.errors import InputError
from touchline.exporting.speaker import pronunciations
from touchline.match.events import Event
from touchline.match.match import Match
from touchline.video.probe import probe


def said(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_playlist_is_filled_trimmed_reordered_and_exported(library, tmp_path):
    videos = (probe(timed_video(tmp_path / "a.mp4", 30, 2)).part,)
    match = library.save_match(Match(home="Oak", away="Elm", videos=videos))
    library.save_events(
        match.id,
        [Event(ms).with_facts(type="corner", team=side) for ms, side in ((5000, "home"), (20_000, "away"))],
    )
    assert "1 clip" in said(
        "playlist", "add", "Ours", "--card", "Corners", "--highlight", "Corner", "--team", "oak"
    )
    said("playlist", "add", "ours", "--clip", "0:20-0:21", "--note", "Near post")
    shown = said("playlist", "set", "Ours", 2, "--clip", "0:04-0:06", "--to", 3).splitlines()
    assert shown[0] == "2 clips, running time 0:06" and shown[-1].endswith("2 s  Corner: Oak")
    with pytest.raises(InputError, match="no number 4"):
        said("playlist", "remove", "Ours", 4)
    said("playlist", "export", "Ours", "-o", tmp_path / "out.mp4")
    with av.open(str(tmp_path / "out.mp4")) as written:
        assert written.streams.video[0].frames == 12
    said("playlist", "remove", "Ours")
    assert said("playlist", "list", "--json").strip() == "[]"


def test_a_pronunciation_is_corrected_and_forgotten(library):
    said("voice", "--say", "Siobhan=Shivon", "--say", "Niamh = Neev")
    said("voice", "--say", "siobhan=Shivawn", "--say", "Niamh=")
    assert pronunciations(library) == {"siobhan": "Shivawn"}
