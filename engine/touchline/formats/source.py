"""Bytes into text, JSON and XML, within limits."""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from touchline.errors import InputError

LARGEST_FILE = 64 << 20
DEEPEST = 64
MOST_ROWS = 200_000
WESTERN = "cp1252"

_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,40};)", re.DOTALL)
"""Tagging tools write it bare."""
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError("this is not a file" if path.exists() else "no such file")
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"larger than {LARGEST_FILE >> 20} MB, the limit for an event file")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Short files cannot tell legacy code pages apart, so only one is tried."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "utf_16_le", WESTERN]
    found = from_bytes(data, cp_isolation=encodings, threshold=1, preemptive_behaviour=False)
    # Bytes are not valid UTF-8 by chance, though in a short file another reading may look as tidy.
    best = next((one for one in found if one.encoding == "utf_8" and b"\0" not in data), found.best())
    if best is None or "\0" in str(best):
        raise InputError("not text in a known encoding; save it as UTF-8")
    return str(best).lstrip("\ufeff"), best.encoding


def parse_json(text: str) -> Any:
    too_deep = InputError(f"nested more than {DEEPEST} levels deep")
    try:
        document = json.loads(text)
        if _SURROGATE.search(text):
            json.dumps(document, ensure_ascii=False).encode()  # Half a character cannot be stored.
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON: {error.msg}") from error
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from error
    except RecursionError:
        raise too_deep from None
    level = [document]
    for _ in range(DEEPEST):
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for group in children for child in group if isinstance(child, dict | list)]
    if level:
        raise too_deep
    return document


class _ShallowBuilder(TreeBuilder):
    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > DEEPEST:
            raise InputError(f"nested more than {DEEPEST} levels deep")
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> Element:
    """The root element, without namespaces."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    parser = XMLParser(target=_ShallowBuilder())
    try:
        parser.feed(_AMPERSAND.sub(lambda found: found[1] or "&amp;", text.lstrip()))
        return parser.close()
    except DefusedXmlException as error:
        raise InputError("it declares XML entities, which are not allowed") from error
    except ParseError as error:
        raise InputError(f"not valid XML: {error}") from error
