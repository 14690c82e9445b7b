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

_TIMING = re.compile(r"\s*(\d[\d:.,]{0,20})\s*-{1,2}>\s*(\d[\d:.,]{0,20})(?:\s.*)?")
_MARKUP = re.compile(
    r"</?(?:[biuv]|c|font|lang|ruby|rt)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,15}>|\{\\[^{}]{0,200}\}", re.I
)
_VTT_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")


def read_transcript(path: Path) -> list[Utterance]:
    """In the order of their times, which are the file's own. A silent half gives none."""
    with located(path):
        data = read_bytes(path)
        text = decode(data)[0].strip() if data else ""
        is_json = (text.startswith(("{", "[")) and "-->" not in text[:200]) or text.startswith('{"')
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
    lines = [line.strip() for line in text.splitlines()]
    is_vtt = text.startswith("WEBVTT")
    starts = [
        index
        for index, line in enumerate(lines)
        if ("-->" in line and line[:1].isdigit()) or _TIMING.fullmatch(line)
    ]
    if not starts and not is_vtt:
        raise InputError(
            "not a transcript; give SoccerNet-Echoes JSON, SRT or WebVTT" if text else "it is empty"
        )
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        body = lines[start + 1 : stop]
        has_number = stop < len(lines) and body and body[-1].isdecimal() and not is_vtt
        has_name = stop < len(lines) and is_vtt and len(body) > 1 and not body[-2]
        if has_number or has_name:
            body.pop()
        notes = (
            i for i, line in enumerate(body) if is_vtt and i and not body[i - 1] and _VTT_BLOCK.match(line)
        )
        words = _MARKUP.sub("", " ".join(body[: next(notes, None)]))
        with located(f"line {start + 1}"):
            if not (timing := _TIMING.fullmatch(lines[start])):
                raise InputError("write a cue's times as 00:12:34,500 --> 00:12:37,000")
            said = _utterance(
                parse_time(timing[1]),
                parse_time(timing[2]),
                text_of(html.unescape(words) if is_vtt else words),
            )
        yield said
