"""Features that live in files of their own, and add their pages, layers and commands to the window."""

from collections.abc import Callable

from touchline_app.review.findings import Checks
from touchline_app.review.story import add_story_commands
from touchline_app.shell import Shell
from touchline_app.statistics.match_page import add_match_page
from touchline_app.vision.feature import Vision

FEATURES: tuple[Callable[[Shell], object], ...] = (
    Checks,
    Vision,
    add_match_page,
    add_story_commands,
)
"""Each is called once, as the window is built. What it returns is kept."""
