"""Errors whose message is written for the user."""

from touchline.notices import Remedy


class TouchlineError(Exception):
    """The base of every failure that the user can act on."""

    def __init__(self, message: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class InputError(TouchlineError):
    """A file or a typed value cannot be used."""


class VideoError(InputError):
    """A video cannot be opened or decoded."""


class OutputError(TouchlineError):
    """A result cannot be written."""


class ModelError(TouchlineError):
    """A model cannot be fetched, loaded or used with these inputs."""


class LibraryError(TouchlineError):
    """The library cannot be opened or changed."""


class Cancelled(TouchlineError):
    """Raised by a progress callback to stop the work."""
