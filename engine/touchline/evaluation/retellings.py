"""Real live text beside our retelling of it, for a reader to judge against the source."""

import gzip
import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from touchline.analysis import Analyser
from touchline.files import replacing
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.training.corpus import Split

_SAMPLE = 500


@dataclass(frozen=True)
class Retelling:
    match: str
    real: str
    ours: str
    """The whole default commentary of the moment."""
    description: str


def retellings(
    corpus: Path, analyser: Analyser, split: Split = "test", most: int | None = None
) -> Iterator[Retelling]:
    """Each match is imported and written as `touchline run` would, in a library of its own."""
    paths = sorted((corpus / "broadcasts" / split).glob("*/*/*/Labels-captioning.json.gz"))
    for path in paths if most is None else random.Random(0).sample(paths, most):
        with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
            plain = Path(scratch) / path.parent.name / path.stem
            plain.parent.mkdir()
            plain.write_bytes(gzip.decompress(path.read_bytes()))
            match = load(library, Request(events=[plain])).match
            for entry in analyser.analyse(library, match.id).report.counted:
                if entry.event.text and entry.generated and entry.commentary:
                    told = entry.generated.description.text
                    yield Retelling(path.parent.name, entry.event.text, entry.commentary, told)


def measure(corpus: Path, weights: Path | None, lines: Path | None) -> dict[str, int]:
    """Writes a seeded sample to `lines`. No figure here can replace reading it."""
    told = list(retellings(corpus, Analyser(weights)))
    sample = random.Random(0).sample(told, min(_SAMPLE, len(told)))
    if lines:
        with replacing(lines) as scratch:
            records = (json.dumps(asdict(each), ensure_ascii=False) + "\n" for each in sample)
            scratch.write_text("".join(records), "utf-8")
    return {
        "matches": len({each.match for each in told}),
        "comments retold": len(told),
        "sampled": len(sample),
    }
