"""What the checker found in a log: a repair that it made, or a question, each with its remedies."""

from dataclasses import dataclass
from typing import Literal

from touchline.match.events import Event
from touchline.notices import Notice, Remedy

CHECKED = "@checked"
"""The label group of the kinds of finding that the user has overruled for an event."""
WHISTLE = "@whistle"
"""The label group that says what a period's end was called in its file: `half` or `match`."""
RULING = ("@ruling", "goal")
"""The label of a row whose own word is that a goal was ruled out, so that it may speak of the row before."""

Action = Literal["edit", "delete", "keep", "complete", "teams", "swap", "whistle", "open"]
"""Set facts of the event, delete it, or vouch for it; vouch that the log has every goal; confirm or swap
the sides; end the match after the event; or show the event or the set-up, where no one click will do."""


@dataclass(frozen=True)
class Fix:
    label: str
    action: Action
    facts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    asks: bool = False
    """Something is left unsaid until it is settled. Otherwise it tells of a repair."""
    event_id: int | None = None
    fixes: tuple[Fix, ...] = ()
    remedy: Remedy | None = None

    @property
    def notice(self) -> Notice:
        return Notice(self.text, "warning" if self.asks else "info", self.remedy)


def edit(label: str, **facts: str) -> Fix:
    return Fix(label, "edit", tuple(facts.items()))


def is_checked(event: Event, kind: str) -> bool:
    return (CHECKED, kind) in event.labels
