"""The library's voice, with the user's corrections of how names are said."""

import re
from functools import cache

import numpy as np

from touchline.errors import ModelError
from touchline.languages import has_file, language_file
from touchline.library import Library
from touchline.match.clock import SECOND
from touchline.progress import Progress
from touchline.video.soundtrack import Speech

VOICES_SETTING = "voices"
"""By language: a name from `runtime.voice.VOICES`, or the path of a Piper voice."""
PRONUNCIATIONS_SETTING = "pronunciations"
"""Respellings by name."""
_LANGUAGES = {"en": "English", "es": "Spanish", "de": "German"}


def as_spoken(text: str, language: str, respellings: dict[str, str]) -> str:
    if respellings:
        folded = {name.casefold(): said for name, said in respellings.items()}
        names = "|".join(map(re.escape, sorted(respellings, key=len, reverse=True)))
        text = re.sub(rf"(?i)(?<!\w)(?:{names})(?!\w)", lambda m: folded.get(m[0].casefold(), m[0]), text)
    for pattern, words in language_file("voice", language)["rules"] if has_file("voice", language) else ():
        text = re.sub(pattern, words, text)
    return text


class Speaker:
    def __init__(self, library: Library | None, language: str, progress: Progress) -> None:
        from touchline.runtime.voice import DEFAULT_VOICES, Voice

        chosen = DEFAULT_VOICES | (library.setting(VOICES_SETTING, {}) if library else {})
        if language not in chosen:
            raise ModelError(
                f"Touchline has no {_LANGUAGES[language]} voice. Export without one, or choose a Piper "
                f"voice of your own: touchline voice --language {language} --use FILE.onnx"
            )
        respellings = library.setting(PRONUNCIATIONS_SETTING, {}) if library else {}
        self._voice = voice = Voice(chosen[language], progress)

        @cache
        def samples(text: str) -> np.ndarray:
            progress("Recording the voice", 0, 0)
            return voice.say(as_spoken(text, language, respellings))

        self._samples = samples

    def speech(self, start_ms: int, text: str) -> Speech:
        return Speech(start_ms, self._samples(text), self._voice.rate)

    def pace(self, text: str) -> int:
        return len(self._samples(text)) * SECOND // self._voice.rate + 1
