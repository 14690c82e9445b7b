"""MatchAware given only a time: the papers' own task, from camera work in place of pixels."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from touchline.analysis.event_clips import event_clips
from touchline.commentary.narrator import Narrator
from touchline.evaluation.events import stored_matches, true_events
from touchline.evaluation.text_scores import Pair, Scores, overlap, percent, truth
from touchline.library import Library
from touchline.links.retriever import LinkRanker
from touchline.match.clock import Clock
from touchline.match.events import Event
from touchline.match.lines import Sentence
from touchline.match.match import Match
from touchline.match.report import build_report
from touchline.match.review import best_guesses
from touchline.perception.camera.model import EventModel
from touchline.runtime.weights import Weights
from touchline.suggestions import suggest_events
from touchline.training.broadcast_pairs import fixture
from touchline.training.corpus import matchtime
from touchline.training.events.corpus import Half, read_halves
from touchline.training.material import add_camera_work, read_corpus
from touchline.training.queries import benchmark_queries


def measure(corpus: Path, weights: Path | None = None) -> dict[str, Scores]:
    halves, narrator, rows = read_halves(corpus, "test"), Narrator(Weights.load(weights)), {}
    viewed = [half for half in halves if half.work.views]
    for shots in "clean", "degraded":
        rows[f"views and speech, {shots}"] = _at_events(corpus, viewed, shots == "degraded", narrator)
        rows[f"MatchTime, shots and speech, {shots}"] = _at_captions(
            corpus, halves, shots == "degraded", narrator
        )
    return rows | _links(corpus, [*halves, *read_halves(corpus, "train")], narrator.weights)


def _lines(
    library: Library, match: Match, times: Sequence[Clock | int], narrator: Narrator
) -> Iterator[Sentence | None]:
    """The description of a bare anchor at each time, with its best guesses taken as facts."""
    ids = [event.id for event in library.save_events(match.id, map(Event, times))]
    suggest_events(library, match.id, weights=narrator.weights.folder)
    anchors = [
        replace(event, labels=()).with_facts(**best_guesses(event)) for event in library.events(match.id, ids)
    ]
    report = build_report(match, anchors, {})
    lines = narrator.narrate(report, event_clips(library, report, narrator.weights), context=False)
    return (lines[id_].description if id_ in lines else None for id_ in ids)


def _at_events(corpus: Path, halves: list[Half], degrade: bool, narrator: Narrator) -> Scores:
    """A line depends on its window alone, so to shuffle the windows is to shuffle the lines."""
    right = shuffled = count = 0
    for library, match, own in stored_matches(corpus, "test", halves, degrade, True):
        events = true_events(own)
        said = [
            line and dict(line.facts).get("type")
            for line in _lines(library, match, [e.at for e in events], narrator)
        ]
        others = random.Random(0).sample(said, len(said))
        right += sum(kind == event.type for kind, event in zip(said, events, strict=True))
        shuffled += sum(kind == event.type for kind, event in zip(others, events, strict=True))
        count += len(events)
    return {
        "lines": count,
        "right event %": percent(right, count),
        "windows shuffled %": percent(shuffled, count),
    }


def _at_captions(corpus: Path, halves: list[Half], degrade: bool, narrator: Narrator) -> Scores:
    """Both texts are read by our fact reader, as the peers' are."""
    captions, pairs = matchtime(corpus, "test"), []
    names = {fixture(caption.match) for caption in captions}
    halves = [half for half in halves if fixture(half.match) in names]
    for library, match, own in stored_matches(corpus, "test", halves, degrade, True):
        written = [caption for caption in captions if fixture(caption.match) == fixture(own[0].match)]
        for caption, line in zip(
            written, _lines(library, match, [c.clock for c in written], narrator), strict=True
        ):
            pairs.append(Pair(caption.match, caption.anonymised, line.text if line and line.text else "."))
    others = random.Random(0).sample([pair.line for pair in pairs], len(pairs))
    shuffled = truth([replace(pair, line=line) for pair, line in zip(pairs, others, strict=True)])
    return {
        "lines": len(pairs),
        "right event %": truth(pairs)["right event %"],
        "windows shuffled %": shuffled["right event %"],
        "CIDEr": overlap(pairs, meteor=False)["CIDEr"],
    }


def _links(corpus: Path, halves: list[Half], weights: Weights) -> dict[str, Scores]:
    """SN-Long's test queries in the matches that have camera work, with it and without."""
    material, rows = read_corpus(corpus, "test"), {}
    add_camera_work(material, halves, EventModel(weights.folder))
    seen = [caption for caption in material.long if material.picture(caption)]
    for label, pictures in ("links, with camera work", material.picture), ("links, without", lambda _: None):
        ranker, queries = LinkRanker(weights), benchmark_queries(material.short, seen, pictures)
        hits = [
            ranker.rank(query.memory, query.earlier)[0] in query.related for query in queries if query.related
        ]
        rows[label] = {"lines": len(hits), "R@1": percent(sum(hits), len(hits))}
    return rows
