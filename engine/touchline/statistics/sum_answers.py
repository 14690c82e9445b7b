"""Answers that are sums: totals, averages, shares, and totals taken apart."""

from typing import Any

from touchline.statistics.limits import LIMITS, SPLITS
from touchline.statistics.phrases import (
    VENUES,
    Counts,
    Told,
    deeds,
    figure,
    joined,
    matches,
    meeting,
    narrowed,
    setting,
    subject,
)
from touchline.statistics.queries import Selection
from touchline.statistics.questions import MEASURES, Refused


def _values(chosen: Selection, counts: Counts) -> Any:
    values = {name: count.value for name, count in counts.items()}
    return values if len(chosen.question.measures) > 1 else next(iter(values.values()))


def opponents(chosen: Selection, counts: Counts) -> tuple[Selection, Counts]:
    """The same figures of the other team, where both are asked for or there is one match to set them in."""
    question, rivals = chosen.question, chosen.but(whose="opponents")
    alone = len(chosen.games) == 1 and question.whose == "own" and not question.player
    fit = all(MEASURES[name].events and not MEASURES[name].against for name in counts)
    theirs = (
        {name: rivals.count(name) for name in counts} if fit and (alone or question.whose == "both") else {}
    )
    return rivals, {name: count for name, count in theirs.items() if count.held}


def total(chosen: Selection, counts: Counts) -> Told:
    games, both = len(chosen.games), chosen.question.whose == "both"
    own, (rivals, theirs) = chosen.but(whose="own") if both else chosen, opponents(chosen, counts)
    value, text = _values(chosen, counts), f"{subject(own)} {deeds(counts, games)}{setting(own)}."
    if theirs:
        text += f" {subject(rivals)} {deeds(theirs, games)}{narrowed(chosen.question)}."
    if both and len(counts) == len(theirs) == len(chosen.question.measures) == 1:
        value = round(value + _values(chosen, theirs), 2)
        text += f" That makes {figure(value)} in all."
    return Told(value, text)


def occasions(chosen: Selection, counts: Counts) -> Told:
    name, count = next(iter(counts.items()))
    games, least = sum(map(bool, count.by_game.values())), "at least " * (count.known < len(chosen.games))
    told = f"{subject(chosen)} {MEASURES[name].verb} in {least}{games} of {matches(len(chosen.games))}"
    return Told(games, f"{told}{setting(chosen)}.")


def average(chosen: Selection, counts: Counts) -> Told:
    """Over the matches for which it is known, and for a player those played in, if known."""
    means, sentences = {}, []
    for name, count in counts.items():
        games = count.exact or count.logged
        over = f"over {matches(len(games))}"
        if chosen.question.player:
            played = chosen.but(limits=()).count("appearances")
            if games <= played.exact and games & played.by_game.keys():
                games = games & played.by_game.keys()
                over = f"over {matches(len(games))} played"
            else:
                over += " of the team"
        measure = MEASURES[name]
        if measure.one == "match":
            raise Refused("matches have no average; ask for the win rate")
        means[name] = mean = round(sum(count.by_game.get(game, 0) for game in games) / len(games), 2)
        amount = f"{measure.verb or 'had'} {'at least ' * (not count.exact)}{mean:g} {measure.many}"
        sentences.append(f"{subject(chosen)} {amount} a match{setting(chosen)}, {over}.")
    return Told(means if len(chosen.question.measures) > 1 else mean, " ".join(sentences))


def ratio(chosen: Selection, counts: Counts) -> Told:
    (name, part), (of, whole) = ((name, chosen.count(name)) for name in chosen.question.measures)
    whole = chosen.but(limits=()).count(of) if name == of else whole
    games = part.exact & whole.exact
    some, every = (sum(count.by_game.get(game, 0) for game in games) for count in (part, whole))
    if not every:
        raise Refused(f"the library has no full count of {MEASURES[of].many} to take a share of")
    measure, share = MEASURES[name], round(100 * some / every, 1)
    noun = measure.one if some == 1 else measure.many
    over = f", over the {matches(len(games))} logged in full" * (len(games) < len(chosen.games))
    out_of = (
        f"{some} of {every} {MEASURES[of].many}"
        if measure.many == MEASURES[of].many
        else f"{some} {noun} from {every} {MEASURES[of].many}"
    )
    return Told(share, f"{subject(chosen)} {measure.verb} {out_of} ({share:g}%){setting(chosen)}{over}.")


def split(chosen: Selection, counts: Counts) -> Told:
    question, games = chosen.question, len(chosen.games)
    if question.split == "venue":
        parts = {
            words: chosen.but(venue=venue, games=_ids(chosen), last=None, first=None)
            for venue, words in VENUES.items()
        }
    elif isinstance(question.split, str):
        parts = {meeting(game): chosen.but(games=(game["game"],)) for game in chosen.games}
    else:
        timed = question.split in (SPLITS["half"], SPLITS["spell"])
        limits = (*question.split, *[LIMITS["extra_time"]] * timed)
        parts = {limit.words: chosen.but(limits=(*question.limits, limit)) for limit in limits}
    values, said = {}, []
    for words, part in parts.items():
        found = {name: count for name in counts if (count := part.count(name)).held}
        if not found or (words == LIMITS["extra_time"].words and not any(c.value for c in found.values())):
            continue
        values[words], first = _values(chosen, found), next(iter(found.values()))
        least = "at least " * (first.known < len(part.games) and first.value > 0)
        said.append(
            f"{least}{figure(first.value)} {words}"
            if len(counts) == 1
            else f"{words} {deeds(found, len(part.games))}"
        )
    if not said:
        raise Refused(f"the library cannot tell those {MEASURES[question.measures[0]].many} apart")
    listed = joined(said) if len(counts) == 1 else "; ".join(said)
    return Told(values, f"{subject(chosen)} {deeds(counts, games)}{setting(chosen)}: {listed}.")


def _ids(chosen: Selection) -> tuple[int, ...]:
    return tuple(game["game"] for game in chosen.games)
