"""`touchline batch`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.matches import CompetitionOption, TeamSizeOption
from touchline.cli.run import (
    DensityOption,
    DescriptionOnlyOption,
    IncludeSuggestedOption,
    NoPicturesOption,
    SnapOption,
    StyleOption,
    TranscribeOption,
    WhisperOption,
    whisper_model,
)
from touchline.cli.shared import LibraryOption, WeightsOption, tell, terminal_progress, worded
from touchline.cli.video_options import BurnOption, VerticalOption, VoiceOption
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.batch import Outcome, Plan


def command(
    folder: Annotated[Path, typer.Argument(help="A folder tree of videos and event files.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FOLDER", help="Where the results go.")
    ] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="srt, vtt, ass, json, csv, xml, html, reel, mp4... Default: srt,json.",
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the plan and do nothing.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Local processes; each loads the models.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Do finished matches again.")] = False,
    competition: CompetitionOption = None,
    team_size: TeamSizeOption = None,
    density: DensityOption = None,
    description_only: DescriptionOnlyOption = False,
    burn: BurnOption = False,
    vertical: VerticalOption = False,
    voice: VoiceOption = False,
    no_pictures: NoPicturesOption = False,
    include_suggested: IncludeSuggestedOption = False,
    transcribe: TranscribeOption = False,
    whisper: WhisperOption = None,
    snap: SnapOption = False,
    style: StyleOption = None,
    weights: WeightsOption = None,
    library: LibraryOption = None,
) -> None:
    """Write commentary for every match in a folder. Run it again to resume."""
    from touchline.batch import BatchOptions, plan, run_batch
    from touchline.exporting import ExportOptions

    found = plan(folder, output, library)
    tell(f"{path}: not used: {why}" for path, why in found.unused)
    if not found.matches:
        raise InputError(f"{folder}: no videos or event files were found")
    if dry_run:
        _show(found, folder.resolve())
        return
    if output is None:
        raise InputError("say where the results go, with -o FOLDER")
    names = tuple(name.strip().lower() for text in formats or () for name in text.split(","))
    options = BatchOptions(
        names or BatchOptions.formats,
        workers,
        scheduler,
        weights,
        not no_pictures,
        not description_only,
        density,
        force,
        include_suggested,
        whisper_model(transcribe, whisper),
        snap,
        style,
        ExportOptions(burn=burn, vertical=vertical, voice=voice),
        competition,
        team_size,
    )
    with terminal_progress() as progress:
        outcomes = run_batch(found, output, library, options, progress, _announce)
    for outcome in outcomes:
        print(
            outcome.status,
            outcome.name,
            outcome.message or ", ".join(p.name for p in outcome.paths),
            sep="\t",
        )
    counts = Counter(outcome.status for outcome in outcomes)
    print(f"{counts['done']} done, {counts['skipped']} already finished, {counts['failed']} failed")
    raise typer.Exit(1 if counts["failed"] else 0)


def _announce(outcome: "Outcome") -> None:
    tell(
        f"{outcome.name}: {line}"
        for line in (*map(worded, outcome.notices), outcome.message or outcome.status)
    )


def _show(found: "Plan", folder: Path) -> None:
    for match in found.matches:
        print(match.name)
        roles = {
            "video": match.videos,
            "events": match.events,
            "line-ups": match.lineups,
            "transcript": match.transcripts,
        }
        for role, paths in roles.items():
            for path in paths:
                print(f"  {role:<11}{path.relative_to(folder)}")
        if not match.events:
            print("  no event file: its events will be suggested")
