"""How long jobs report to whoever started them."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (stage, done, total); total is 0 when unknown. Raise `Cancelled` in it to stop the job."""


def silent(stage: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
