"""Weighs a candidate against the scan, the scoreboard and the log.

The weights are log odds. All of them are set by hand: no video with labelled events was there to learn from.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from touchline.languages.en.phrases import type_label
from touchline.match.broadcast import Scan, Shot, Sound
from touchline.match.clock import SECOND
from touchline.match.event_types import CARDS, GOALS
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
_REPLAYED = {"goal": 1.4, "shot": 0.7, "foul": 0.5, "offside": 0.7, "penalty": 0.5, "": 0.0}
_REPLAYED_AT_LENGTH = 1.0
_CUT_AWAY = {"goal": 0.5, "foul": 0.3, "substitution": 0.5, **dict.fromkeys(CARDS, 0.5)}
_SEEN = {
    ("goal", "celebration"): (1.5, "The pictures show a celebration."),
    ("foul", "player_down"): (1.0, "The pictures show a player down."),
    ("free_kick", "wall"): (1.5, "The pictures show a wall."),
    ("substitution", "bench"): (0.7, "The pictures show the bench."),
}
_UNCHANGED_SCORE = -4.5
_FOLLOWS = {
    **dict.fromkeys(("yellow_card", "red_card"), (("foul",), 45, 0.7)),
    "kickoff": (("goal",), 120, 1.5),
    "free_kick": (("foul", "offside"), 75, 0.7),
    "goal": (("penalty",), 30, 0.7),
}
"""The logged types that each follows, within so many seconds."""

_SOUND_MS, _REPLAY_AFTER_MS, _CUT_MS = 8 * SECOND, 45 * SECOND, 8 * SECOND
_LONG_REPLAY_MS, _BEFORE_CUT_MS, _REPLAY_TALK_MS = 15 * SECOND, 2500, 3 * SECOND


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
        goals = sum(e.type in GOALS and e.values.get("outcome") != "disallowed" for e in confirmed)
        self._has_all_goals = timeline.match.result is not None and goals >= sum(timeline.match.result)

    def weigh(self, candidate: Candidate) -> Candidate:
        if candidate.filmed:
            candidate = self._by_cameras(self._by_sound(self._made_live(candidate)))
        return self._by_log(self._by_score(candidate))

    def _made_live(self, candidate: Candidate) -> Candidate:
        """An incident in a replay belongs to the play before it. A restart is taken as the replay ends."""
        replays = self._scan.replays
        index = bisect_right(replays, candidate.ms, key=lambda span: span[0]) - 1
        is_incident = candidate.kind in _REPLAYED
        talk_ms = _REPLAY_TALK_MS if is_incident and candidate.source == "speech" else 0
        if index < 0 or candidate.ms >= replays[index][1] + talk_ms:
            return candidate
        start, end = replays[index]
        if not is_incident:
            return candidate.moved(end)
        while index and start - replays[index - 1][1] <= _CUT_MS:  # Another angle on the same thing.
            index, start = index - 1, replays[index - 1][0]
        heard = self._sounds[_SOUNDS[candidate.kind][0]] if candidate.kind in _SOUNDS else []
        if sound := _strongest(heard, start - _REPLAY_AFTER_MS, start):
            return candidate.moved(sound.start_ms)
        wide = [s for s in self._shots(start - _REPLAY_AFTER_MS, start) if s.view == "long" and not s.replay]
        ms = max(wide[-1].end_ms - _BEFORE_CUT_MS, wide[-1].start_ms) if wide else start - _BEFORE_CUT_MS
        # A video that opens with a replay does not hold the event.
        return candidate.moved(ms) if ms >= 0 else candidate.weighed(_UNCHANGED_SCORE * 10)

    def _by_sound(self, candidate: Candidate) -> Candidate:
        if candidate.kind not in _SOUNDS:
            return candidate
        kind, weight = _SOUNDS[candidate.kind]
        reach = 0 if candidate.source == "scan" else _SOUND_MS
        if sound := _strongest(self._sounds[kind], candidate.ms - reach, candidate.ms + reach):
            return candidate.moved(sound.start_ms).weighed(
                weight * (1 + sound.strength) / 2, _SOUND_WORDS[kind]
            )
        if candidate.kind == "goal" and self._sounds[kind]:
            return candidate.weighed(_QUIET_GOAL, "But the crowd does not rise.")
        return candidate

    def _by_cameras(self, candidate: Candidate) -> Candidate:
        ms, replays = candidate.ms, self._scan.replays
        first, last = (bisect_left(replays, (at, 0)) for at in (ms, ms + _REPLAY_AFTER_MS))
        if candidate.kind in _REPLAYED and first < last:
            length = sum(end - start for start, end in replays[first:last])
            if candidate.kind == "goal" and length >= _LONG_REPLAY_MS:
                candidate = candidate.weighed(
                    _REPLAYED["goal"] + _REPLAYED_AT_LENGTH, "It is replayed at length."
                )
            else:
                candidate = candidate.weighed(_REPLAYED[candidate.kind], "A replay follows.")
        after = self._shots(ms, ms + _CUT_MS) if candidate.kind in _CUT_AWAY else ()
        if any(shot.view in ("close", "off_field") and not shot.replay for shot in after):
            candidate = candidate.weighed(_CUT_AWAY[candidate.kind], "The director cuts away from play.")
        return candidate

    def _by_score(self, candidate: Candidate) -> Candidate:
        if candidate.kind != "goal":
            return candidate
        for level in self._timeline.levels:
            if level.since_ms <= candidate.ms <= level.until_ms - GRAPHIC_LAG_MS:
                return candidate.weighed(
                    _UNCHANGED_SCORE, "But the scoreboard stays at {}-{}.".format(*level.score)
                )
        if self._has_all_goals:
            return candidate.weighed(_UNCHANGED_SCORE, "But the log has every goal of the result.")
        return candidate

    def _by_log(self, candidate: Candidate) -> Candidate:
        causes, seconds, weight = _FOLLOWS.get(family(candidate.kind), ((), 0, 0))
        for cause in causes:
            times = self._logged.get(cause, [])
            if bisect_left(times, candidate.ms - seconds * SECOND) < bisect_left(times, candidate.ms):
                return candidate.weighed(weight, f"It follows the {type_label(cause)} in the log.")
        return candidate

    def _shots(self, start_ms: int, end_ms: int) -> Sequence[Shot]:
        shots = self._scan.shots
        first = bisect_right(shots, start_ms, key=lambda shot: shot.end_ms)
        return shots[first : bisect_left(shots, end_ms, key=lambda shot: shot.start_ms)]


def by_scene(candidate: Candidate, event: Event) -> Candidate:
    """Frames are read only around events, so a scene adds to a suggestion but never makes one."""
    seen = next((f.value for f in event.facts if f.name == "seen" and f.source == "picture"), "")
    return candidate.weighed(*_SEEN[candidate.kind, seen]) if (candidate.kind, seen) in _SEEN else candidate


def _strongest(sounds: list[Sound], start_ms: int, end_ms: int) -> Sound | None:
    first = bisect_left(sounds, start_ms, key=lambda sound: sound.start_ms)
    last = bisect_right(sounds, end_ms, key=lambda sound: sound.start_ms)
    return max(sounds[first:last], key=lambda sound: sound.strength, default=None)
