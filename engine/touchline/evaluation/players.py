"""How well players are named on MatchTime's lines, from line-ups, speech and context with no pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from touchline.match.facts import SPOKEN_CONFIDENCE, Side
from touchline.match.lineups import Player
from touchline.match.players import Question, Ranking
from touchline.players.questions import questions_of
from touchline.players.ranker import Ranker
from touchline.training.corpus import held_out
from touchline.training.players.corpus import Puzzle, caption_puzzles
from touchline.training.players.settings import Given, pose
from touchline_resources import PLAYERS

Figures = dict[str, dict[str, float]]
Scored = tuple[Ranking, Player | None, Side | None]
"""A ranking and the truth. A player whom the line-up lacks is None, and so is always missed."""

_SETTINGS = {
    "no other event named": Given(),
    "previous line, goals and cards named": Given("previous"),
    "all earlier lines named": Given("earlier"),
    "team given": Given(team=True),
    "team given, all earlier lines named": Given("earlier", team=True),
    "without speech": Given(speech=False),
    "without positions": Given(positions=False),
    "without the line's details": Given(details=False),
    "without substitutions": Given(substitutions=False),
    "surnames only": Given(surnames=True),
    "times off by 17 s": Given(drift_ms=21_000),
}
_COVERAGES = (5, 10, 20, 30, 50, 75)


def measure(corpus: Path, folder: Path = PLAYERS) -> Figures:
    puzzles = caption_puzzles(corpus, "test")
    runs: dict[str, list[Scored]] = {label: [] for label in _SETTINGS}
    for puzzle in puzzles:
        for label, given in _SETTINGS.items():
            runs[label] += _scored(puzzle, given, folder)
    figures = {label: scores(run) for label, run in runs.items()}
    figures["without other events"] = scores(
        [row for p in puzzles for row in _scored(p, Given(), folder, alone=True)]
    )
    figures["nearest spoken name"] = {
        "Player@1": _percent([hit for puzzle in puzzles for hit in _nearest(puzzle)])
    }
    surest = sorted(
        runs["no other event named"],
        key=lambda row: -max((c.probability for c in row[0].candidates), default=0),
    )
    figures["precision by coverage"] = {
        f"{share}%": _percent([_among(row, 1) for row in surest[: len(surest) * share // 100]])
        for share in _COVERAGES
    }
    figures["measured on"] = {
        "matches": len(puzzles),
        "lines": len(surest),
        "not in the line-up": sum(row[1] is None for row in surest),
    }
    return figures


def scores(run: Sequence[Scored]) -> dict[str, float]:
    names = [_among(row, 1) for row in run if row[0].player_confidence >= SPOKEN_CONFIDENCE]
    teams = [
        ranking.side == side
        for ranking, _, side in run
        if side and ranking.side_confidence >= SPOKEN_CONFIDENCE
    ]
    return {
        "Player@1": _percent([_among(row, 1) for row in run]),
        "Player@3": _percent([_among(row, 3) for row in run]),
        "Team": _percent([ranking.side == side for ranking, _, side in run]),
        "names stated": len(names),
        "names right": sum(names),
        "teams stated": len(teams),
        "teams right": sum(teams),
    }


def questions(
    corpus: Path, split: Literal["train", "validation", "test"]
) -> Iterator[tuple[Question, Player]]:
    """Single-player lines and their answers. The default ranker has learned from all but `test`."""
    for puzzle in caption_puzzles(corpus, "test" if split == "test" else "train"):
        if split == "test" or held_out(puzzle.name) == (split == "validation"):
            situation, told, answers = pose(puzzle, Given())
            for question, answer in zip(questions_of(Ranker(situation, told), {}), answers, strict=True):
                if answer.single and answer.player is not None:
                    yield question, situation.match.squad[answer.player]


def _scored(puzzle: Puzzle, given: Given, folder: Path, alone: bool = False) -> list[Scored]:
    situation, told, answers = pose(puzzle, given)
    if alone:
        # Events that count as told are not guessed at, and these tell nothing.
        told = replace(told, players=0 * told.players, visible=np.ones((len(answers), len(answers)), bool))
    rankings = Ranker(situation, told, folder=folder).rankings(explained=0)
    return [
        (ranking, None if answer.player is None else situation.match.squad[answer.player], answer.side)
        for ranking, answer in zip(rankings, answers, strict=True)
        if answer.single
    ]


def _nearest(puzzle: Puzzle) -> Iterator[bool]:
    situation, _, answers = pose(puzzle, Given())
    talk = situation.talk
    players = talk.whose[:, :-2].any(1)
    for second, answer in zip(situation.seconds, answers, strict=True):
        if answer.single:
            gaps = np.abs(talk.word_s[talk.first[players]] - second)
            yield bool(len(gaps)) and talk.whose[players][gaps.argmin()].argmax() == answer.player


def _among(row: Scored, count: int) -> bool:
    return row[1] in [candidate.player for candidate in row[0].candidates[:count]]


def _percent(hits: Sequence[bool]) -> float:
    return round(100 * float(sum(hits)) / max(len(hits), 1), 1)
