"""The forms of answer that one word of a question calls for, such as `most`, `when` or `who`."""

import re

from touchline.statistics.limits import SPLITS
from touchline.statistics.parts import Parts
from touchline.statistics.questions import OUTCOMES, RATIOS, RECORD, Form, NotUnderstood

Intent = tuple[Form, tuple[str, ...]]
_RUNS = OUTCOMES | {"clean_sheets", "blanks", "unbeaten", "winless"}
_OF_MATCHES = _RUNS | {"played", "appearances", "starts", "came_on", "taken_off"}
_DEMANDS = {"half_time", "shootout", "run", "percent", "single", "most", "more", "average"}


class Cues:
    def __init__(
        self, parts: Parts, named: list[str], kinds: set[str], reports: set[str], shape: str
    ) -> None:
        self._parts, self._kinds, self._reports, self._shape = parts, kinds, reports, shape
        self._named, self._one = tuple(named), named[0] if len(named) == 1 else ""
        self._said = {token.text for token in parts.rest}
        self._names = bool(kinds & {"who", "players", "by_player"}) or any("scorer" in t for t in self._said)
        self._when = shape.startswith("w") or "minute" in kinds
        self._demands = kinds & _DEMANDS
        """The words that must be met, or the question refused."""
        self._demands |= {"average"} if {"usually", "count"} <= kinds else set()
        self._demands |= {"pick"} if parts.pick else set()
        self._demands |= {"ratio"} if set(named) & set(RATIOS) else set()
        self._demands |= {"margin"} if any(name.endswith("_margin") for name in named) else set()

    def form(self) -> Intent | None:
        """None if there is no such word."""
        if found := self._of_matches() or self._share() or self._comparison():
            return found
        if self._demands:
            raise NotUnderstood("ask for one thing: a count, an average, who has the most, or a result")
        return self._split() or self._headcount() or self._score() or self._who_or_when()

    def _of_matches(self) -> Intent | None:
        parts, demands, counts = self._parts, self._demands, "count" in self._kinds
        of_score = set(self._named) <= {"goals", *OUTCOMES} and not (parts.players or parts.limits or counts)
        if demands == {"half_time"} and of_score and not (self._names and "goals" in self._named):
            return "half_time", ("goals", "goals_against")
        if (
            self._one in _RUNS
            and demands <= {"run", "most"}
            and ("run" in demands or self._one == "unbeaten")
        ):
            return "run", self._named
        met = parts.opponent or parts.last
        if demands == {"shootout"} and of_score and met and "goals" not in self._named:
            return "results", RECORD
        if demands == {"margin"} and self._one:
            return "best", self._named
        if demands == {"pick"} and self._one and not counts and self._reports <= {"results"}:
            if parts.players and "who" in self._kinds and not parts.subject_acts:
                raise NotUnderstood("ask who, or name the player")
            return "earliest" if parts.pick == "first" else "latest", self._named
        return None

    def _share(self) -> Intent | None:
        demands = self._demands
        if self._names:
            ranked = demands - {"most"} == {"ratio"} and self._one in RATIOS and not self._parts.players
            return ("best_rate", RATIOS[self._one]) if ranked else None
        if demands == {"average"} and self._named and not self._reports:
            return "average", self._named
        if self._one and demands - {"average"} and demands <= {"ratio", "percent", "average"}:
            for name, (part, whole) in RATIOS.items():
                if self._one in (name, part):
                    return "ratio", (part, whole)
            if self._parts.limits and self._one in ("goals", "goals_against", "shots"):
                return "ratio", self._named * 2
        return None

    def _comparison(self) -> Intent | None:
        parts, demands, kinds = self._parts, self._demands, self._kinds
        if self._one and not self._names:
            timing = self._when and (demands or "usually" in kinds)
            if timing and demands <= {"most"} and not (parts.split or parts.limits):
                parts.split = SPLITS["spell"]
            if parts.split and (demands or timing) and demands <= {"most", "more"}:
                return "split", self._named
            if demands == {"most", "single"} or (demands == {"most"} and re.search("[La]M|^M", self._shape)):
                return "best", self._named
        if demands == {"more"} and parts.whose == "both" and self._named:
            return "count", self._named
        one_thing = self._one or set(self._named) == {"goals", "assists"}
        bare = (
            demands == {"most"}
            and "best" not in self._said
            and not kinds & {"match", "count", "when", "list"}
        )
        if demands in ({"most"}, {"more"}) and one_thing and not parts.players and (self._names or bare):
            return "leader", self._named
        return None

    def _split(self) -> Intent | None:
        parts = self._parts
        if not parts.split or self._names or self._when:
            return None
        if parts.split == "match" and not (self._named or parts.players):
            parts.split = ()
            return "results", RECORD
        if self._named or (parts.split == "venue" and not parts.players):
            return "split", self._named or RECORD
        return None

    def _headcount(self) -> Intent | None:
        if not (counted := re.search("(?<!N)C+T?(.)", self._shape)):
            return None
        if counted[1] == "p" or self._said & {"scorers", "goalscorers", "goal scorers"}:
            if self._one or ("play" in self._kinds and not self._named):
                return "headcount", self._named or ("appearances",)
            raise NotUnderstood("players cannot be counted")
        if counted[1] == "M" and set(self._named) - _OF_MATCHES:
            if self._one in ("goals", "goals_against") and "verb" in self._kinds and "in" in self._kinds:
                return "occasions", self._named
            raise NotUnderstood("such matches cannot be counted")
        return None

    def _score(self) -> Intent | None:
        """`score against Eastbrook`, and `did we win the last match`."""
        parts = self._parts
        counts = self._kinds & {"count", "total", "noun"} or self._reports - {"results"}
        if counts or parts.players or parts.limits or self._when or parts.whose == "opponents":
            return None
        met = parts.last or parts.first or parts.opponent or parts.since or "who" in self._kinds
        won = self._named and OUTCOMES.issuperset(self._named) and met
        score = "score" in self._said and self._one == "goals" and not self._names
        return ("results", RECORD) if won or score else None

    def _who_or_when(self) -> Intent | None:
        parts, named, counts = self._parts, self._named, "count" in self._kinds
        if parts.players and "who" in self._kinds:
            if self._one != "assists" or parts.subject_acts:
                raise NotUnderstood("ask who, or name the player")
            return "list", ("assisted_goals",)
        if self._when:
            if self._one:
                return "when", named
            if named or parts.players or not self._kinds & {"match", "play"}:
                raise NotUnderstood("it is not clear what 'when' refers to")
            return "results", RECORD
        if parts.players:
            return None
        if not (named or counts or parts.subject_acts) and re.match("Qp?y(?!G)", self._shape):
            return "list", ("appearances",)
        by_player = (self._names and not counts) or "by_player" in self._kinds or self._one == "minutes"
        if by_player and self._reports == {"discipline"} and not named:
            return "list", ("cards",)
        return ("list", named) if by_player and named and not self._reports else None
