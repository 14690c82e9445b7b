"""Transcripts: SoccerNet-Echoes and Whisper JSON, SRT and WebVTT."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from touchline.errors import InputError
from touchline.formats.log import expecting, located, text_of
from touchline.formats.source import MOST_ROWS, decode, parse_json, read_bytes
from touchline.match.clock import HOUR, SECOND, parse_time
from touchline.match.speech import Utterance

TRANSCRIPT_PATTERNS = ("*.json", "*.srt", "*.vtt")
LONGEST_TRANSCRIPT = 12 * HOUR
LONGEST_UTTERANCE = 10_000
"""In characters."""

_TIMING = re.compile(r"(\d[\d:.,]{0,20})\s*-+>\s*(\d[\d:.,]{0,20})(?:\s.*)?")
_MARKUP = re.compile(
    r"</?(?:[biuv]|c|font|lang|ruby|rt)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\[^{}]{0,200}\}", re.I
)
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[\]{]')
_MEANT_AS_TIMING = re.compile(r"-?\d{1,9}[:.,][\d:.,; ]{1,20}\s*-+>")


def read_transcript(path: Path) -> list[Utterance]:
    """In the order of their times, which are the file's own. A silent half gives none."""
    with located(path):
        data = read_bytes(path)
        text = decode(data)[0].strip() if data else ""
        is_json = _JSON.match(text)
        found = []
        for number, said in enumerate(_segments(parse_json(text)) if is_json else _cues(text)):
            if number == MOST_ROWS:
                raise InputError(f"more than {MOST_ROWS:,} lines, the limit for a transcript")
            if said.text:
                found.append(said)
        return sorted(found, key=lambda said: said.start_ms)


def _utterance(start_ms: int, end_ms: int, text: str) -> Utterance:
    if min(start_ms, end_ms) < 0 or max(start_ms, end_ms) > LONGEST_TRANSCRIPT:
        raise InputError(f"the time is negative or past {LONGEST_TRANSCRIPT // HOUR} hours")
    if len(text) > LONGEST_UTTERANCE:
        raise InputError(f"the text is longer than {LONGEST_UTTERANCE:,} characters")
    return Utterance(start_ms, max(start_ms, end_ms), text)


def _segments(document: Any) -> Iterator[Utterance]:
    segments = document.get("segments") if isinstance(document, dict) else document
    if not isinstance(segments, dict | list):
        raise InputError("not a transcript: it has no `segments`")
    for name, segment in segments.items() if isinstance(segments, dict) else enumerate(segments, 1):
        with expecting(f"segment {name}"):
            if isinstance(segment, dict):
                segment = segment["start"], segment["end"], segment["text"]
            if isinstance(segment, str):
                raise TypeError("it should be [start, end, text]")
            start, end, text = segment
            said = _utterance(_ms(start), _ms(end), text_of(text))
        yield said


def _ms(seconds: Any) -> int:
    return parse_time(seconds) if isinstance(seconds, str) else round(seconds * SECOND)


def _cues(text: str) -> Iterator[Utterance]:
    """Read by timing lines, as hand-edited files lose and gain the blank lines between cues."""
    lines, is_vtt = [line.strip() for line in text.splitlines()], text.startswith("WEBVTT")
    starts = [index for index, line in enumerate(lines) if _MEANT_AS_TIMING.match(line)]
    if not starts and not is_vtt:
        raise InputError(
            "not a transcript; give SoccerNet-Echoes JSON, SRT or WebVTT" if text else "it is empty"
        )
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        body = "\n".join(lines[start + 1 : stop]).rstrip()
        if is_vtt:  # After a blank line come notes, and the next cue's name.
            body = f"\n{body}".partition("\n\n")[0]
        elif stop < len(lines) and body.rpartition("\n")[2].isdecimal():
            body = body.rpartition("\n")[0]
        words = _MARKUP.sub("", body)
        with located(f"line {start + 1}"):
            if not (timing := _TIMING.fullmatch(lines[start])):
                raise InputError("write a cue's times as 00:12:34,500 --> 00:12:37,000")
            first, last = map(parse_time, timing.groups())
            said = _utterance(first, last, text_of(html.unescape(words) if is_vtt else words))
        yield said
