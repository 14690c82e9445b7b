"""Writes pictures and sound as H.264 and AAC."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.frame import PictureType

from touchline.demo.camera import Size
from touchline.demo.sound import RATE
from touchline.files import replacing

Take = Iterable[np.ndarray]
"""The RGB pictures between two cuts."""


def write_film(
    path: Path,
    takes: Iterable[Take],
    size: Size,
    fps: int,
    sound: np.ndarray | None = None,
    keyframe_s: int = 2,
) -> None:
    """The file appears only when it is whole. Each take starts on a keyframe, as in a broadcast."""
    with replacing(path) as scratch, av.open(str(scratch), "w") as container:
        options = {"preset": "ultrafast", "crf": "24", "g": str(keyframe_s * fps), "forced-idr": "1"}
        video = container.add_stream("libx264", fps, options)
        video.codec_context.width, video.codec_context.height = size
        video.codec_context.thread_type = "FRAME"
        audio = (
            container.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
            if sound is not None
            else None
        )
        count = 0
        for take in takes:
            for index, picture in enumerate(take):
                planes = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)
                frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
                frame.pts, frame.time_base = count, Fraction(1, fps)
                frame.pict_type = PictureType.NONE if index else PictureType.I
                container.mux(video.encode(frame))
                if audio and sound is not None and count % fps == 0:
                    container.mux(audio.encode(_second_of(sound, count // fps)))
                count += 1
        container.mux(video.encode())
        if audio:
            container.mux(audio.encode())


def _second_of(sound: np.ndarray, second: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(sound[None, second * RATE : (second + 1) * RATE], "fltp", "mono")
    frame.sample_rate, frame.pts, frame.time_base = RATE, second * RATE, Fraction(1, RATE)
    return frame
