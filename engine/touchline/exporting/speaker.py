"""The library's voice, with the user's corrections of how names are said."""

import re
import wave
from functools import cache
from pathlib import Path

import numpy as np

from touchline.errors import ModelError, OutputError
from touchline.files import replacing
from touchline.languages import has_file, language_file
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.progress import Progress
from touchline.runtime.voice import DEFAULT_VOICES, VOICES, Voice
from touchline.video.soundtrack import Speech

_LANGUAGES = {"en": "English", "es": "Spanish", "de": "German"}


def chosen_voices(library: Library | None) -> dict[str, str]:
    """By language: a name from `VOICES`, or the path of a Piper voice."""
    return DEFAULT_VOICES | (library.setting("voices", {}) if library else {})


def choose_voice(library: Library, language: str, name: str, progress: Progress) -> None:
    """It is fetched and tried first."""
    name = name.lower() if name.lower() in VOICES else str(Path(name).expanduser().resolve())
    if not Voice(name, progress).accent.startswith(language):
        raise ModelError(f"{name}: this voice does not speak {_LANGUAGES[language]}")
    save_voice(library, language, name)


def save_voice(library: Library, language: str, name: str) -> None:
    library.save_setting("voices", library.setting("voices", {}) | {language: name})


def pronunciations(library: Library | None) -> dict[str, str]:
    """Respellings by name."""
    return dict(library.setting("pronunciations", {})) if library else {}


def save_pronunciations(library: Library, respellings: dict[str, str]) -> None:
    tidy = {name.strip(): sound.strip() for name, sound in respellings.items()}
    library.save_setting("pronunciations", {name: sound for name, sound in tidy.items() if name and sound})


def as_spoken(text: str, language: str, respellings: dict[str, str]) -> str:
    if respellings:
        folded = {name.casefold(): said for name, said in respellings.items()}
        names = "|".join(map(re.escape, sorted(respellings, key=len, reverse=True)))
        text = re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", lambda m: folded.get(m[0].casefold(), m[0]), text)
    for pattern, words in language_file("voice", language)["rules"] if has_file("voice", language) else ():
        text = re.sub(pattern, words, text)
    return text


class Speaker:
    @classmethod
    def of(cls, library: Library | None, language: str, progress: Progress) -> "Speaker":
        chosen = chosen_voices(library)
        if language not in chosen:
            raise ModelError(
                f"Touchline has no {_LANGUAGES[language]} voice. Export without one, or choose a Piper "
                f"voice of your own: touchline voice --language {language} --use FILE.onnx"
            )
        return cls(chosen[language], language, pronunciations(library), progress)

    def __init__(self, name: str, language: str, respellings: dict[str, str], progress: Progress) -> None:
        self._voice = voice = Voice(name, progress)

        @cache
        def samples(text: str) -> np.ndarray:
            progress("Recording the voice", 0, 0)
            return voice.say(as_spoken(text, language, respellings))

        self._samples = samples

    def speech(self, start_ms: int, text: str) -> Speech:
        return Speech(start_ms, self._samples(text), self._voice.rate)

    def pace(self, text: str) -> int:
        return len(self._samples(text)) * SECOND // self._voice.rate + 1

    def write_sample(self, text: str, path: Path) -> None:
        if path.suffix.lower() != ".wav":
            raise OutputError(f"{path}: a sample is written as .wav")
        with replacing(path) as scratch, scratch.open("wb") as file, wave.open(file, "wb") as sound:
            sound.setparams((1, 2, self._voice.rate, 0, "NONE", ""))
            sound.writeframes(self._samples(text).tobytes())
