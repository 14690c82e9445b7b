"""The options of a finished video, for `run`, `batch` and `playlist export`."""

from typing import Annotated

import typer

BurnOption = Annotated[
    bool, typer.Option("--burn", help="In videos: captions, score and clock in the picture.")
]
VerticalOption = Annotated[
    bool, typer.Option("--vertical", help="In videos: a 9:16 crop that follows the play.")
]
VoiceOption = Annotated[bool, typer.Option("--voice", help="In videos: speak the commentary.")]
NoScoreOption = Annotated[bool, typer.Option("--no-score-graphic", help="With --burn: captions only.")]
NoFadesOption = Annotated[bool, typer.Option("--no-fades", help="Cut straight from clip to clip.")]
