"""Transcribes one video file. It runs as a child, since torch may not share a process with FAISS."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from touchline.match.clock import SECOND
from touchline.match.speech import Utterance, without_loops
from touchline.progress import Progress
from touchline.runtime.children import serve
from touchline.video.audio import mono_blocks

Lines = list[tuple[int, int, str]]


def transcribe(
    model: str, path: Path, heard_ms: int, end_ms: int, progress: Progress
) -> Iterator[tuple[int, Lines]]:
    """After each window, how far the file has been heard and the new lines. Only that window is in memory."""
    from touchline.torch_jobs.whisper import RATE, WINDOW_MS, Whisper

    whisper, per_ms = Whisper(model, progress), RATE // SECOND
    blocks = _after(mono_blocks(path, RATE, end_ms), heard_ms * per_ms)
    samples = np.zeros(0, np.float32)
    recent: list[Utterance] = []
    while heard_ms < end_ms:
        progress(f"Transcribing {path.name} (s)", heard_ms // SECOND, end_ms // SECOND)
        held, count = [samples], len(samples)
        while count < WINDOW_MS * per_ms and (block := next(blocks, None)) is not None:
            held.append(block)
            count += len(block)
        samples = np.concatenate(held)
        hearing = whisper.hear(samples[: WINDOW_MS * per_ms])
        lines = [Utterance(heard_ms + s.start_ms, heard_ms + s.end_ms, s.text) for s in hearing.lines]
        fresh = [said for said in without_loops([*recent, *lines]) if said not in recent]
        recent, samples = lines[-2:], samples[hearing.used_ms * per_ms :]
        heard_ms = heard_ms + hearing.used_ms if count >= WINDOW_MS * per_ms else end_ms
        yield heard_ms, [(said.start_ms, said.end_ms, said.text) for said in fresh]


def _after(blocks: Iterator[np.ndarray], skipped: int) -> Iterator[np.ndarray]:
    for block in blocks:
        if len(block) > skipped:
            yield block[skipped:]
        skipped = max(skipped - len(block), 0)


if __name__ == "__main__":
    name, video, start, end = sys.argv[1:]
    serve(
        lambda progress, _: transcribe(name, Path(video), int(start), int(end), progress), "Starting Whisper"
    )
