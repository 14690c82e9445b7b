"""A match's transcript, made on this machine with Whisper."""

from contextlib import closing
from dataclasses import replace

from touchline.library import Library
from touchline.match.match import Match
from touchline.match.speech import Transcript, Utterance
from touchline.notices import Notice
from touchline.progress import Progress, silent
from touchline.runtime.children import child_results, module_command
from touchline.video.fingerprint import why_unreadable

DEFAULT_WHISPER = "openai/whisper-base"


def transcribe_match(
    library: Library, match: Match, progress: Progress = silent, model: str = DEFAULT_WHISPER
) -> list[Notice]:
    """Stores each half-minute as it is heard, so a stopped run resumes. Returns notices."""
    stored = library.transcripts(match.id)
    if imported := [source for source in stored if source.heard_ms is None]:
        if not all(source.part for source in imported):
            return [Notice(f"The transcript from {imported[0].origin} was kept, so Whisper was not run")]
    elif not match.videos:
        return [Notice("There is no video for Whisper to listen to")]
    notices = []
    for number, part in enumerate(match.videos, 1):
        source = Transcript(model, part.fingerprint, part=number, heard_ms=0)
        old = next((old for old in stored if old.part == number), source)
        if old.heard_ms is None:
            notices.append(Notice(f"The transcript from {old.origin} was kept for {part.path.name}"))
        elif trouble := why_unreadable(part):
            notices.append(Notice(f"{trouble}, so Whisper did not listen to it"))
        elif replace(old, heard_ms=0) != source:
            _listen(library, match, source, progress)
        elif old.heard_ms < part.duration_ms:
            _listen(library, match, old, progress)
    if not notices and not library.transcript(match.id):
        notices.append(Notice("Whisper heard no speech", "warning"))
    return notices


def _listen(library: Library, match: Match, source: Transcript, progress: Progress) -> None:
    part, start = match.videos[source.part - 1], match.part_start(source.part - 1)
    command = module_command(
        "touchline.torch_jobs.whisper_worker", source.origin, part.path, source.heard_ms, part.duration_ms
    )
    with closing(child_results(command, progress, f"{source.origin}: transcribing")) as results:
        for heard_ms, lines in results:
            with library.writing():
                if not source.heard_ms:  # What another model heard goes only once this one is known to work.
                    library.delete_transcripts(match.id, [source])
                elif source not in library.transcripts(match.id):
                    return  # Another run, or an import, has taken over.
                source = replace(source, heard_ms=heard_ms)
                said = (Utterance(start + first, start + last, text) for first, last, text in lines)
                library.save_transcript(match.id, source, said)
