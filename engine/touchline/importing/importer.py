"""Previews into a match: all of them, or nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from touchline.errors import InputError
from touchline.formats.log import AGAINST, TOLD_TEAM, Log, Row, located
from touchline.formats.times import BARE_MINUTES
from touchline.importing.event_merge import Merge, RowKey, merge
from touchline.importing.halves import halves_of, place
from touchline.importing.previews import Preview
from touchline.importing.rows import in_match_order, marks_of
from touchline.importing.selection import choose
from touchline.importing.teams import Sides, correct_home, flip_fact, set_teams, settle_teams, side_named
from touchline.library import Library
from touchline.library.clubs import with_clubs
from touchline.match.clock import Clock, format_time
from touchline.match.events import Event
from touchline.match.facts import SIDES, Fact, Side, other
from touchline.match.lineups import Player, find_player
from touchline.match.match import Match
from touchline.match.names import name_words
from touchline.notices import Notice

MOST_PLAYERS = 200


@dataclass(frozen=True)
class ImportOptions:
    density: int | None = None
    """Lines per 90 minutes. By default a feed gets 100, and a short file a line for every row."""


@dataclass
class Imported:
    match: Match
    added: int = 0
    updated: int = 0
    removed: int = 0
    notices: list[Notice] = field(default_factory=list)


_DEFAULTS = ImportOptions()


def import_previews(
    library: Library,
    match: Match,
    previews: Sequence[Preview],
    options: ImportOptions = _DEFAULTS,
    lineups: Sequence[Preview] = (),
) -> Imported:
    """`match` may be new. The notices leave out those that the previews carry."""
    previews = list({preview.digest: preview for preview in reversed(previews)}.values())[::-1]
    for file in lineups:
        if not file.squad:
            raise InputError(f"{file.path}: it holds no line-ups")
    for file in previews:
        if not file.rows and not file.squad and file.origin not in match.imports:
            raise InputError(f"{file.path}: it holds no events")
    logs = [file.log for file in previews] + [replace(file.log, rows=[]) for file in lineups]
    first_import = not match.imports
    with library.writing():
        match, notices = _with_declared_home(library, match, logs), list[Notice]()
        previews = [in_match_order(file, match, notices) for file in previews]
        match, guessed = settle_teams(match, logs)
        result = Imported(library.save_match(match), notices=notices + guessed)
        for file in previews:
            result.match = _follow_move(library, result.match, file)
        earlier = {
            origin: RowKey.parse(key).half
            for e in library.events(result.match.id)
            for origin, key in e.origins.items()
        }
        halves = halves_of(result.match, previews, earlier)
        if halves:
            names = (f"{Path(origin).name} is period {half}" for origin, half in halves.items())
            result.notices.append(Notice(f"times start again in each file: {', '.join(names)}"))
        for file in (*lineups, *previews):
            with located(file.path):
                sides = Sides(result.match, file.log, may_rename=first_import or file.origin in match.imports)
                if sides.renamed:
                    result.notices.append(
                        Notice(
                            f"its teams, {file.log.home} and {file.log.away}, were taken for "
                            f"{result.match.team(sides.own('home'))} and "
                            f"{result.match.team(sides.own('away'))}",
                            "warning",
                            file=file.path,
                        )
                    )
                result.match = replace(result.match, squad=_squad(result.match, file, sides))
                if any(file is other for other in previews):
                    result.match = _with_heading(result.match, file, sides)
                    _store_events(library, result, file, sides, options, halves)
        result.match, corrected = correct_home(library, library.save_match(result.match))
        if corrected:
            result.notices = [*(n for n in result.notices if n.remedy != "teams"), *corrected]
        completed, recalled = with_clubs(library, result.match)
        result.match, result.notices = library.save_match(completed), [*result.notices, *recalled]
    return result


def _with_declared_home(library: Library, match: Match, logs: Sequence[Log]) -> Match:
    """A file that says who is at home outranks an earlier guess."""
    for log in logs if match.home_guessed else ():
        if log.home and log.away and (side := side_named(log.home, match.home, match.away)):
            return set_teams(library, match, match.team(side), match.team(other(side)))
    return match


def _follow_move(library: Library, match: Match, file: Preview) -> Match:
    """The same content under a new path is the same file."""
    old = next((path for path, digest in match.imports.items() if digest == file.digest), None)
    return match if old is None else move_import(library, match, old, file.origin)


def move_import(library: Library, match: Match, old: str, new: str) -> Match:
    if new in match.imports:
        return match

    def moved(path: str) -> str:
        return new if path == old else path

    events = (
        replace(
            event,
            facts=tuple(replace(fact, origin=moved(fact.origin)) for fact in event.facts),
            origins={moved(path): key for path, key in event.origins.items()},
        )
        for event in library.events(match.id)
        if old in event.origins
    )
    library.save_events(match.id, events)
    return replace(match, imports={moved(path): digest for path, digest in match.imports.items()})


def _squad(match: Match, file: Preview, sides: Sides) -> tuple[Player, ...]:
    if len(file.squad) > MOST_PLAYERS:
        raise InputError(f"it lists more than {MOST_PLAYERS} players; a line-up is for one match")
    squad, unclaimed = list(match.squad), list(match.squad)
    for row in file.squad:
        new = Player(sides.require(row.team, row.place), row.name, row.number, row.position, row.starter)
        if old := _listed_as(new, unclaimed):
            unclaimed.remove(old)
            squad[squad.index(old)] = Player(
                new.side,
                old.name if find_player([old], new.name) else new.name,
                old.number if new.number is None else new.number,
                new.position or old.position,
                old.starter if new.starter is None else new.starter,
            )
        elif new.name and new not in squad:
            squad.append(new)
    # Whoever the file leaves out, as from a remembered squad, cannot keep a number that it gives to another.
    worn = {(player.side, player.number) for player in squad if player not in unclaimed}
    return tuple(p for p in squad if p not in unclaimed or p.number is None or (p.side, p.number) not in worn)


def _listed_as(new: Player, squad: list[Player]) -> Player | None:
    side = [player for player in squad if player.side == new.side]
    same_name = (p for p in side if name_words(p.name) == name_words(new.name))
    same_shirt = (p for p in side if new.number is not None and p.number == new.number)
    shorter = (p for p in side if p.number is None and find_player([new], p.name))
    unnumbered = find_player(side, new.name) if new.number is None else None
    return next(same_name, None) or next(same_shirt, None) or next(shorter, None) or unnumbered


def _with_heading(match: Match, file: Preview, sides: Sides) -> Match:
    log = file.log
    result = log.result and ((log.result[1], log.result[0]) if sides.flipped else log.result)
    defaults = Match()
    unset = {
        name: value
        for name, value in log.settings.items()
        if name != BARE_MINUTES and getattr(match, name) == getattr(defaults, name)
    }
    if "colours" in unset:
        unset["colours"] = {sides.own(side): colour for side, colour in unset["colours"].items()}
    return replace(
        match,
        date=match.date or log.date,
        result=result or match.result,
        kickoffs={**log.kickoffs, **match.kickoffs},
        complete_types=match.complete_types | log.complete_types,
        imports={**match.imports, file.origin: file.digest},
        **unset,
    )


def _store_events(
    library: Library,
    result: Imported,
    file: Preview,
    sides: Sides,
    options: ImportOptions,
    halves: dict[str, int],
) -> None:
    match, origin = result.match, file.origin
    half, chosen = halves.get(origin, 0), choose(file.rows, options.density)
    named = {sides.find(name) for name in {row.values["team"] for row in file.rows if "team" in row.values}}
    own_side, drafts = named.pop() if len(named) == 1 else None, []
    for row, narrated in zip(file.rows, chosen, strict=True):
        at = place(match, half, row.at, len(halves))
        if match.videos and isinstance(at, int) and at > match.duration_ms:
            raise InputError(
                f"{row.place}: {format_time(at)} is past the end of the video, which is "
                f"{format_time(match.duration_ms)} long"
            )
        period, ms = (at.period, at.ms) if isinstance(at, Clock) else (0, at)
        drafts.append(
            replace(
                row.saved or Event(at),
                at=at,
                id=0,
                facts=tuple(_facts(row, sides, origin, own_side)),
                narrated=narrated,
                labels=(*row.labels, *marks_of(row, file)),
                origins={origin: str(RowKey(period, ms, int(narrated), half, row.key))},
                text=row.text,
            )
        )
    stored = library.events(match.id)
    before = {event.side for event in stored if origin in event.origins and event.type != "own_goal"}
    if before >= set(SIDES) and not {draft.side for draft in drafts} >= set(SIDES):
        # It has held both teams' events, so it is no log of one team now that a row has gone.
        result.match = replace(match, complete_types=match.complete_types | {"goal"})
    merged = merge(match, stored, drafts, origin)
    library.delete_events(merged.removed)
    library.save_events(match.id, merged.changed)
    _add(library, match.id, merged, file.rows)
    result.added += len(merged.added)
    result.updated += len(merged.changed)
    result.removed += len(merged.removed)
    remarks = {
        f"{sum(chosen)} of its {len(chosen)} events get a line; the rest are only counted": not all(chosen),
        f"{merged.joined} events were already known from another source, and were merged": merged.joined,
        f"{len(merged.removed)} events are no longer in it, and were removed": merged.removed,
        f"{merged.orphans} events are no longer in it, and stay because you edited them": merged.orphans,
    }
    result.notices += [Notice(remark, file=file.path) for remark, applies in remarks.items() if applies]


def _facts(row: Row, sides: Sides, origin: str, own_side: Side | None) -> Iterable[Fact]:
    """`own_side` is the one team that the file names, if so."""
    for fact in row.saved.facts if row.saved else ():
        fact = replace(fact, origin=origin if fact.source in ("user", "feed") else "")
        yield flip_fact(fact) if sides.flipped else fact
    values = dict(row.values)
    told, against = values.pop(TOLD_TEAM, None), values.pop(AGAINST, None)
    if side := sides.require(values["team"], row.place) if "team" in values else told and sides.find(told):
        values["team"] = side
    if against and (side := side or own_side):  # The row is of the team that it was done to.
        values["team"] = other(side)
    for name, value in values.items():
        fact = Fact(name, value, "feed", origin=origin)
        yield flip_fact(fact) if sides.flipped and name == "score" else fact


def _add(library: Library, match_id: int, merged: Merge, rows: Sequence[Row]) -> None:
    """Store the new events. Links that a saved file pins or removes follow their events to the new ids."""
    added = library.save_events(match_id, merged.added.values())
    ids = merged.ids | {index: event.id for index, event in zip(merged.added, added, strict=True)}
    renumbered = {row.saved.id: ids[index] for index, row in enumerate(rows) if row.saved}

    def follow(links: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(renumbered[link] for link in links if link in renumbered)

    linked = (event for event in added if event.pinned_links or event.removed_links)
    library.save_events(
        match_id,
        (
            replace(e, pinned_links=follow(e.pinned_links), removed_links=follow(e.removed_links))
            for e in linked
        ),
    )
