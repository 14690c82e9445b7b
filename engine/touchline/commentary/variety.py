"""Chooses among true wordings so that a match does not repeat itself."""

from collections import Counter
from collections.abc import Iterable

from touchline.languages.brief import Brief
from touchline.languages.en.live_text import sentences

_SHARE = 21
"""A sentence may be used twice, or once for every this many sentences so far."""


class Variety:
    """Looks only backwards, and only at clashes, so an edit leaves nearly every other line as it was."""

    def __init__(self) -> None:
        self._last: dict[str, list[str]] = {}
        self._uses: Counter[str] = Counter()
        self._total = 0

    def choose(
        self, topic: str, wordings: Iterable[tuple[str, Brief, int]], unwanted: str = ""
    ) -> tuple[str, Brief] | None:
        """The first wording that omits nothing and repeats nothing, else the nearest to that."""
        best = None
        for wording, brief, omitted in wordings:
            parts = _masked_sentences(wording)
            overuse = max(0, max(self._uses[part] for part in parts) + 1 - max(2, self._total // _SHARE))
            cost = omitted, parts == self._last.get(topic), wording == unwanted, overuse
            if best is None or cost < best[0]:
                best = cost, wording, brief
            if not any(cost):
                break
        if best is None:
            return None
        self._note(topic, best[1])
        return best[1], best[2]

    def keep(self, topic: str, wording: str) -> bool:
        """Whether a stored wording can stay: it goes only if it now repeats the one before."""
        if stays := _masked_sentences(wording) != self._last.get(topic):
            self._note(topic, wording)
        return stays

    def _note(self, topic: str, wording: str) -> None:
        self._last[topic] = _masked_sentences(wording)
        self._uses.update(self._last[topic])
        self._total += len(self._last[topic])


def _masked_sentences(wording: str) -> list[str]:
    for team in ("[NEXT]", "[SCORERS]", "[RIVAL]"):
        wording = wording.replace(team, "[TEAM]")
    return sentences(wording.replace("!", "."))
