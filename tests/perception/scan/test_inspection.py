import json
from dataclasses import replace

import cv2
import pytest

from touchline.cli.inspect import command
from touchline.demo.render import render_match
from touchline.errors import VideoError
from touchline.video.frames import FrameSource

KEYS = ["file", "video_s", "view", "replay", "clock_s", "score", "shirt_numbers"]


@pytest.fixture
def image(filmed, tmp_path):
    source, path = FrameSource(filmed[1]), tmp_path / "100%d – é.png"
    path.write_bytes(cv2.imencode(".png", source.at(78_250).pixels(640, 360)[..., ::-1])[1].tobytes())
    source.close()
    return str(path)


def test_an_image_as_json_and_as_a_table(image, capsys):
    command([image], as_json=True)
    [entry] = json.loads(capsys.readouterr().out)
    assert list(entry)[len(KEYS) :] == ["people", "ball", "homography"]
    assert list(entry.items())[: len(KEYS)] == list(
        zip(KEYS, [image, None, "long", None, 75, [1, 0], []], strict=True)
    )
    command([image])
    assert capsys.readouterr().out.splitlines()[1].split()[:6] == ["-", "long", "-", "1:15", "1-0", "-"]


def test_a_video_has_an_entry_for_each_second(filmed, tmp_path, capsys):
    script, path = filmed[0], tmp_path / "foul.mp4"
    render_match(
        replace(script, coverage=replace(script.coverage, cuts=((0, 22_000), (40_000, 88_000)))),
        path,
        (640, 360),
        4,
    )
    command([str(path)], as_json=True)
    entries = json.loads(capsys.readouterr().out)
    assert [entry["video_s"] for entry in entries] == list(range(18))
    assert [entry["clock_s"] for entry in entries[:4]] == [19, 20, 21, 22]
    assert [entries[s]["view"] for s in (2, 5, 17)] == ["long", "close", "long"]
    assert [s for s, entry in enumerate(entries) if entry["replay"]] == list(range(7, 15))


@pytest.mark.parametrize("name", ["missing.png", "notes.txt", "broken.jpg"])
def test_a_bad_file_is_named_and_nothing_is_printed(tmp_path, name, capsys):
    if name != "missing.png":
        (tmp_path / name).write_text("no picture")
    with pytest.raises(VideoError, match=name):
        command([str(tmp_path / name)], as_json=True)
    assert not capsys.readouterr().out
