"""Training examples for the three generators."""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from touchline.commentary.additions import FREE, GROUNDED, Terse
from touchline.commentary.checker import faults, omissions
from touchline.commentary.context_brief import context_brief
from touchline.commentary.grammar import own_addition, own_sentence
from touchline.languages.brief import LIVE, PLAIN, Brief
from touchline.languages.en.live_text import read_facts, sentences
from touchline.languages.en.masks import PERSON, TEAM, mask
from touchline.links.relations import History
from touchline.match.clock import SECOND
from touchline.match.event_types import KINDS
from touchline.match.state import replay
from touchline.match.timeline import Timeline
from touchline.runtime.clip import Clip
from touchline.training.caption_pairs import pairs, varied
from touchline.training.corpus import Caption, caption_matches
from touchline.training.invented import as_in_a_match, invented_brief, invented_context, with_state

Pictures = Callable[[Caption], Clip | None]
_VARIATIONS = 1


@dataclass(frozen=True)
class Example:
    prompt: str
    target: str
    clip: Clip | None = None
    earlier_clip: Clip | None = None
    gap_s: float = 0.0
    real: bool = False
    """Whether people wrote the target, as opposed to our grammar."""

    @property
    def kind(self) -> str:
        return self.prompt.split()[0].removeprefix("type=")


def described(
    brief: Brief, wording: str, style: str, clip: Clip | None, hidden: Sequence[str], real: bool
) -> Example:
    """Where there is a picture, the hidden facts leave the input, so that only the picture can tell them."""
    shown = brief.without(hidden) if clip else brief
    return Example(shown.prompt(style), f" {wording}", clip, real=real)


def real_descriptions(
    captions: Iterable[Caption], pictures: Pictures, hidden: Sequence[str], chance: random.Random
) -> Iterator[Example]:
    """A few templates make up most live text, so a wording comes once, and again only with a picture."""
    known: dict[str, list[tuple[Brief, str]]] = {}
    made: set[str] = set()

    def example(brief: Brief, wording: str, clip: Clip | None) -> Example:
        if "[SCORE]" in brief.slots:
            brief = with_state(brief, chance, scored=True, usual=True)
        return described(brief, wording, LIVE, clip, hidden, real=True)

    for caption in captions:
        text, teams = caption.anonymised, caption.teams
        shape = re.sub(r"\d+", "9", mask(text, teams).text)
        if shape not in known:
            known[shape] = list(pairs(text, teams))
            # A swapped detail would contradict the picture, so these go without one.
            swapped = dict.fromkeys(varied(text, chance) for _ in range(_VARIATIONS * bool(known[shape])))
            others = (pair for other in swapped if other != text for pair in pairs(other, teams))
            for brief, wording in (*known[shape], *others):
                if wording not in made:
                    made.add(wording)
                    yield example(brief, wording, None)
            # Real sets of facts, in our own words too.
            facts = read_facts(caption.text, teams)
            brief = as_in_a_match(facts | ({"team": "home"} if "team" in facts else {}), chance)
            if facts and (own := own_sentence(brief, chance)):
                yield described(brief, own, PLAIN, None, (), real=False)
        if known[shape] and (clip := pictures(caption)):
            yield example(*chance.choice(known[shape]), clip)


def own_descriptions(count: int, chance: random.Random) -> Iterator[Example]:
    for _ in range(count):
        brief = invented_brief(chance)
        if wording := own_sentence(brief, chance):
            yield described(brief, wording, PLAIN, None, (), real=False)


def own_contexts(count: int, clips: Sequence[Clip], chance: random.Random) -> Iterator[Example]:
    """Some come with two unrelated clips, so that pictures alone never change what is claimed."""
    for _ in range(count):
        brief, gap_s = invented_context(chance)
        if wording := own_sentence(brief, chance):
            seen = [
                chance.choice(clips) if clips and chance.random() < share else None for share in (0.2, 0.8)
            ]
            yield Example(brief.prompt(PLAIN), f" {wording}", seen[0], seen[0] and seen[1], gap_s)


def real_contexts(
    events: Sequence[Caption], linked: Sequence[Caption], pictures: Pictures
) -> Iterator[Example]:
    """SN-Long's summaries, where two events show a relation and the summary claims no more."""
    summaries = {(c.match, c.clock, ms): summary for c in linked for ms, summary in c.history}
    for match, captions, read in caption_matches(events):
        history = History(match)
        for moment in replay(Timeline(match, read)):
            caption = captions[moment.event.id - 1]
            for relation in history.relations(moment):
                earlier = captions[relation.earlier.event.id - 1]
                brief = context_brief(moment, relation, match)
                wording = _as_wording(summaries.get((caption.match, caption.clock, earlier.clock.ms), ""))
                if wording and not faults(wording, brief) and not omissions(wording, brief):
                    gap_s = (moment.position - relation.earlier.position) / SECOND
                    yield Example(
                        brief.prompt(PLAIN), f" {wording}", pictures(caption), pictures(earlier), gap_s, True
                    )
            history.add(moment)


def _as_wording(summary: str) -> str:
    text = mask(summary).text.replace("defense", "defence").replace("consistently ", "")
    text = re.sub(rf"^(?:he|{PERSON})(?= )", "[PLAYER]", re.sub(rf"^(?:they|{TEAM})(?= )", "[TEAM]", text))
    return re.sub(r"(?:,| with | but | and | through ).*", ".", text)


def real_additions(captions: Iterable[Caption], pictures: Pictures) -> Iterator[Example]:
    for caption in captions:
        terse = Terse.read(caption.text)
        if terse and (addition := added_sentence(caption, terse)):
            for style in (FREE, GROUNDED)[: 1 + terse.supports(addition)]:
                yield Example(terse.prompt(style), f" {addition}", pictures(caption), real=True)


def added_sentence(caption: Caption, terse: Terse) -> str | None:
    """The first sentence that SN-Short added to the caption, with slots for the caption's names."""
    told = sentences(re.sub(r" \([^)]*\)", "", caption.text))
    new = (part for part in sentences(caption.fuller) if all(fuzz.ratio(part, old) < 70 for old in told))
    names = {terse.brief.said(slot): slot for slot in terse.brief.slots}
    masked = mask(next(new, ""), [name for name, slot in names.items() if slot == "[TEAM]"], names)
    slots = [
        next((slot for name, slot in names.items() if spoken in name), None)
        for spoken in (*masked.people, *masked.teams)
    ]
    if None in slots or not masked.text.endswith((".", "!")):
        return None
    people = iter(slots)
    return (
        re.sub(PERSON, lambda _: next(people) or "", masked.text)
        .replace(TEAM, "[TEAM]")
        .replace("defense", "defence")
    )


def own_additions(count: int, captions: Sequence[Caption], chance: random.Random) -> Iterator[Example]:
    """A caption, perhaps something seen that it does not mention, and a true sentence to add."""
    for _ in range(count):
        terse = Terse.read(chance.choice(captions).text) if captions and chance.random() < 0.6 else None
        if terse is None:
            brief = invented_brief(chance).without(["seen"])
            terse = Terse(own_sentence(brief, chance) or "", brief)
        if KINDS[terse.brief.kind].seen and chance.random() < 0.6:
            terse = terse.seeing(chance.choice(KINDS[terse.brief.kind].seen))
        if terse.wording and (addition := own_addition(terse.brief, chance)) and terse.supports(addition):
            yield Example(terse.prompt(GROUNDED), f" {addition}")


def with_unrelated_clips(
    examples: Iterable[Example], clips: Sequence[Clip], seen_fact: str | None, chance: random.Random
) -> list[Example]:
    """Give some examples a clip of something else, so that the wording holds up whatever is on screen."""

    def wanted(example: Example) -> bool:
        # A line that is silent on a fact that its picture shows would teach the generator not to look.
        silent = (
            seen_fact is not None
            and f" {seen_fact}=" not in example.prompt
            and seen_fact in KINDS[example.kind].speaks
        )
        return not example.clip and not silent and chance.random() < 0.12

    return [
        replace(example, clip=chance.choice(clips)) if clips and wanted(example) else example
        for example in examples
    ]
