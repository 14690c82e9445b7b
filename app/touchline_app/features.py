"""Features that live in files of their own, and add their pages, layers and commands to the window."""

from collections.abc import Callable

from touchline_app.shell import Shell

FEATURES: tuple[Callable[[Shell], object], ...] = ()
"""Each is called once, as the window is built. What it returns is kept."""
