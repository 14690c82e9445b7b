"""Tokens into the parts of a question. Each token is used up by a rule, or the question is refused."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from touchline.statistics.competitions import season_of
from touchline.statistics.limits import LIMITS, SPLITS
from touchline.statistics.parts import DAY, Anchor, Parts
from touchline.statistics.questions import ANY_LEAGUE, FORM, OUTCOMES, NotUnderstood, Refused
from touchline.statistics.tokens import Token

_LETTERS = {
    "team": "T", "player": "P", "competition": "K", "season": "S", "season_word": "s", "date": "D",
    "day": "D", "month": "D", "year": "D", "before": "B", "until": "U", "through": "I", "after": "A",
    "since": "F", "between": "W", "from": "r", "to": "t", "by": "b", "on": "o", "in": "i",
    "against": "G", "venue": "H",
    "last": "Z", "number": "n", "match": "M", "play": "y", "and": "&", "comma": ",", "when": "w", "noun": "N",
    "report": "R", "verb": "V", "count": "C", "list": "L", "players": "p", "own_team": "q", "except": "e",
    "with": "v", "what": "a", "who": "Q", "most": "m", "more": "m",
}  # fmt: skip
"""Rules are regular expressions over a letter for each token."""
_LOOKING_BACK = ("had", "when", "so far", "already", "record", "stand", "stood", "season", "tally", "total")
_CARDS = {"yellow_cards", "red_cards", "cards", "discipline"}
_ATTEMPTED = {"passes", "dribbles", "crosses", "tackles"}
_SUCCEEDED = (
    "complete",
    "completed",
    "completes",
    "successful",
    "successfully",
    "succeed in",
    "succeeded in",
)
_KEEPING = {"saves", "save", "clean_sheets", "concede"}
_THEM = ("they", "their", "theirs", "them", "they d", "he", "his", "him", "she", "her")
_AGAINST = "(?:H?G?H?T)"
_ANCHOR = re.compile(
    rf"[BUIAFb](?:T?[KH]*[My]+(?:{_AGAINST}[iKH]*,?y?o?D|[iKH]*y?o?D(?:H?GT)?)|T?D[KH]*M{_AGAINST}?"
    rf"|MWT&T[iKH]*,?y?o?D|D,?wy{_AGAINST}|T?[KH]*[My]+{_AGAINST}|T(?:GT)?M(?:o?D)?|TGTo?D|o?D)"
)


def letters(tokens: list[Token]) -> str:
    return "".join(_LETTERS.get(token.kind, "x") for token in tokens)


def one_name(token: Token) -> str:
    if len(token.value) > 1:
        raise Refused(f"{token.text!r} could be {' or '.join(sorted(token.value)[:8])}; say which")
    return str(next(iter(token.value)))


class Parser:
    def __init__(
        self, tokens: list[Token], own: str | None, pair: tuple[str, ...], latest_season: str | None
    ) -> None:
        """`own` is the team that `we` are, and `pair` the two teams of a library that holds no others."""
        if unknown := [token.text for token in tokens if token.kind in ("unknown", "unsupported")]:
            raise NotUnderstood(
                f"{', '.join(map(repr, unknown[:5]))}: not a name in the library or a known word"
            )
        for token in tokens:
            if token.kind == "either":
                one_name(token)
        # The `US` of US Palermo is no pronoun.
        tokens = [
            t
            for t, after in zip_longest(tokens, tokens[1:])
            if not (t.text == "us" and after and after.kind == "team")
        ]
        self._own, self._said = own, {token.text for token in tokens}
        self._we = {token.text for token in tokens if token.kind == "us"}
        if self._we and not own:
            raise Refused("name the team, or make it yours with `touchline club NAME --colour COLOUR`")
        self._tokens = [token for token in self._in_context(tokens) if token.kind != "filler"]
        self._looks_back = any(token.text in _LOOKING_BACK for token in tokens)
        self.parts = Parts(latest_season=latest_season)
        self._within_matches()
        self._small_words()
        self._seasons()
        self._dates()
        self.parts.subject_acts = bool(re.search("^[QL]N?[TP]Z?[yV]", letters(self._tokens)))
        self._fixture()
        self._runs()
        self._names()
        self._subject(pair)
        self.parts.rest = self._tokens

    def _in_context(self, tokens: list[Token]) -> Iterator[Token]:
        """The words whose meaning depends on the others."""
        attempted = any(token.kind == "noun" and token.value in _ATTEMPTED for token in tokens)
        scoring = any(token.value in ("goals", "score", "assists") for token in tokens)
        shots = any(token.value == "shots" for token in tokens)
        for token, following in zip_longest(tokens, tokens[1:]):
            rival = following and following.kind == "team" and self._own not in following.value
            side_by_side = following and following.kind in ("noun", "limit", "verb")
            if token.kind == "us":
                yield Token("team", frozenset([self._own]), token.text)
            elif attempted and token.text in _SUCCEEDED:
                yield Token("verb", "complete", token.text)
            elif scoring and token.text in ("subs", "substitutes"):
                yield Token("limit", "substitute", token.text)
            elif shots and token.text in ("was on target", "were on target", "been on target"):
                yield Token("noun", "shots_on_target", token.text)
            elif token.kind == "against" and token.text != "against" and side_by_side:
                yield Token("and", "", token.text)
            elif token.text == "at" and rival and self._we:
                yield from (Token("venue", "away", "at"), Token("against", "", "at"))
            elif token.text == "where" and token is tokens[0]:
                raise NotUnderstood("places cannot be asked for")
            else:
                yield token

    def _taken(self, kind: str) -> list[Any]:
        values = [token.value for token in self._tokens if token.kind == kind]
        self._tokens = [token for token in self._tokens if token.kind != kind]
        return list(dict.fromkeys(values))

    def _within_matches(self) -> None:
        parts = self.parts
        limits = [LIMITS.get(value, value) for value in self._taken("limit")]
        columns = [limit.column for limit in limits]
        if {"period", "minute"} <= set(columns):
            raise NotUnderstood("give a half or some minutes of the match, not both")
        for column in {column for column in columns if columns.count(column) > 1}:
            parts.set("split", tuple(limit for limit in limits if limit.column == column))
        parts.limits = tuple(limit for limit in limits if columns.count(limit.column) == 1)
        for name in self._taken("split"):
            parts.set("split", SPLITS.get(name, name))
        if "H" in letters(self._tokens) and len({t.value for t in self._tokens if t.kind == "venue"}) > 1:
            self._take("(?<=H)[G&](?=H)")
            if "G" not in letters(self._tokens):
                self._taken("venue")
                parts.set("split", "venue")
        for result in self._taken("result"):
            parts.set("result", result)
        if len(whose := self._taken("whose")) > 1:
            raise NotUnderstood("say whose: the team's, or its opponents'")
        parts.whose = whose[0] if whose else "own"

    def _fixture(self) -> None:
        """`in Northfield v Eastbrook` and `the Eastbrook game` name matches, not whose figures count."""
        parts, tokens = self.parts, self._tokens
        found = re.search("(?:(?<=i)|^)TG?T|WT&T|(?<=M)TGT", letters(tokens))
        named = tokens[found.start() : found.end()] if found else []
        if found and not any(token.text in self._we or token.text == "against" for token in named):
            del tokens[found.start() : found.end()]
            pair = [one_name(token) for token in named if token.kind == "team"]
            subjects = {one_name(token) for token in tokens if token.kind == "team"}
            if subjects - set(pair):
                raise NotUnderstood("the question gives more than one team")
            if "P" in letters(tokens) and not subjects:
                parts.pair = tuple(pair)
                return
            parts.team, parts.opponent = pair[::-1] if subjects == {pair[1]} else pair
            parts.whose = parts.whose if subjects else "both"
        elif (ours := re.fullmatch("[^TG]*(T)[^TG]*i(T)Z[^TG]*", letters(tokens))) and (
            tokens[ours.start(2)].value != tokens[ours.start(1)].value
        ):  # Eastbrook's shots in our last match
            parts.opponent = one_name(tokens.pop(ours.start(2)))
        elif (found := re.search("(?<!G)T(?=[HK]?M)", shape := letters(tokens))) and "G" not in shape:
            team, match = tokens[found.start()], tokens[shape.index("M", found.start())]
            someone = "P" in shape or shape.count("T") > 1 or (self._own and "s" not in self._said)
            if someone and match.value == "one" and self._own not in team.value:
                parts.opponent = one_name(tokens.pop(found.start()))

    def _subject(self, pair: tuple[str, ...]) -> None:
        """With no team or player named, the question is about us."""
        parts = self.parts
        if parts.players:
            return
        scorers = (
            "Q" in letters(self._tokens)
            and "against" in self._said
            and any(token.text == "scored" for token in self._tokens)
            and not (parts.last or parts.pick or "m" in letters(self._tokens))
        )
        if not (parts.team or (parts.opponent and (parts.opponent == self._own or scorers))):
            parts.team = self._own or (pair[0] if pair and not parts.opponent else None)
            parts.whose = "both" if parts.team and not self._own else parts.whose
        elif parts.team != self._own or not self._we:
            return
        if parts.team and (unclear := self._said.intersection(_THEM)):
            raise NotUnderstood(f"it is not clear who {unclear.pop()!r} is")

    def _take(self, pattern: str | re.Pattern[str]) -> list[Token]:
        """Remove and return the first run of tokens that fits."""
        found = re.search(pattern, letters(self._tokens))
        taken = self._tokens[found.start() : found.end()] if found else []
        if found:
            del self._tokens[found.start() : found.end()]
        return taken

    def _small_words(self) -> None:
        tokens, shape = self._tokens, letters(self._tokens)
        described = [token.text for token in tokens if token.kind == "role"]
        keeping = any(token.kind in ("noun", "verb") and token.value in _KEEPING for token in tokens)
        if described and "P" not in shape and not (keeping and all("keeper" in role for role in described)):
            raise NotUnderstood(f"name the {described[0]}")
        if re.search("[NVT]v+P", shape) and "T" in shape:
            raise NotUnderstood("matches cannot be chosen by who played in them")
        for index, token in enumerate(tokens):
            if token.text == "past" and shape[index + 1 :].startswith("T"):
                tokens[index] = Token("against", "", token.text)
        self._tokens = [token for token in tokens if token.kind not in ("role", "with")]
        while self._take("[UIb](?=[BUI])|B(?=B)"):  # up to the day before
            pass

    def _seasons(self) -> None:
        tokens, parts = self._tokens, self.parts
        for index, token in enumerate(tokens):
            near = [other for other in tokens[max(0, index - 1) : index + 3] if other.kind == "season_word"]
            if token.kind == "year" and near and not any(other.kind == "season" for other in tokens):
                tokens[index] = Token("season", token.value, token.text)
        while found := re.search(r"I(?=K?[Ss])", letters(tokens)):  # by the end of the season
            del tokens[found.start()]
        if re.search(r"[BUAFW]K?[Ss](?!K?M)", letters(tokens)):
            raise NotUnderstood("give a date, not a season, after before, until or since")
        while taken := self._take("[Ss]"):
            parts.set("season" if taken[0].kind == "season" else "relative_season", taken[0].value)
        if parts.season and parts.relative_season == "last":
            raise NotUnderstood("the question gives more than one season")

    def _dates(self) -> None:
        parts, edge = self.parts, {token.kind for token in self._tokens} & {"inclusive", "exclusive"}
        self._tokens = [token for token in self._tokens if token.kind not in edge]
        if left_out := self._take("eM?y?[rFA]D"):  # not counting matches from ... onwards
            parts.bound(
                "through" if left_out[-2].kind == "after" else "before", *self.parts.span(left_out[-1])
            )
        if span := self._take("WD&D|rDtD"):
            parts.bound("since", *self.parts.span(span[1]))
            parts.bound("before" if "exclusive" in edge else "through", *self.parts.span(span[3]))
        from_the_start = any(token.text.startswith(("between the", "from the")) for token in self._tokens)
        if end := self._take("[&t]D" if from_the_start else "(?<![rD])tD"):
            parts.bound("before" if "exclusive" in edge else "through", *self.parts.span(end[1]))
        while start := self._take("rD"):
            parts.bound("since", *self.parts.span(start[1]))
        while clause := self._take(_ANCHOR):
            self._anchor(clause, edge)
        if day := self._take("(?<=[oiM])D|D(?=[KH]*M)"):
            if day[0].kind == "date" and (parts.season or self._looks_back):
                raise NotUnderstood("say whether that day alone counts, or the matches before or up to it")
            parts.bound("in", *self.parts.span(day[0]))
        if cut_off := self._take("DU" if edge else "(?!)"):  # with that day as the cut-off, exclusive
            parts.bound("before" if "exclusive" in edge else "through", *parts.span(cut_off[0]))
        if stray := self._take("[BUIAFDe]"):
            raise NotUnderstood(f"it is not clear how {stray[0].text!r} limits the matches")
        if edge and not (parts.before or parts.anchor):
            raise NotUnderstood(f"it is not clear what is {edge.pop()}")
        day_asked = parts.before - DAY if parts.before else parts.since
        if parts.relative_season == "this" and day_asked and not parts.season:
            parts.season = season_of(day_asked)

    def _anchor(self, clause: list[Token], edge: set[str]) -> None:
        shape, relation = letters(clause), clause[0].kind
        if relation in ("until", "by") and ("exclusive" in edge or (not edge and re.search("[My]", shape))):
            relation = "before"
        elif edge == {"inclusive" if relation == "before" else "exclusive"}:
            raise NotUnderstood(f"{clause[0].text!r} and {edge.pop()!r} contradict each other")
        by_kind = {token.kind: token for token in clause}
        span = self.parts.span(clause[shape.index("D")]) if "D" in shape else None
        if span:
            self.parts.bound(relation, *span)
        if re.search("[THK]", shape):
            competition = by_kind.get("competition")
            self.parts.set(
                "anchor",
                Anchor(
                    relation,
                    span and span[0],
                    [token.value for token in clause if token.kind == "team"],
                    by_kind["venue"].value if "venue" in by_kind else None,
                    self._competition(competition) if competition else None,
                ),
            )

    def _runs(self) -> None:
        """The last or first so many matches."""
        parts, ahead = self.parts, "(?=[KHTy]*[MR])"
        if (top := re.search("(?<=m)n(?![KH]*M)", letters(self._tokens))) and self._tokens[
            top.start() - 1
        ].kind == "most":
            parts.top = self._tokens.pop(top.start()).value
        if self._taken("lately") and "Z" not in letters(self._tokens):
            parts.last = FORM
        for pattern in (
            f"(?:Zn|nZ)(?:{ahead}|(?=[^NV]*$)|(?<=[ior]Zn)(?=[,Q]))",
            "n(?=[KHT]*M)" if parts.before or parts.anchor else "(?!)",
        ):
            if run := {token.kind: token.value for token in self._take(pattern)}:
                if not run["number"]:
                    raise NotUnderstood("no matches are asked about")
                parts.set("first" if run.get("last") == "first" else "last", run["number"])
        if parts.last and re.search("[My]T?y?Z", letters(self._tokens)):  # the five played most recently
            self._take("(?<=[MyT])Z")
        if found := re.search(f"Z{ahead}", shape := letters(self._tokens)):
            noun = next(token for token in self._tokens[found.start() :] if token.kind in ("match", "report"))
            word = self._tokens.pop(found.start())
            if noun.value == "one" or noun.text in ("result", "outcome", "scoreline"):
                parts.set("first" if word.value == "first" else "last", 1)
            elif word.text in ("recent", "latest") and not parts.last:
                parts.last = FORM
            elif not (word.value == "previous" or (parts.last and word.text.startswith("most"))):
                raise NotUnderstood(f"say how many matches {word.text!r} means")
        elif "Z" in shape and self._tokens[shape.index("Z")].text in ("previously", "earlier"):
            self._take("Z")
        elif (played := re.search("Z(?=y)|(?<=Ty)G?Z", shape)) and not parts.last:  # who did we play last
            word = self._tokens.pop(played.end() - 1)
            parts.set("first" if word.value == "first" else "last", 1)
        if (pick := re.search("Z(?=T?[NV])|(?<=V)Z(?!n)", letters(self._tokens))) and self._tokens[
            pick.start()
        ].value != "previous":
            parts.pick = self._tokens.pop(pick.start()).value
            whose = re.search("P|(?<!G)T(?![KH]*M)", letters(self._tokens)) or parts.whose != "own"
            in_one = parts.last == 1 or parts.first == 1 or parts.opponent or parts.since or "G" in shape
            parts.whose = "both" if (in_one or not self._own) and not whose else parts.whose
        if stray := self._take("[Zn]"):
            raise NotUnderstood(f"it is not clear what {stray[0].text!r} refers to")

    @staticmethod
    def _competition(token: Token) -> str:
        return ANY_LEAGUE if token.value == ANY_LEAGUE else one_name(token)

    def _names(self) -> None:
        parts, shape = self.parts, letters(self._tokens)
        if (
            "GP" in shape
            and {token.value for token in self._tokens if token.kind in ("noun", "report")} & _CARDS
        ):
            self._take("G(?=P)")  # cards issued against a player
            shape = letters(self._tokens)
        while rival := self._take("(?<=P)[G&,]+P"):
            parts.compared.append(rival[-1].value)
            shape = letters(self._tokens)
        if "P" in shape and re.search("[GW]P|Pp|(?<!T)q(?!T)", shape):
            raise NotUnderstood("ask about the player or about the team by name")
        if re.search("o[PT]", shape) and any(token.value == "fouls" for token in self._tokens):
            raise NotUnderstood("say whether the fouls were committed or suffered")
        counts = any(token.kind == "noun" and token.value not in OUTCOMES for token in self._tokens)
        in_theirs = "P" not in shape and re.fullmatch("[^T]*iT[KH]*M[^T]*", shape) and parts.whose == "own"
        if counts and in_theirs and (not self._we or self._said & {"were there", "was there"}):
            parts.whose = "both"
        if pair := self._take("WT&T"):
            parts.set("team", one_name(pair[1]))
            parts.set("opponent", one_name(pair[3]))
        while taken := self._take("Gq?T"):
            parts.set("opponent", one_name(taken[-1]))
        if re.search("Ty+T", letters(self._tokens)):  # Northfield played Eastbrook
            parts.set("opponent", one_name(self._take("(?<=y)T")[0]))
        if parts.anchor and len(parts.anchor.teams) == 2 and not re.search("[TP]", shape):
            parts.set("team", one_name(Token("team", parts.anchor.teams[0], "the team")))  # before A played B
        competitions = set()
        while taken := self._take("[TPHK]"):
            token = taken[0]
            if token.kind == "competition":
                competitions.add(self._competition(token))
            elif token.kind == "team":
                parts.set("team", one_name(token))
            else:
                parts.set("players" if token.kind == "player" else "venue", token.value)
        for name in competitions - {ANY_LEAGUE} or competitions:
            parts.set("competition", name)
        if parts.competition and any(token.kind == "everywhere" for token in self._tokens):
            raise NotUnderstood("the question gives more than one competition")
