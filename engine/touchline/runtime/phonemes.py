"""Text as the phonemes that Piper's voices were trained on, from the eSpeak NG library."""

import ctypes
import os
import re
import unicodedata
from functools import cache

import espeakng_loader

from touchline.errors import ModelError

_NO_PLAYBACK, _NEVER_EXIT, _UTF8, _IPA = 1, 0x8000, 1, 2
# A stop after a lone capital ends an initial, not a clause.
_CLAUSE_END = re.compile(r"(?<!\b[A-Z])(\.)(?:\s+|$)|([,;:!?])(?:\s+|$)|\s[–—-]\s")
_CHANGE_OF_LANGUAGE = re.compile(r"\([a-z-]+\)")


@cache
def _espeak() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(espeakng_loader.get_library_path())
    except OSError as error:
        raise ModelError(f"eSpeak NG, which the voice needs, cannot be loaded: {error}") from error
    folder = espeakng_loader.get_data_path()
    encoded = folder.encode("mbcs", "replace") if os.name == "nt" else os.fsencode(folder)
    library.espeak_Initialize(_NO_PLAYBACK, 0, encoded, _NEVER_EXIT)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


def sentences_of(text: str, accent: str) -> list[str]:
    """Each sentence's phonemes, with its punctuation, which eSpeak drops and the voice pauses at."""
    if _espeak().espeak_SetVoiceByName(accent.encode()):
        raise ModelError(f"eSpeak NG cannot read its data for {accent} in {espeakng_loader.get_data_path()}")
    sentences, start = [""], 0
    for end in [*_CLAUSE_END.finditer(text), None]:
        mark = (end[1] or end[2] or ",") if end else "."
        if phonemes := _phonemes(text[start : end.start() if end else None]):
            sentences[-1] += f"{phonemes}{mark} "
            sentences += [""] * (mark in ".!?")
        start = end.end() if end else 0
    return [sentence.strip() for sentence in sentences if sentence]


def _phonemes(clause: str) -> str:
    data = re.sub(r"[.\[\]\0]\s|[\[\]\0]", " ", clause).encode(errors="replace")
    cursor, parts = ctypes.c_char_p(data), []
    while cursor.value:
        parts.append((_espeak().espeak_TextToPhonemes(ctypes.byref(cursor), _UTF8, _IPA) or b"").decode())
    return unicodedata.normalize("NFD", _CHANGE_OF_LANGUAGE.sub("", " ".join(parts))).strip()
