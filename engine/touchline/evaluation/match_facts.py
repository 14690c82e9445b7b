"""Checks the scores, names and counts in our text against sources that the generator never saw."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from touchline.evaluation.captions import Narrated
from touchline.match.names import name_words

_BBC_GOAL = re.compile(r"(?:Goal! |Own Goal by [^\n]*?\. )[^,\n]+? (\d+), [^.\n]*? (\d+)\.(?: ([^(\n]+)\()?")
_SCORE = re.compile(r"(?<!\S)(\d+)-(\d+)\b")
_GOAL_COUNT = re.compile(r"\b(second|third|fourth|fifth) goal")
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}


def against_bbc(lines: Sequence[Narrated], corpus: Path) -> dict[str, int]:
    """Where the BBC reports the same goal of the match, the score, scorer and scorer's tally must agree."""
    counts = Counter(
        dict.fromkeys(
            ("scores checked", "scores wrong", "scorers wrong", "tallies checked", "tallies wrong"), 0
        )
    )
    for line in lines:
        report = corpus / "bbc" / _bbc_name(line.caption.match) / "commentary.txt"
        stated = _SCORE.search(line.entry.description or "")
        if not (stated and line.entry.moment.scores and report.is_file()):
            continue
        goals = {
            (int(home), int(away)): name for home, away, name in _BBC_GOAL.findall(report.read_text("utf-8"))
        }
        score = int(stated[1]), int(stated[2])
        # Many of these reports hold only the end of the match, and a few are of another fixture.
        reported = {sum(goal) for goal in goals}
        if line.report.match.result not in goals or sum(score) not in reported:
            continue
        counts.update({"scores checked": 1, "scores wrong": score not in goals})
        scorer = goals.get(score)
        if scorer and line.entry.moment.player:
            counts["scorers wrong"] += not set(name_words(scorer)) & set(name_words(line.entry.moment.player))
        if (
            scorer
            and reported >= set(range(1, sum(score)))
            and (tally := _GOAL_COUNT.search(line.entry.context or ""))
        ):
            so_far = sum(name == scorer and sum(other) <= sum(score) for other, name in goals.items())
            counts.update({"tallies checked": 1, "tallies wrong": so_far != _ORDINALS[tally[1]]})
    return dict(counts)


def _bbc_name(match: str) -> str:
    return match.replace("england_", "").replace("_", " ").replace("/", " ")
