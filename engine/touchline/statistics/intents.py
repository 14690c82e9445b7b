"""What a question asks for, from the tokens that are left when its names and limits are taken out."""

import re
from collections.abc import Iterator

from touchline.statistics import questions
from touchline.statistics.parser import letters
from touchline.statistics.parts import Parts
from touchline.statistics.questions import (
    DISCIPLINE,
    MEASURES,
    OUTCOMES,
    PROFILE,
    RECORD,
    Form,
    NotUnderstood,
)
from touchline.statistics.tokens import Token, lexicon

_LISTED = ("yellow_cards", "red_cards", "cards", "free_kicks", "penalties")
_OF_MATCHES = OUTCOMES | {"played", "clean_sheets", "appearances", "starts"}


def intent(parts: Parts) -> tuple[Form, tuple[str, ...]]:
    """The form of the answer and its measures. `goals against Northfield` makes Northfield the subject."""
    tokens, shape = parts.rest, letters(parts.rest)
    kinds, reports = {token.kind for token in tokens}, {t.value for t in tokens if t.kind == "report"}
    named = list(dict.fromkeys(_measures(tokens)))
    if "summary" in reports:  # `a summary of` adds nothing to what it is a summary of.
        reports = reports - {"summary"} or (
            set() if named or parts.last or "match" in kinds else {"statistics"}
        )
    if "between" in kinds or (shape.startswith("w") and named != ["born"]):
        raise NotUnderstood(f"it is not clear what {'between' if 'W' in shape else 'when'!r} refers to")
    faced = "yG" in shape and not named and not parts.opponent and kinds & {"who", "list"}
    if ("G" in shape and not faced) or (parts.opponent and not (parts.team or parts.players)):
        named = _turned_round(parts, named, reports)
    if not (parts.team or parts.players):
        raise NotUnderstood("the question names no team or player")
    if set(named) & set(PROFILE):
        if not parts.players or set(named) - set(PROFILE) or reports:
            raise NotUnderstood("ask for a player's details and for statistics separately")
        return "profile", tuple(named)
    if "goals" in named and any(token.text.startswith("involved") for token in tokens):
        raise NotUnderstood("ask for goals, for assists, or for goals and assists")
    counted = re.search("(?<!N)C+(.)", shape)
    if counted and (counted[1] == "p" or (counted[1] == "M" and set(named) - _OF_MATCHES)):
        raise NotUnderstood(f"{'players' if counted[1] == 'p' else 'such matches'} cannot be counted")
    form, measures = _form(parts, named, kinds, reports)
    if form != "appearances":
        for name in measures:
            if name not in MEASURES or ((parts.players or form == "leader") and not MEASURES[name].role):
                whose = "player" if parts.players or form == "leader" else "team"
                raise NotUnderstood(f"{name.replace('_', ' ')} cannot be asked of a {whose}")
    if parts.players and (parts.last or parts.first or form in ("average", "leader") or "who" in kinds):
        raise NotUnderstood("ask about a player over a season or between dates")
    return form, measures


def _form(parts: Parts, named: list[str], kinds: set[str], reports: set[str]) -> tuple[Form, tuple[str, ...]]:
    if named and reports & {"results", "form"} and not set(named) <= set(RECORD):
        raise NotUnderstood("ask for results and for other figures separately")
    if kinds & {"most", "average"}:
        leads = "most" in kinds and ("who" in kinds or any("scorer" in token.text for token in parts.rest))
        if len(named) != 1 or not (leads or "most" not in kinds) or kinds >= {"most", "average"}:
            raise NotUnderstood("ask who has the most of one thing for a team, or for one average")
        return "leader" if leads else "average", tuple(named)
    if "discipline" in reports or {*DISCIPLINE} <= set(named) <= {*DISCIPLINE, "cards"} or (
        "cards" in named and len(named) > 1
    ):  # fmt: skip
        others = [name for name in named if name not in (*DISCIPLINE, "cards")]
        if "cards" in named and len(named) == 2 and not others and "discipline" not in reports:
            raise NotUnderstood("ask for yellow cards, red cards or all cards")
        summed = "count" in kinds and not others and ("cards" in named or "total" in kinds)
        return "count", ("cards",) if summed else (*DISCIPLINE, *others)
    if "statistics" in reports and (not named or len(named) > 1):
        usual = questions.PLAYER_STATISTICS if parts.players else questions.TEAM_STATISTICS
        return "count", tuple(dict.fromkeys((*usual, *named)))
    if parts.players:
        if (
            set(named) <= {"appearances", "starts"}
            and len(named) < 2
            and (named or kinds & {"match", "play"})
        ):
            return (
                ("count", questions.PLAYER_STATISTICS) if reports else ("appearances", (*named, "played")[:1])
            )
        named = named or (list(questions.PLAYER_STATISTICS) if reports or "how" in kinds else [])
    elif named == ["appearances"] or (not named and "count" in kinds and kinds & {"match", "play"}):
        named = ["played"]
    elif (not named or OUTCOMES.issubset(named)) and (
        (parts.last and "record" not in reports and "count" not in kinds)
        or (not named and reports == {"results"})
    ):
        return "results", RECORD
    elif len(OUTCOMES & set(named)) > 1 or (not named and (reports or "how" in kinds)):
        return "count", tuple(dict.fromkeys((*RECORD, *named)))
    elif not named and kinds & {"match", "play"}:
        return "list", ("played",)
    if not named:
        raise NotUnderstood("the question does not say what to count")
    itemised = "aN" in letters(parts.rest) and named[0] in _LISTED  # what were the bookings
    lists = (
        len(named) == 1
        and not kinds & {"count", "total"}
        and (itemised or kinds & {"list", "who", "players"})
    )
    return "list" if lists else "count", tuple(named)


def _measures(tokens: list[Token]) -> Iterator[str]:
    """A noun and its verbs between each `and`; a clause that lacks one borrows it from a neighbour."""
    clauses: list[tuple[list[str], list[str]]] = [([], [])]
    for token in tokens:
        nouns, verbs = clauses[-1]
        if token.kind == "and" or (token.kind == "comma" and (nouns or set(verbs) & {"win", "draw", "lose"})):
            clauses.append(([], []))
        elif token.kind in ("noun", "verb"):
            (nouns if token.kind == "noun" else verbs).append(token.value)
    clauses = [clause for clause in clauses if any(clause)]
    table, noun = lexicon()["verbs"], "-"
    if any(token.value == "discipline" for token in tokens):  # action taken, sanctions received
        clauses = [clause for clause in clauses if clause[0] or set(clause[1]) - {"take", "show", "receive"}]
    for index, (nouns, verbs) in enumerate(clauses):
        if len(distinct := set(nouns) - {"cards"} or set(nouns)) > 1:
            raise NotUnderstood(f"{' of '.join(sorted(distinct)).replace('_', ' ')} cannot be counted")
        noun = distinct.pop() if distinct else noun
        # In `goals and corners conceded` and `goals, in all, conceded` the verb comes later.
        verbs = verbs or next((later for _, later in clauses[index + 1 :] if later), [])
        meant = {table[verb].get(noun, "" if nouns else table[verb].get("-", "")) for verb in verbs}
        if "" in meant or len(meant) > 1:
            raise NotUnderstood(f"{' and '.join(verbs)!r} does not go with {noun.replace('_', ' ')!r}")
        yield meant.pop() if meant else noun


def _turned_round(parts: Parts, named: list[str], reports: set[str]) -> list[str]:
    if len(named) != 1 or f"{named[0]}_against" not in MEASURES or reports - {"record"}:
        raise NotUnderstood("name the team as well as its opponent")
    if not (parts.team or parts.players):
        parts.team, parts.opponent = parts.opponent, None
    return [f"{named[0]}_against"]
