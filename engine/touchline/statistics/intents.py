"""What a question asks for, from the tokens that are left when its names and limits are taken out."""

from collections.abc import Iterator

from touchline.statistics import questions
from touchline.statistics.cues import Cues
from touchline.statistics.parser import letters
from touchline.statistics.parts import Parts
from touchline.statistics.questions import (
    BY_PLAYER,
    DISCIPLINE,
    FORM,
    MEASURES,
    OUTCOMES,
    PROFILE,
    RECORD,
    Form,
    NotUnderstood,
)
from touchline.statistics.tokens import Token, lexicon

_LISTED = ("yellow_cards", "red_cards", "cards", "free_kicks", "penalties", "substitutions")
_AS_A_PLAYER = {"fouls_against": "fouled", "substitutions": "came_on"}
_OF_ONE = {"came_on": "sub_appearances", "taken_off": "times_taken_off"}


def intent(parts: Parts) -> tuple[Form, tuple[str, ...]]:
    """The form of the answer and its measures. `goals against Northfield` makes Northfield the subject."""
    tokens, shape = parts.rest, letters(parts.rest)
    kinds, reports = {token.kind for token in tokens}, {t.value for t in tokens if t.kind == "report"}
    named = list(dict.fromkeys(_measures(tokens)))
    if "summary" in reports:  # `a summary of` adds nothing to what it is a summary of.
        reports = reports - {"summary"} or (
            set() if named or parts.last or "match" in kinds else {"statistics"}
        )
    if "between" in kinds:
        raise NotUnderstood("it is not clear what 'between' refers to")
    if "both_ways" in kinds:
        named = [each for name in named or ["goals"] for each in (name, f"{name}_against")]
    whom = kinds & {"who", "list"} and "G" in shape and not parts.opponent
    faced = whom and (
        not named
        or OUTCOMES.issuperset(named)
        or ("who" in kinds and parts.subject_acts and shape.endswith("G"))
    )
    if ("G" in shape and not faced) or (parts.opponent and not (parts.team or parts.players)):
        named = _turned_round(parts, named, reports)
    elif faced and named and not kinds & {"most"}:
        kinds = kinds - {"who"} | {"when"}
        shape = f"w{shape}"
    elif faced and named:
        raise NotUnderstood("opponents cannot be ranked")
    if not (parts.team or parts.players):
        raise NotUnderstood("the question names no team or player")
    if set(named) & set(PROFILE):
        if not parts.players or set(named) - set(PROFILE) or reports:
            raise NotUnderstood("ask for a player's details and for statistics separately")
        return "profile", tuple(named)
    if named == ["goals"] and any(token.text.startswith("involved") for token in tokens):
        named = ["goals", "assists"]
    if "most" in kinds and set(named) == set(DISCIPLINE):
        named = ["cards"]
    if parts.compared:
        kinds -= {"who", "list", "more", "most", "players"}
    form, measures = Cues(parts, named, kinds, reports, shape).form() or _form(parts, named, kinds, reports)
    if parts.players or form in BY_PLAYER or (form == "list" and "who" in kinds):
        measures = tuple(_AS_A_PLAYER.get(name, name) for name in measures)
    if measures == ("substitutions",) and form in ("list", "when"):
        measures = "came_on", "taken_off"
    if parts.players or form in BY_PLAYER:
        measures = tuple(_OF_ONE.get(name, name) for name in measures)
    _check(parts, form, measures)
    return form, measures


def _check(parts: Parts, form: Form, measures: tuple[str, ...]) -> None:
    """Each measure must be able to take every limit of the question."""
    by_player = parts.players or form in BY_PLAYER
    limits = (*parts.limits, *(() if isinstance(parts.split, str) else parts.split))
    for name in measures:
        words, measure = name.replace("_", " "), MEASURES.get(name)
        if not measure or (by_player and not measure.role) or (parts.players and measure.against):
            raise NotUnderstood(f"{words} cannot be asked of a {'player' if by_player else 'team'}")
        if measure.squad and not by_player and form != "list":
            raise NotUnderstood(f"{words} cannot be asked of a team")
        for limit in limits:
            struck = measure.kind in ("goals", "assists", "shots") and name != "own_goals"
            timeless = measure.kind == "passes" and limit.column != "period"
            if not measure.events or (limit.of_shots and not struck) or timeless:
                raise NotUnderstood(f"{words} cannot be counted {limit.words}")
        if parts.whose == "both" and (not measure.events or measure.against):
            parts.whose = "own"  # The team's record says it for both.
        if parts.whose == "opponents" and (not measure.events or measure.against or parts.players):
            raise NotUnderstood(f"{words} cannot be asked of the opponents")
    if parts.whose == "both" and (
        parts.players or form in ("average", "ratio", "split", "best", "headcount", "occasions", "best_rate")
    ):
        parts.whose = "own"
    if parts.split and form != "split":
        raise NotUnderstood("only a count can be split up")


def _form(parts: Parts, named: list[str], kinds: set[str], reports: set[str]) -> tuple[Form, tuple[str, ...]]:
    if named and reports & {"results", "form"} and not set(named) <= set(RECORD):
        raise NotUnderstood("ask for results and for other figures separately")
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
        if not named and kinds & {"match", "play"} and not (reports or "how" in kinds):
            return "count", ("appearances",)
        named = named or (list(questions.PLAYER_STATISTICS) if reports or "how" in kinds else [])
    elif named == ["appearances"] or (not named and "count" in kinds and kinds & {"match", "play"}):
        named = ["played"]
    elif reports == {"form"} and not (
        named or parts.last or parts.first or parts.season or parts.since or parts.before
    ):
        parts.last = FORM
        return "results", RECORD
    elif (not named or OUTCOMES.issubset(named)) and (
        ((parts.last or parts.first) and "record" not in reports and "count" not in kinds)
        or (not named and reports == {"results"})
        or (not named and parts.opponent and reports <= {"fared"} and kinds & {"how", "report"})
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
        elif token.kind == "noun" and token.value in OUTCOMES and OUTCOMES & set(nouns):
            clauses.append(([token.value], []))
        elif token.kind in ("noun", "verb"):
            (nouns if token.kind == "noun" else verbs).append(token.value)
    clauses = [clause for clause in clauses if any(clause)]
    table, noun = lexicon()["verbs"], "-"
    if any(token.value == "discipline" for token in tokens):  # action taken, sanctions received
        clauses = [clause for clause in clauses if clause[0] or set(clause[1]) - {"take", "show", "receive"}]
    for index, (nouns, verbs) in enumerate(clauses):
        wider = {
            "cards",
            *(noun.partition("_")[0] for noun in nouns if noun.startswith(("shots_", "passes_"))),
        }
        if len(distinct := set(nouns) - wider or set(nouns)) > 1:
            raise NotUnderstood(f"{' of '.join(sorted(distinct)).replace('_', ' ')} cannot be counted")
        noun = distinct.pop() if distinct else noun
        # In `goals and corners conceded` and `goals, in all, conceded` the verb comes later.
        verbs = verbs or next((later for _, later in clauses[index + 1 :] if later), [])
        meant = {table[verb].get(noun, "" if nouns else table[verb].get("-", "")) for verb in verbs}
        if "" in meant or len(meant) > 1:
            raise NotUnderstood(f"{' and '.join(verbs)!r} does not go with {noun.replace('_', ' ')!r}")
        yield meant.pop() if meant else noun


def _turned_round(parts: Parts, named: list[str], reports: set[str]) -> list[str]:
    if len(named) != 1 or reports - {"record"} or parts.whose == "opponents":
        raise NotUnderstood("name the team as well as its opponent")
    if not (parts.team or parts.players):
        parts.team, parts.opponent = parts.opponent, None
    if f"{named[0]}_against" not in MEASURES:
        raise NotUnderstood("name the team as well as its opponent")
    return [f"{named[0]}_against"]
