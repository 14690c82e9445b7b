"""What is asked of a model and what it answers, whichever back end runs it."""

import base64
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from touchline.errors import ModelError

ANSWER_OPENS, ANSWER_CLOSES = "<answer>", "</answer>"


class BadReply(ModelError):
    """This request got no usable reply. The next one may."""


@dataclass(frozen=True)
class Prompt:
    text: str
    system: str = ""
    examples: tuple[tuple[str, str], ...] = ()
    """Requests with their ideal replies, shown as earlier turns."""
    pictures: tuple[bytes, ...] = ()
    """JPEG files."""
    choices: tuple[str, ...] = ()
    """If any, the reply must end with one of them between the answer tags."""
    most_tokens: int = 100

    @property
    def earlier_turns(self) -> list[tuple[str, str]]:
        """The role and text of each message before the request."""
        turns = [("system", self.system)] if self.system else []
        return turns + [
            turn for pair in self.examples for turn in zip(("user", "assistant"), pair, strict=True)
        ]

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"pictures": [base64.b64encode(jpeg).decode() for jpeg in self.pictures]}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Prompt":
        sequences: dict[str, Any] = {
            "examples": tuple(map(tuple, fields["examples"])),
            "pictures": tuple(map(base64.b64decode, fields["pictures"])),
            "choices": tuple(fields["choices"]),
        }
        return cls(**fields | sequences)


@dataclass(frozen=True)
class Reply:
    text: str
    scores: dict[str, float] = field(default_factory=dict)
    """The model's probability for each choice that it scored. The first is its answer."""


class Backend(Protocol):
    def reply(self, prompt: Prompt) -> Reply:
        """Raises `BadReply` if only this request failed, and `ModelError` if asking again is pointless."""
        ...

    def close(self) -> None: ...


def answer_in(text: str) -> str | None:
    """What stands between the last pair of answer tags."""
    _, opened, rest = text.rpartition(ANSWER_OPENS)
    answer, closed, _ = rest.partition(ANSWER_CLOSES)
    return answer.strip() if opened and closed else None
