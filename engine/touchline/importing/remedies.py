"""Stores the user's answer to something that the checker found."""

from dataclasses import replace

from touchline.errors import InputError
from touchline.importing.teams import set_teams
from touchline.library import Library
from touchline.match.clock import SECOND, Clock
from touchline.match.events import Event
from touchline.match.findings import CHECKED, Finding, Fix


def apply_fix(library: Library, match_id: int, finding: Finding, fix: Fix) -> None:
    with library.writing():
        match = library.match(match_id)
        if fix.action == "complete":
            library.save_match(replace(match, complete_types=match.complete_types | {"goal"}))
        elif fix.action in ("teams", "swap"):
            set_teams(library, match, *(match.home, match.away)[:: -1 if fix.action == "swap" else 1])
        elif fix.action != "open":
            if not (events := library.events(match_id, [finding.event_id or 0])):
                raise InputError("That event has been deleted")
            _fix_event(library, match_id, events[0], finding.kind, fix)


def _fix_event(library: Library, match_id: int, event: Event, kind: str, fix: Fix) -> None:
    if fix.action == "whistle":
        at = replace(event.at, ms=event.at.ms + SECOND) if isinstance(event.at, Clock) else event.at + 1
        library.save_events(match_id, [Event(at).with_facts(type="period_end")])
    elif fix.action == "delete" and not event.origins:
        library.delete_events([event.id])
    elif fix.action == "delete":  # It stays as rejected, so that its file cannot bring it back.
        library.save_events(match_id, [replace(event, status="rejected")])
    else:
        settled = replace(event, labels=(*event.labels, (CHECKED, kind)))
        library.save_events(match_id, [settled.with_facts(**dict(fix.facts))])
