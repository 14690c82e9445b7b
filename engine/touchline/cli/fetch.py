"""`touchline fetch`."""

from typing import Annotated

import typer

from touchline.cli.run import WhisperOption, whisper_model
from touchline.cli.shared import WeightsOption, tell, terminal_progress


def command(
    transcribe: Annotated[bool, typer.Option("--transcribe", help="Whisper too.")] = False,
    whisper: WhisperOption = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="The model that searches pictures too.")
    ] = False,
    voice: Annotated[bool, typer.Option("--voice", help="The commentary voice too.")] = False,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A language model or reasoner too. Repeatable.")
    ] = None,
    weights: WeightsOption = None,
) -> None:
    """Download and prepare the models now, so that later runs need no network."""
    from touchline.analysis import Analyser
    from touchline.runtime.children import child_results, module_command
    from touchline.runtime.sessions import fallbacks
    from touchline.runtime.voice import DEFAULT_VOICES, voice_file

    analyser, speech = Analyser(weights), whisper_model(transcribe, whisper)
    with terminal_progress() as progress:
        if pictures or analyser.weights.reads_video:
            encoder = analyser.encoder(progress)
            tell(fallbacks)
            print(f"{encoder.name}: ready, on {encoder.device}")
        if voice:
            print(f"{voice_file(DEFAULT_VOICES['en'], progress).name}: ready")
        for kind, name in [
            *([("whisper", speech)] if speech else []),
            *(("chat", name) for name in model or ()),
        ]:
            list(
                child_results(
                    module_command("touchline.torch_jobs.download_worker", kind, name), progress, name
                )
            )
            print(f"{name}: ready")
    print("Analysis needs nothing more.")
