"""A match report as one HTML file that loads nothing and runs nothing."""

from base64 import b64encode
from importlib.resources import files
from itertools import groupby
from typing import Any

import jinja2

from touchline.formats.listings import narrated, title
from touchline.formats.number_page import NumberPage
from touchline.formats.subtitles import additions
from touchline.match.clock import format_time
from touchline.match.event_types import ALWAYS, CARDS, GOALS, worth
from touchline.match.lines import Entry
from touchline.match.report import Report
from touchline.progress import Progress

MOST_THUMBNAILS = 300
_THUMBNAIL_HEIGHT = 180
_KEY_WORTH = 90
_INK = {name: f"var(--{name})" for name in ("home", "away", "rule", "soft")}


def write(report: Report, context: bool, progress: Progress) -> str:
    match, entries = report.match, narrated(report)
    page, pictures = NumberPage(report, match.language), _thumbnails(report, entries, progress)
    words, span = page.words, max(1, match.duration_ms, *(entry.moment.position for entry in entries))
    cards = {entry.event.id: _card(entry, report, span, context, words) for entry in entries}
    for entry in entries:
        links = [(cards.get(link.event), link.why) for link in entry.links]
        cards[entry.event.id] |= {"picture": pictures.get(entry.event.id), "links": links}
    played = sorted({entry.moment.clock.period for entry in entries if entry.moment.clock})
    starts = [
        (100 * report.timeline.starts[period] / span, words["periods"][str(period)] * (period < 4))
        for period in played
    ]
    day = match.date
    date = day and words["date"].format(
        day=day.day, month=words["months"].split()[day.month - 1], year=day.year
    )
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    return template.render(
        match=match, date=date, score=report.score, shootout=report.winner and report.shootout,
        article=report.article, page=page, words=words, panels=list(page.panels(_INK)),
        cards=list(cards.values()), starts=starts,
    )  # fmt: skip


def _card(entry: Entry, report: Report, span: int, context: bool, words: dict[str, Any]) -> dict[str, Any]:
    moment = entry.moment
    clock = moment.clock
    marked = moment.type in CARDS or (moment.type in GOALS and moment.scores)
    return {
        "id": entry.event.id,
        "x": round(100 * max(0, moment.position) / span, 2),
        "side": moment.side or "neither",
        "lane": moment.credited or moment.side or "neither",
        "mark": moment.type if marked else "other",
        "major": worth(moment.facts) >= ALWAYS,
        "scorer": (moment.player or words["goal"]) + f" ({words['own_goal']})" * (moment.type == "own_goal"),
        "key": worth(moment.facts) >= _KEY_WORTH and not moment.in_shoot_out,
        "credited": moment.credited,
        "period": words["periods"][str(clock.period)] if clock else "",
        "time": report.match.periods.display(clock) if clock and not moment.in_shoot_out else format_time(
            clock.ms if clock else moment.position
        ),
        "title": title(entry, report),
        "description": entry.description,
        "context": additions(entry) if context else None,
        "preface": entry.passage("preface") if context else None,
        "summary": entry.passage("summary") if context else None,
    }  # fmt: skip


def _thumbnails(report: Report, entries: list[Entry], progress: Progress) -> dict[int, str]:
    best = sorted(entries, key=lambda entry: -worth(entry.moment.facts))[:MOST_THUMBNAILS]
    places = sorted(
        (*found, entry.event.id)
        for entry in best
        if entry.moment.video_ms is not None and (found := report.match.locate(entry.moment.video_ms))
        and report.match.videos[found[0]].path.is_file()
    )  # fmt: skip
    pictures: dict[int, str] = {}
    for index, group in groupby(places, key=lambda place: place[0]):
        from touchline.video.reader import VideoReader
        from touchline.video.writer import thumbnail

        with VideoReader(report.match.videos[index].path) as reader:
            for _, ms, event_id in group:
                progress("Taking thumbnails", len(pictures), len(places))
                if jpeg := thumbnail(reader, ms, _THUMBNAIL_HEIGHT):
                    pictures[event_id] = b64encode(jpeg).decode()
    return pictures
