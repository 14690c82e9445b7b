"""The whole-match scan: its speed, and whether its memory grows with the video."""

import tempfile
import time
from pathlib import Path
from typing import Any

from touchline.bench.processes import run_function


def measure(video: str) -> dict[str, Any]:
    """For a silent video from `footage.long_video`, which is given sound first."""
    run = run_function(__name__, "time_scan", video=run_function(__name__, "with_sound", video=video).result)
    return {**run.result, "peak_mb": run.peak_mb}


def with_sound(video: str) -> str:
    """A copy beside the video, with a stereo track of noise as costly to decode as a broadcast's."""
    import av
    import numpy as np

    from touchline.files import replacing

    path, rate = Path(video).with_stem(Path(video).stem + "-sound"), 48_000
    if path.exists():
        return str(path)
    noise = np.random.default_rng(0).normal(0, 0.05, (2, 10 * rate)).astype(np.float32)
    with av.open(video) as source, replacing(path) as scratch, av.open(str(scratch), "w") as target:
        pictures = target.add_stream_from_template(source.streams.video[0])
        sound = target.add_stream("aac", rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(noise, "fltp", "stereo")
        frame.sample_rate, frame.pts = rate, 0
        loop, count = [bytes(packet) for packet in sound.encode(frame)], 0
        for packet in source.demux(video=0):
            if packet.dts is None:
                continue
            while count * 1024 < packet.dts * packet.time_base * rate:
                copy = av.Packet(loop[count % len(loop)])
                copy.stream, copy.time_base = sound, sound.codec_context.time_base
                copy.pts = copy.dts = count * 1024
                target.mux(copy)
                count += 1
            packet.stream = pictures
            target.mux(packet)
    return str(path)


def time_scan(video: str) -> dict[str, float]:
    """Loading the models and storing the result are included."""
    from touchline.library import Library
    from touchline.match.clock import MINUTE, SECOND
    from touchline.match.match import Match
    from touchline.perception.scanner import scan_match
    from touchline.video.probe import probe

    match = Match(videos=(probe(Path(video)).part,))
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch, "scan.db")) as library:
        started, worked = time.perf_counter(), time.process_time()
        scan = scan_match(library, match)
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - worked
    return {
        "minutes": match.duration_ms / MINUTE,
        "seconds": seconds,
        "cpu_seconds": cpu_seconds,
        "times_real_time": match.duration_ms / SECOND / seconds,
        "shots": len(scan.shots),
    }
