"""What the reasoner is shown of an event: frames, the candidates, and the default ranker's evidence."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from touchline.languages.en.phrases import type_label
from touchline.match.clock import SECOND
from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player
from touchline.match.players import Question
from touchline.runtime.chat import ANSWER_CLOSES, ANSWER_OPENS, Prompt

if TYPE_CHECKING:
    import numpy as np

Frame = tuple[int, bytes]
"""A position in the video, and a JPEG."""

VERSION = 1
"""Raised when the wording changes, as stored answers and measured precision then no longer hold."""
FRAMES = 6
FRAME_BOX = (768, 432)
THOUGHT_TOKENS = 64
_USUAL_MOMENTS_S = (4, 0, -3, 7, 2, -6, *range(-15, 16))
_LONGEST_TEXT = 400
_MOST_NAMED = 3


def candidates(question: Question) -> dict[str, Player]:
    """By the name to answer with, in an order that does not give away the default ranking."""
    players = sorted(
        (candidate.player for candidate in question.ranking.candidates),
        key=lambda player: (player.side != "home", player.number or 0, player.name),
    )
    namesakes = Counter(player.name for player in players)
    return {
        p.name if namesakes[p.name] == 1 else f"{p.name} ({p.side} {p.number or index})": p
        for index, p in enumerate(players, 1)
    }


def team_of(question: Question, side: Side) -> str:
    return question.teams[SIDES.index(side)]


def moments(question: Question, count: int) -> list[int]:
    """Where evidence was seen, then where the Q-Former looked, then fixed offsets; a second apart or more."""
    if question.video_ms is None:
        return []
    seen = [
        clue.video_ms
        for candidate in question.ranking.candidates
        for clue in candidate.evidence
        if clue.video_ms is not None and clue.cue != "speech"
    ]
    attended = [ms for ms, _ in sorted(question.frame_weights, key=lambda frame: -frame[1])]
    usual = [question.video_ms + seconds * SECOND for seconds in _USUAL_MOMENTS_S]
    kept: list[int] = []
    for share, wanted in (((count + 1) // 2, seen), (count - 1, attended), (count, usual)):
        for ms in wanted:
            if len(kept) < share and ms >= 0 and all(abs(ms - other) >= SECOND for other in kept):
                kept.append(ms)
    return sorted(kept)


def jpeg(pixels: "np.ndarray") -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=88)
    return file.getvalue()


def player_prompt(question: Question, frames: Sequence[Frame]) -> Prompt:
    team = f" of {team_of(question, question.side)}" if question.side else ""
    return _prompt(question, frames, f"Which player{team} is it?", tuple(candidates(question)))


def team_prompt(question: Question, frames: Sequence[Frame]) -> Prompt:
    return _prompt(question, frames, "Which team is it?", question.teams)


def _prompt(question: Question, frames: Sequence[Frame], asked: str, choices: tuple[str, ...]) -> Prompt:
    lines = [
        *_line_ups(question),
        _labelled("So far", question.key_events),
        _labelled("Just before", [question.previous]),
        _labelled("Commentators", [" ".join(words for _, words in question.speech)[:_LONGEST_TEXT]]),
        _labelled("Frames at", [_offset(question, ms) for ms, _ in frames]),
        _labelled("Likeliest moments", _attended(question)),
        f"Event at {question.clock}: {question.text[:_LONGEST_TEXT] or type_label(question.type)}",
        *_clues(question),
        f"{asked} Reply as <think> reasons </think> {ANSWER_OPENS} name {ANSWER_CLOSES}",
    ]
    pictures = tuple(picture for _, picture in frames)
    return Prompt(
        "\n".join(filter(None, lines)), pictures=pictures, choices=choices, most_tokens=THOUGHT_TOKENS
    )


def _line_ups(question: Question) -> list[str]:
    lines = []
    for side, team, kit in zip(SIDES, question.teams, question.kits, strict=True):
        by_position: dict[str, list[str]] = {}
        for name, player in candidates(question).items():
            if player.side == side:
                listed = name if player.number is None else f"{player.number} {name}"
                by_position.setdefault(player.position or "Players", []).append(listed)
        listing = " ".join(f"{position}: {', '.join(names)}." for position, names in by_position.items())
        lines.append(f"{team}{f' in {kit}' if kit else ''}. {listing}".strip())
    return lines


def _clues(question: Question) -> list[str]:
    """Each piece of evidence once, with those whom it points to."""
    names = {player: name for name, player in candidates(question).items()}
    pointing: dict[str, list[Player]] = {}
    for candidate in question.ranking.candidates:
        for clue in candidate.evidence:
            if clue.cue != "position":  # The line-ups give it.
                pointing.setdefault(clue.words, []).append(candidate.player)
    lines = []
    for words, players in sorted(pointing.items()):
        few = len(players) <= _MOST_NAMED
        meant = {names[player] if few else team_of(question, player.side) for player in players}
        lines.append(f"Clue for {' or '.join(sorted(meant))}: {words}")
    return lines


def _attended(question: Question) -> list[str]:
    strongest = sorted(question.frame_weights, key=lambda frame: -frame[1])[:3]
    return [_offset(question, ms) for ms, _ in strongest]


def _offset(question: Question, ms: int) -> str:
    return f"{round((ms - (question.video_ms or 0)) / SECOND):+} s"


def _labelled(label: str, items: Sequence[str]) -> str:
    return f"{label}: {'; '.join(items)}" if any(items) else ""
