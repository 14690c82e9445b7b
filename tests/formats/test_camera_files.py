import gzip
import json

import pytest

from camera_work import CLOSE, WIDE, shots_file, views_file
from touchline.errors import InputError
from touchline.formats.camera_files import read_camera_files
from touchline.match.broadcast import Shot


def test_a_shot_ends_at_its_entry_and_a_view_is_the_middle_of_the_picture(tmp_path):
    shots = shots_file(tmp_path, (4, WIDE, False), (6, CLOSE, False), (9, "Public", True))
    (work,) = read_camera_files([views_file(tmp_path, [(90, 20, 30), None, *[(10, 40, 25)] * 16]), shots])
    assert work.shots == (
        Shot(0, 4000, "long"),
        Shot(4000, 6000, "close"),
        Shot(6000, 9000, "off_field", True),
    )
    assert (work.period, work.views[:2]) == (1, ((0, 90, 20, 30), (1000, 10, 40, 25)))


def test_a_file_of_replays_alone_gets_its_live_shots_from_the_fits(tmp_path):
    shots = shots_file(tmp_path, (30, CLOSE, False), (35, CLOSE, True))
    shots.write_text(shots.read_text("utf-8").replace("abrupt", "logo"))
    assert [shot.start_ms for shot in read_camera_files([shots])[0].shots] == [28_500, 30_000]
    (work,) = read_camera_files([shots, views_file(tmp_path, [(50, 30, 40)] * 40 + [None] * 30)])
    assert work.shots[:2] == (Shot(0, 20_000, "long"), Shot(20_000, 28_500, "close"))


def test_gzip_and_other_encodings_read_alike(tmp_path):
    path = shots_file(tmp_path, (4, WIDE, False), (6, CLOSE, True))
    clean, text = read_camera_files([path]), path.read_text("utf-8")
    for data in gzip.compress(text.encode()), text.encode("utf-16"), text.encode("utf-8-sig"):
        path.write_bytes(data)
        assert read_camera_files([path]) == clean


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b"", "it is empty"),
        ("a.json.gz", gzip.compress(b"{}" * 99)[:20], "damaged gzip"),
        ("a.json", {"annotations": [{"label": "Goal"}]}, "not a camera file"),
        ("a.json", {"annotations": [{"replay": "replay", "label": "Public"}]}, "annotation 1"),
        ("views.json", {"predictions": []}, "must give its half"),
        (
            "1_field_calib.json",
            {"predictions": [[{"homography": [1], "confidence": 1}]], "size": [1, 9, 9]},
            "predictions",
        ),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_camera_files([tmp_path / name])
