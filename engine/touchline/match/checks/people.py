"""Who each name means: one player under several spellings, and two under one."""

from collections import Counter
from functools import cache, lru_cache, partial
from itertools import islice

from touchline.match.checks.inquiry import Inquiry
from touchline.match.event_types import ROLES
from touchline.match.facts import SIDES, Side, other
from touchline.match.findings import Fix, edit
from touchline.match.lineups import find_player
from touchline.match.moment import Moment
from touchline.match.names import MAYBE, SURE, abbreviates, name_words, person_likeness, slip

LINE_UP = 5
"""With fewer listed, a name that is missing from the list means nothing."""
_MOST_SPELLINGS = 80
_ROLES = frozenset(ROLES)
_OPPOSING = ("keeper", "opponent")


def is_number(name: str) -> bool:
    return "".join(name_words(name)).isdecimal()


class Roster:
    """The people of one side, or with None, of the events that name no team."""

    def __init__(self, log: Inquiry, side: Side | None, uses: Counter[str]) -> None:
        self.squad = [player for player in log.match.squad if side in (None, player.side)]
        self.names: dict[str, str] = {}
        self.rivals: dict[str, list[str]] = {}
        """For a spelling that may mean several people, who they are."""
        self.guessed: dict[str, str] = {}
        """The spellings that were taken for another without a line-up's word for it."""
        self._people = [player.name for player in self.squad]
        first: dict[tuple[str, ...], str] = {}
        unlisted = Counter[str]()
        for typed, count in uses.items():
            listed = find_player(self.squad, typed)
            self.names[typed] = (
                listed.name if listed else first.setdefault(name_words(typed) or (typed,), typed)
            )
            unlisted[self.names[typed]] += 0 if listed else count
        if len(unlisted := +unlisted) <= _MOST_SPELLINGS:
            self._compare(unlisted)
        self.names = {typed: self.guessed.get(name, name) for typed, name in self.names.items()}

    def _compare(self, uses: Counter[str]) -> None:
        """The fullest spellings become people first, and the commoner of two that are as full."""

        def fullness(name: str) -> tuple[int, int]:
            return sum(len(word) > 1 for word in name_words(name)), len(name_words(name))

        named = any(not is_number(name) for name in self.names.values())
        for name in sorted(uses, key=lambda name: (fullness(name), uses[name]), reverse=True):
            if is_number(name):
                if named:  # The same player may stand under a name too.
                    self.rivals[name] = []
                continue
            fits = {person: fit for person in self._people if (fit := name_fit(name, person))}
            if list(fits.values()) == [SURE]:
                self.guessed[name] = next(iter(fits))
            elif fits:
                self.rivals[name] = list(fits)
            else:
                self._people.append(name)

    def lists(self, name: str) -> bool:
        return any(name_fit(name, player.name) for player in self.squad)

    def knows(self, name: str) -> bool:
        return any(name_fit(name, person) for person in self._people[: 4 * _MOST_SPELLINGS])


@lru_cache(maxsize=1 << 15)
def name_fit(name: str, person: str) -> int:
    """How surely a name, shortened or mistyped, means this person."""
    ours, theirs = name_words(name), name_words(person)
    if not ours or not theirs:
        return 0
    related = ours[-1] == theirs[-1] or abbreviates(name, person) or abbreviates(person, name)
    if related and (likeness := person_likeness(name, person)):
        return likeness
    if len(ours) > 1 and (mistyped := slip(name, person)):
        return mistyped
    one_initial = ours[0][0] == theirs[0][0] or min(len(ours), len(theirs)) == 1
    jumbled = ours[-1] != theirs[-1] and (
        slip(ours[-1], theirs[-1]) or sorted(ours[-1]) == sorted(theirs[-1])
    )
    return MAYBE * bool(one_initial and jumbled)


def _side_of(moment: Moment, role: str) -> Side | None:
    side = moment.side
    return other(side) if side and role in _OPPOSING else side


def infer_teams(log: Inquiry) -> None:
    """An event with no team takes its player's."""
    seen: dict[Side, dict[str, None]] = {side: {} for side in SIDES}
    teamless = []
    for moment in log.moments:
        facts, side = moment.facts, moment.side
        if not side:
            teamless.append(facts)
        elif facts.get("type") == "own_goal":
            if (told := moment.event.best.get("team")) and told.source == "scoreboard":
                facts["team"] = other(side)  # The board tells who was credited.
        elif moment.counted and "player" in facts:
            seen[side][facts["player"]] = None

    @cache
    def side_of(name: str) -> Side | None:
        if listed := find_player(log.match.squad, name):
            return listed.side
        # Both teams have a number 9, and a namesake in the squad makes the name ambiguous.
        if is_number(name) or any(find_player(log.match.squad, name, side) for side in SIDES):
            return None
        fits = [
            SURE
            if name in seen[side]
            else max(map(partial(name_fit, name), islice(seen[side], _MOST_SPELLINGS)), default=0)
            for side in SIDES
        ]
        return SIDES[fits.index(SURE)] if sorted(fits) == [0, SURE] else None

    for facts in teamless:
        name = facts.get("player") or facts.get("player_on") or facts.get("player_off")
        if name and (found := side_of(name)):
            facts["team"] = found


def rosters_of(log: Inquiry, own_goals: bool) -> dict[Side | None, Roster]:
    uses: dict[Side | None, Counter[str]] = {side: Counter() for side in (*SIDES, None)}
    for moment in log.moments:
        if own_goals or moment.type != "own_goal":
            for role in _ROLES.intersection(moment.facts):
                uses[_side_of(moment, role)][moment.facts[role]] += 1
    return {side: Roster(log, side, counts) for side, counts in uses.items()}


def spell_names(log: Inquiry) -> dict[Side | None, Roster]:
    rosters, told = rosters_of(log, own_goals=True), set()
    for moment in log.moments:
        for role in sorted(_ROLES.intersection(moment.facts)):
            side, typed = _side_of(moment, role), moment.facts[role]
            roster = rosters[side]
            name = moment.facts[role] = roster.names[typed]
            if name in roster.rivals:
                moment.unsure |= {role}
            if moment.counted and moment.event.narrated and (side, typed) not in told:
                if typed in roster.guessed:
                    told.add((side, typed))
                    log.note("spelling", moment, f"{typed} is taken to be {name}", Fix("Show", "open"))
                elif rivals := roster.rivals.get(name):
                    told.add((side, typed))
                    fixes = (edit(f"It is {rival}", **{role: rival}) for rival in rivals[:3])
                    text = f"{typed} may be {' or '.join(rivals[:3])}, so no tally is kept under that name"
                    log.ask("namesake", moment, text, *fixes)
    return rosters
