"""Whether the commentary's scores, counts and season facts are right, and what kind of text each style is."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from touchline.commentary.narrator import Narrator
from touchline.commentary.refiner import refine
from touchline.commentary.styles import STYLES, Style
from touchline.evaluation.claims import Checker
from touchline.evaluation.corpus_games import Corpus, Fact, Game
from touchline.evaluation.discourse import discourse
from touchline.evaluation.feed_facts import feeds
from touchline.evaluation.questions import load_statistics
from touchline.importing.loading import Request, load
from touchline.library import Library
from touchline.match.lines import Commentary, Entry
from touchline.match.report import Report
from touchline.runtime.weights import Weights
from touchline.statistics.ledger import enrol

_BBC, _FEEDS, _CAPTIONS = "BBC reports", "provider feeds", "caption files"
_SLACK_S = {_BBC: 31, _FEEDS: 2}


def measure(corpus: Path, every: int = 1) -> dict[str, dict[str, Any]]:
    """`every` thins out the BBC's reports, for a quick run."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    texts: dict[str, list[Report]] = defaultdict(list)
    wrong: dict[str, str] = {}
    for source, styled, checker in commentaries(corpus, every):
        tallies[source]["matches"] += 1
        for style, report in styled.items():
            texts[f"{source}, {style}"].append(report)
            for (kind, holds), entry, sentence in checker(report).verdicts() if source in _SLACK_S else ():
                tallies[source].update({f"{kind} checked": 1, f"{kind} wrong": not holds})
                if not holds:
                    wrong[f"{report.match.title} {report.match.date}, {entry.moment.clock}"] = sentence.text
    found: dict[str, dict[str, Any]] = {source: dict(sorted(tallies[source].items())) for source in _SLACK_S}
    return (
        found
        | {name: discourse(reports) for name, reports in texts.items()}
        | ({"wrong": wrong} if wrong else {})
    )


def commentaries(corpus: Path, every: int) -> Iterator[tuple[str, dict[Style, Report], Any]]:
    games, narrator = Corpus(corpus), Narrator(Weights.load())
    reported = [game for game in games.games if game.report][::every]
    inputs: list[tuple[str, Path, list[Fact], Game | None]] = [
        *((_BBC, game.report / "commentary.txt", game.facts, game) for game in reported if game.report),
        *((_FEEDS, path, facts, None) for path, facts in feeds(corpus)),
        *(
            (_CAPTIONS, path, [], None)
            for path in sorted(corpus.glob("events/soccernet-caption/*/*/*/*.json"))
        ),
    ]
    with tempfile.TemporaryDirectory() as scratch, Library(Path(scratch) / "library.db") as library:
        load_statistics(library, corpus)
        for source, path, facts, game in inputs:
            report = library.report(load(library, Request(events=[path])).match.id)
            enrol(library, report.match.id)
            drafts = narrator.narrate(report, {})
            bare = {event_id: replace(line, context=None) for event_id, line in drafts.items()}
            styled = {
                s: _with(report, refine(library, report, bare if s == "brief" else drafts, s)) for s in STYLES
            }
            library.delete_match(report.match.id)
            yield (
                source,
                styled,
                partial(
                    Checker,
                    facts=facts,
                    slack=_SLACK_S.get(source, 0),
                    season=(games, game) if game else None,
                ),
            )


def _with(report: Report, lines: dict[int, Commentary]) -> Report:
    return replace(
        report, entries=[Entry(entry.moment, lines.get(entry.event.id)) for entry in report.entries]
    )
