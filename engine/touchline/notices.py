"""What the engine has to tell the user. Each interface words it for itself."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

Severity = Literal["info", "warning"]
Remedy = Literal[
    "kickoff",
    "teams",
    "codes",
    "pick",
    "date",
    "competition",
    "events",
    "review",
    "result",
    "complete",
    "team_size",
]
"""What settles a matter. The command line names an option for it, and the window a dialog."""


@dataclass(frozen=True)
class Notice:
    text: str
    severity: Severity = "info"
    """A warning means that a result may be wrong or incomplete."""
    remedy: Remedy | None = None
    file: Path | None = None

    def about(self, file: Path) -> "Notice":
        return replace(self, file=file)

    def __str__(self) -> str:
        return f"{self.file}: {self.text}" if self.file else self.text
