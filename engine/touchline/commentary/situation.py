"""The match so far, as refinement sees it: only what has happened by the current event."""

from touchline.commentary.context_brief import second_mention
from touchline.languages.en.phrases import amount, in_words, team_name
from touchline.links.relations import History
from touchline.match.clock import MINUTE
from touchline.match.event_types import DISMISSALS, ROLES
from touchline.match.facts import SIDES, Side, other
from touchline.match.match import Score
from touchline.match.report import Report
from touchline.match.state import Moment

_ELEVEN, _SENIOR_HALF_MS = 11, 40 * MINUTE


class Situation:
    def __init__(self, report: Report) -> None:
        self.match = match = report.match
        self.history = History(match)
        self._excerpt = bool(match.videos) and match.duration_ms < match.periods.half_ms and not match.imports
        self.follows_score = not self._excerpt or bool(report.timeline.levels)
        """False for a tagged clip with no scoreboard, before which anything may have happened."""
        self.score: Score | None = (0, 0)
        self.worst: dict[Side, int] = dict.fromkeys(SIDES, 0)
        """The most goals by which each side has trailed."""
        self._names = {player.name for player in match.squad}
        self._off_the_pitch = {(p.side, p.name) for p in match.squad if p.starter is False}
        self._lost: dict[Side | None, int] = {"home": 0, "away": 0, None: 0}

    def add(self, moment: Moment) -> None:
        self.history.add(moment)
        self.score, facts, side = moment.score, moment.facts, moment.side
        self._names.update(name for role, name in facts.items() if role in ROLES)
        for team in SIDES:
            self.worst[team] = max(self.worst[team], -(self.lead(team) or 0))
        if moment.type in DISMISSALS:
            # A substitute or a replaced player leaves nobody short; with changes unlogged, one cannot tell.
            if (side, moment.player) not in self._off_the_pitch:
                self._lost[side] += 1
            elif "substitution" not in self.match.complete_types:
                self._lost[None] += 1
        if side and "player_off" in facts:
            self._off_the_pitch.add((side, facts["player_off"]))
        if side and "player_on" in facts:
            self._off_the_pitch.discard((side, facts["player_on"]))

    def total(self, topic: str, side: Side | None, person: str | None = None) -> int | None:
        if self._excerpt and topic in ("booking", "card", "dismissal"):
            return None
        return self.history.total(topic, self.score, side, person)

    def both(self, topic: str) -> int | None:
        home, away = (self.total(topic, side) for side in SIDES)
        return None if home is None or away is None else home + away

    def lead(self, side: Side) -> int | None:
        return self.score and (self.score[0] - self.score[1]) * (1 if side == "home" else -1)

    def short_of(self, side: Side) -> int | None:
        """How many players the side has left, if it has lost some and that is certain."""
        starters = sum(bool(p.starter) for p in self.match.squad if p.side == side)
        senior = self.match.periods.half_ms >= _SENIOR_HALF_MS
        eleven_a_side = starters == _ELEVEN or senior
        sure = (
            eleven_a_side
            and self.total("card", side) is not None
            and self.total("dismissal", side)
            and self._lost[side]
            and not self._lost[None]
        )
        return _ELEVEN - self._lost[side] if sure else None

    def name(self, player: str) -> str:
        return second_mention(player, self._names)

    def sides(self, side: Side) -> dict[str, str]:
        """The slots of a remark about one side."""
        slots = {"team": team_name(self.match, side), "rival": team_name(self.match, other(side))}
        return slots | ({"margin": amount(abs(lead), "goal")} if (lead := self.lead(side)) else {})

    def time(self, now: Moment) -> str | None:
        """`after 20 minutes`, `with ten minutes left on the clock`."""
        if now.clock is None or now.clock.period > 2:
            return "in extra time" if now.clock else None
        minute = self.match.periods.minute(now.clock)
        if minute is None:
            return "in added time"
        left = (self.match.periods.half_ms - now.clock.ms) // MINUTE
        if left > 20 or left < 2 or (now.clock.period == 1 and left > 10):
            return f"after {in_words(minute - 1)} minutes" if minute > 2 else None
        until = "to half-time" if now.clock.period == 1 else "left on the clock"
        return f"with {in_words(left)} minutes {until}"
