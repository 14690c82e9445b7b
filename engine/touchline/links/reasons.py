"""The plain reason shown on a link."""

from functools import lru_cache

from touchline.languages.slots import Phrase, Value, event_label, person, team, when
from touchline.languages.wordbook import Wordbook
from touchline.match.match import Language, Match
from touchline.match.state import Moment


def reason(now: Moment, earlier: Moment, match: Match, tie: str) -> str:
    """For example `The assist: cross, Ada Okafor, moments earlier`. `tie` names a `why_` fragment."""
    who = person(earlier.player) if earlier.player else earlier.side and team(match, earlier.side)
    what = event_label(earlier.type)
    if (earlier.type, earlier.facts.get("outcome")) == ("goal", "disallowed"):
        what = Phrase("type_disallowed_goal")
    elif (earlier.type, earlier.facts.get("reason")) == ("foul", "handball"):
        what = Phrase("type_handball")
    return _reason(match.language, tie, what, who, when(earlier, now, match.periods))


@lru_cache(maxsize=1 << 15)
def _reason(language: Language, tie: str, *parts: Value | None) -> str:
    words = Wordbook(language).words
    return f"{words(Phrase(f'why_{tie}'))}: {', '.join(words(part) for part in parts if part)}"
