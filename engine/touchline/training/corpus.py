"""Reads the caption sets that training and evaluation use."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from rapidfuzz import fuzz

from touchline.errors import InputError
from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log
from touchline.languages.en.live_text import read_facts
from touchline.match.clock import SECOND, Clock
from touchline.match.events import Event, digest
from touchline.match.facts import SIDES
from touchline.match.match import Match

Split = Literal["train", "test"]


@dataclass(frozen=True)
class Caption:
    match: str
    """`league/match`, as SoccerNet names its folders."""
    clock: Clock
    text: str
    anonymised: str
    fuller: str = ""
    """SN-Short's longer version."""
    history: tuple[tuple[int, str], ...] = ()
    """SN-Long's related earlier events: their time in the half, and the summary that links them."""
    label: str = ""
    """MatchTime's event class."""
    teams: tuple[str, ...] = ()


def held_out(match: str) -> bool:
    """About one training match in eight is kept for validation."""
    return int(digest(match), 16) % 8 == 0


def matchtime(corpus: Path, split: Split) -> list[Caption]:
    path = corpus / "captions" / "matchtime" / f"{split}.json"
    captions = []
    for row in _load(path) if path.exists() else ():
        match, _, name = row["video"].rpartition("/")
        half, minutes, seconds = map(int, name.removesuffix(".mp4").split("_"))
        clock = Clock(half, (60 * minutes + seconds) * SECOND)
        captions.append(
            Caption(match, clock, row["comments_text"], row["comments_text_anonymized"], label=row["caption"])
        )
    return captions


def broadcast_text(corpus: Path, split: Split) -> list[Caption]:
    """The live text of the broadcasts. It names people, and its times are some seconds off."""
    captions = []
    for path in sorted((corpus / "broadcasts" / split).glob("*/*/*/Labels-captioning.json.gz")):
        document, (league, season, name) = _load(path), path.parent.parts[-3:]
        teams = document["gameHomeTeam"], document["gameAwayTeam"]
        for row in document["annotations"]:
            if not (stamp := re.fullmatch(r"(\d) - (\d+:\d+)", row["gameTime"])):
                continue
            text, clock = row["description"], Clock(int(stamp[1]), _ms(stamp[2]))
            captions.append(
                Caption(f"{league}_{season}/{name}", clock, text, text, label=row["label"], teams=teams)
            )
    return captions


def benchmark(corpus: Path, name: Literal["sn-short", "sn-long"], split: Split) -> list[Caption]:
    files = sorted((corpus / "captions" / name / split).glob("*/*/*.json"))
    return [caption for path in files for caption in half_file(path)]


def half_file(path: Path) -> Iterator[Caption]:
    """One half in the shape of SN-Short or SN-Long."""
    for row in _load(path)["annotations"]:
        yield Caption(
            match=f"{path.parent.parent.name}/{path.parent.name}",
            clock=Clock(int(path.name[0]), _ms(row["game_time"])),
            text=row["query"],
            anonymised=row.get("query_ano") or row["query"],
            fuller=row.get("short-term", ""),
            history=tuple((_ms(h["history_time"]), h.get("long-term", "")) for h in row.get("history", ())),
        )


def teams_in(captions: Iterable[Caption]) -> dict[str, list[str]]:
    """For each match, the two teams that its captions put in brackets most often."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for caption in captions:
        counts[caption.match].update(re.findall(r"\(([^()]+)\)", caption.text))
    return {match: [name for name, _ in found.most_common(2)] for match, found in counts.items()}


def caption_matches(captions: Sequence[Caption]) -> Iterator[tuple[Match, list[Caption], list[Event]]]:
    """Each match with an event per caption, holding the facts read from it. An id is an index plus one."""
    for name, teams in teams_in(captions).items():
        own = [caption for caption in captions if caption.match == name]
        fixture = Log("")
        add_fixture(fixture, name.rpartition("/")[2])
        teams.sort(
            key=lambda team: fuzz.ratio(team, fixture.away or "") - fuzz.ratio(team, fixture.home or "")
        )
        sides = dict(zip(teams, SIDES, strict=False))
        events = []
        for index, caption in enumerate(own):
            facts = read_facts(caption.text, teams)
            facts["team"] = sides.get(facts.get("team", ""), "")
            events.append(Event(caption.clock, id=index + 1).with_facts(**facts))
        home, away = (*teams, None, None)[:2]
        yield Match(home=home, away=away, date=fixture.date, result=fixture.result), own, events


def _ms(text: str) -> int:
    """Lenient, because the benchmarks hold times such as 00:60."""
    minutes, seconds = text.split(":")
    return (60 * int(minutes) + int(seconds)) * SECOND


def _load(path: Path) -> Any:
    try:
        return json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: not a caption file: {error}") from error
