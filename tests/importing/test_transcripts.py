import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from imported import touchline, written
from touchline.errors import InputError
from touchline.formats.transcripts import read_transcript
from touchline.importing.loading import Request, load
from touchline.importing.transcripts import TranscriptFile, import_transcripts
from touchline.match.clock import MINUTE
from touchline.match.match import Match, VideoPart
from touchline.match.speech import Utterance, positioned
from touchline.match.timeline import Timeline

SAID = [Utterance(1500, 4000, "Müller scores & it's 2 < 3"), Utterance(3_604_000, 3_606_250, "10")]
SRT = (
    "1\n00:00:01,500 --> 00:00:04,000\n<i>Müller scores</i>\n& it's 2 < 3\n\n"
    "2\n01:00:04,000 --> 01:00:06,250\n10\n"
)
VTT = (
    "WEBVTT - match\n\nNOTE typed up\n\nfirst\n00:01.500 --> 00:04.000 line:0\n"
    "<v Ann>Müller <00:02.000><c.loud>scores</c> &amp; it's 2 &lt; 3\n\nNOTE check\nthis\n\n"
    "second\n01:00:04.000 --> 01:00:06.250\n10\n"
)
ROWS = [[said.start_ms / 1000, said.end_ms / 1000, f" {said.text}"] for said in SAID]


def echoes(path, *lines):
    segments = {index: [start, start + 2, text] for index, (start, text) in enumerate(lines)}
    return written(path, json.dumps({"segments": segments}))


def filmed(*minutes):
    return Match(videos=tuple(VideoPart(Path(f"{i}.mp4"), m * MINUTE, str(i)) for i, m in enumerate(minutes)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        SRT,
        SRT.replace("\n", "\r\n"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", "\n\n"),
        "[The final]\n\n" + SRT.replace(",", "."),
        VTT,
        json.dumps({"segments": dict(enumerate(reversed(ROWS)))}),
        json.dumps({"segments": [dict(zip(("start", "end", "text"), row, strict=True)) for row in ROWS]}),
        json.dumps(ROWS, indent=1),
    ],
)
def test_every_form_gives_the_same_lines(tmp_path, text, encoding):
    (tmp_path / "speech").write_bytes(text.encode(encoding))
    assert read_transcript(tmp_path / "speech") == SAID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("time,type\n1,goal", "not a transcript"),
        ('{"events": []}', "no `segments`"),
        ('{"segments": {"7": [1, 2]}}', "segment 7"),
        ('{"segments": {"7": [NaN, 2, "x"]}}', "segment 7"),
        ('{"segments": {"7": [1, 9e9, "x"]}}', "past 12 hours"),
        (SRT.replace("00:00:04,000", "soon"), "line 2: write a cue's times"),
        (SRT.replace("00:00:04", "00:00:74"), "line 2"),
    ],
)
def test_bad_files_name_the_place_and_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"bad.srt: .*{cause}"):
        read_transcript(written(tmp_path / "bad.srt", text))


def test_a_short_utf8_file_is_not_taken_for_another_encoding(tmp_path):
    text = '{"segments": {"0": [1.5, 4.0, "\\u001b[32mMüller scores\\u001b[0m"]}}'
    assert read_transcript(written(tmp_path / "a.json", text))[0].text == "Müller scores"


@given(st.sampled_from([SRT, VTT, json.dumps(ROWS)]), st.integers(0, 200), st.text('0:,.->\n[{"', max_size=5))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, text, cut, inserted):
    path = written(tmp_path_factory.getbasetemp() / "damaged", text[:cut] + inserted + text[cut + 2 :])
    try:
        assert all(0 <= said.start_ms <= said.end_ms and said.text for said in read_transcript(path))
    except InputError as error:
        assert str(error).startswith(str(path))


@pytest.mark.parametrize(
    ("match", "names", "expected"),
    [
        (Match(), ["a", "b"], [(1, 10), (2, 10)]),
        (Match(), ["2_asr"], [(2, 10)]),
        (Match(), ["2_asr", "1_asr"], [(2, 10), (1, 10)]),
        (filmed(50, 50), ["a", "b"], [(0, 10), (0, 3010)]),
        (filmed(50, 50), ["second half"], [(0, 3010)]),
        (filmed(50), ["2_asr"], [(0, 10)]),
        (filmed(110), ["a", "b"], [(1, 10), (2, 10)]),
        (filmed(40, 40, 30), ["whole"], [(0, 10)]),
    ],
)
def test_files_are_placed_by_period_part_or_video(library, tmp_path, match, names, expected):
    match = library.save_match(match)
    files = [TranscriptFile.read(echoes(tmp_path / f"{name}.json", (10, name))) for name in names]
    for _ in range(2):
        import_transcripts(library, match, files)
    found = [(said.text, (said.period, said.start_ms // 1000)) for said in library.transcript(match.id)]
    assert sorted(found) == sorted(zip(names, expected, strict=True))


def test_files_whose_times_run_on_are_one_transcript(library, tmp_path):
    match = library.save_match(replace(filmed(110), kickoffs={1: 0, 2: 60 * MINUTE}))
    paths = echoes(tmp_path / "1.json", (10, "a")), echoes(tmp_path / "2.json", (3700, "b"))
    for _ in range(2):
        import_transcripts(library, match, [TranscriptFile.read(path) for path in paths])
    placed = positioned(library.transcript(match.id), Timeline(match, []))
    assert [said.start_ms for said in placed] == [10_000, 3_700_000]


def test_a_run_finds_its_match_by_the_speech_and_no_other(library, tmp_path):
    def match_of(*transcripts, events=()):
        return load(library, Request(transcripts=transcripts, events=events)).match.id

    lines = [(10, "one"), (20, "two"), (30, "three")]
    path, silent = echoes(tmp_path / "1.json", *lines), echoes(tmp_path / "2.json")
    first = match_of(path, silent)
    assert match_of(echoes(tmp_path / "moved.json", *lines), silent) == first
    assert match_of(echoes(tmp_path / "moved.json", *lines[:2], (30, "corrected")), silent) == first
    assert [said.text for said in library.transcript(first)] == ["one", "two", "corrected"]
    assert match_of(echoes(tmp_path / "moved.json", (10, "another match")), silent) != first
    assert match_of(events=[written(tmp_path / "log.csv", "time,type\n0:10,goal")]) == 3


def test_a_soccernet_folder_names_the_match(library, tmp_path):
    (folder := tmp_path / "2016-03-05 - 18-00 Northfield 2 - 1 Eastbrook").mkdir()
    match = load(library, Request(transcripts=[echoes(folder / "1_asr.json", (1, "hello"))])).match
    assert (match.title, str(match.date)) == ("Northfield v Eastbrook", "2016-03-05")


def test_speech_is_searched_in_one_match_or_all(library, tmp_path):
    lines = [(61, "Two corners for Müller"), (70, "Müller waits for the corner"), (80, "A foul")]
    ours = load(library, Request(transcripts=[echoes(tmp_path / "a.json", *lines)], home="Northfield")).match
    load(library, Request(transcripts=[echoes(tmp_path / "b.json", (5, "CORNER!"))]))

    def seconds(words, match_id=None):
        return [said.start_ms // 1000 for _, said in library.search_speech(words, match_id)]

    assert seconds("corner") == [5, 61, 70]
    assert seconds("corner", ours.id) == seconds("muller CORNER") == [61, 70]
    assert seconds('"for muller"') == [61]
    assert seconds('foul OR "') == seconds("*") == seconds("text: NEAR(") == []
    listed = touchline("speech", "for muller", "--match", "northfield")
    assert listed.stdout == "Northfield v Away\t1:01\tTwo corners for Müller\n"
    library.delete_match(ours.id)
    assert seconds("corner") == [5]
