"""Films a script: for each event the play from the main camera, then a close-up."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from touchline.demo.camera import Size
from touchline.demo.closeups import Actors, close_up
from touchline.demo.figures import SKINS, Look
from touchline.demo.film import Take, write_film
from touchline.demo.graphics import draw_wipe, studio_card
from touchline.demo.motion import act_out
from touchline.demo.scoreboard import displayed, draw_scoreboard
from touchline.demo.script import CLOSE_UP_MS, Script, cut_ms
from touchline.demo.shapes import INK, WHITE, rgb
from touchline.demo.sound import RATE, soundtrack
from touchline.demo.wide import MainCamera
from touchline.match.clock import SECOND
from touchline.match.event_types import ROLES
from touchline.match.facts import other
from touchline.match.lineups import Player
from touchline.progress import Progress, silent

_REFEREE = Look((34, 34, 40), INK, SKINS[1])
_KEEPER_SHIRTS = {"home": (60, 214, 190), "away": (250, 170, 30)}


def render_match(
    script: Script,
    path: Path,
    size: Size = (960, 540),
    fps: int = 25,
    progress: Progress = silent,
    keyframe_s: int = 2,
) -> None:
    """Write the script as a video. Both sides of `size` must be even."""

    def on_air(times: np.ndarray, take: Take) -> Take:
        for ms, picture in zip(times.tolist(), take, strict=True):
            if ms % SECOND < SECOND / fps:
                progress("Rendering the sample match", ms // SECOND, script.duration_ms // SECOND)
            if display := displayed(script, ms):
                draw_scoreboard(picture, script, display)
            for start, end in script.replays.values():
                draw_wipe(picture, ms - start)
                draw_wipe(picture, ms - end)
            yield picture

    times = np.arange(script.duration_ms * fps // SECOND) * SECOND // fps
    sound = soundtrack(script)
    for start, end in sorted(script.coverage.cuts, reverse=True):
        times = times[(times < start) | (times >= end)]
        sound = np.delete(sound, np.s_[start * RATE // SECOND : end * RATE // SECOND])
    takes = (on_air(*take) for take in _takes(script, times, size))
    write_film(path, takes, size, fps, sound, keyframe_s)


def _takes(script: Script, times: np.ndarray, size: Size) -> Iterator[tuple[np.ndarray, Take]]:
    random = np.random.default_rng(script.seed)
    camera = MainCamera(size)
    low_camera = MainCamera(size, height=14, zoom=1.6) if script.replays else camera
    eleven = [player for player in script.match.squad if player.starter]
    named = {player.name: player for player in script.match.squad}
    start = 0

    def until(end: int) -> np.ndarray:
        """The times of the next take."""
        nonlocal start
        chosen, start = times[(times >= start) & (times < end)], max(start, end)
        return chosen

    for moment, following in zip(script.moments, [*script.moments[1:], None], strict=True):
        end = script.duration_ms
        if following:
            held = following.position if moment.type == "period_end" else cut_ms(moment) + CLOSE_UP_MS
            end = max(min(held, following.position - 2 * SECOND), moment.position + 1)
        replay = script.replays.get(moment.position)
        cut = min(cut_ms(moment), end)

        side = moment.side or "home"
        people = sorted(eleven, key=lambda player: player.side != side)
        cast = {role: named[name] for role in ROLES if (name := moment.facts.get(role)) in named}
        looks = [_look(script, player, keeper=index % 11 == 0) for index, player in enumerate(people)]
        roles = {role: people.index(player) for role, player in cast.items() if player in people}
        period = moment.clock.period if moment.clock else 1
        scoring_side = other(side) if moment.type == "own_goal" else side
        way = 1 if (scoring_side == "home") == (period % 2 == 1) else -1
        if len(wide := until(cut)):
            motion = act_out(moment.facts, roles, (wide - moment.position) / SECOND, random)
            yield wide, camera.film(motion, [*looks, _REFEREE], way)
        if (cut, end) in script.breaks and len(studio := until(end)):
            yield studio, (studio_card(script, moment, size) for _ in studio)
        if len(close := until(replay[0] if replay else end)):
            actors = _actors(script, cast, looks)
            yield close, close_up(moment.facts, actors, (close - cut) / SECOND, size, random)
        if replay and len(again := until(replay[1])):
            motion = act_out(moment.facts, roles, (again - replay[0]) / SECOND / 2 - 2, random)
            yield again, low_camera.film(motion, [*looks, _REFEREE], -way)
        if "player_on" in cast and cast.get("player_off") in eleven:
            eleven[eleven.index(cast["player_off"])] = cast["player_on"]
    if len(rest := until(script.duration_ms)):
        motion = act_out({}, {}, (rest - script.duration_ms) / SECOND, random)
        yield rest, camera.film(motion, [*looks, _REFEREE], way)


def _look(script: Script, player: Player, keeper: bool = False) -> Look:
    skin = SKINS[sum(player.name.encode()) % len(SKINS)]
    if keeper:
        return Look(_KEEPER_SHIRTS[player.side], INK, skin, player.number, gloves=WHITE)
    shorts = WHITE if player.side == "home" else (22, 36, 84)
    return Look(rgb(script.match.colours[player.side]), shorts, skin, player.number)


def _actors(script: Script, cast: dict[str, Player], looks: list[Look]) -> Actors:
    def playing(*roles: str, otherwise: int) -> Look:
        return next((_look(script, cast[role]) for role in roles if role in cast), looks[otherwise])

    return Actors(
        player=playing("player", "player_on", otherwise=9),
        teammate=playing("assist", "player_off", otherwise=6),
        opponent=playing("opponent", otherwise=13),
        keeper=looks[11],
        referee=_REFEREE,
    )
