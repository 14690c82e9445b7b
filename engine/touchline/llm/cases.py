"""Events whose player is known, asked as if it were not: what the reasoner learns from and is measured on."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from touchline.errors import VideoError
from touchline.library import Library
from touchline.llm.reasoner_prompt import FRAME_BOX, Frame, candidates, jpeg, moments
from touchline.match.events import digest
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.match.players import Question
from touchline.progress import Progress, silent


@dataclass(frozen=True)
class Case:
    question: Question
    frames: tuple[Frame, ...]
    truth: Player
    match_id: int | None = None
    """In the library, if it came from there."""
    seen: str = ""
    """What the frames are known to show of the player."""

    @property
    def answer(self) -> str | None:
        """None if the line-up does not have the player on the pitch."""
        truth = self.truth.side, self.truth.name
        return next(
            (name for name, p in candidates(self.question).items() if (p.side, p.name) == truth), None
        )

    @property
    def teammates(self) -> tuple[str, ...]:
        """The candidates on the right side."""
        return tuple(name for name, p in candidates(self.question).items() if p.side == self.truth.side)

    @property
    def key(self) -> str:
        """Tells an event that a model was trained on, even in another library."""
        return digest(self.question.teams, self.question.clock, self.truth.name)


def frames_of(match: Match, question: Question, count: int) -> tuple[Frame, ...]:
    """Fewer, or none, where the video is missing or damaged."""
    wanted = moments(question, count) if match.videos else []
    if not wanted:
        return ()
    from touchline.video.frames import MatchFrames

    frames = []
    with closing(MatchFrames(match, memory_bytes=0)) as video:
        for ms in wanted:
            try:
                if still := video.at(ms):
                    frames.append((ms, jpeg(still.pixels(*FRAME_BOX))))
            except VideoError:
                continue
    return tuple(frames)


def library_cases(library: Library, frames: int, progress: Progress = silent) -> Iterator[Case]:
    """The confirmed events whose player came from the user or a feed, match by match."""
    from touchline.players.namer import solved_questions

    for match in library.matches():
        for question, truth in solved_questions(library, match.id, progress):
            yield Case(question, frames_of(match, question, frames), truth, match.id)
