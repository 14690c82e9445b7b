"""Matches that the library holds twice, and making one of them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

from touchline.errors import InputError
from touchline.importing.event_merge import is_touched, same_events
from touchline.importing.teams import flip_fact, side_named
from touchline.library import Library
from touchline.match.events import Event
from touchline.match.facts import SIDES, other
from touchline.match.match import Match
from touchline.match.names import team_key
from touchline.match.review import is_guess

_APART = "separate matches"
_MOST_ALIKE = 10


@dataclass(frozen=True)
class Duplicate:
    kept: Match
    """The one with a video, or else the one used last."""
    gone: Match
    why: str


def find_duplicates(library: Library) -> list[Duplicate]:
    groups: dict[tuple[object, ...], list[Match]] = defaultdict(list)
    for match in library.matches():
        keys: list[tuple[object, ...]] = [
            ("the same events", digest) for digest in set(match.imports.values())
        ]
        keys += [("the same video", part.fingerprint) for part in match.videos[:1]]
        if match.home and match.away and match.date:
            keys.append(
                ("the same teams and date", frozenset(map(team_key, (match.home, match.away))), match.date)
            )
        for key in keys:
            groups[key].append(match)
    apart = {frozenset(pair) for pair in library.setting(_APART, [])}
    found: dict[frozenset[int], Duplicate] = {}
    for (why, *_), matches in groups.items():
        for first, second in combinations(matches[:_MOST_ALIKE], 2):
            pair = frozenset((first.id, second.id))
            rivals = first.competition and second.competition and first.competition != second.competition
            if pair not in apart and not rivals and _turned(first, second) is not None:
                kept, gone = (second, first) if second.videos and not first.videos else (first, second)
                found.setdefault(pair, Duplicate(kept, gone, str(why)))
    return list(found.values())


def keep_apart(library: Library, first: int, second: int) -> None:
    """Never offer to merge these two again."""
    with library.writing():
        library.save_setting(_APART, [*library.setting(_APART, []), [first, second]])


def merge_matches(library: Library, kept_id: int, gone_id: int) -> Match:
    """Move what only the second has into the first, and remove it. Where they differ, the first stands."""
    if kept_id == gone_id:
        raise InputError("a match cannot be merged with itself")
    with library.writing():
        kept, gone = library.match(kept_id), library.match(gone_id)
        if (turned := _turned(kept, gone)) is None:
            raise InputError(f"{kept.title} and {gone.title} have other teams; correct their names first")
        ours, theirs = library.events(kept_id), library.events(gone_id)
        if turned:
            theirs = [replace(event, facts=tuple(map(flip_fact, event.facts))) for event in theirs]
        merged = _merged_heading(kept, gone, turned)
        twins = same_events(merged, theirs, ours)
        # A row that the newer copy of a file has lost was deleted on purpose.
        moved = [
            event
            for event in theirs
            if event.id not in twins
            and (is_touched(event) or not (is_guess(event) or event.origins.keys() & kept.imports.keys()))
        ]
        prints = [[part.fingerprint for part in match.videos] for match in (merged, gone)]
        paths = [[part.path for part in match.videos] for match in (merged, gone)]
        one_video = prints[0][: len(prints[1])] == prints[1] or paths[0] == paths[1]
        if not one_video and any(isinstance(event.at, int) for event in moved):
            raise InputError(f"match {gone_id} has events that are timed in another video than {kept_id}'s")
        ids = {event_id: twin.id for event_id, twin in twins.items()}
        library.move_to_match(gone_id, kept_id, [event.id for event in moved], ids, one_video)
        joined = (_joined(twins[event.id], event, ids) for event in theirs if event.id in twins)
        library.save_events(kept_id, [*joined, *(_relinked(event, ids) for event in moved)])
        merged = library.save_match(merged)
        library.delete_match(gone_id)
        return merged


def _turned(kept: Match, gone: Match) -> bool | None:
    """Whether the two have their sides the other way round; None if they share no team."""
    sides = [(side, side_named(name, kept.home, kept.away)) for side in SIDES if (name := gone.team(side))]
    if sides and (kept.home or kept.away) and not any(found for _, found in sides):
        return None
    return any(found == other(side) for side, found in sides)


def _merged_heading(kept: Match, gone: Match, turned: bool) -> Match:
    squad = tuple(replace(player, side=other(player.side)) for player in gone.squad) if turned else gone.squad
    result = gone.result[::-1] if gone.result and turned else gone.result
    home, away = (gone.away, gone.home) if turned else (gone.home, gone.away)
    return replace(
        kept,
        home=kept.home or home,
        away=kept.away or away,
        date=kept.date or gone.date,
        pronouns=kept.pronouns or gone.pronouns,
        videos=kept.videos or gone.videos,
        kickoffs=kept.kickoffs or (gone.kickoffs if not kept.videos or kept.videos == gone.videos else {}),
        squad=max(kept.squad, squad, key=len),
        result=kept.result or result,
        complete_types=kept.complete_types | gone.complete_types,
        colours=kept.colours or {other(side) if turned else side: c for side, c in gone.colours.items()},
        imports={**{p: d for p, d in gone.imports.items() if d not in kept.imports.values()}, **kept.imports},
        competition=kept.competition or gone.competition,
        team_size=kept.team_size or gone.team_size,
    )


def _joined(ours: Event, theirs: Event, ids: dict[int, int]) -> Event:
    """The kept event, with the other's facts where it has none, and the user's work on either."""
    decided = {fact.name for fact in ours.facts if fact.source == "user" and not fact.origin}
    corrections = [f for f in theirs.facts if f.source == "user" and not f.origin and f.name not in decided]
    held = {fact.name for fact in (*ours.facts, *corrections)}
    edited = ours if ours.edited_line is not None else theirs
    theirs = _relinked(theirs, ids)
    return replace(
        ours,
        facts=(*corrections, *ours.facts, *(fact for fact in theirs.facts if fact.name not in held)),
        status=theirs.status if ours.status == "suggested" or theirs.status == "rejected" else ours.status,
        edited_line=edited.edited_line,
        edited_basis=edited.edited_basis,
        pinned_links=ours.pinned_links or theirs.pinned_links,
        removed_links=ours.removed_links or theirs.removed_links,
    )


def _relinked(event: Event, ids: dict[int, int]) -> Event:
    pinned, removed = (
        tuple(ids.get(i, i) for i in links) for links in (event.pinned_links, event.removed_links)
    )
    return replace(event, pinned_links=pinned, removed_links=removed)
