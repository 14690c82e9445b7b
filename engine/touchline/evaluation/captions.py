"""Our commentary on the test matches, given the facts read from each reference line."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from touchline.commentary.composer import Composer, GrammarComposer
from touchline.commentary.narrator import Narrator
from touchline.evaluation.text_scores import Pair, Scores, overlap, repetition, truth
from touchline.match.event_types import ROLES
from touchline.match.lines import Entry
from touchline.match.match import Pronouns
from touchline.match.report import Report, build_report
from touchline.runtime.clip import Clip
from touchline.training.corpus import Caption, caption_matches
from touchline.training.material import Material

_SPARSE = ("type", "team", "player", "player_on", "player_off", "score")


@dataclass(frozen=True)
class Narrated:
    caption: Caption
    entry: Entry
    report: Report

    def anonymised(self, text: str | None) -> str:
        match = self.report.match
        names = {name: "[PLAYER]" for role, name in self.entry.moment.facts.items() if role in ROLES}
        officials = {"referee": "[REFEREE]", "manager": "[COACH]"}
        names |= {
            name: officials[role] for role, name in self.entry.moment.facts.items() if role in officials
        }
        names |= {name: "[TEAM]" for name in (match.home, match.away) if name}
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        return re.sub(pattern, lambda found: names[found[0]], text or "")


class GrammarNarrator(Narrator):
    """Without the generators, to show what they add."""

    def _composer(self, part: str) -> Composer:
        return cast("Composer", GrammarComposer())


def narrate(
    captions: Sequence[Caption],
    narrator: Narrator,
    *,
    sparse: bool = False,
    pronouns: Pronouns | None = None,
    pictures: Callable[[Caption], Clip | None] = lambda _: None,
) -> Iterator[Narrated]:
    """In match order. Sparse facts are those of a quick tag: the type, the team and the player."""
    for match, own, events in caption_matches(captions):
        match = replace(match, pronouns=pronouns)
        if sparse:
            events = [
                replace(e, facts=tuple(fact for fact in e.facts if fact.name in _SPARSE)) for e in events
            ]
        clips = {event.id: clip for event in events if (clip := pictures(own[event.id - 1]))}
        report = build_report(match, events, narrator.narrate(build_report(match, events, {}), clips))
        yield from (Narrated(own[entry.event.id - 1], entry, report) for entry in report.entries)


def scores(lines: Sequence[Narrated]) -> Scores:
    """Overlap and truth are those of the descriptions; repetition counts the context too."""
    pairs = [
        Pair(line.caption.match, line.caption.anonymised, line.anonymised(line.entry.description))
        for line in lines
    ]
    whole = [
        replace(pair, line=line.anonymised(line.entry.commentary))
        for pair, line in zip(pairs, lines, strict=True)
    ]
    running = {name: value for name, value in repetition(pairs).items() if "running" in name}
    return {"lines": len(lines), **overlap(pairs), **truth(pairs), **repetition(whole), **running}


def ablations(material: Material, narrator: Narrator) -> dict[str, Scores]:
    """On SN-Long, whose reference is the fuller line with its first summary."""
    summaries = {(c.match, c.clock): c.history[0][1] for c in material.long if c.history}

    def measure(pictures: Callable[[Caption], Clip | None]) -> Iterator[Scores]:
        lines = narrate(material.short, narrator, pronouns="he", pictures=pictures)
        linked = [
            (line, summaries[key])
            for line in lines
            if (key := (line.caption.match, line.caption.clock)) in summaries
        ]
        for part in ("commentary", "description"):
            pairs = [
                Pair("", f"{line.caption.fuller} {summary}", getattr(line.entry, part))
                for line, summary in linked
            ]
            yield {"lines": len(pairs), **overlap(pairs, meteor=False)}

    found = dict(zip(("no video", "no video, no retrieval"), measure(lambda _: None), strict=True))
    chance = random.Random(0)
    if material.clips:
        found |= zip(("video", "video, no retrieval"), measure(material.picture), strict=True)
    elif material.stills:
        found["unrelated real frames"] = next(measure(lambda _: chance.choice(material.stills)))
    return found
