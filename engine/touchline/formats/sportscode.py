"""Sportscode's XML, which Nacsport and InStat also write. What is read can be written back."""

import json
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from touchline.errors import InputError
from touchline.formats import instat
from touchline.formats.log import CODE, END, NOTE, Label, Log, Row, expecting, text_of
from touchline.formats.log_words import fact_name, is_blank, is_private
from touchline.formats.source import parse_xml
from touchline.formats.table import Table
from touchline.languages.en.phrases import type_label
from touchline.match.clips import clip_of
from touchline.match.clock import SECOND, Clock
from touchline.match.event_types import DATA
from touchline.match.events import Event
from touchline.match.lines import Entry
from touchline.match.names import squash
from touchline.match.report import Report

_ID, _START, _REST = "@id", "@start", "@file"
_OURS = "touchline"
"""An attribute for what the format has no place for. Other programs ignore it."""
_LISTS = ("all_instances", "instances")
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def recognises(root: Element) -> bool:
    return any(element.tag.lower() in _LISTS for element in (root, *root))


def is_row_per_label(table: Table) -> bool:
    return {"start", "end", "code", "text", "group"} <= set(map(squash, table.header))


def read_table(table: Table, path: Path) -> Log:
    """The XML flattened into a table, which repeats an instance for each of its labels."""
    root, instances = Element("file"), dict[tuple[str, ...], Element]()
    for _, cells in table.lines:
        cell = dict.fromkeys(("id", "text", "group"), "") | dict(
            zip(map(squash, table.header), cells, strict=False)
        )
        times = (cell.get(name, "").replace(",", ".") for name in ("start", "end"))
        if (key := (cell["id"], *times, cell.get("code", ""))) not in instances:
            instances[key] = SubElement(root, "instance")
            for tag, text in zip(("ID", "start", "end", "code"), key, strict=True):
                SubElement(instances[key], tag).text = text
        if cell["text"]:
            label = SubElement(instances[key], "label")
            SubElement(label, "group").text, SubElement(label, "text").text = cell["group"], cell["text"]
    log = read(root, path, "Sportscode CSV")
    log.notices += table.notices
    return log


def read(root: Element, path: Path, name: str = "Sportscode XML") -> Log:
    log = Log(name)
    instances = [element for element in root.iter() if element.tag.lower() == "instance"]
    for number, instance in enumerate(instances, 1):
        with expecting(place := f"instance {number}"):
            log.rows.append(_row(place, instance))
    with expecting("file"):
        teams = json.loads(root.get(_OURS, "{}"))
        log.home, log.away = text_of(teams.get("home")) or None, text_of(teams.get("away")) or None
    rest = Element("file")
    rest.extend(part for part in root if part.tag.lower() not in (*_LISTS, "instance"))
    if len(rest) and log.rows:
        indent(rest, "")
        log.rows[0].labels.append((_REST, tostring(rest, "unicode").replace(">\n<", "><")))
    if instat.recognises(log):
        instat.interpret(log, path)
    return log


def _seconds(text: str) -> int:
    return round(float(text.replace(",", ".")) * SECOND)


def _row(place: str, instance: Element) -> Row:
    fields: dict[str, str] = {}
    labels: list[Label] = []
    for child in instance:
        tag = child.tag.lower()
        if tag == "label":
            parts = {part.tag.lower(): text_of(part.text) for part in child}
            labels.append((parts.get("group", ""), parts.get("text", text_of(child.text))))
        elif tag in ("id", "start", "end", "code", "free_text"):
            fields[tag] = (child.text or "").strip()
        else:
            labels.append((child.tag, text_of(child.text)))
    start, code = _seconds(fields["start"]), text_of(fields.get("code"))
    row = Row(place, max(0, start), code)  # A button's lead can reach back before the video starts.
    for group, text in labels:
        if (name := fact_name(group)) and name != "type" and not is_blank(text):
            row.values.setdefault(name, text)
    note = fields.get("free_text", "")
    for name, text in re.findall(r"(?im)^(team|player): *(.+)", note):
        row.values.setdefault(name.lower(), text_of(text))
    if _OURS not in instance.attrib:
        with suppress(KeyError, ValueError, OverflowError):
            row.clip = row.ms, _seconds(fields["end"])
    if _OURS in instance.attrib:
        note = _restore(row, json.loads(instance.attrib[_OURS]), note, start)
    kept = {CODE: code, _ID: fields.get("id"), _START: fields["start"], END: fields.get("end"), NOTE: note}
    row.labels = labels + [(group, text) for group, text in kept.items() if text]
    return row


def _restore(row: Row, ours: dict[str, object], note: str, start: int) -> str:
    """Take back what `write` added, and return the analyst's own part of the note."""
    ms = int(text_of(ours["ms"]))
    row.at = Clock(int(text_of(ours["period"])), ms) if ours.get("period") else max(0, start + ms)
    row.__post_init__()
    row.narrated, row.text = bool(ours.get("narrated", True)), text_of(ours.get("text"))
    row.values["type"] = text_of(ours.get("type"))
    row.values |= {name: text_of(ours[name]) for name in DATA if name in ours}
    line = text_of(ours.get("line"))
    row.saved = Event(row.at, edited_line=line if ours.get("edited") else None)
    return note.removesuffix(line).strip()


def write(report: Report, context: bool = True) -> str:
    match = report.match
    root = Element("file", {_OURS: json.dumps({"home": match.home, "away": match.away})})
    instances = SubElement(root, "ALL_INSTANCES")
    ids = {text for entry in report.counted for group, text in entry.event.labels if group == _ID}
    spare_ids = (str(number) for number in range(1, 2 * len(report.counted) + 2) if str(number) not in ids)
    rests, written = [], set()
    for entry in report.counted:
        if entry.moment.video_ms is None and report.timeline.cuts.stretches:
            continue  # The video was edited, and does not show it.
        kept = dict(entry.event.labels)
        id_ = kept[_ID] if _ID in kept and kept[_ID] not in written else next(spare_ids)
        written.add(id_)
        instances.append(_instance(entry, report, id_, context))
        rests += [kept[_REST]] if _REST in kept else []
    with suppress(InputError):  # It may have come through a JSON file that someone edited.
        for part in parse_xml(rests[0]) if rests else ():
            root.insert(len(root) if part.tag == "ROWS" else len(root) - 1, part)
    indent(root)
    return _NOT_XML.sub("", f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


def _instance(entry: Entry, report: Report, id_: str, context: bool) -> Element:
    event, moment = entry.event, entry.moment.vouched
    kept = dict(event.labels)
    start, end = _clip(entry, report)
    line = text_of(entry.commentary if context else entry.description)
    retyped = "type" in event.best and event.best["type"].source == "user"
    code = kept[CODE] if CODE in kept and not retyped else _title(type_label(moment.type))
    ours = {
        "period": event.at.period if isinstance(event.at, Clock) else None,
        "ms": event.at.ms if isinstance(event.at, Clock) else event.at - _seconds(start),
        "type": moment.type,
        "narrated": event.narrated,
        "line": line,
        "edited": event.edited_line is not None,
        "text": event.text,
        **{name: event.values[name] for name in DATA if name in event.values},
    }
    instance = Element("instance", {_OURS: json.dumps(ours, ensure_ascii=False)})
    for tag, text in (("ID", id_), ("start", start), ("end", end), ("code", code)):
        SubElement(instance, tag).text = text
    for group, text in _labels(event, report):
        label = SubElement(instance, "label")
        if group:
            SubElement(label, "group").text = group
        SubElement(label, "text").text = text
    if note := "\n".join(filter(None, (kept.get(NOTE), line))):
        SubElement(instance, "free_text").text = note
    return instance


def _clip(entry: Entry, report: Report) -> tuple[str, str]:
    """The imported clip as it was written, until the user trims it or moves the event out of it."""
    kept = dict(entry.event.labels)
    trimmed = any(fact.name == "clip" and fact.source == "user" for fact in entry.event.facts)
    with suppress(KeyError, ValueError, OverflowError):
        if not trimmed and _seconds(kept[_START]) <= entry.moment.position <= max(0, _seconds(kept[END])):
            return kept[_START], kept[END]
    start, end = clip_of(entry, report)
    return f"{start / SECOND:.3f}", f"{end / SECOND:.3f}"


def _labels(event: Event, report: Report) -> list[Label]:
    """The imported labels, but for those the user corrected, and one for each fact that has none."""
    corrected = {fact.name for fact in event.facts if fact.source == "user"}
    labels = [label for label in event.labels if label[0][:1] != "@" and fact_name(label[0]) not in corrected]
    imported = CODE in dict(event.labels)
    labels = [label for label in labels if imported or not is_private(label[0])]
    present = {fact_name(group) for group, text in labels if imported and not is_blank(text)}
    facts = [
        (_title(name), report.match.team(event.side) or value if name == "team" else value)
        for name, value in event.values.items()
        if name not in present and name not in ("type", "view", "seen", *DATA)
    ]
    return labels + facts if imported else facts + labels


def _title(words: str) -> str:
    return (words[:1].upper() + words[1:]).replace("_", " ")
