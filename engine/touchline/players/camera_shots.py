"""Who is seen in each camera shot, by a vote across its frames."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from touchline.match.lineups import Player
from touchline.match.names import squash
from touchline.match.players import CloseUp, Colour, Sighting
from touchline.players.misheard_names import likeness

_LEAST_LIKENESS = {"shirt_name": 0.8, "graphic": 0.86, "face": 0.9}
_MINUTE_MARK = re.compile(r"\d\s*['’′]")


@dataclass(frozen=True, eq=False)
class Figure:
    """One person in one take."""

    players: np.ndarray
    """Which of the squad it may be."""
    sightings: tuple[tuple[int, Sighting], ...]
    """Each with its video position."""

    @property
    def colour(self) -> Colour | None:
        colours = [seen.colour for _, seen in self.sightings if seen.colour]
        return sorted(colours, key=sum)[len(colours) // 2] if colours else None

    @property
    def certainty(self) -> float:
        """That it was read rightly. A lone reading is doubted; frames that agree are not."""
        return 1 - float(np.prod([1 - 0.9 * seen.confidence for _, seen in self.sightings]))

    @property
    def prominence(self) -> float:
        """The camera keeps its subject large, central and in view."""
        by_frame = {
            ms: (0.1 if seen.kind == "graphic" else seen.height)
            * np.exp(-(((seen.across - 0.5) / 0.22) ** 2))
            for ms, seen in self.sightings
        }
        return float(sum(by_frame.values()))


@dataclass(frozen=True, eq=False)
class Take:
    times: tuple[int, ...]
    figures: tuple[Figure, ...]


def read_takes(frames: Iterable[CloseUp], squad: Sequence[Player]) -> list[Take]:
    by_take = defaultdict(list)
    for frame in frames:
        by_take[frame.take_ms].append(frame)
    texts = {seen.text for own in by_take.values() for frame in own for seen in frame.sightings}
    names = {text: squash(re.sub(r"\d", "", text)) for text in texts}
    fits = dict(zip(names, likeness(list(names.values()), [player.name for player in squad]), strict=True))
    numbers = np.array([str(player.number) for player in squad])
    takes = []
    for own in by_take.values():
        figures: list[Figure] = []
        # Numbers come first, so that a name or a face joins the number that it agrees with.
        found = sorted(
            ((f.ms, seen) for f in own for seen in f.sightings), key=lambda item: item[1].kind != "number"
        )
        for ms, seen in found:
            players = numbers == seen.text if seen.kind == "number" else _named(seen, fits[seen.text])
            if players.any() or seen.kind == "number":
                _join(figures, Figure(players, ((ms, seen),)))
        takes.append(Take(tuple(frame.ms for frame in own), tuple(figures)))
    return takes


def _named(seen: Sighting, fit: np.ndarray) -> np.ndarray:
    if seen.kind == "graphic" and _MINUTE_MARK.search(seen.text):
        return np.zeros(len(fit), bool)  # A list of scorers, which tells of the past.
    return fit >= max(_LEAST_LIKENESS[seen.kind], fit.max() - 0.02)


def _join(figures: list[Figure], new: Figure) -> None:
    text = new.sightings[0][1].text
    for index, known in enumerate(figures):
        if (known.players & new.players).any() or known.sightings[0][1].text == text:
            figures[index] = Figure(known.players & new.players, known.sightings + new.sightings)
            return
    figures.append(new)
