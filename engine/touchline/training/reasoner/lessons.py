"""Answer-guided reasoning: a path to each known answer, written by a model that is told it, or by rule."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from touchline.files import replacing
from touchline.languages.en.phrases import type_label
from touchline.llm.cases import Case
from touchline.llm.client import Client
from touchline.llm.reasoner_prompt import player_prompt, team_of, team_prompt
from touchline.match.names import name_words
from touchline.runtime.chat import ANSWER_CLOSES, ANSWER_OPENS, Prompt

_TEAM_QUESTION_EVERY = 5
_GUIDANCE = (
    "The answer is {answer}. Write, in at most 35 words, the reasoning that finds it: the moment that "
    "matters, which side has the ball, any number, name or face, then position and the event before. Use "
    "only clues that are there, and write as if you had not been told. Reply with the reasoning alone."
)
_GIVEAWAYS = ("the answer is", "correct answer", "was told", "been told", "you said", "<")
_MOST_WORDS = 42


@dataclass(frozen=True)
class Lesson:
    prompt: Prompt
    answer: str
    reasoning: str
    teammates: tuple[str, ...]
    """The choices that are on the right side."""
    key: str
    taught: bool = False
    """Whether a model wrote the reasoning."""

    @property
    def completion(self) -> str:
        return f"<think> {self.reasoning} </think> {ANSWER_OPENS} {self.answer} {ANSWER_CLOSES}"


def player_lesson(case: Case) -> Lesson:
    """An answer outside the choices is kept for scoring, where it counts as a miss."""
    prompt = player_prompt(case.question, case.frames)
    return Lesson(prompt, case.answer or "", _by_rule(case), case.teammates, case.key)


def training_lessons(cases: Iterable[Case], teacher: Client | None) -> Iterator[Lesson]:
    """As in the paper, the team is also asked for on its own."""
    for index, case in enumerate(case for case in cases if case.answer):
        lessons = [player_lesson(case)]
        if case.question.side is None and index % _TEAM_QUESTION_EVERY == 0:
            team = team_of(case.question, case.truth.side)
            reasoning = f"{_by_rule(case)} That player is with {team}."
            lessons.append(
                Lesson(team_prompt(case.question, case.frames), team, reasoning, (team,), case.key)
            )
        yield from (_taught(lesson, teacher, case.match_id) if teacher else lesson for lesson in lessons)


def _by_rule(case: Case) -> str:
    """Of all the evidence, that which bears the answer out."""
    truth, question = case.truth, case.question
    own = [
        clue
        for candidate in question.ranking.candidates
        if (candidate.player.side, candidate.player.name) == (truth.side, truth.name)
        for clue in candidate.evidence
        if clue.cue != "position"
    ]
    steps = [clue.words.rstrip(".") for clue in own[:2]]
    if case.seen and all(clue.cue != "number" for clue in own):
        steps.insert(0, f"{case.seen} is in the frames")
    if not steps:
        role, team = (truth.position or "player").lower(), team_of(question, truth.side)
        steps = [f"No clue settles this {type_label(question.type)}. A {role} of {team} fits"]
    return " ".join(f"{step}." for step in steps)


def _taught(lesson: Lesson, teacher: Client, match_id: int | None) -> Lesson:
    """The teacher's reasoning is kept if it arrives at the answer without admitting that it was given."""
    shown = lesson.prompt.text.rpartition(" Reply as ")[0]
    guided = replace(lesson.prompt, text=f"{shown}\n{_GUIDANCE.format(answer=lesson.answer)}", choices=())
    reply = teacher.ask(guided, match_id)
    words = reply.text.split() if reply else []
    text = " ".join(words)
    arrives = set(name_words(lesson.answer)[-1:]) <= set(name_words(text))
    if arrives and 8 <= len(words) <= _MOST_WORDS and not any(tell in text.lower() for tell in _GIVEAWAYS):
        return replace(lesson, reasoning=text, taught=True)
    return lesson


def save_lessons(path: Path, lessons: Iterable[Lesson]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for lesson in lessons:
            print(json.dumps(vars(lesson) | {"prompt": lesson.prompt.as_json()}), file=file)


def read_lessons(path: Path) -> list[Lesson]:
    with path.open(encoding="utf-8") as file:
        return [Lesson(**row | {"prompt": Prompt.from_json(row["prompt"])}) for row in map(json.loads, file)]
