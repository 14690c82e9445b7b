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


def coloured_video(path, tags=(1, 1, 1), codec="libx264", tones=(), default=0, sound="aac", seconds=2):
    """Plain green with the given colour tags, and a track of 440 Hz at each of the levels in `tones`."""
    options = {"mpegts_m2ts_mode": "1"} if path.suffix == ".m2ts" else {}
    with av.open(str(path), "w", container_options=options) as container:
        video = container.add_stream(codec, 5, _QUICK[codec])
        context = video.codec_context
        context.width, context.height, context.pix_fmt = 64, 64, "yuv420p"
        context.colorspace, context.color_primaries, context.color_trc = tags
        if codec == "libx265":
            context.codec_tag = "hvc1"
        tracks = [container.add_stream(sound, 48_000, layout="stereo") for _ in tones]
        for index, track in enumerate(tracks):
            track.metadata["language"] = ("fra", "spa")[index]
            track.disposition = av.stream.Disposition(index == default)
        planes = np.repeat(np.uint8([120, 120, 120, 120, 90, 80]), 16 * 64).reshape(96, 64)
        wave = np.sin(np.arange(9600) * 2 * np.pi * 440 / 48_000)
        for count in range(seconds * 5):
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts = count
            container.mux(video.encode(frame))
            for track, level in zip(tracks, tones, strict=True):
                block = av.AudioFrame.from_ndarray(np.float32([wave * level] * 2), "fltp", "stereo")
                block.sample_rate, block.pts = 48_000, count * 9600
                container.mux(track.encode(block))
        for stream in (video, *tracks):
            container.mux(stream.encode())
    return path


def loudness(path, ms, hertz=440):
    """How strong a tone is in the first sound track, over a tenth of a second."""
    with av.open(str(path)) as container:
        frames = list(container.decode(audio=0))
    samples = np.hstack([frame.to_ndarray()[0] for frame in frames])[
        round((ms - frames[0].time * 1000) * 48) :
    ]
    return abs(samples[:4800] @ np.exp(2j * np.pi * hertz * np.arange(4800) / 48_000)) / 2400
