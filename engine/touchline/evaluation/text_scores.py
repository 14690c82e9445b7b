"""Scores for a set of anonymised lines against their references, ours and a peer's alike."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

from touchline.commentary.notable_facts import notable
from touchline.languages.en.live_text import read, sentences
from touchline.languages.en.masks import mask
from touchline.languages.en.vocabulary import supported

Scores = dict[str, float | None]


@dataclass(frozen=True)
class Pair:
    match: str
    reference: str
    line: str


def overlap(pairs: Sequence[Pair], meteor: bool = True) -> Scores:
    """pycocoevalcap on the raw strings, times 100, as MatchTime reports. METEOR needs Java."""
    references = {index: [" ".join(pair.reference.split())] for index, pair in enumerate(pairs)}
    lines = {index: [" ".join(pair.line.split())] for index, pair in enumerate(pairs)}
    bleu = Bleu(4).compute_score(references, lines, verbose=0)[0]
    found = {
        "BLEU-1": bleu[0],
        "BLEU-4": bleu[3],
        "METEOR": Meteor().compute_score(references, lines)[0] if meteor and shutil.which("java") else None,
        "ROUGE-L": Rouge().compute_score(references, lines)[0],
        "CIDEr": Cider().compute_score(references, lines)[0],
    }
    return {name: None if value is None else round(100 * float(value), 1) for name, value in found.items()}


def truth(pairs: Sequence[Pair]) -> Scores:
    """Reads both texts with our own reader, so for our lines it is not independent of the checker."""
    typed = same_type = unsupported = wanted = covered = 0
    for pair in pairs:
        given, said = (read(mask(text)).details for text in (pair.reference, pair.line))
        if "type" not in given:
            continue
        given_tokens, said_tokens = _tokens(given), _tokens(said)
        typed += 1
        same_type += said.get("type") == given["type"]
        unsupported += not said_tokens <= supported(given_tokens)
        wanted += len(given_tokens)
        covered += len(given_tokens & supported(said_tokens))
    return {
        "right event %": percent(same_type, typed),
        "lines with an unsupported claim %": percent(unsupported, typed),
        "fact coverage %": percent(covered, wanted),
    }


def repetition(pairs: Sequence[Pair]) -> Scores:
    """The pairs must be in match order."""
    matches = defaultdict(list)
    for pair in pairs:
        matches[pair.match].append(mask(pair.line))
    shares, twice_running = [], 0
    for lines in matches.values():
        counts = Counter(part for line in lines for part in sentences(line.text))
        shares.append(percent(max(counts.values()), counts.total()) or 0.0)
        by_type = defaultdict(list)
        for line in lines:
            by_type[read(line).details.get("type")].append(line.text)
        twice_running += sum(
            first == second for texts in by_type.values() for first, second in pairwise(texts)
        )
    return {
        "commonest sentence in the worst match %": max(shares),
        "wordings repeated twice running": twice_running,
    }


def percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _tokens(details: dict[str, str]) -> set[str]:
    facts = notable(details) | {"type": details.get("type", "anchor")}
    return {f"{name}={value}" for name, value in facts.items()}
