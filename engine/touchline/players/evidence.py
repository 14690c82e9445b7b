"""Says why a candidate ranks where it does."""

from collections.abc import Iterator

import numpy as np

from touchline.languages.en.phrases import type_label
from touchline.match.clock import SECOND
from touchline.match.players import Cue, Evidence
from touchline.match.state import Moment
from touchline.players.context import Told
from touchline.players.kits import colour_name
from touchline.players.shown_names import Seen
from touchline.players.situation import Situation

_SPOKEN_WITHIN_S, _MOST_QUOTES, _LONGEST_QUOTE = 25, 2, 160
_JUST_BEFORE_MS = 90 * SECOND
_SHOWN: dict[str, tuple[Cue, str]] = {
    "number": ("number", "Number {}"),
    "shirt_name": ("name", "“{}” on the shirt"),
    "graphic": ("name", "“{}” in a graphic"),
    "face": ("face", "A face like the photo of {}"),
}


def evidence_for(
    situation: Situation, told: Told, seen: Seen, index: int, player: int
) -> tuple[Evidence, ...]:
    moment, position = situation.asked[index], situation.match.squad[player].position
    return (
        *_shown(situation, seen, moment, player),
        *_spoken(situation, moment, player),
        *_context(told, index, moment, player),
        *([Evidence("position", f"Position: {position}")] if position else []),
    )


def _when(offset_ms: float) -> str:
    seconds = round(offset_ms / SECOND)
    return f"{abs(seconds)} s {'after' if seconds > 0 else 'before'}" if seconds else "at that moment"


def _shown(situation: Situation, seen: Seen, moment: Moment, player: int) -> Iterator[Evidence]:
    side = situation.match.squad[player].side
    for take, _ in seen.takes(moment):
        for figure in take.figures:
            home = seen.kits.home_chance(figure.colour)
            own_kit = home if side == "home" else 1 - home
            if not figure.players[player] or own_kit < 0.1:
                continue
            for kind, (cue, words) in _SHOWN.items():
                if found := [item for item in figure.sightings if item[1].kind == kind]:
                    ms, best = max(found, key=lambda item: item[1].confidence * item[1].height)
                    frames = f" in {len(found)} frames" if len(found) > 1 else ""
                    when = _when(ms - (moment.video_ms or 0))
                    yield Evidence(cue, f"{words.format(best.text)}{frames}, {when}", ms, best.crop)
            if figure.colour and own_kit > 0.8:
                team = situation.match.team(side) or f"the {side} team"
                yield Evidence(
                    "kit", f"A {colour_name(figure.colour)} shirt, as {team} wear".replace("A or", "An or")
                )


def _spoken(situation: Situation, moment: Moment, player: int) -> Iterator[Evidence]:
    talk = situation.talk
    words = talk.first[talk.whose[:, player] > 0]
    offsets = talk.word_s[words] - moment.position / SECOND
    quoted = set()
    for nearest in np.argsort(np.abs(offsets))[:_MOST_QUOTES]:
        said = talk.utterances[talk.said_in[words[nearest]]]
        if abs(offsets[nearest]) <= _SPOKEN_WITHIN_S and said not in quoted:
            quoted.add(said)
            text = said.text if len(said.text) <= _LONGEST_QUOTE else f"{said.text[:_LONGEST_QUOTE]}…"
            video_ms = None if moment.video_ms is None else said.start_ms
            yield Evidence("speech", f"“{text}”, {_when(offsets[nearest] * SECOND)}", video_ms)


def _context(told: Told, index: int, moment: Moment, player: int) -> Iterator[Evidence]:
    own = told.players[:, player] == 1
    if told.visible is not None:
        own &= told.visible[index]
    others = [told.moments[row] for row in np.flatnonzero(own).tolist()]
    if count := sum(other.type == moment.type for other in others):
        kind = type_label(moment.type)
        yield Evidence("context", f"Named in {count} other {kind} event{'s' * (count > 1)}")
    if earlier := [other for other in others if 0 < moment.position - other.position <= _JUST_BEFORE_MS]:
        last = max(earlier, key=lambda other: other.position)
        words = f"Named in the {type_label(last.type)} {_when(last.position - moment.position)}"
        yield Evidence("context", words, last.video_ms)
