"""`touchline codes`."""

from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.shared import LibraryOption
from touchline.errors import InputError


def command(
    codes: Annotated[list[str] | None, typer.Argument(help="The codes, labels or headings to map.")] = None,
    kind: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="An event type, or `ignore` for no line.")
    ] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="A team's name, `home` or `away`.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="A player's name.")] = None,
    lead: Annotated[
        float | None,
        typer.Option(min=-600, max=600, metavar="SECONDS", help="From the start of the clip to the event."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(
            metavar="FACT", help="What the column with this heading holds, such as `time` or `note`."
        ),
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Remove the mapping of these codes.")] = False,
    events: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List this file's columns, codes and labels, with their mappings."),
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Map a club's own codes and columns, for all later files; or list the mappings."""
    from collections import Counter
    from dataclasses import replace

    from touchline.formats.table_columns import MAPPABLE
    from touchline.importing import CodeRule, load_codes, save_codes
    from touchline.importing.previews import columns_in, previews
    from touchline.library import Library

    column = column and column.strip().lower().replace(" ", "_")
    if column and column not in MAPPABLE:
        raise InputError(f"--column {column}: choose from {', '.join(MAPPABLE)}")
    given = {
        "column": column,
        "type": kind,
        "team": team,
        "player": player,
        "lead_ms": None if lead is None else round(lead * 1000),
    }
    changes: dict = {name: value for name, value in given.items() if value is not None}
    if bool(codes) != bool(changes or forget):
        raise InputError("name a code and what it means, as in: touchline codes SHOTGOAL --type goal")
    with Library(library) as store:
        rules = load_codes(store)
        if codes:
            changed = {
                code: None if forget else replace(rules.get(code, CodeRule()), **changes) for code in codes
            }
            save_codes(store, changed)
            rules = load_codes(store)

    def meaning(rule: CodeRule) -> str:
        parts = {
            "type": rule.type,
            "team": rule.team,
            "player": rule.player,
            "lead": rule.lead_ms / 1000,
            "column": rule.column,
        }
        return ", ".join(f"{name} {value}" for name, value in parts.items() if value)

    if events is None:
        for code, rule in sorted(rules.items()):
            print(f"{code}\t{meaning(rule)}")
        return
    for heading, role, _ in columns_in(events, rules):
        print(f"column\t{heading}\t{role or 'label'}")
    files = previews(events, rules)
    types = {row.code: row.type for file in files for row in file.rows if row.type}
    unmapped = {code for file in files for code in file.unmapped}
    for code, count in sum((Counter(file.codes) for file in files), Counter()).most_common():
        found = "your own type" if code in unmapped else f"type {types[code]}" if code in types else "label"
        print(f"{count}\t{code}\t{meaning(rules[code]) if code in rules else found}")
