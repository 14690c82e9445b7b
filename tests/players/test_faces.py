import sys

import cv2
import pytest

from touchline.errors import ModelError
from touchline.perception.faces import Gallery
from touchline.players.photos import squad_photos
from touchline.video.frames import FrameSource


def test_photos_without_the_extra_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "dlib", None)
    with pytest.raises(ModelError, match=r"\[faces\]"):
        Gallery([], "")


def test_a_face_is_matched_to_its_photo_and_no_other_is(corpus, tmp_path):
    pytest.importorskip("dlib")

    def picture(action, ms):
        source = FrameSource(corpus / "clips" / "fouls" / action / "clip_1.mp4")
        pixels = source.at(ms).pixels(1920, 1080)
        source.close()
        return pixels

    (tmp_path / "Ada Okafor").mkdir()
    cv2.imencode(".png", picture("action_2", 600)[..., ::-1])[1].tofile(tmp_path / "Ada Okafor" / "1.png")
    photos = squad_photos(tmp_path)
    gallery = Gallery(photos.files, photos.digest)
    assert [seen.text for seen in gallery.sightings(picture("action_2", 1200))] == ["Ada Okafor"]
    assert not gallery.sightings(picture("action_0", 1800))
