"""Errors whose message is written for the user."""


class TouchlineError(Exception):
    """The base of every failure that the user can act on."""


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
