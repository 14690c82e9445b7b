"""Training examples from the user's own library: confirmed events, edited lines and pinned links."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence

from touchline.commentary.checker import faults
from touchline.commentary.event_brief import describe
from touchline.commentary.grammar import own_sentence
from touchline.languages.brief import LIVE, PLAIN, Brief
from touchline.languages.en.live_text import sentences
from touchline.links.traits import Memory, gist
from touchline.match.report import Report
from touchline.runtime.clip import Clip
from touchline.training.examples import Example, described
from touchline.training.queries import Query

_COPIES = 12
"""A library is small beside the rest of the material, so each of its events is seen this often."""
_CANDIDATES = 48


def tagged_descriptions(
    report: Report, clips: Mapping[int, Clip], hidden: Sequence[str], chance: random.Random
) -> Iterator[Example]:
    for entry in report.counted:
        brief, clip = describe(entry.moment, report.match), clips.get(entry.event.id)
        edited = None if entry.outdated else as_wording(entry.event.edited_line or "", brief)
        for copy in range(_COPIES if edited or clip else 0):
            if wording := edited or own_sentence(brief, chance):
                yield described(brief, wording, (LIVE, PLAIN)[copy % 2], clip, hidden, real=bool(edited))


def as_wording(line: str, brief: Brief) -> str | None:
    """The longest opening of the user's line that the facts support, with slots for its names."""
    slots = {brief.said(slot): slot for slot in reversed(list(brief.slots))}
    if "[TEAM]" in brief.slots:
        slots[brief.said("[TEAM]")] = "[TEAM]"
    names = "|".join(rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(slots, key=len, reverse=True))
    parts = sentences(
        re.sub(
            rf"({names or '(?!)'})|.", lambda found: slots[found[1]] if found[1] else found[0].lower(), line
        )
    )
    openings = (" ".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next((wording for wording in openings if not faults(wording, brief)), None)


def pinned_queries(report: Report, clips: Mapping[int, Clip]) -> Iterator[Query]:
    entries = [entry for entry in report.counted if entry.event.narrated]
    memories = [Memory(e.moment.facts, e.moment.elapsed, gist(clips.get(e.event.id))) for e in entries]
    for index, entry in enumerate(entries):
        first = max(0, index - _CANDIDATES)
        related = frozenset(
            row
            for row, earlier in enumerate(entries[first:index])
            if earlier.event.id in entry.event.pinned_links
        )
        if related:
            yield Query(report.match.title, memories[index], memories[first:index], related)
