"""Another system's output: a CSV with a column of references and a column of its own lines."""

import re
from pathlib import Path

from touchline.errors import InputError
from touchline.evaluation.text_scores import Pair, Scores, overlap, repetition, truth
from touchline.formats.log import located
from touchline.formats.source import decode
from touchline.formats.table import csv_table

_REFERENCE = re.compile("anonymi[sz]ed|reference")
_LINE = re.compile(r"predict\w*|temp_res_text|output|line|commentary")


def peer_scores(path: Path) -> Scores:
    with located(path):
        try:
            text, _ = decode(path.read_bytes())
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from error
        table = csv_table(text, lambda cells: all(_column(cells, name) for name in (_REFERENCE, _LINE)))
        if table is None:
            raise InputError("needs one column named reference or anonymized, and one named prediction")
        header = [name.strip().lower() for name in table.header]
        reference, line = _column(header, _REFERENCE), _column(header, _LINE)
        pairs = []
        for _, cells in table.lines:
            row = dict(zip(header, cells, strict=False))
            match = row.get("game") or row.get("video_path", "").rpartition("/")[0]
            if row.get(reference):
                pairs.append(Pair(match, row[reference], row.get(line) or "."))
        if not pairs:
            raise InputError(f"its {reference} column is empty")
    return {"lines": len(pairs), **overlap(pairs), **truth(pairs), **repetition(pairs)}


def _column(cells: list[str], pattern: re.Pattern[str]) -> str:
    """The one heading that fits, or nothing."""
    names = [name for cell in cells if pattern.fullmatch(name := cell.strip().lower())]
    return names[0] if len(names) == 1 else ""
