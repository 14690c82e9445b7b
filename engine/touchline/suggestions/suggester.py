"""Brings a match's suggestions up to date, leaving alone whatever the user has touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from touchline.importing.time_pairs import Sighting, pair_nearest
from touchline.library import Library
from touchline.match.broadcast import Scan
from touchline.match.clock import Clock
from touchline.match.events import EVIDENCE, Event
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact
from touchline.match.review import (
    DECLINED,
    awaits_review,
    first_spotted,
    is_guess,
    proposal,
    spotted_label,
    without_guesses,
)
from touchline.match.spots import Spot
from touchline.match.timeline import Timeline
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.suggestions.branches import heard_spots, seen_spots
from touchline.suggestions.candidates import SAME_MOMENT_MS, Candidate, distinct, placed, scanned
from touchline.suggestions.selection import is_likely, type_at, unanswered
from touchline.suggestions.weigher import Weigher, by_scene

_SUREST_GUESS = SPOKEN_CONFIDENCE - 0.01
"""No branch has been measured to be right often enough to be spoken unasked."""


@dataclass(frozen=True)
class Suggested:
    waiting: int
    """Suggested events that await review, the scoreboard's among them."""
    notices: list[Notice]


def suggest_events(
    library: Library,
    match_id: int,
    scan: Scan | None = None,
    progress: Progress = silent,
    *,
    weights: Path | None = None,
    pictures: bool = True,
) -> Suggested:
    """Uses whichever of transcript, scan, scoreboard and picture branch there is.

    Only a picture branch in `weights` opens the video, and not with `pictures` off.
    """
    match = library.match(match_id)
    logged = Timeline(match, [event for event in library.events(match_id) if not is_guess(event)])
    heard = heard_spots(library, logged, weights, progress)
    seen, notices = seen_spots(library, match, weights, pictures, progress)
    scan = scan or library.scan(match) or Scan()
    with library.writing():
        stored = library.events(match_id)
        if not (heard or seen or scan.shots or scan.sounds or any(map(awaits_review, stored))):
            return Suggested(0, notices)
        waiting = [event for event in stored if _is_untouched(event)]
        log = [event for event in stored if not _is_untouched(event)]
        timeline = Timeline(library.match(match_id), [*log, *_period_ends(heard)])
        found = [*placed(heard, "speech", timeline), *placed(seen, "pictures", timeline), *scanned(scan)]
        candidates = distinct(map(Weigher(timeline, log, scan).weigh, found)) if found else []
        anchors = list(_with_proposals(log, candidates, timeline))
        by_id = {event.id: event for event in (*log, *anchors)}
        wanted = unanswered(
            list(filter(is_likely, candidates)), list(map(_as_proposed, by_id.values())), timeline
        )
        suggestions = list(_suggestions(wanted, waiting, timeline))
        unchanged = {event.id: event for event in stored}
        library.delete_events({event.id for event in waiting} - {event.id for event in suggestions})
        library.save_events(match_id, [e for e in (*anchors, *suggestions) if e != unchanged.get(e.id)])
    return Suggested(len(suggestions) + sum(event.status == "suggested" for event in log), notices)


def _is_untouched(event: Event) -> bool:
    if event.status != "suggested" or not is_guess(event):
        return False
    edits = event.edited_line is not None, event.variant, event.pinned_links, event.removed_links
    corrected = any(fact.source == "user" for fact in event.facts) or not event.narrated
    return not (corrected or any(edits)) and first_spotted(event) == (event.type or "", event.at)


def _period_ends(spots: Sequence[Spot]) -> list[Event]:
    """Stand-ins that make the timeline leave room for every period that is heard."""
    last = {at.period: at for at in sorted(spot.at for spot in spots if isinstance(spot.at, Clock))}
    return [Event(at) for at in last.values()]


def _with_proposals(
    log: Sequence[Event], candidates: Sequence[Candidate], timeline: Timeline
) -> Iterator[Event]:
    """Every bare anchor, with the type that the evidence now proposes, if any."""
    for event in log:
        if (
            event.status == "confirmed"
            and not event.type
            and DECLINED not in event.labels
            and not first_spotted(event)
        ):
            best = type_at(timeline.position(event), candidates)
            yield _told(event, best.spot if best else None)


def _as_proposed(event: Event) -> Event:
    return event.with_facts(type=fact.value) if (fact := proposal(event)) else event


def _suggestions(
    wanted: Sequence[Candidate], waiting: Sequence[Event], timeline: Timeline
) -> Iterator[Event]:
    """A suggestion that is already there keeps its id, and what other models have read of it."""
    pairs = pair_nearest(
        [Sighting(one.kind, one.ms, SAME_MOMENT_MS, None) for one in wanted],
        [Sighting(event.type or "", timeline.position(event), 0, None) for event in waiting],
        lambda *_: True,
    )
    for index, candidate in enumerate(wanted):
        old = waiting[pairs[index]] if index in pairs else Event(0, status="suggested")
        spot = by_scene(candidate, old).spot
        labels = (spotted_label(spot.kind, spot.at),)
        yield _told(replace(old, at=spot.at, confidence=_stated(spot.confidence), labels=labels), spot)


def _told(event: Event, spot: Spot | None) -> Event:
    """The event with a spot's guesses and evidence in place of earlier ones."""
    guesses = []
    if spot and spot.kind:
        guesses.append(Fact("type", spot.kind, "spotter", _stated(spot.confidence)))
    if spot and spot.outcome:
        guesses.append(Fact("outcome", spot.outcome[0], "spotter", _stated(spot.outcome[1])))
    bare = without_guesses(event)
    same = guesses == [fact for fact in event.facts if fact.source == "spotter"]
    evidence = ((EVIDENCE, sentence) for sentence in (spot.evidence if spot else ()))
    return replace(
        event, facts=event.facts if same else (*guesses, *bare.facts), labels=(*bare.labels, *evidence)
    )


def _stated(confidence: float) -> float:
    return round(min(confidence, _SUREST_GUESS), 3)
