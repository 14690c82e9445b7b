"""The model-labelled frames of the corpus. The project holds their labels, and none of the pictures."""

import csv
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import av

import touchline_resources
from touchline.video.reader import VideoReader

Row = dict[str, str]


def frame_labels(topic: str, part: str) -> list[Row]:
    """The rows of a topic's `labels.csv` that are for `tuning`, or for `test`."""
    with (touchline_resources.FOLDER / topic / "labels.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["part"] == part]


def view_labels(part: str) -> list[Row]:
    """The scene head's frames, and more of the nearer views, which those hold few of."""
    rows = [row for topic in ("scenes", "views") for row in frame_labels(topic, part) if row["view"]]
    return sorted(rows, key=lambda row: (row["file"], int(row["ms"])))


def decoded(corpus: Path, rows: list[Row]) -> Iterator[tuple[Row, av.VideoFrame]]:
    """Each file's rows must be together, and in time order."""
    for name, of_file in groupby(rows, key=lambda row: row["file"]):
        with VideoReader(corpus / name) as reader:
            frames = reader.container.decode(reader.stream)
            for row in of_file:
                yield row, next(frame for frame in frames if reader.time_of(frame) >= int(row["ms"]))
