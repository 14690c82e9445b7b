"""`touchline run`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from touchline.cli.matches import CompetitionOption, ResultOption, TeamSizeOption, read_result
from touchline.cli.models import (
    LanguageModelOption,
    LanguageServerOption,
    ReasonerOption,
    ReasonerServerOption,
    overrides,
)
from touchline.cli.shared import LibraryOption, WeightsOption, tell, terminal_progress
from touchline.cli.video_options import BurnOption, NoFadesOption, NoScoreOption, VerticalOption, VoiceOption
from touchline.errors import InputError

if TYPE_CHECKING:
    from touchline.match.clock import Periods

DensityOption = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=1_000_000,
        metavar="LINES",
        help="Lines per 90 minutes. Default: what matters of a feed, else every row.",
    ),
]
DescriptionOnlyOption = Annotated[
    bool, typer.Option("--description-only", help="Export lines without their context.")
]
NoPicturesOption = Annotated[bool, typer.Option("--no-pictures", help="Use the facts alone; read no frames.")]
IncludeSuggestedOption = Annotated[
    bool, typer.Option("--include-suggested", help="Count unconfirmed events too.")
]
TranscribeOption = Annotated[bool, typer.Option("--transcribe", help="Make a transcript here, with Whisper.")]
WhisperOption = Annotated[
    str | None,
    typer.Option(metavar="MODEL", help="Transcribe with this model or folder. Default: whisper-base."),
]
SnapOption = Annotated[bool, typer.Option("--snap", help="Move imported times to the whistle or the crowd.")]
StyleOption = Annotated[
    Literal["brief", "live", "broadcast"] | None,
    typer.Option(help="Default: the library's setting, at first live."),
]


def command(
    output: Annotated[
        list[Path],
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file to write; its extension picks the format."
        ),
    ],
    videos: Annotated[
        list[Path] | None, typer.Argument(help="The video files of one match, in order.")
    ] = None,
    events: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="An event file; one per half is fine.")
    ] = None,
    lineups: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file to read only line-ups from.")
    ] = None,
    transcript: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="The broadcast's speech; one per half is fine.")
    ] = None,
    camera: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE...", help="SoccerNet's camera files, in place of video."),
    ] = None,
    photos: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", exists=True, file_okay=False, help="Squad photos. The library remembers it."
        ),
    ] = None,
    home: Annotated[str | None, typer.Option(metavar="NAME", help="The home team.")] = None,
    away: Annotated[str | None, typer.Option(metavar="NAME", help="The away team.")] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The match's date, as 2025-03-14.")
    ] = None,
    competition: CompetitionOption = None,
    result: ResultOption = None,
    team_size: TeamSizeOption = None,
    pitch: Annotated[str | None, typer.Option(metavar="SIZE", help="In metres. Default: 105x68.")] = None,
    kickoff: Annotated[
        list[str] | None,
        typer.Option(metavar="PERIOD=TIME", help="Where a period starts in the video, as 2=48:10."),
    ] = None,
    include_suggested: IncludeSuggestedOption = False,
    scan: Annotated[
        bool | None,
        typer.Option(help="Read the whole broadcast, and suggest events. Default: if there are none."),
    ] = None,
    transcribe: TranscribeOption = False,
    whisper: WhisperOption = None,
    snap: SnapOption = False,
    style: StyleOption = None,
    rewrite: Annotated[
        bool, typer.Option("--rewrite", help="Write every generated line afresh. Your edits stay.")
    ] = False,
    pronouns: Annotated[
        Literal["he", "she"] | None, typer.Option(help="Default: the text uses none.")
    ] = None,
    language: Annotated[
        Literal["en", "es", "de"] | None,
        typer.Option(help="Of the commentary. The match remembers it. Default: English."),
    ] = None,
    period_length: Annotated[
        str | None,
        typer.Option(
            metavar="MINUTES[,EXTRA]", help="Of a half, and of a half of extra time. Default: 45,15."
        ),
    ] = None,
    complete: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TYPE", help="The log has every event of this type, so it may be counted aloud."
        ),
    ] = None,
    density: DensityOption = None,
    pick: Annotated[
        str, typer.Option(metavar="MATCH", help="In a file of several matches: a number, or part of a name.")
    ] = "",
    highlight: Annotated[
        list[str] | None,
        typer.Option(metavar="TYPE|ID", help="What a reel shows. Default: goals, penalties, red cards."),
    ] = None,
    burn: BurnOption = False,
    vertical: VerticalOption = False,
    voice: VoiceOption = False,
    no_score_graphic: NoScoreOption = False,
    no_fades: NoFadesOption = False,
    description_only: DescriptionOnlyOption = False,
    no_pictures: NoPicturesOption = False,
    enrich: Annotated[
        bool, typer.Option("--enrich", help="Keep imported live text as the description, and add context.")
    ] = False,
    language_model: LanguageModelOption = None,
    language_server: LanguageServerOption = None,
    reasoner: ReasonerOption = None,
    reasoner_server: ReasonerServerOption = None,
    weights: WeightsOption = None,
    library: LibraryOption = None,
) -> None:
    """Write commentary for a match, from its events, its video, its transcript, or all of them."""
    from touchline.analysis import Analyser
    from touchline.exporting import ExportOptions, check_output, export, inputs_of
    from touchline.exporting.selections import matching
    from touchline.files import default_library
    from touchline.formats.dates import read_date
    from touchline.formats.log import located
    from touchline.formats.subtitles import check_placed
    from touchline.importing.loading import Request, load
    from touchline.importing.teams import same_team
    from touchline.library import Library
    from touchline.match.advice import placing_notices, review_notices
    from touchline.match.pitch import parse_size
    from touchline.players.close_ups import PHOTOS_SETTING

    home, away = (" ".join((name or "").split()) or None for name in (home, away))
    if home and away and same_team(home, away):
        raise InputError(f"--home and --away are both {home}")
    with located("--date"):
        day = read_date(date) if date else None
    with located("--pitch"):
        pitch_m = parse_size(pitch) if pitch else None
    # An option takes one value, so the further files of `--camera A B C` arrive among the videos.
    cameras = [*camera, *(path for path in videos or () if ".json" in path.suffixes)] if camera else []
    request = Request(
        [path for path in videos or () if path not in cameras], events or [], lineups or [], home, away, day,
        _kickoffs(kickoff or []), pronouns,
        _periods(period_length), frozenset(map(_type, complete or [])), density, pick, transcript or [],
        competition, team_size, read_result(result), cameras=cameras,
    )  # fmt: skip
    protected = (
        *request.videos,
        *request.events,
        *request.lineups,
        *request.transcripts,
        *cameras,
        library or default_library(),
    )
    models = overrides(language_model, language_server, reasoner, reasoner_server)
    formats = [check_output(path, protected, request.videos) for path in output]
    if (burn or vertical or voice) and not any(kind.needs_video for kind in formats):
        raise InputError("--burn, --vertical and --voice are for videos; add -o NAME.reel.mp4 or -o NAME.mp4")
    analyser = Analyser(weights)
    with Library(library) as store, terminal_progress() as progress:
        for path in output:
            check_output(path, (), request.videos, library=store)
        imported = load(store, request)
        tell(imported.notices)
        if pitch_m or language:
            match = imported.match
            store.save_match(
                replace(match, pitch_m=pitch_m or match.pitch_m, language=language or match.language)
            )
        if photos:
            store.save_setting(PHOTOS_SETTING, str(photos.resolve()))
        for path in output:
            check_output(path, inputs_of(imported.match), request.videos)
        if rewrite:
            store.forget_lines(imported.match.id)
        analysis = analyser.analyse(
            store,
            imported.match.id,
            pictures=not no_pictures,
            include_suggested=include_suggested,
            progress=progress,
            enrich=enrich,
            scan=scan,
            transcribe=whisper_model(transcribe, whisper),
            snap=snap,
            style=style,
            models=models,
        )
        tell([*analysis.notices, *([f"Frame encoder: {analysis.device}"] if analysis.device else [])])
        tell([*placing_notices(analysis.report.timeline), *review_notices(analysis.report)])
        if any(kind.timed for kind in formats):
            check_placed(analysis.report)
        chosen = frozenset(e.event.id for e in matching(analysis.report, highlight)) if highlight else None
        options = ExportOptions(
            context=not description_only, events=chosen, protected=protected, burn=burn, vertical=vertical,
            voice=voice, score_graphic=not no_score_graphic, fades=not no_fades,
        )  # fmt: skip
        written = []
        for path in output:
            exported = export(analysis.report, path, options, progress, store)
            tell(exported.notices)
            written += exported.paths
    print(*written, sep="\n")


def whisper_model(transcribe: bool, whisper: str | None) -> str | None:
    from touchline.perception.speech.transcription import DEFAULT_WHISPER

    return whisper or (DEFAULT_WHISPER if transcribe else None)


def _type(text: str) -> str:
    from touchline.formats.log_words import known_type

    return known_type(text).get("type", text)


def _kickoffs(texts: list[str]) -> dict[int, int]:
    from touchline.formats.log import located
    from touchline.formats.times import parse_period, parse_position

    kickoffs = {}
    for text in texts:
        period, equals, time = (part.strip() for part in text.partition("="))
        with located(f"--kickoff {text}"):
            if not equals:
                raise InputError("write it as PERIOD=TIME, such as 2=48:10")
            kickoffs[parse_period(period)] = parse_position(time)
    return kickoffs


def _periods(text: str | None) -> "Periods | None":
    from touchline.match.clock import MINUTE, Periods

    if text is None:
        return None
    found = re.fullmatch(r"([1-9]\d?)(?::00)?(?:, *([1-9]\d?))?", text.strip())
    if not found:
        raise InputError(f"--period-length {text}: give whole minutes, such as 35 or 35,10")
    return Periods(*(int(minutes) * MINUTE for minutes in found.groups() if minutes))
