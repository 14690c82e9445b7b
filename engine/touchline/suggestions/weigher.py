"""Weighs a candidate against the sound, the scoreboard and the log.

The weights are log odds, set by hand: the broadcasts that the event model learns from have no sound track and
no scoreboard.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from touchline.languages.en.phrases import type_label
from touchline.match.broadcast import Scan, Sound
from touchline.match.clock import SECOND
from touchline.match.event_types import GOALS
from touchline.match.events import Event
from touchline.match.scoreboard.shown_scores import GRAPHIC_LAG_MS
from touchline.match.timeline import Timeline
from touchline.suggestions.candidates import Candidate, family

_SOUNDS = {
    "foul": ("whistle", 1.2), "offside": ("whistle", 1.0), "penalty": ("whistle", 0.8),
    "kickoff": ("whistle", 1.0), "goal": ("swell", 1.6), "shot": ("swell", 1.4),
}  # fmt: skip
"""At full strength; the faintest sound counts half."""
_SOUND_WORDS = {"whistle": "A whistle is heard.", "swell": "The crowd rises."}
_QUIET_GOAL = -0.7
_UNCHANGED_SCORE = -4.5
_FOLLOWS = {
    **dict.fromkeys(("yellow_card", "red_card"), (("foul",), 45, 0.7)),
    "kickoff": (("goal",), 120, 1.5),
    "free_kick": (("foul", "offside"), 75, 0.7),
    "goal": (("penalty",), 30, 0.7),
}
"""The logged types that each follows, within so many seconds."""

_SOUND_MS = {"scan": 0, "camera": 4 * SECOND}
_USUAL_SOUND_MS = 8 * SECOND


class Weigher:
    def __init__(self, timeline: Timeline, log: Sequence[Event], scan: Scan) -> None:
        self._timeline, self._scan = timeline, scan
        self._sounds = {
            kind: [s for s in scan.sounds if s.kind == kind and not scan.in_replay(s.start_ms)]
            for kind in _SOUND_WORDS
        }
        confirmed = [event for event in log if event.status == "confirmed"]
        self._logged: dict[str, list[int]] = {}
        for ms, kind in sorted((timeline.position(event), family(event.type)) for event in confirmed):
            self._logged.setdefault(kind, []).append(ms)
        given = [
            event for event in confirmed if event.type in GOALS and event.best["type"].source != "spotter"
        ]
        goals = sum(event.values.get("outcome") != "disallowed" for event in given)
        self._has_all_goals = timeline.match.result is not None and goals >= sum(timeline.match.result)

    def weigh(self, candidate: Candidate) -> Candidate:
        if candidate.filmed:
            candidate = self._by_sound(candidate)
        candidate = self._by_score(candidate)
        # The event model knows by itself what follows what.
        return candidate if candidate.source == "camera" else self._by_log(candidate)

    def denies(self, kind: str, ms: int) -> str:
        """Why there can be no such event there, or nothing."""
        if kind != "goal":
            return ""
        for level in self._timeline.levels:
            if level.since_ms <= ms <= level.until_ms - GRAPHIC_LAG_MS:
                return "But the scoreboard stays at {}-{}.".format(*level.score)
        return "But the log has every goal of the result." if self._has_all_goals else ""

    def _by_sound(self, candidate: Candidate) -> Candidate:
        if candidate.kind not in _SOUNDS:
            return candidate
        kind, weight = _SOUNDS[candidate.kind]
        reach = _SOUND_MS.get(candidate.source, _USUAL_SOUND_MS)
        if sound := _strongest(self._sounds[kind], candidate.ms - reach, candidate.ms + reach):
            return candidate.moved(sound.start_ms).weighed(
                weight * (1 + sound.strength) / 2, _SOUND_WORDS[kind]
            )
        if candidate.kind == "goal" and self._sounds[kind]:
            return candidate.weighed(_QUIET_GOAL, "But the crowd does not rise.")
        return candidate

    def _by_score(self, candidate: Candidate) -> Candidate:
        why = self.denies(candidate.kind, candidate.ms)
        return candidate.weighed(_UNCHANGED_SCORE, why) if why else candidate

    def _by_log(self, candidate: Candidate) -> Candidate:
        causes, seconds, weight = _FOLLOWS.get(family(candidate.kind), ((), 0, 0))
        for cause in causes:
            times = self._logged.get(cause, [])
            if bisect_left(times, candidate.ms - seconds * SECOND) < bisect_left(times, candidate.ms):
                return candidate.weighed(weight, f"It follows the {type_label(cause)} in the log.")
        return candidate


def _strongest(sounds: list[Sound], start_ms: int, end_ms: int) -> Sound | None:
    first = bisect_left(sounds, start_ms, key=lambda sound: sound.start_ms)
    last = bisect_right(sounds, end_ms, key=lambda sound: sound.start_ms)
    return max(sounds[first:last], key=lambda sound: sound.strength, default=None)
