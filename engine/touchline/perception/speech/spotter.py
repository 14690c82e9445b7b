"""The spotter's speech branch."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file

from touchline.errors import ModelError
from touchline.languages.en.phrases import type_label
from touchline.match.clock import SECOND, Clock
from touchline.match.speech import Utterance, without_loops
from touchline.match.spots import Spot
from touchline.match.timeline import Timeline
from touchline.perception.speech.associations import Associations
from touchline.perception.speech.confidence import peak_inputs, talk_of
from touchline.perception.speech.words import Heard, Listener, steps_of, timeline_signs
from touchline.perception.spotter import SPEECH_BRANCH, SPEECH_TABLES
from touchline.perception.spotter.classes import CLASSES, COLUMNS, KINDS
from touchline.perception.spotter.peaks import FAINTEST, REACH_MS, STEP_MS, logistic, step_times
from touchline.runtime.sessions import open_session

TABLE_UNIT = 1 / 32
"""Log ratios are stored as bytes, in this unit."""
LAGS_S = ((-30, -6), (-6, 8), (8, 30))
"""From an event to the words that are counted as before it, at it and after it."""
_QUOTED_MS, _LONGEST_QUOTE = 24 * SECOND, 160
_CAUSES = {
    "yellow_card": ("foul", 40),
    "red_card": ("foul", 60),
    "kickoff": ("goal", 110),
    "free_kick": ("foul", 70),
}


class SpeechBranch:
    def __init__(self, weights: Path) -> None:
        path = weights / SPEECH_TABLES
        try:
            with safe_open(path, "numpy") as file:
                settings, tables = json.loads(file.metadata()["branch"]), load_file(path)
            if settings["classes"] != list(CLASSES):
                raise ValueError("it has other classes; train it again")
            self._listener = Listener(settings["vocabulary"], settings["cues"])
            words, pairs = (tables[name].astype(np.float32) * TABLE_UNIT for name in ("words", "pairs"))
            self._associations = Associations(words, tables["pair_keys"], pairs)
            self._calibration = tables["calibration"]
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise ModelError(f"{path}: not a speech branch written by `touchline train` ({error})") from error
        self._session = open_session(weights / SPEECH_BRANCH)

    def spots(self, utterances: Sequence[Utterance], timeline: Timeline) -> list[Spot]:
        """Each is timed as its speech is: by the clock of a period, or in the video."""
        found: list[Spot] = []
        for period in sorted({said.period for said in utterances}):
            own = sorted(said for said in utterances if said.period == period)
            heard = self.hear(own)
            scores = self.scores(heard, timeline_signs(period, range(len(heard.signs)), timeline))
            found += self._spots(period, without_loops(own), heard, scores)
        return found

    def hear(self, utterances: Sequence[Utterance]) -> Heard:
        return self._listener.hear(utterances, steps_of(utterances))

    def scores(self, heard: Heard, clock: np.ndarray) -> np.ndarray:
        """Log odds, with a row for each step and a column for each class."""
        signs = np.hstack([clock, heard.signs, self._associations.signs(heard)])
        return self._session.run(None, {"signs": signs[None]})[0][0]

    def evidence(self, utterances: Sequence[Utterance], period: int, timeline: Timeline) -> np.ndarray:
        """For the event model, from speech that is all timed from one period, or all in the video (0)."""
        heard = self.hear(utterances)
        return with_pace(self.scores(heard, timeline_signs(period, range(len(heard.signs)), timeline)), heard)

    def confidences(self, scores: np.ndarray, heard: Heard) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """For each class, the times of its peaks and the chance that each is right."""
        times = step_times(len(scores))
        return {
            name: (times[steps], logistic(inputs @ weights))
            for name, (steps, inputs), weights in zip(
                CLASSES, peak_inputs(scores, heard), self._calibration, strict=True
            )
        }

    def _spots(self, period: int, lines: list[Utterance], heard: Heard, scores: np.ndarray) -> Iterator[Spot]:
        found = self.confidences(scores, heard)
        ratios = self._associations.signs(heard).reshape(len(scores), 2, len(CLASSES), len(LAGS_S))
        for kind in KINDS:
            telling = ratios[:, 0, COLUMNS[kind]].max(axis=1) + 3 * talk_of(kind, heard)
            for ms, chance in zip(*(values.tolist() for values in found[kind]), strict=True):
                if chance < FAINTEST:
                    continue
                opens = kind == "kickoff" and period and ms <= REACH_MS
                # Where nobody speaks, a peak is only the network's habit.
                if why := "The period starts here." if opens else _quote(lines, ms, telling):
                    evidence = (why, *_cause(kind, ms, found))
                    outcome = _outcome(scores[ms // STEP_MS]) if kind == "shot" else None
                    yield Spot(Clock(period, ms) if period else ms, kind, round(chance, 4), evidence, outcome)


def with_pace(scores: np.ndarray, heard: Heard) -> np.ndarray:
    """A last column says how much is said, since silence is no evidence against an event."""
    return np.column_stack([scores, np.log1p(np.bincount(heard.steps, minlength=len(scores))) / 2])


def _quote(lines: list[Utterance], ms: int, telling: np.ndarray) -> str:
    """The nearby line whose words say most for this class."""
    first, last = (
        bisect_left(lines, at, key=lambda said: said.start_ms) for at in (ms - _QUOTED_MS, ms + _QUOTED_MS)
    )
    near = [said for said in lines[max(first - 1, 0) : last] if said.end_ms >= ms - _QUOTED_MS]

    def weight(said: Utterance) -> float:
        steps = telling[
            (said.start_ms + 400) // STEP_MS : (max(said.end_ms, said.start_ms + 800) - 400) // STEP_MS + 1
        ]
        return float(steps.max()) - max(said.start_ms - ms, ms - said.end_ms, 0) / (20 * SECOND)

    if not near:
        return ""
    text = max(near, key=weight).text
    return (
        f"Heard: “{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rpartition(' ')[0] + ' …'}”"
    )


def _cause(kind: str, ms: int, found: dict[str, tuple[np.ndarray, np.ndarray]]) -> Iterator[str]:
    if kind in _CAUSES:
        cause, seconds = _CAUSES[kind]
        times, chances = found[cause]
        if (chances[(times < ms) & (times >= ms - seconds * SECOND)] >= 0.4).any():
            yield f"It follows talk of a {type_label(cause)}."


def _outcome(scores: np.ndarray) -> tuple[str, float]:
    on_target = float(logistic(scores[COLUMNS["on_target"]] - scores[COLUMNS["off_target"]]))
    return ("on_target", on_target) if on_target >= 0.5 else ("off_target", 1 - on_target)
