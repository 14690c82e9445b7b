"""Another system's output: a CSV with the reference in `anonymized` and its own line in the last column."""

import csv
import io
from pathlib import Path

from touchline.errors import InputError
from touchline.evaluation.text_scores import Pair, Scores, overlap, repetition, truth
from touchline.formats.source import decode

_REFERENCE_COLUMNS = ("anonymized", "anonymised", "reference")


def peer_scores(path: Path) -> Scores:
    try:
        reader = csv.DictReader(io.StringIO(decode(path.read_bytes())[0], newline=""))
        reader.fieldnames = [name.strip().lower() for name in reader.fieldnames or ()]
        rows = list(reader)
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: cannot be read: {error}") from error
    reference = next((name for name in _REFERENCE_COLUMNS if name in reader.fieldnames[:-1]), None)
    if reference is None or not rows:
        raise InputError(
            f"{path}: needs a column named anonymized or reference, and the system's line in the last"
        )
    pairs = [
        Pair(
            row.get("game") or row.get("video_path", "").rpartition("/")[0],
            row[reference],
            row[reader.fieldnames[-1]] or ".",
        )
        for row in rows
        if row[reference]
    ]
    return {"lines": len(pairs), **overlap(pairs), **truth(pairs), **repetition(pairs)}
