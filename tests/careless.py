"""Plays out a random match, and logs it as carelessly as people do."""

import random
from collections import Counter
from dataclasses import dataclass, field

TEAMS = ("Northfield", "Eastbrook")
_TYPOS = (("Northfeild", "Northfield FC", "NORTHFIELD"), ("Eastbrok", "Eastbrook FC", "eastbrook"))
_FIRST = ("Ada", "Bea", "Cora", "Dana", "Edie", "Faye", "Gwen", "Hana", "Iris", "Jude", "Kira", "Lena", "Mia")
_LAST = (
    ("Okafor", "Chandra", "Dunne", "Evans", "Fowler", "Smith", "Smith", "Garcia", "Holt", "Ibarra", "Jansen",
     "Keane", "Lund"),
    ("Marsh", "Novak", "Osei", "Parker", "Quill", "Rossi", "Stone", "Tanaka", "Udall", "Vance", "Weber",
     "Xavier", "Young"),
)  # fmt: skip
SQUADS = [[f"{first} {last}" for first, last in zip(_FIRST, names, strict=True)] for names in _LAST]


@dataclass
class Deed:
    period: int
    second: int
    kind: str
    side: int | None = None
    player: str = ""
    score: tuple[int, int] = (0, 0)
    players: tuple[int, int] = (0, 0)
    tally: int = 0


@dataclass
class Truth:
    half: int
    size: int
    deeds: list[Deed] = field(default_factory=list)
    shootout: tuple[int, int] | None = None
    abandoned: bool = False

    @property
    def score(self):
        return self.deeds[-1].score

    @property
    def winner(self):
        home, away = self.shootout or self.score
        return None if self.abandoned or home == away else TEAMS[away > home]

    def start(self, period):
        return (0, self.half, 2 * self.half, 2 * self.half + 15, 2 * self.half + 30)[period - 1]

    def length(self, period):
        return self.half if period < 3 else 15


def play(rng: random.Random) -> Truth:
    truth = Truth(*rng.choice([(45, 11)] * 8 + [(40, 11), (35, 11), (30, 7), (25, 7)]))
    pitch = [squad[: truth.size] for squad in SQUADS]
    bench = [squad[truth.size :] for squad in SQUADS]
    score, goals, booked = [0, 0], Counter(), set()
    cup, stops_at = rng.random() < 0.3, rng.randint(300, 1200) if rng.random() < 0.04 else None

    def add(period, second, kind, side=None, player=""):
        left = len(pitch[0]), len(pitch[1])
        truth.deeds.append(Deed(period, second, kind, side, player, tuple(score), left, goals[player]))

    for period in (1, 2, 3, 4):
        if period == 3 and not (cup and score[0] == score[1] and truth.half == 45 and rng.random() < 0.6):
            break
        second, end = 0, truth.length(period) * 60 + rng.randint(0, 270 if period < 3 else 100)
        while (second := second + rng.randint(70, 600)) < end - 10:
            if period == 2 and stops_at and second > stops_at:
                truth.abandoned = True
                add(period, second, "abandoned")
                return truth
            side = rng.randrange(2)
            player = rng.choice(pitch[side][3:8] if rng.random() < 0.6 else pitch[side])
            kinds = {"goal": 14, "penalty": 2, "own": 2, "void": 3, "yellow": 20, "red": 2, "sub": 5}
            kinds |= {"foul": 20, "shot": 20, "corner": 12}
            (kind,) = rng.choices(list(kinds), list(kinds.values()))
            if kind in ("goal", "penalty", "own"):
                score[side ^ (kind == "own")] += 1
                goals[player] += kind != "own"
            elif kind == "yellow" and player not in booked:
                booked.add(player)
            elif kind in ("yellow", "red"):
                if len(pitch[side]) <= truth.size - 2:
                    continue
                kind = "second" if kind == "yellow" else kind
                pitch[side].remove(player)
            elif kind == "sub":
                if not bench[side]:
                    continue
                pitch[side][pitch[side].index(player)] = bench[side].pop()
            add(period, second, kind, side, player)
            # No log can tell a scored penalty and its goal row from the taker's next goal straight after.
            second += 60 * (kind == "penalty")
        add(period, end, "whistle")
    if cup and score[0] == score[1]:
        kicks, taken = [0, 0], [0, 0]
        while not any(kicks[s] > kicks[1 - s] + max(5, *taken) - taken[1 - s] for s in (0, 1)):
            side, scored = sum(taken) % 2, rng.random() < 0.72
            player = pitch[side][taken[side] % len(pitch[side])]
            taken[side], kicks[side] = taken[side] + 1, kicks[side] + scored
            add(5, 50 * sum(taken), "kick" if scored else "miss", side, player)
        truth.shootout = tuple(kicks)
    return truth


@dataclass
class Logged:
    text: str
    lineups: str | None
    options: dict
    has_every_goal: bool


class Logger:
    """One person's habits, kept through one match."""

    def __init__(self, rng: random.Random, truth: Truth):
        self.rng, self.truth, chance = rng, truth, lambda share: rng.random() < share
        self.chance = chance
        self.clock = rng.choice(["added", "added", "plain", "bare", "restart", "period", "video"])
        unmarked = self.clock in ("added", "period", "video") and truth.half == 45
        self.whistles = not (unmarked and chance(0.4))
        self.only = rng.randrange(2) if chance(0.12) else None
        self.conceded = self.only is not None and chance(0.4)
        self.lineups, self.scores, self.result = chance(0.4), chance(0.25), chance(0.15)
        self.beneficiary = self.lineups and chance(0.5)
        self.second_yellow = rng.choice(
            [("yellow",), ("second yellow",), ("yellow", "red"), ("2nd yellow", "red")]
        )
        self.sparse, self.loose_names, self.typos = chance(0.25), chance(0.4), chance(0.2)
        self.nominal, self.lost = chance(0.5), False

    def write(self) -> Logged:
        truth, rows = self.truth, []
        for number, deed in enumerate(truth.deeds):
            for later, kind, side, player, outcome in self._rows(deed):
                stated = self.scores and deed.kind in ("goal", "penalty", "own", "whistle")
                team = "" if side is None else TEAMS[side]
                team = self.rng.choice(_TYPOS[side]) if team and self.typos and self.chance(0.2) else team
                score = "{}-{}".format(*deed.score) * stated
                rows.append([*self._time(deed, later), kind, team, player, outcome, score, number])
        if self.clock in ("added", "video") and self.chance(0.1):
            rows.reverse()
        times = {"period": "period,minute", "video": "time", "bare": "time"}.get(self.clock, "minute")
        lines = [f"{times},type,team,player,outcome,score,deed", *(",".join(map(str, row)) for row in rows)]
        options = dict(zip(("home", "away"), TEAMS, strict=True)) if self.result or self.chance(0.5) else {}
        options |= {"result": truth.score} if self.result and not truth.abandoned else {}
        options |= {"team_size": truth.size} if self.chance(0.2) else {}
        lineups = "team,player,starter\n" + "".join(
            f"{team},{name},{'yes' if place < truth.size else 'no'}\n"
            for team, squad in zip(TEAMS, SQUADS, strict=True)
            for place, name in enumerate(squad)
        )
        whole = not self.lost and (self.only is None or self.conceded)
        return Logged("\n".join(lines), lineups if self.lineups else None, options, whole)

    def _time(self, deed, later):
        truth, period, second = self.truth, deed.period, deed.second + later
        if period == 5:  # The kicks follow the last whistle.
            last = next(each for each in reversed(truth.deeds) if each.period < 5)
            if self.clock == "period":
                return 5, 1 + second // 60
            period, second = last.period, last.second + 120 + second
        length, start, minute = truth.length(period), truth.start(period), second // 60 + 1
        if deed.kind == "whistle" and self.nominal:
            minute = length
        if self.clock == "video":
            second += (start + 12 * (period - 1)) * 60
            return (f"{second // 60}:{second % 60:02}",)
        if self.clock == "restart":
            return (minute,)
        if self.clock == "added" and minute > length:
            return (f"{start + length}+{minute - length}",)
        return (period, start + minute) if self.clock == "period" else (start + minute,)

    def _name(self, player):
        first, _, last = player.partition(" ")
        if not self.loose_names or (last == "Smith" and not self.lineups):
            return player
        slipped = f"{first} {last[:2]}{last[3]}{last[2]}{last[4:]}" if last != "Smith" else player
        return self.rng.choice([player, player, player, last, last.upper(), f"{first[0]}. {last}", slipped])

    def _rows(self, deed):
        kind, side, rng = deed.kind, deed.side, self.rng
        if kind == "abandoned":
            return [(0, "match abandoned", None, "", "")]
        if kind == "whistle":
            return [(0, "half time" if deed.period % 2 else "full time", None, "", "")] * self.whistles
        name, scores = self._name(deed.player), kind in ("goal", "penalty", "own")
        if self.only is not None and side ^ (kind == "own") != self.only:
            return [(0, "goal conceded", self.only, "", "")] if scores and self.conceded else []
        if kind in ("goal", "penalty") and self.result and not self.truth.abandoned and self.chance(0.1):
            self.lost = True
            return []
        if kind == "goal":
            word = rng.choice(["GOAL!!", "Goal (tap in)", "gaol"]) if self.chance(0.02) else "goal"
            row = word, None if self.chance(0.02) else side, name, ""
            return [(0, *row), *[(rng.randint(0, 4) * (self.clock == "video"), *row)] * self.chance(0.08)]
        if kind == "void":
            if self.chance(0.5):
                return [(0, "goal", side, name, rng.choice(["offside", "disallowed", "Ruled out (VAR)"]))]
            return [(0, "goal", side, name, ""), (rng.randint(0, 9), "goal disallowed", side, name, "")]
        if kind == "second":
            return [(0, word, side, name, "") for word in self.second_yellow]
        if kind in ("foul", "shot", "corner", "sub"):
            return [] if self.sparse or kind == "sub" else [(0, kind, side, name, "")]
        word, outcome = {
            "penalty": ("penalty", "scored"), "kick": ("penalty", "scored"), "miss": ("penalty", "saved"),
            "own": ("own goal", ""), "yellow": ("yellow card", ""), "red": ("red card", ""),
        }[kind]  # fmt: skip
        return [(0, word, side ^ (kind == "own" and self.beneficiary), name, outcome)]
