"""Events of invented matches. The frames are drawn; the evidence is simulated, mistakes included."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from touchline.demo.closeups import Actors, close_up
from touchline.demo.figures import SKINS, Look
from touchline.demo.shapes import INK
from touchline.llm.cases import Case
from touchline.llm.reasoner_prompt import jpeg
from touchline.match.clock import MINUTE, SECOND
from touchline.match.facts import SIDES, Side
from touchline.match.lineups import Player
from touchline.match.players import Candidate, Evidence, Question, Ranking

_EVENTS_A_MATCH = 5
_SIZE = (512, 288)
_KITS = {
    "red": (216, 55, 47), "blue": (47, 111, 224), "yellow": (245, 210, 40), "white": (240, 240, 240),
    "black": (30, 30, 34), "orange": (245, 140, 30), "purple": (120, 60, 170),
}  # fmt: skip
_POSITIONS = ("Goalkeeper", *["Defender"] * 4, *["Midfielder"] * 3, *["Forward"] * 3)
_ODDS = {  # For one goalkeeper, defender, midfielder and forward.
    "shot": (0, 1, 3, 6), "goal": (0, 1, 2, 6), "corner": (0, 1, 6, 2), "offside": (0, 0, 1, 6),
    "foul": (0, 4, 3, 2), "yellow_card": (1, 5, 4, 2),
}  # fmt: skip
_STEMS = ("Al Bar Cal Dor El Fen Gar Hal Im Jor Kel Lor Mar Nor Os Pel Quin Ros Sal Tor Ul Var Wes York Zan "
          "Bran Cor Dun Hart Lind Mon Sand Will Ash Brook Stan Red Long Green Black")  # fmt: skip
_ENDINGS = ("ton", "ley", "son", "er", "ford", "man", "wood", "ini", "ez", "ov")
_FORENAMES = ("Ada Ben Carl Dan Eva Frank Grace Hugo Ian Jack Kim Leo Max Nina Oscar Paul Ray Sam Tom Victor "
              "Anna David Eric Ivan Jan Luke Maria Peter Rosa Simon")  # fmt: skip
SHOWN, READ, HEARD = 0.85, 0.6, 0.5
"""How often the close-up is of the right player, its number is read, and a name is heard."""
HEARD_RIGHT = 0.6


def generated_cases(count: int, frames: int, seed: int) -> Iterator[Case]:
    random = np.random.default_rng(seed)
    for first in range(0, count, _EVENTS_A_MATCH):
        stems = random.permutation(_STEMS.split())
        names = [f"{random.choice(_FORENAMES.split())} {stem}{random.choice(_ENDINGS)}" for stem in stems]
        squad = [*_eleven("home", names[:11], random), *_eleven("away", names[11:22], random)]
        kits = [str(kit) for kit in random.permutation(list(_KITS))]
        blank = Question(0, None, "", None, (f"{stems[22]}ham", f"{stems[23]}field"), "", None, Ranking(()))
        for _ in range(min(_EVENTS_A_MATCH, count - first)):
            yield _case(replace(blank, kits=(kits[0], kits[1])), squad, frames, random)


def _eleven(side: Side, names: list[str], random: np.random.Generator) -> list[Player]:
    numbers = [1, *random.choice(np.arange(2, 24), 10, replace=False).tolist()]
    return [Player(side, *row, starter=True) for row in zip(names, numbers, _POSITIONS, strict=True)]


def _case(blank: Question, squad: list[Player], frames: int, random: np.random.Generator) -> Case:
    kind = str(random.choice(list(_ODDS)))
    by_position = dict(zip(dict.fromkeys(_POSITIONS), _ODDS[kind], strict=True))
    odds = np.array([by_position[str(player.position)] for player in squad])
    truth = squad[random.choice(len(squad), p=odds / odds.sum())]
    shown = truth if random.random() < SHOWN else squad[random.integers(len(squad))]
    heard = truth if random.random() < HEARD_RIGHT else squad[random.integers(len(squad))]
    at, after = int(random.integers(1, 90)) * MINUTE, int(random.integers(2, 7))
    kit = blank.kits[SIDES.index(shown.side)]

    clues: dict[Player, list[Evidence]] = {player: [] for player in squad}
    shirt = f"Number {shown.number} on a {kit} shirt"
    if random.random() < READ:
        clues[shown].append(Evidence("number", f"{shirt}, {after} s after", at + after * SECOND))
    if random.random() < HEARD:
        words = f"“{heard.name.split()[-1]}” was said {random.integers(1, 9)} s before"
        clues[heard].append(Evidence("speech", words))
    side = truth.side if random.random() < 0.25 else None
    ranked = sorted(
        (Candidate(player, 0, tuple(clues[player])) for player in squad if side in (None, player.side)),
        key=lambda c: (
            -sum(2 if clue.cue == "number" else 1 for clue in c.evidence),
            -odds[squad.index(c.player)],
        ),
    )
    question = replace(
        blank, type=kind, side=side, clock=f"{at // MINUTE}:00", video_ms=at, ranking=Ranking(tuple(ranked))
    )

    look = Look(_KITS[kit], INK, SKINS[random.integers(len(SKINS))], shown.number)
    mate, rival = replace(look, number=None), Look(_KITS[blank.kits[1 - SIDES.index(shown.side)]])
    actors = Actors(look, mate, rival, rival, Look((60, 214, 190), INK))
    pictures = close_up({"type": kind}, actors, np.arange(frames), _SIZE, random)
    filmed = tuple((at + (after + index) * SECOND, jpeg(picture)) for index, picture in enumerate(pictures))
    return Case(question, filmed, truth, seen=shirt if frames and shown == truth else "")
