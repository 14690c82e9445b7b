"""Brings a match's suggestions up to date, leaving alone whatever the user has touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from touchline.importing.time_pairs import Sighting, pair_nearest
from touchline.library import Library
from touchline.match.broadcast import Scan
from touchline.match.clock import Clock
from touchline.match.event_types import ROLES
from touchline.match.events import Event
from touchline.match.facts import SPOKEN_CONFIDENCE, Fact
from touchline.match.review import (
    DECLINED,
    first_spotted,
    is_guess,
    is_own,
    proposal,
    spotted_label,
)
from touchline.match.spots import Spot
from touchline.match.timeline import Timeline
from touchline.notices import Notice
from touchline.perception.camera.chances import NEVER_STATED, Reading, locate
from touchline.perception.camera.ends import Ends
from touchline.perception.camera.excerpts import read_around
from touchline.perception.camera.match_readings import camera_readings
from touchline.perception.camera.model import Calibration, event_weights
from touchline.perception.spotter.classes import COLUMNS
from touchline.progress import Progress, silent
from touchline.suggestions.anchors import anchor_types
from touchline.suggestions.branches import heard_spots, seen_spots
from touchline.suggestions.camera_spots import camera_spots, quoted, spot_at
from touchline.suggestions.candidates import Candidate, distinct, placed, same_moment_ms, scanned
from touchline.suggestions.guesses import area_guess, spot_guesses, stated, team_guess, told
from touchline.suggestions.replays import with_replays
from touchline.suggestions.selection import is_likely, type_at, unanswered
from touchline.suggestions.weigher import Weigher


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
    """Uses whichever of camera work, transcript, sound, scoreboard and picture branch there is.

    With `pictures`, the video is read around bare marks, and for a picture branch in `weights`.
    """
    match, events = library.match(match_id), library.events(match_id)
    logged = cache(lambda: Timeline(match, [event for event in events if not is_guess(event)]))
    if pictures:
        marks = (logged().video_ms(event) for event in logged().events if _is_bare(event) and event.narrated)
        read_around(library, match, [ms for ms in marks if ms is not None], progress)
    heard = heard_spots(library, logged(), weights, progress) if library.transcripts(match_id) else []
    seen, notices = seen_spots(library, match, weights, pictures, progress)
    readings = camera_readings(library, match, events, weights, progress)
    scan = scan or library.scan(match) or Scan()
    with library.writing():
        stored = library.events(match_id)
        guessed = any(fact.source == "spotter" for event in stored for fact in event.facts)
        if not (heard or seen or readings or scan.sounds or guessed or any(map(is_guess, stored))):
            return Suggested(sum(event.status == "suggested" for event in stored), notices)
        waiting = [event for event in stored if _is_untouched(event)]
        log = [event for event in stored if not _is_untouched(event)]
        timeline = Timeline(library.match(match_id), [*log, *_period_ends(heard, readings)])
        evidence = _Evidence(timeline, log, readings, scan, heard, seen, weights)
        log = evidence.with_guesses()
        wanted = unanswered(
            list(filter(is_likely, evidence.candidates)), list(map(_as_proposed, log)), timeline
        )
        suggestions = list(evidence.suggestions(wanted, waiting))
        unchanged = {event.id: event for event in stored}
        library.delete_events({event.id for event in waiting} - {event.id for event in suggestions})
        every = with_replays([*log, *suggestions], readings, timeline)
        library.save_events(match_id, [event for event in every if event != unchanged.get(event.id)])
    return Suggested(sum(event.status == "suggested" for event in every), notices)


@dataclass
class _Evidence:
    timeline: Timeline
    log: list[Event]
    readings: list[Reading]
    scan: Scan
    heard: list[Spot]
    seen: list[Spot]
    weights: Path | None

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.load(event_weights(self.weights))

    @cached_property
    def ends(self) -> Ends:
        return Ends(self.readings, self.log, self.timeline)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The event model has heard the speech, so the speech speaks for itself only beyond its reach."""
        heard, whole = (
            list(placed(self.heard, "speech", self.timeline)),
            [r for r in self.readings if r.whole],
        )
        found = [
            *quoted(list(placed(camera_spots(whole), "camera", self.timeline)), heard),
            *(one for one in heard if not locate(whole, Event(one.spot.at), self.timeline)),
            *placed(self.seen, "pictures", self.timeline),
            *scanned(self.scan),
        ]
        return distinct(map(Weigher(self.timeline, self.log, self.scan).weigh, found)) if found else []

    def with_guesses(self) -> list[Event]:
        """The log, with a type for each bare anchor and a team for each event that lacks one."""
        places = {
            event.id: locate(self.readings, event, self.timeline)
            for event in self.log
            if event.status == "confirmed" and (_is_bare(event) or not _has(event, "team"))
        }
        bare = {e.id: place for e in self.log if _is_bare(e) and (place := places[e.id])}
        types = dict(
            zip(bare, anchor_types(list(bare.values()), self.calibration, self.weights), strict=True)
        )
        weigher, log = Weigher(self.timeline, self.log, self.scan), []
        for event in self.log:
            place = places.get(event.id)
            if (typed := types.get(event.id)) and place:
                spot = replace(spot_at(*place, typed.kind), confidence=typed.chance)
                sure = typed.sure and not weigher.denies(typed.kind, self.timeline.position(event))
                team = (
                    []
                    if _has(event, "team") or _names_someone(event)
                    else self._team(typed.kind, sure, place)
                )
                area = [] if sure else area_guess(*place)
                event = told(event, [*spot_guesses(spot, sure), *team, *area], spot.evidence)
            elif _is_bare(event):
                best = type_at(self.timeline.position(event), self.candidates)
                event = (
                    told(event, spot_guesses(best.spot, False), best.spot.evidence)
                    if best
                    else told(event, ())
                )
            elif event.status == "confirmed":
                event = self._with_team(event, place)
            log.append(event)
        return log

    def _with_team(self, event: Event, place: tuple[Reading, int] | None) -> Event:
        """Stated only where the cameras show such an event: a loosely timed one lies on other play."""
        kind, team = event.type or "", []
        if place and kind in COLUMNS and not _names_someone(event):
            speakable = place[0].shows(kind, place[1]) and (_has(event, "type") or kind != "goal")
            team = team_guess(kind, speakable, place, self.ends)
        # A guessed type stays only on an event that the model found and the user has since edited.
        own = first_spotted(event) and [f for f in event.facts if f.source == "spotter" and f.name == "type"]
        return told(event, [*(own or ()), *team], event.evidence if own else ())

    def _team(self, kind: str, sure: bool, place: tuple[Reading, int] | None) -> list[Fact]:
        """A goal that the model found may not be the only one, so only a known result lets it count."""
        return team_guess(
            kind, sure and (kind != "goal" or bool(self.timeline.match.result)), place, self.ends
        )

    def suggestions(self, wanted: Sequence[Candidate], waiting: Sequence[Event]) -> Iterator[Event]:
        """One that is already there keeps its id, and what other models have read of it.

        Sure ones are confirmed, but are never slipped into a log that somebody keeps.
        """
        pairs = pair_nearest(
            [Sighting(one.kind, one.ms, same_moment_ms(one), None) for one in wanted],
            [Sighting(event.type or "", self.timeline.position(event), 0, None) for event in waiting],
            lambda *_: True,
        )
        alone = not any(map(is_own, self.log))
        for index, candidate in enumerate(wanted):
            old = waiting[pairs[index]] if index in pairs else Event(0, status="suggested")
            spot, place = candidate.spot, locate(self.readings, Event(candidate.spot.at), self.timeline)
            sure = (alone or old.status == "confirmed") and self._is_sure(candidate, place)
            event = replace(
                old, at=spot.at, status="confirmed" if sure else "suggested",
                confidence=stated(spot.confidence, sure), labels=(spotted_label(spot.kind, spot.at),),
            )  # fmt: skip
            yield told(event, [*spot_guesses(spot, sure), *self._team(spot.kind, sure, place)], spot.evidence)

    def _is_sure(self, candidate: Candidate, place: tuple[Reading, int] | None) -> bool:
        """Hand-set weights may only lower the model's measured chance. A scoreboard has the goals."""
        kind = candidate.kind
        if not place or "camera" not in candidate.source or kind in NEVER_STATED:
            return False
        chance = min(candidate.confidence, candidate.spot.measured)
        return chance >= self.calibration.sure_event[kind] and not (kind == "goal" and self.timeline.levels)


def _has(event: Event, name: str) -> bool:
    """Whether anything but a guess gives this fact, or the user has cleared it."""
    return any(
        fact.name == name
        and fact.source not in ("spotter", "identity")
        and (fact.value or name == "team")
        and fact.confidence >= SPOKEN_CONFIDENCE
        for fact in event.facts
    )


def _names_someone(event: Event) -> bool:
    """A player's team is for the line-ups to say."""
    return any(fact.name in ROLES and fact.value and fact.source != "identity" for fact in event.facts)


def _is_bare(event: Event) -> bool:
    is_mark = event.status == "confirmed" and not first_spotted(event) and DECLINED not in event.labels
    return is_mark and not _has(event, "type")


def _is_untouched(event: Event) -> bool:
    if event.status == "rejected" or event.origins or not (spotted := first_spotted(event)):
        return False
    accepted = event.status == "confirmed" and event.confidence == 1
    edits = event.edited_line is not None, event.variant, event.pinned_links, event.removed_links
    corrected = any(fact.source == "user" for fact in event.facts) or not event.narrated
    return not (accepted or corrected or any(edits)) and spotted == (event.type or "", event.at)


def _period_ends(spots: Sequence[Spot], readings: Sequence[Reading]) -> list[Event]:
    """Stand-ins that make the timeline leave room for every period that is heard or seen."""
    times = [*(spot.at for spot in spots), *(reading.at(len(reading.seconds)) for reading in readings)]
    last = {at.period: at for at in sorted(at for at in times if isinstance(at, Clock))}
    return [Event(at) for at in last.values()]


def _as_proposed(event: Event) -> Event:
    return event.with_facts(type=fact.value) if (fact := proposal(event)) else event
