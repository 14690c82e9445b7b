"""Videos whose every frame shows its own time, so that tests need not trust the container."""

from fractions import Fraction

import av
import numpy as np

_ROWS, _COLUMNS = 4, 6
_QUICK = {
    "libx264": {"preset": "veryfast", "x264-params": "scenecut=0:bframes=3:b-adapt=0"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none:scenecut=0"},
    "libsvtav1": {"preset": "12"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8"},
}


def time_picture(ms, size=(96, 64)):
    """The time in binary, as a grid of black and white cells."""
    cells = (ms >> np.arange(_ROWS * _COLUMNS) & 1).astype(np.uint8).reshape(_ROWS, _COLUMNS) * 255
    rows, columns = np.arange(size[1]) * _ROWS // size[1], np.arange(size[0]) * _COLUMNS // size[0]
    return np.repeat(cells[rows][:, columns, None], 3, axis=2)


def drawn_ms(pixels):
    """Read the time back from RGB pixels of any size."""
    rows = ((np.arange(_ROWS) + 0.5) * pixels.shape[0] / _ROWS).astype(int)
    columns = ((np.arange(_COLUMNS) + 0.5) * pixels.shape[1] / _COLUMNS).astype(int)
    return int((pixels[rows][:, columns, 1].ravel() > 127) @ (1 << np.arange(_ROWS * _COLUMNS)))


def timed_video(
    path,
    seconds=10,
    rate=25,
    *,
    times=None,
    tick=None,
    codec="libx264",
    pix_fmt="yuv420p",
    size=(96, 64),
    keyframe_every=50,
    start_s=0,
    first_drawn_ms=0,
    rotation=0,
    sound=False,
    options=None,
    container_options=None,
):
    """`times` lists each frame's time in seconds, for variable rates; `start_s` shifts the timestamps."""
    rate = Fraction(rate)
    tick = tick or (1 / rate if times is None else Fraction(1, 24000))
    times = [index / rate for index in range(int(seconds * rate))] if times is None else times
    with av.open(str(path), "w", container_options=container_options or {}) as container:
        settings = {**_QUICK.get(codec, {}), "g": str(keyframe_every), **(options or {})}
        video = container.add_stream(codec, rate, settings)
        context = video.codec_context
        context.width, context.height, context.pix_fmt = *size, pix_fmt
        context.time_base = video.time_base = tick
        if rotation:
            video.set_display_rotation(rotation)
        if sound:
            _add_silence(container, start_s, float(times[-1]))
        for time in times:
            picture = np.rot90(time_picture(first_drawn_ms + round(time * 1000), size), -rotation // 90)
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
            frame.pts, frame.time_base = round((time + start_s) / tick), tick
            container.mux(video.encode(frame))
        container.mux(video.encode())
    return path


def _add_silence(container, start_s, seconds, rate=8000):
    audio = container.add_stream("aac", rate, layout="mono")
    frame = av.AudioFrame.from_ndarray(np.zeros((1, int(seconds * rate)), np.float32), "fltp", "mono")
    frame.sample_rate, frame.pts, frame.time_base = rate, start_s * rate, Fraction(1, rate)
    container.mux([*audio.encode(frame), *audio.encode()])
