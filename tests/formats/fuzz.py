"""Fuzzes the readers with Atheris: `python tests/formats/fuzz.py FOLDER -max_total_time=3600`.

Each input is read, imported and exported. FOLDER keeps the corpus, and in `findings` one input for each
place that raised anything but a TouchlineError.
"""

import json
import random
import re
import shutil
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["touchline"]):
    from touchline.errors import TouchlineError
    from touchline.formats import listings, own_json, sportscode
    from touchline.formats.recognise import Hints
    from touchline.importing import import_previews
    from touchline.importing.previews import previews_of_bytes
    from touchline.library import Library
    from touchline.match.match import Match

ODD_VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1e308,
    float("nan"),
    "",
    "x",
    "²",
    "-5",
    "1e999",
    [],
    [[]],
    {},
    {"$ref": "1"},
]
WORD = re.compile(rb"[^,;<>\r\n\"]+")
FOLDER = Path(sys.argv[1])
LIBRARY = Library(Path(tempfile.mkdtemp()) / "fuzz.db")


def exercise(data):
    file = previews_of_bytes(data, FOLDER / "1_input", {}, Hints())[0]
    LIBRARY.db.conn.execute("BEGIN")
    try:
        match = import_previews(LIBRARY, Match(), [file]).match
        report = LIBRARY.report(import_previews(LIBRARY, match, [file]).match.id)
    finally:
        LIBRARY.db.conn.rollback()
    return [write(report) for write in (own_json.write, sportscode.write, listings.write_csv)]


def test_one_input(data):
    try:
        exercise(data)
    except TouchlineError:
        pass
    except Exception as error:
        ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "touchline" in frame.filename]
        finding = (
            FOLDER / "findings" / f"{type(error).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].name}"
        )
        if not finding.exists():
            finding.write_bytes(data)
            traceback.print_exc()


def mutate(data, largest, seed):
    """Byte changes seldom leave JSON or XML well-formed, so most changes swap one value for another."""
    rng = random.Random(seed)
    if rng.random() < 0.7:
        with suppress(ValueError, IndexError, RecursionError):
            return (swap_json(data, rng) if data[:1] == b"{" else swap_word(data, rng))[:largest]
    return atheris.Mutate(data, largest)


def swap_word(data, rng):
    words = list(WORD.finditer(data))
    old, other = rng.choice(words), rng.choice(words)[0]
    new = rng.choice([other, str(rng.choice(ODD_VALUES)).encode(), atheris.Mutate(old[0], 40)])
    return data[: old.start()] + new + data[old.end() :]


def swap_json(data, rng):
    document = json.loads(data)
    slots, nodes = [], [document]
    for node in nodes:
        keys = list(node) if isinstance(node, dict) else range(len(node))
        slots += [(node, key) for key in keys]
        nodes += [node[key] for key in keys if isinstance(node[key], dict | list)]
    (node, key), (source, other) = rng.choice(slots), rng.choice(slots)
    changed = atheris.Mutate(str(node[key]).encode()[:80], 80).decode(errors="ignore")
    node[key] = rng.choice([rng.choice(ODD_VALUES), json.loads(json.dumps(source[other])), changed])
    if rng.random() < 0.2:
        del node[key]
    return json.dumps(document).encode()


if __name__ == "__main__":
    corpus = FOLDER / "corpus"
    shutil.copytree(Path(__file__).with_name("samples"), corpus, dirs_exist_ok=True)
    (FOLDER / "findings").mkdir(exist_ok=True)
    for name in ("events.csv", "sportscode.xml"):
        for number, text in enumerate(exercise((corpus / name).read_bytes())):
            (corpus / f"export-{number}-{name}").write_text(text, "utf-8")
    flags = ["-max_len=12000", "-timeout=60", "-print_final_stats=1", f"-artifact_prefix={FOLDER}/findings/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags, *sys.argv[2:]], test_one_input, custom_mutator=mutate)
    atheris.Fuzz()
