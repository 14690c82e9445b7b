"""`touchline matches`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from touchline.cli.shared import JsonOption, LibraryOption, tell, worded
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.match.match import Score
    from touchline.match.report import Report

app = typer.Typer(help="List, correct, merge and remove the library's matches.", invoke_without_command=True)

Id = Annotated[int, typer.Argument(metavar="ID", help="A match's number in the list.")]
CompetitionOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Season facts come from this competition alone.")
]
TeamSizeOption = Annotated[int | None, typer.Option(min=3, max=11, metavar="PLAYERS", help="Players a side.")]
ResultOption = Annotated[
    str | None, typer.Option(metavar="HOME-AWAY", help="The final score, without a shoot-out, as 2-1.")
]


def read_result(text: str | None) -> "Score | None":
    from touchline.match.scores import parse_score

    if text and not parse_score(text):
        raise InputError(f"--result {text}: write it as 2-1, with the home team first")
    return parse_score(text)


@app.callback()
def _before(context: typer.Context, as_json: JsonOption = False, library: LibraryOption = None) -> None:
    context.obj = library
    if context.invoked_subcommand is None:
        list_matches(context, as_json, library)


@app.command("list")
def list_matches(context: typer.Context, as_json: JsonOption = False, library: LibraryOption = None) -> None:
    """Every match, by date, and those that seem to be held twice."""
    from touchline.importing.duplicates import find_duplicates
    from touchline.library import Library

    with Library(library or context.obj) as store:
        matches = sorted(store.matches(), key=lambda match: (str(match.date or "~"), match.id))
        rows, twice = [_summary(store.report(match.id)) for match in matches], find_duplicates(store)
    for row in rows:
        row["duplicate_of"] = next((pair.kept.id for pair in twice if pair.gone.id == row["id"]), None)
    if as_json:
        print(json.dumps(rows, ensure_ascii=False, indent=2))
        return
    for row in rows:
        print(_line(row))
    tell(["The library holds no matches"] if not rows else [])
    tell(
        f"{pair.kept.id} and {pair.gone.id} have {pair.why}; to make one of them, run "
        f"`touchline matches merge {pair.kept.id} {pair.gone.id}`"
        for pair in twice
    )


@app.command()
def show(
    context: typer.Context, match_id: Id, as_json: JsonOption = False, library: LibraryOption = None
) -> None:
    """A match's files and settings, and what the checker found in its log."""
    from touchline.library import Library

    with Library(library or context.obj) as store:
        report = store.report(match_id)
    row = _summary(report)
    if as_json:
        findings = [{"text": f.text, "open": f.asks, "event": f.event_id} for f in report.findings]
        print(json.dumps(row | {"findings": findings}, ensure_ascii=False, indent=2))
        return
    print(_line(row))
    for name in ("winner", "competition", "team_size", "half_minutes", "videos", "files"):
        for value in filter(None, row[name] if isinstance(row[name], list) else [row[name]]):
            print(f"  {name.replace('_', ' '):<14}{value}")
    for finding in report.findings:
        print(f"  {'question' if finding.asks else 'repaired':<14}{worded(finding.notice)}")


@app.command("set")
def set_match(
    context: typer.Context,
    match_id: Id,
    home: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    away: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    date: Annotated[str | None, typer.Option("--date", metavar="DATE")] = None,
    competition: CompetitionOption = None,
    result: ResultOption = None,
    team_size: TeamSizeOption = None,
    pronouns: Annotated[Literal["he", "she"] | None, typer.Option()] = None,
    complete: Annotated[
        list[str] | None, typer.Option(metavar="TYPE", help="The log has every event of this type.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Correct a match. An empty date, competition or result clears it."""
    from touchline.formats.dates import read_date
    from touchline.formats.log import located
    from touchline.formats.log_words import known_type
    from touchline.importing.teams import same_team, set_teams
    from touchline.library import Library
    from touchline.statistics.ledger import refresh

    with located("--date"):
        day = read_date(date) if date else None
    given = {"date": (date, day), "result": (result, read_result(result))}
    changes: dict[str, Any] = {name: value for name, (typed, value) in given.items() if typed is not None}
    changes |= {} if competition is None else {"competition": competition.strip() or None}
    changes |= {name: value for name, value in (("team_size", team_size), ("pronouns", pronouns)) if value}
    home, away = (" ".join((name or "").split()) or None for name in (home, away))
    if not (changes or home or away or complete):
        raise InputError("say what to set, such as --date 2025-03-14")
    types = {known_type(word).get("type", word) for word in complete or ()}
    with Library(library or context.obj) as store, store.writing():
        match = set_teams(store, store.match(match_id), home, away)
        if match.home and match.away and same_team(match.home, match.away):
            raise InputError(f"both teams would be {match.home}")
        match = replace(match, complete_types=match.complete_types | types, **changes)
        store.save_match(replace(match, home_guessed=False) if result else match)
        refresh(store)
        print(_line(_summary(store.report(match_id))))


@app.command("import")
def import_files(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Each holds one match, or several.")],
    competition: CompetitionOption = None,
    team_size: TeamSizeOption = None,
    library: LibraryOption = None,
) -> None:
    """Store the matches of event files, without writing their commentary."""
    from touchline.importing.loading import Request, load_all
    from touchline.library import Library
    from touchline.statistics.ledger import enrol

    with Library(library or context.obj) as store:
        for imported in load_all(store, Request(events=files, competition=competition, team_size=team_size)):
            enrol(store, imported.match.id)
            tell(imported.notices)
            print(_line(_summary(store.report(imported.match.id))))


@app.command()
def merge(
    context: typer.Context,
    match_id: Annotated[int, typer.Argument(metavar="KEPT", help="The match that stays.")],
    others: Annotated[list[int], typer.Argument(metavar="OTHER...", help="Its other copies.")],
    library: LibraryOption = None,
) -> None:
    """Make one match of several. Events that they share count once, and your edits are kept."""
    from touchline.importing.duplicates import merge_matches
    from touchline.library import Library
    from touchline.statistics.ledger import enrol

    with Library(library or context.obj) as store, store.writing():
        for other_id in others:
            merge_matches(store, match_id, other_id)
        enrol(store, match_id)
        print(_line(_summary(store.report(match_id))))


@app.command()
def remove(
    context: typer.Context,
    match_ids: Annotated[list[int], typer.Argument(metavar="ID...")],
    library: LibraryOption = None,
) -> None:
    """Remove matches with their tags, edits and statistics. Their files stay where they are."""
    from touchline.library import Library
    from touchline.statistics.ledger import refresh

    with Library(library or context.obj) as store, store.writing():
        matches = [store.match(match_id) for match_id in dict.fromkeys(match_ids)]
        for match in matches:
            store.delete_match(match.id)
        refresh(store)
    for match in matches:
        print(f"Removed {match.id}: {match.title}")


def _summary(report: "Report") -> dict[str, Any]:
    match = report.match
    return {
        "id": match.id,
        "title": match.title,
        "home": match.home,
        "away": match.away,
        "date": match.date and match.date.isoformat(),
        "competition": match.competition,
        "score": report.score,
        "shootout": report.shootout,
        "winner": match.team(report.winner),
        "abandoned": report.abandoned,
        "team_size": report.verdict.team_size,
        "half_minutes": match.periods.half_ms // 60_000,
        "events": len(report.counted),
        "questions": sum(finding.asks for finding in report.findings),
        "videos": [str(part.path) for part in match.videos],
        "files": list(match.imports),
    }


def _line(row: dict[str, Any]) -> str:
    score = "{}-{}".format(*row["score"]) if row["score"] else "no score"
    score += " ({}-{} on penalties)".format(*row["shootout"]) if row["shootout"] else ""
    score += " (abandoned)" if row["abandoned"] else ""
    counts = (
        f"{row[name]} {name[:-1] if row[name] == 1 else name}"
        for name in ("events", "questions")
        if row[name]
    )
    return "\t".join((str(row["id"]), row["date"] or "no date", row["title"], score, ", ".join(counts)))
