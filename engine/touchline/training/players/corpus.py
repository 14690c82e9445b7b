"""Matches for learning and measuring who did what: nameless events, a line-up and a transcript each."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from rapidfuzz import fuzz

from touchline.formats.fixture_names import add_fixture
from touchline.formats.log import Log
from touchline.formats.log_words import known_type
from touchline.formats.transcripts import read_transcript
from touchline.languages.en.live_text import read_facts
from touchline.match.clock import SECOND, Clock
from touchline.match.event_types import CARDS, DETAILS, NUMBERS
from touchline.match.events import Event
from touchline.match.facts import SIDES, Fact, Side
from touchline.match.lineups import Player
from touchline.match.match import Match
from touchline.match.names import name_words, squash
from touchline.match.speech import Utterance
from touchline.players.misheard_names import likeness
from touchline.players.subject import PLAYER, subject
from touchline.training.corpus import Caption, Split, benchmark, matchtime
from touchline.training.players.bbc_squads import team_sheet

_PLACEHOLDER = re.compile(r"(\[[A-Z]+\])")
_SPOTTED = CARDS | {"shot", "corner", "foul", "offside", "free_kick", "penalty", "goal"}
_LEAST_LISTED = 0.5


@dataclass(frozen=True)
class Answer:
    player: int | None
    """An index into the squad; None if the source names nobody, or someone whom the line-up lacks."""
    side: Side | None
    single: bool = False
    """Whether the line has exactly one [PLAYER]."""


@dataclass(frozen=True)
class Puzzle:
    name: str
    match: Match
    events: tuple[Event, ...]
    """The nameless events, and the line-up's substitutions."""
    speech: tuple[Utterance, ...]
    answers: dict[int, Answer]
    """By event id."""
    weight: int = 1
    """How often an epoch sees it."""


def caption_puzzles(corpus: Path, split: Split) -> list[Puzzle]:
    """MatchTime's matches that have a line-up. Training adds those of SN-Short that MatchTime lacks."""
    captions = matchtime(corpus, split)
    used = {caption.match for caption in (*captions, *matchtime(corpus, "test"))}
    if split == "train":
        captions += [c for c in benchmark(corpus, "sn-short", "train") if c.match not in used]
    by_match = defaultdict(list)
    for caption in captions:
        by_match[caption.match].append(caption)
    found = []
    for name, own in sorted(by_match.items()):
        if puzzle := _blank(corpus, name):
            for caption in own:
                facts, answer = read_facts(caption.anonymised), _answer(caption, puzzle.match)
                if facts.get("type") != "substitution" or answer.single:
                    facts = {k: v for k, v in facts.items() if k in ("type", *DETAILS, *NUMBERS)}
                    puzzle = _with_event(puzzle, caption.clock, facts, answer, caption.anonymised)
            singles = [answer.player is not None for answer in puzzle.answers.values() if answer.single]
            # A few of the BBC's folders hold another year's meeting of the two teams.
            if sum(singles) >= _LEAST_LISTED * len(singles):
                # SN-Short's times lie much nearer the event than those of MatchTime's training lines.
                found.append(puzzle if name in used else replace(puzzle, weight=2))
    return found


def spotting_puzzles(corpus: Path) -> list[Puzzle]:
    """SoccerNet's training events. They tell only the team, but their times are exact."""
    reserved = {caption.match for caption in matchtime(corpus, "test")}
    path = corpus / "spotting" / "soccernet-v2-train.json"
    found: dict[str, Puzzle | None] = {}
    for record in json.loads(path.read_bytes()) if path.is_file() else ():
        league, season, fixture, video = PurePosixPath(record["video"]).parts
        name = f"{league}_{season}/{fixture.replace('_', ' ')}"
        if name not in found:
            found[name] = None if name in reserved else _blank(corpus, name)
        for label in record["events"]:
            facts, team = known_type(label["label"]), label["comment"].partition(";")[0]
            if (puzzle := found[name]) and team in SIDES and facts.get("type") in _SPOTTED:
                at = Clock(int(video[0]), round(label["frame"] / record["fps"] * SECOND))
                found[name] = _with_event(puzzle, at, facts, Answer(None, team))
    return [puzzle for puzzle in found.values() if puzzle and puzzle.speech]


def _blank(corpus: Path, name: str) -> Puzzle | None:
    if not (sheet := team_sheet(corpus, name)):
        return None
    league, _, game = name.partition("/")
    fixture = Log("")
    add_fixture(fixture, game)
    speech = tuple(
        replace(said, period=int(path.name[0]))
        for path in sorted(
            (corpus / "transcripts" / Path(*league.rsplit("_", 1)) / game).glob("[12]_asr.json")
        )
        for said in read_transcript(path)
    )
    puzzle = Puzzle(name, Match(home=fixture.home, away=fixture.away, squad=sheet[0]), (), speech, {})
    for row in sheet[1]:
        puzzle = _with_event(puzzle, Clock(row.period, row.ms), row.values)
    return puzzle


def _with_event(
    puzzle: Puzzle, at: Clock, facts: dict[str, str], answer: Answer | None = None, text: str = ""
) -> Puzzle:
    event = Event(at, tuple(Fact(*fact, "feed") for fact in facts.items()), len(puzzle.events) + 1, text=text)
    answers = puzzle.answers | ({event.id: answer} if answer else {})
    return replace(puzzle, events=(*puzzle.events, event), answers=answers)


def _answer(caption: Caption, match: Match) -> Answer:
    pieces = _PLACEHOLDER.split(caption.anonymised)
    pattern = "".join("(.+?)" if index % 2 else re.escape(piece) for index, piece in enumerate(pieces))
    found = re.fullmatch(pattern, caption.text)
    filled = list(zip(pieces[1::2], found.groups(), strict=True)) if found else []
    people = [text for slot, text in filled if PLAYER.fullmatch(slot)]
    single = len(PLAYER.findall(caption.anonymised)) == 1
    which = 0 if single else subject(caption.anonymised)
    person = people[which] if which is not None and which < len(people) else None
    tag = person and re.search(rf"{re.escape(person)} \(([^()]+)\)", caption.text)
    team = (
        tag[1]
        if tag
        else None
        if people
        else read_facts(caption.text, [text for _, text in filled]).get("team")
    )
    side = max(SIDES, key=lambda side: fuzz.WRatio(team, match.team(side) or "")) if team else None
    player = _listed(person, side, match.squad) if person else None
    return Answer(player, side if player is None else match.squad[player].side, single)


def _listed(person: str, side: Side | None, squad: tuple[Player, ...]) -> int | None:
    forms = [squash(person), *(word for word in name_words(person)[::-1] if len(word) > 2)]
    scores = likeness(forms, [player.name for player in squad])
    scores[2:] *= 0.95
    fit = [
        (
            scores[:, index].max()
            + fuzz.token_set_ratio(*(" ".join(name_words(n)) for n in (person, p.name))) / 400,
            index,
        )
        for index, p in enumerate(squad)
        if side in (None, p.side) and scores[:, index].max() >= 0.85
    ]
    return max(fit)[1] if fit else None
