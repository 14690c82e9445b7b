import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from generated import timed_video
from imported import SAMPLES, touchline, written
from touchline.cli import build_app
from touchline.errors import TouchlineError


def invoke(*arguments):
    return CliRunner().invoke(build_app(), [str(argument) for argument in arguments], catch_exceptions=False)


def test_run_writes_the_contracts_json_and_subtitles(library, tmp_path):
    outputs = [tmp_path / "out.json", tmp_path / "out.srt"]
    done = touchline(
        "run", "--events", SAMPLES / "events.csv", "--kickoff", "2=50:00", "-o", outputs[0], "-o", outputs[1]
    )
    assert (done.returncode, done.stdout.splitlines()) == (0, [str(path) for path in outputs])
    document = json.loads(outputs[0].read_bytes())
    assert [document["match"][key] for key in ("home", "away", "score")] == [
        "Northfield",
        "Eastbrook",
        [2, 1],
    ]
    keys = ("period", "clock_s", "video_s", "type", "team", "player", "score", "status", "confidence")
    assert [document["events"][5][key] for key in keys] == [
        2, 1332.0, 4332.0, "substitution", "Eastbrook", "Noa Ferrant", [1, 1], "confirmed", 1.0,
    ]  # fmt: skip
    seen = set()
    for event in document["events"]:
        assert event["commentary"].startswith(event["description"]) and "[" not in event["commentary"]
        assert {link["event"] for link in event["links"]} <= seen
        seen.add(event["id"])
    assert "Mikel Brøndt" in document["events"][1]["description"]
    assert "00:12:34,000 --> " in outputs[1].read_text("utf-8")


def test_a_video_alone_uses_what_is_stored(library, tmp_path):
    video, out = timed_video(tmp_path / "clip.mp4", 12, 5), tmp_path / "out.json"
    invoke("run", video, "-o", out)
    assert json.loads(out.read_bytes())["events"] == []
    invoke(
        "run",
        video,
        "--events",
        written(tmp_path / "log.csv", "time,type\n3,goal\n9,"),
        "--no-pictures",
        "-o",
        out,
    )
    first = out.read_bytes()
    invoke("run", video, "--no-pictures", "-o", out)
    assert (out.read_bytes(), len(library.matches())) == (first, 1)
    assert [event["type"] for event in json.loads(first)["events"]] == ["goal", None]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "out.docx"], "not a format"),
        (["-o", "missing/out.srt"], "no folder"),
        (["-o", "log.csv"], "one of the inputs"),
        (["-o", "out.mp4"], "needs the match's video"),
        (["-o", "out.srt", "absent.mp4"], "absent.mp4: no such file"),
        (["-o", "out.srt", "log.csv"], "not a video"),
        (["-o", "out.srt", "--lineups", "log.csv"], "holds no line-ups"),
        (["-o", "out.srt", "--kickoff", "48:10"], "PERIOD=TIME"),
        (["-o", "out.srt", "--date", "someday"], "--date"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(library, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(written(tmp_path / "log.csv", "time,type\n3,goal").parent)
    with pytest.raises(TouchlineError, match=message):
        invoke("run", "--events", "log.csv", *arguments)
    assert library.matches() == []


def test_codes_are_mapped_and_listed():
    invoke("codes", "BAGGED", "--type", "goal")
    assert invoke("codes", "BAGGED", "--lead", "4.5").stdout == "BAGGED\ttype goal, lead 4.5\n"
    listing = invoke("codes", "--events", SAMPLES / "dartfish.csv").stdout.splitlines()
    assert {"1\tATT WIDE\tyour own type", "1\tATT BAGGED\ttype goal"} <= set(listing)


def test_the_entry_points_load_nothing_heavy():
    code = "import sys, touchline.importing, touchline.exporting, touchline.batch; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"av", "cv2", "torch", "onnxruntime", "faiss", "kloppy", "openpyxl", "distributed"}
