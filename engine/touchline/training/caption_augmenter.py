"""Builds a MatchText-style data set: each caption of a folder, with the sentence that the augmenter adds."""

import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from touchline.commentary.additions import Terse
from touchline.commentary.enricher import Enricher
from touchline.errors import InputError, OutputError
from touchline.files import replacing
from touchline.formats.log import Row
from touchline.importing import preview
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.match.event_types import KINDS
from touchline.perception.scenes import scene_facts
from touchline.perception.soccernet import ClipSource
from touchline.progress import Progress, silent
from touchline.runtime.clip import Clip
from touchline.runtime.weights import Weights

_CAPTION_FILES = ("Labels-caption*.json", "[12]_game.json")


def augment_folder(
    folder: Path, output: Path, weights: Weights, checked: bool = True, progress: Progress = silent
) -> dict[str, int]:
    """Write `<half>_game.json` in SN-Short's shape for each match, and return counts.

    Videos or feature files beside the captions are used where they exist.
    """
    files = sorted(path for pattern in _CAPTION_FILES for path in folder.rglob(pattern))
    if not files:
        raise InputError(f"{folder}: holds no {' or '.join(_CAPTION_FILES)}")
    if output.resolve().is_relative_to(folder.resolve()):
        raise OutputError(
            f"{output}: choose a folder outside {folder}, so that no caption file is overwritten"
        )
    enricher, counts = Enricher(weights), Counter(captions=0, extended=0, unsupported=0, with_pictures=0)
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "features.db") as store:
        source = ClipSource(weights.encoder, store, progress)
        for done, path in enumerate(files):
            progress("Augmenting captions", done, len(files))
            halves = defaultdict(list)
            for row in preview(path).rows:
                if row.text:
                    halves[row.period].append(row)
            for half, rows in halves.items():
                clips = source.of_half(path.parent, half, {row.ms for row in rows})
                records = _records(rows, clips, enricher, weights.encoder, checked)
                _write(output / path.parent.relative_to(folder) / f"{half}_game.json", records)
                counts.update(
                    captions=len(rows),
                    extended=sum("addition_supported" in record for record in records),
                    unsupported=sum(record.get("addition_supported") is False for record in records),
                    with_pictures=sum(row.ms in clips for row in rows),
                )
    return dict(counts)


def _records(
    rows: list[Row], clips: dict[int, Clip], enricher: Enricher, encoder: str, checked: bool
) -> list[dict[str, object]]:
    readable = {}
    for index, row in enumerate(rows):
        if terse := Terse.read(row.text):
            clip = clips.get(row.ms)
            seen = (fact.value for fact in scene_facts(clip, encoder)) if clip else ()
            readable[index] = (
                terse.seeing(next((v for v in seen if v in KINDS[terse.brief.kind].seen), None)),
                clip,
            )
    additions = dict(zip(readable, enricher.additions(list(readable.values()), checked), strict=True))
    records = []
    for index, row in enumerate(rows):
        time = "{:02}:{:02}".format(*divmod(row.ms // SECOND, 60))
        record: dict[str, object] = {"game_time": time, "query": row.text, "short-term": row.text}
        if addition := additions.get(index):
            record |= {"short-term": f"{row.text} {addition.text}", "addition_supported": addition.supported}
        records.append(record)
    return records


def _write(path: Path, records: list[dict[str, object]]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{path.parent}: cannot be written: {error.strerror}") from error
    with replacing(path) as scratch:
        scratch.write_text(json.dumps({"annotations": records}, ensure_ascii=False, indent=1), "utf-8")
