import csv
import json
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import av
import pytest

from generated import drawn_ms, timed_video
from imported import SAMPLES, assert_nothing_lost, report_of, told, written
from touchline.errors import Cancelled, OutputError
from touchline.exporting import ExportOptions, export
from touchline.library import Library
from touchline.match.clock import MINUTE, Periods
from touchline.video.reader import VideoReader

AWKWARD = """time,type,team,player
5,shot,<script>x</script> & Co,=SUM(A1)
25,goal,Blues,@Al
55,red card,Blues,@Al
"""


@pytest.fixture
def other(tmp_path):
    with Library(tmp_path / "other.db") as opened:
        yield opened


@pytest.fixture
def analysed(library, analyser):
    def analysed(*events, **request):
        return analyser.analyse(
            library, report_of(library, *events, **request).match.id, pictures=False
        ).report

    return analysed


@pytest.mark.parametrize("name", ["events.csv", "Labels-caption.json", "sportscode.xml", "instat.xml"])
def test_our_json_round_trips_byte_for_byte(library, other, analyser, tmp_path, name):
    match = report_of(library, SAMPLES / name, pronouns="she", periods=Periods(extra_ms=10 * MINUTE)).match
    first, second, *_, last = library.events(match.id)
    edits = [first.with_facts(player="Sam Ide", zone=""), replace(second, edited_line="Mine.", variant=2)]
    library.save_events(match.id, [*edits, replace(last, pinned_links=(second.id,))])
    export(analyser.analyse(library, match.id).report, tmp_path / "first.json")
    copy = report_of(other, tmp_path / "first.json")
    export(analyser.analyse(other, copy.match.id).report, tmp_path / "second.json")
    assert (tmp_path / "second.json").read_text("utf-8") == (tmp_path / "first.json").read_text("utf-8")


def test_json_edited_by_hand_or_with_only_the_contracts_keys(analysed, other, tmp_path):
    export(analysed(SAMPLES / "events.csv"), tmp_path / "out.json")
    document = json.loads((tmp_path / "out.json").read_bytes())
    document["events"][1]["player"] = "Sam Ide"
    document["events"][0] = {"period": 1, "clock_s": 5, "type": "goal", "team": "Eastbrook"}
    report = report_of(other, written(tmp_path / "out.json", json.dumps(document)))
    assert (report.score, report.counted[1].moment.player) == ((2, 2), "Sam Ide")


@pytest.mark.parametrize("name", ["sportscode.xml", "instat.xml"])
def test_sportscode_comes_back_whole_with_commentary_as_notes(analysed, tmp_path, name):
    report = analysed(SAMPLES / name)
    export(report, tmp_path / "out.xml")
    assert_nothing_lost(SAMPLES / name, tmp_path / "out.xml")
    assert (
        ElementTree.parse(tmp_path / "out.xml")
        .findtext(".//free_text")
        .endswith(report.counted[0].commentary)
    )


@pytest.mark.parametrize(
    ("name", "suffix"),
    [
        (name, "xml")
        for name in ("events.csv", "anchors.csv", "sportscode.xml", "instat.xml", "Labels-caption.json")
    ]
    + [("events.csv", "csv"), ("anchors.csv", "csv")],
)
def test_an_export_imports_to_the_same_events(analysed, other, tmp_path, name, suffix):
    report = analysed(SAMPLES / name)
    copy = report_of(other, *export(report, tmp_path / f"out.{suffix}").paths)
    assert told(copy) == told(report)
    assert [entry.event.narrated for entry in copy.counted] == [
        entry.event.narrated for entry in report.counted
    ]


def test_csv_cells_are_never_formulas(analysed, other, tmp_path):
    export(analysed(written(tmp_path / "log.csv", AWKWARD)), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))]
    assert report_of(other, tmp_path / "out.csv").counted[0].moment.player == "=SUM(A1)"


def test_chapters_and_soccernet_predictions(analysed, tmp_path):
    report = analysed(SAMPLES / "events.csv")
    for name in ("out.txt", "results_caption.json", "results_spotting.json"):
        export(report, tmp_path / name)
    chapters = (tmp_path / "out.txt").read_text("utf-8").splitlines()
    assert chapters[:2] == ["0:00 Northfield v Eastbrook", "12:24 Goal: Mikel Brøndt (Northfield) 1-0"]
    captions, spots = (
        json.loads((tmp_path / f"results_{n}.json").read_bytes())["predictions"]
        for n in ("caption", "spotting")
    )
    assert captions[5]["gameTime"] == "2 - 22:12" and "[PLAYER]" in captions[1]["comment"]
    names = {
        "Northfield",
        "Eastbrook",
        *(e.moment.player.split()[-1] for e in report.counted if e.moment.player),
    }
    assert not [name for name in names for caption in captions if name in caption["comment"]]
    assert spots[1] == {
        "gameTime": "1 - 12:34",
        "position": "754000",
        "half": "1",
        "confidence": "1.0",
        "label": "Goal",
    }


@pytest.fixture
def filmed(analysed, tmp_path, request):
    name, start_s = getattr(request, "param", ("match.mp4", 0))
    (folder := tmp_path / "Beşiktaş – Atlético").mkdir()
    video = timed_video(folder / name, 70, 5, keyframe_every=20, sound=not start_s, start_s=start_s)
    return analysed(written(tmp_path / "log.csv", AWKWARD), videos=[video])


def test_the_html_report_is_self_contained_and_keeps_text_as_text(filmed, tmp_path):
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(export(filmed, tmp_path / "out.html").paths[0].read_text("utf-8"))
    ids = {f"#{attributes['id']}" for _, attributes in tags if "id" in attributes}
    assert {attributes["href"] for _, attributes in tags if "href" in attributes} == ids and len(ids) == 3
    assert [attributes["src"][:27] for _, attributes in tags if "src" in attributes] == [
        "data:image/jpeg;base64,/9j/"
    ] * 3
    assert "script" not in dict(tags) and "<script>x</script> & Co" in texts


def subtitle_starts(path):
    with av.open(str(path)) as container:
        zero = (container.start_time or 0) / av.time_base
        packets = [packet for packet in container.demux(subtitles=0) if packet.size > 2]
        return [round((float(packet.pts * packet.time_base) - zero) * 1000) for packet in packets]


def shown_at(path, ms):
    with VideoReader(path) as reader:
        frame = next(frame for frame in reader.frames_from(ms) if reader.time_of(frame) >= ms)
        return drawn_ms(frame.to_ndarray(format="rgb24"))


@pytest.mark.parametrize("filmed", [("match.mp4", 0), ("match.ts", 10)], indirect=True)
@pytest.mark.parametrize("suffix", ["mkv", "mp4"])
def test_a_copy_has_the_same_pictures_and_subtitles_in_step(filmed, tmp_path, suffix):
    (path,) = export(filmed, tmp_path / f"copy.{suffix}").paths
    source = filmed.match.videos[0].path
    with av.open(str(source)) as original, av.open(str(path)) as copy:
        assert len(copy.streams.audio) == len(original.streams.audio)
        for ours, theirs in zip(original.decode(video=0), copy.decode(video=0), strict=True):
            assert (ours.to_ndarray() == theirs.to_ndarray()).all()
    assert shown_at(path, subtitle_starts(path)[0]) == pytest.approx(shown_at(source, 5000), abs=200)


def test_a_reel_shows_the_chosen_events_under_their_lines(filmed, tmp_path):
    ids = frozenset(entry.event.id for entry in filmed.counted[::2])
    (path,) = export(filmed, tmp_path / "out.reel.mp4", ExportOptions(context=False, events=ids)).paths
    shown = [shown_at(path, ms) for ms in subtitle_starts(path)]
    assert shown[0] == pytest.approx(5000, abs=200) and any(abs(ms - 55_000) <= 200 for ms in shown)
    with av.open(str(path)) as reel:
        assert reel.duration / av.time_base < 40 and reel.streams.audio


def test_a_failed_export_leaves_the_old_file(filmed, tmp_path):
    def cancel(*_):
        raise Cancelled

    old = written(tmp_path / "out" / "copy.mkv", "old")
    with pytest.raises(Cancelled):
        export(filmed, old, progress=cancel)
    assert (list(old.parent.iterdir()), old.read_text("utf-8")) == ([old], "old")


def test_an_input_is_never_overwritten_even_through_a_link(filmed, tmp_path):
    (tmp_path / "alias.csv").hardlink_to(tmp_path / "log.csv")
    for path in (tmp_path / "log.csv", tmp_path / "alias.csv", filmed.match.videos[0].path):
        with pytest.raises(OutputError, match="one of the inputs"):
            export(filmed, path)
