"""A match's commentary in another language, for an export. Nothing is stored."""

from copy import copy
from dataclasses import replace

from touchline.commentary.narrator import Narrator
from touchline.commentary.refiner import refine
from touchline.commentary.styles import style_of
from touchline.languages import language_file
from touchline.library import Library
from touchline.match.clock import format_time
from touchline.match.lines import Entry
from touchline.match.match import Language
from touchline.match.report import Report
from touchline.notices import Notice

_MOST_LISTED = 10


def retold(library: Library, report: Report, narrator: Narrator, language: Language | None) -> Report:
    """Written afresh from the facts. The user's own lines stay as they were typed."""
    if language in (None, report.match.language):
        return report
    timeline = copy(report.timeline)
    timeline.match = replace(report.match, language=language)
    blank = replace(
        report, timeline=timeline, entries=[Entry(entry.moment, None) for entry in report.entries]
    )
    style = style_of(library)
    lines = refine(library, blank, narrator.narrate(blank, {}, context=style != "brief"), style)
    return replace(blank, entries=[Entry(entry.moment, lines.get(entry.event.id)) for entry in blank.entries])


def untranslated(report: Report) -> list[Notice]:
    """A warning for lines that the user edited in another language than the report's."""
    times = [format_time(entry.moment.position) for entry in report.counted if entry.untranslated]
    name = language_file("language", report.match.language)["name"]
    listed = ", ".join(times[:_MOST_LISTED])
    text = f"lines that were edited in another language than {name} stay as typed ({len(times)}): {listed}"
    return [Notice(text, "warning")] if times else []
