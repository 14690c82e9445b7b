"""The line that a bare anchor would get if its proposed type were accepted. No model is loaded."""

import random
from dataclasses import replace

from touchline.commentary.event_brief import describe
from touchline.commentary.grammar import own_sentence
from touchline.match.match import Match
from touchline.match.review import proposal
from touchline.match.state import Moment


def proposed_line(moment: Moment, match: Match) -> str | None:
    """In English, as the window is. The line that is then written states the same, perhaps in other words."""
    if not (kind := proposal(moment.event)):
        return None
    typed = replace(moment, facts=moment.facts | {"type": kind.value}, score=None)
    brief = describe(typed, replace(match, language="en"))
    wording = own_sentence(brief, random.Random(moment.event.id))
    return brief.fill(wording) if wording else None
