"""Finds the matches in a folder tree, and the files that belong to each."""

import os
import re
from collections import Counter, defaultdict
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from touchline.batch.names import Name, read_name, without_chapter
from touchline.errors import InputError
from touchline.files import default_library
from touchline.formats.events_table import header_score, is_lineup
from touchline.formats.log_words import half_in
from touchline.formats.source import decode
from touchline.formats.table import csv_table
from touchline.library import Library
from touchline.library.exports import is_export

VIDEO_SUFFIXES = frozenset(
    {".mp4", ".mkv", ".mov", ".avi", ".m4v", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".webm", ".wmv", ".mxf"}
)
_DATA_SUFFIXES = frozenset({".csv", ".tsv", ".txt", ".xlsx", ".xml", ".json", ".lgm"})
_HEAD_BYTES = 1 << 16
_SORTING_FOLDER = re.compile(
    r"videos?|events?|line-?ups?|transcripts?|data|tags|footage|dcim|\d{3}gopro|\d{3}media|private|avchd|bdmv|stream",
    re.IGNORECASE,
)
_LINEUP_NAME = re.compile(r"line[ _-]?up|squad|team[ _-]?sheet|roster", re.IGNORECASE)
_EVENT_MARKS = re.compile(
    r'(?i:<all_instances)|<Games\b|"(annotations|possession_team|matchPeriod|subtypes|inputs|typeId|coaches|gameHomeTeam)"'
    r'|LongoMatch\.|"match"\s*:\s*\{\s*"home"|"lineup"\s*:\s*\{'
)
_LINEUP_MARKS = re.compile(r'<SoccerFeed\b|<GlobalConfig\b|"lineUp"|"lineup"\s*:\s*\[\s*\{\s*"player_id"')
_OUR_MARKS = re.compile(r'\{\s*"match"[\s\S]{0,4000}"half_s"|.*\bdescription,context,.*\blinks\b')
_FIRST_CUE = re.compile(r"-->.*\n(.+)")
_ROLES = ("videos", "events", "lineups", "transcripts")
Key = tuple[str, ...]
_Folder = dict[Path, tuple[str, Name]]


@dataclass(frozen=True)
class PlannedMatch:
    name: str
    """Unique in the plan; the outputs are named after it."""
    videos: tuple[Path, ...] = ()
    events: tuple[Path, ...] = ()
    lineups: tuple[Path, ...] = ()
    transcripts: tuple[Path, ...] = ()
    pick: str = ""
    """Which match, of an event file that holds several."""


@dataclass
class Plan:
    matches: list[PlannedMatch] = field(default_factory=list)
    unused: list[tuple[Path, str]] = field(default_factory=list)
    """Files that look like inputs and belong to no match, with the reason."""


def plan(folder: Path, output: Path | None = None, library: Path | None = None) -> Plan:
    """Reads names and data files; opens no video. The library, if there is one, knows what it exported."""
    path = library or default_library()
    with Library(path) if path.is_file() else nullcontext() as opened:
        return _plan(folder, output, opened)


def _plan(folder: Path, output: Path | None, library: Library | None) -> Plan:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    folder, result = folder.resolve(), Plan()
    if output and output.resolve() == folder:
        raise InputError(f"{output}: write the results to another folder, or they would be read as inputs")
    found: dict[Path, _Folder] = defaultdict(dict)

    def unreadable(error: OSError) -> None:
        result.unused.append((Path(error.filename), f"cannot be read: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        skipped = output.resolve() if output else None
        folders[:] = sorted(name for name in folders if name[0] not in ".@" and Path(parent, name) != skipped)
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            if (role := _role(path)) and role != "videos" and _is_ours(path, library):
                result.unused.append((path, "Touchline wrote it"))
            elif role:
                home, half = _match_folder(path.parent, folder)
                name = read_name(path)
                found[home][path] = role, replace(name, order=(name.order[0] or half, *name.order[1:]))
            elif path.suffix.lower() in _DATA_SUFFIXES:
                result.unused.append((path, "not a file of events, line-ups or speech"))
    for home, files in sorted(found.items()):
        _add_matches(result, home.relative_to(folder).parts, folder.name, files)
    seen: Counter[str] = Counter()
    for index, match in enumerate(result.matches):
        seen[match.name.casefold()] += 1
        if (count := seen[match.name.casefold()]) > 1:
            result.matches[index] = replace(match, name=f"{match.name} ({count})")
    return result


def _match_folder(parent: Path, root: Path) -> tuple[Path, int]:
    """Folders such as `events` or `2nd half` sort one match's files; they are not matches."""
    half = 0
    while parent != root:
        named_half, rest = half_in(parent.name)
        if not _SORTING_FOLDER.fullmatch(parent.name) and not (named_half and not rest.strip()):
            break
        half, parent = half or named_half or 0, parent.parent
    return parent, half


def _role(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if suffix in VIDEO_SUFFIXES:
        return "videos"
    if suffix in (".srt", ".vtt"):
        return "transcripts"
    if suffix not in _DATA_SUFFIXES or not path.is_file():
        return None
    head = ""
    with suppress(OSError, InputError), path.open("rb") as file:
        head = "" if suffix == ".xlsx" else decode(file.read(_HEAD_BYTES))[0]
    if suffix in (".xml", ".json", ".lgm"):
        if _LINEUP_MARKS.search(head):
            return "lineups"
        if '"segments"' in head:
            return "transcripts"
        if _EVENT_MARKS.search(head):
            return "events"
    elif "transcript" in path.stem.lower():
        return "transcripts"
    with suppress(InputError):
        if suffix in (".csv", ".tsv", ".txt") and (
            table := csv_table(head.rpartition("\n")[0] or head, header_score)
        ):
            return "lineups" if is_lineup(table) else "events"
    # A damaged file must fail its match, not vanish from the plan.
    if _LINEUP_NAME.search(path.stem):
        return "lineups"
    return (
        "events"
        if suffix in (".csv", ".tsv", ".xlsx") or re.search("event|label", path.stem.lower())
        else None
    )


def _is_ours(path: Path, library: Library | None) -> bool:
    """Subtitles bear no mark, but the library or an export of the same name may know their lines."""

    def head(file: Path) -> str:
        with file.open("rb") as opened:
            return opened.read(_HEAD_BYTES).decode("utf-8", "replace")

    with suppress(OSError):
        if (library and is_export(library, path)) or _OUR_MARKS.match(head(path)):
            return True
        if path.suffix.lower() in (".srt", ".vtt") and (cue := _FIRST_CUE.search(head(path))):
            twins = (
                head(twin) for suffix in (".json", ".csv") if (twin := path.with_suffix(suffix)).is_file()
            )
            return any(_OUR_MARKS.match(twin) and cue[1].strip() in twin for twin in twins)
    return False


def _add_matches(result: Plan, place: tuple[str, ...], root_name: str, files: _Folder) -> None:
    files = _without_copies(files, result)
    groups = _groups(files, "videos") or _groups(files, "events")
    grouped = {path for paths in groups.values() for path in paths}
    rest = sorted((path for path in files if path not in grouped), key=lambda path: files[path][0])
    owners = {path: _owner(path, files[path][1], groups) for path in rest}
    # Beside a lone recording, any name will do, unless some events are named after it and others are not.
    named = any(owner and files[path][0] == "events" for path, owner in owners.items())
    for path in rest:
        role, name = files[path]
        owner = _owner(path, name, groups)
        if owner is None and len(groups) == 1 and not (named and role == "events" and name.key):
            owner = next(iter(groups))
        if owner is not None:
            groups[owner].append(path)
        elif role == "events" and name.key:
            groups[name.key] = [path]
        elif not (groups and role == "lineups" and path.suffix in (".xml", ".json")):  # Feeds find their own.
            why = "its name fits no single match" if groups else "no video or events go with it"
            result.unused.append((path, why))
    for key, paths in groups.items():
        ordered = sorted(paths, key=lambda path: (files[path][1].rank, path))
        videos, events, lineups, said = (tuple(p for p in ordered if files[p][0] == role) for role in _ROLES)
        own = _title(paths[0], key) if len(groups) > 1 or (key and not place) else None
        result.matches.append(
            PlannedMatch(" - ".join(filter(None, (*place, own))) or root_name, videos, events, lineups, said)
        )


def _without_copies(files: _Folder, result: Plan) -> _Folder:
    """`1_224p.mkv` and `1_720p.mkv` are one half twice, and must not be joined. The larger file stays."""
    videos = [path for path, (role, _) in files.items() if role == "videos" and path.is_file()]
    best: dict[Name, Path] = {}
    for path in sorted(videos, key=lambda path: -path.stat().st_size):
        if (kept := best.setdefault(files[path][1], path)) != path:
            result.unused.append((path, f"by its name, another copy of {kept.name}"))
    copies = set(videos) - set(best.values())
    return {path: entry for path, entry in files.items() if path not in copies}


def _groups(files: _Folder, role: str) -> dict[Key, list[Path]]:
    """The files of one role, by the match that their names speak of."""
    names = {path: name for path, (own_role, name) in files.items() if own_role == role}
    logged = {name.key or (name.recording,) for own_role, name in files.values() if own_role == "events"}
    numbered = Counter(name.key[:-1] for name in names.values() if name.number is not None)
    groups = defaultdict(list)
    for path, name in names.items():
        key = name.key
        if name.recording and any(name.recording in word for key in logged for word in key):
            key = (name.recording,)  # Each recording has events of its own.
        elif name.number is not None and role == "videos" and numbered[key[:-1]] > 1 and key not in logged:
            key = key[:-1]  # `final_1` and `final_2` are parts, unless each has its own events.
        groups[key].append(path)
    return dict(groups)


def _owner(path: Path, name: Name, groups: dict[Key, list[Path]]) -> Key | None:
    """The one match whose name the file's name contains, or is contained in."""
    if name.key in groups:
        return name.key
    words = {*name.key, *re.findall(r"\d{4}$", path.stem)}
    fitting = [key for key in groups if key and set(key) <= words]
    longest = [key for key in fitting if len(key) == max(map(len, fitting))]
    found = longest or [key for key in groups if words and words <= set(key)]
    # Providers put the same long id in the names of a match's files.
    found = found or [key for key in groups if any(w.isdecimal() and len(w) > 4 for w in words & set(key))]
    return found[0] if len(found) == 1 else None


def _title(path: Path, key: Key) -> str:
    """The file's name without its half, chapter or part."""
    own_key = read_name(path).key
    stem = without_chapter(half_in(path.stem)[1]).replace("()", "") if own_key else path.stem
    if len(own_key) > len(key):
        stem = stem.rstrip("0123456789()")
    return stem.strip(" _.-") or path.stem
