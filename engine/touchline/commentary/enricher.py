"""Keeps imported live text, corrects its scores, and adds what the augmenter can truthfully add."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from touchline.commentary.additions import FREE, GROUNDED, Terse
from touchline.commentary.fluency import LONG_RUN, SHORT_RUN, Fluency
from touchline.commentary.notable_facts import notable
from touchline.languages.en import patterns
from touchline.languages.en.live_text import sentences
from touchline.languages.en.vocabulary import SLOT
from touchline.match.events import digest
from touchline.match.lines import Entry, Sentence
from touchline.match.match import Match, Score
from touchline.players.placeholders import contradicts, filled
from touchline.runtime.clip import Clip
from touchline.runtime.generator import Draw, Generator
from touchline.runtime.qformer import QFormer
from touchline.runtime.weights import Weights

_DRAWS = 8


@dataclass(frozen=True)
class Addition:
    text: str
    supported: bool
    """Whether the caption's facts and the picture's support every word of it."""


class Enricher:
    def __init__(self, weights: Weights) -> None:
        self._generator, self._qformer = Generator(weights, "augmenter"), QFormer(weights)
        self._fluency = Fluency(weights.folder / "augmenter")

    def additions(
        self, captions: Sequence[tuple[Terse, Clip | None]], checked: bool = True
    ) -> list[Addition | None]:
        """A further sentence for each caption. Unchecked, it is free to invent, as SN-Short does."""
        requests = []
        for terse, clip in captions:
            prompt, picture = terse.prompt(GROUNDED if checked else FREE), self._qformer.tokens(clip)
            words = terse.brief.words if checked else None
            requests += [
                Draw(prompt, int(digest(prompt, draw), 16), words, picture) for draw in range(_DRAWS)
            ]
        drawn = self._generator.write(requests)
        found = []
        for index, (terse, _) in enumerate(captions):
            usable = (
                Addition(terse.brief.fill(wording), terse.supports(wording))
                for wording in drawn[_DRAWS * index : _DRAWS * (index + 1)]
                if self._fluency.passes(wording, LONG_RUN if checked else SHORT_RUN)
                and wording.endswith((".", "!"))
                and set(SLOT.findall(wording)) <= terse.brief.slots.keys()
            )
            found.append(next((addition for addition in usable if addition.supported or not checked), None))
        return found

    def descriptions(
        self, entries: Sequence[Entry], clips: Mapping[int, Clip], match: Match
    ) -> dict[int, Sentence]:
        """Lines for the events that came with text, unless the user has since corrected what it says."""
        lines, extended = {}, {}
        for entry in entries:
            event = entry.event
            text = with_true_score(filled(entry.moment, match), entry.moment.score)
            if text and not any(f.source == "user" and contradicts(f, event.text) for f in event.facts):
                lines[event.id] = Sentence(text, tuple(entry.moment.facts.items()))
                # With nothing seen there is nothing to add, and a restatement would be filler.
                if (seen := notable(entry.moment.facts).get("seen")) and (terse := Terse.read(text)):
                    extended[event.id] = terse.seeing(seen), clips.get(event.id)
        for event_id, addition in zip(extended, self.additions(list(extended.values())), strict=True):
            if addition:
                lines[event_id] = Sentence(f"{lines[event_id].text} {addition.text}", lines[event_id].facts)
        return lines


def with_true_score(text: str, score: Score | None) -> str:
    """Live text misprints scores. Each becomes the match state's, or goes with its sentence."""
    if score is None:
        return " ".join(part for part in sentences(text) if not patterns.SCORE.search(part))
    return re.sub(patterns.SCORE, "{}-{}".format(*score), text)
