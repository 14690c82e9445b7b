import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from imported import SAMPLES, goal_scores, report_of, told, written
from touchline.errors import InputError
from touchline.formats import source
from touchline.formats.recognise import Hints
from touchline.importing import CodeRule, load_codes, preview, save_codes
from touchline.importing.previews import previews, previews_of_bytes
from touchline.match.clock import Clock


@pytest.mark.parametrize(
    ("name", "kind", "scores"),
    [
        ("sportscode.xml", "Sportscode XML", [(1, 0)]),
        ("instat.xml", "InStat XML", [(1, 0)]),
        ("metrica.csv", "Metrica CSV", [(1, 0), (2, 0)]),
        ("project.lgm", "LongoMatch", [(1, 0), (1, 1)]),
        ("Labels-v2.json", "SoccerNet Labels-v2", [(0, 1)]),
        ("Labels-caption.json", "SoccerNet Labels-caption", [(1, 0), (1, 1), (2, 1)]),
        ("dartfish.csv", "Dartfish CSV", []),
    ],
)
def test_content_tells_the_format_and_each_goal_counts_once(library, tmp_path, name, kind, scores):
    path = tmp_path / "export.bin"
    path.write_bytes((SAMPLES / name).read_bytes())
    assert preview(path).format == kind
    assert goal_scores(report_of(library, path)) == scores


def test_labels_caption_takes_key_events_from_the_line_ups(library):
    report = report_of(library, SAMPLES / "Labels-caption.json")
    early, _, aligned = (entry for entry in report.counted if entry.moment.scores)
    assert (report.match.title, report.match.result) == ("Northfield v Eastbrook", (2, 1))
    assert report.match.periods.minute(early.moment.clock) == 4
    assert early.moment.facts["assist"] == "Zoe Aldane"
    assert (aligned.moment.clock, aligned.moment.facts["body_part"]) == (Clock(2, 1_505_000), "head")
    by_type = {entry.moment.type: entry for entry in report.counted}
    assert by_type["added_time"].moment.clock == Clock(2, 2_700_000)
    assert by_type["substitution"].moment.facts["player_off"] == "Remy Okafa"
    assert not by_type[None].event.narrated and by_type[None].event.text


def test_sn_short_reads_its_folder_and_only_the_real_live_text(library, tmp_path):
    folder = tmp_path / "2026-03-14 - 15-00 Northfield 0 - 0 Eastbrook"
    report = report_of(library, written(folder / "2_game.json", (SAMPLES / "1_game.json").read_text("utf-8")))
    assert (report.match.title, report.match.result, report.match.date.day) == (
        "Northfield v Eastbrook",
        (0, 0),
        14,
    )
    assert told(report) == [
        (Clock(2, 60_000), {"type": "offside", "player": "Zoe Aldane", "team": "home"}),
        (Clock(2, 1_202_000), {"type": "yellow_card", "player": "Ivo Castellan", "team": "away"}),
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_sportscode_without_a_declaration(library, tmp_path, encoding):
    text = (SAMPLES / "sportscode.xml").read_text("utf-8").split("\n", 1)[1].replace("\n", "\r")
    report = report_of(library, written(tmp_path / "tags.xml", text, encoding))
    corner, shot = report.counted[0], report.counted[3]
    assert corner.moment.facts == {
        "type": "corner",
        "team": "home",
        "player": "Zoë Aldane",
        "clip": "0,14000",
    }
    assert [text for group, text in corner.event.labels if group == "Runner"] == ["Near post", "Far post"]
    assert [shot.moment.facts[name] for name in ("team", "player", "outcome")] == [
        "away",
        "Remy Okafa",
        "saved",
    ]


def test_instat_joins_the_instances_of_one_moment(library):
    report = report_of(library, SAMPLES / "instat.xml")
    assert report.match.kickoffs == {1: 20_000, 2: 3_000_000}
    narrated = [entry.moment for entry in report.counted if entry.event.narrated]
    assert [moment.type for moment in narrated] == ["kickoff", "pass", "goal", "kickoff", "foul"]
    assert (narrated[2].video_ms, narrated[2].facts["assist"]) == (106_000, "Zoë Aldane")
    assert narrated[4].facts["opponent"] == "Zoë Aldane"


def test_a_mapping_is_saved_once_and_keeps_the_events_ids(library):
    before = report_of(library, SAMPLES / "dartfish.csv")
    assert preview(SAMPLES / "dartfish.csv").unmapped["ATT BAGGED"] == 1
    rules = {
        "bagged": CodeRule("goal", lead_ms=4000),
        "ATT": CodeRule(team="home"),
        "DEF": CodeRule(team="away"),
    }
    save_codes(library, rules | {"ATT WIDE": CodeRule(CodeRule.IGNORE)})
    after = report_of(library, SAMPLES / "dartfish.csv")
    assert goal_scores(after) == [(0, 1), (1, 1)]
    assert [(e.event.at, e.event.narrated) for e in after.counted] == [
        (61_000, False),
        (129_500, True),
        (304_250, True),
    ]
    assert after.by_id.keys() == before.by_id.keys()
    save_codes(library, {"BAGGED": None})
    assert set(load_codes(library)) == {"ATT", "DEF", "ATT WIDE"}


def test_one_match_of_several_is_picked_and_never_mixed_with_another(library):
    assert len(previews(SAMPLES / "opensportslab.json")) == 2
    with pytest.raises(InputError, match="2 matches"):
        preview(SAMPLES / "opensportslab.json")
    first, second = (
        report_of(library, SAMPLES / "opensportslab.json", pick=pick) for pick in ("1", "westmere")
    )
    assert (first.match.title, second.match.title) == ("Northfield v Eastbrook", "Southgate v Westmere")
    assert len(library.events(first.match.id)) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE file [<!ENTITY a "aa">]><file><ALL_INSTANCES>&a;</ALL_INSTANCES></file>', "entities"),
        ('<!DOCTYPE Games [<!ENTITY a SYSTEM "beside.txt">]><Games>&a;</Games>', "entities"),
        ("<a>" * 100_000, "nested"),
        ("[" * 100_000, "nested"),
        ("[" * 80 + "]" * 80, "nested"),
        ('{"annotations": [{"label": "Goal"}]}', "annotation 1: it has no gameTime"),
        (
            "<file><ALL_INSTANCES><instance><code>x</code></instance></ALL_INSTANCES></file>",
            "instance 1: 'start'",
        ),
        ("<file><ALL_INSTANCES>", "not valid XML: .*line 1"),
        ('{"a": 1}', "not from"),
        ('<Games><Game id="1"/></Games>', "needs the Opta F7"),
        ('[{"possession_team": 1}]', "StatsBomb"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, text, message):
    with pytest.raises(InputError, match=f"input.dat: .*{message}"):
        preview(written(tmp_path / "input.dat", text))


def test_oversized_files_are_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(source.LARGEST_FILE + 1)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for number in range(5):
            book.writestr(f"sheet{number}.xml", bytes(source.LARGEST_FILE))
    for name, message in (("big.csv", "larger than"), ("big.xlsx", "unpacks to")):
        with pytest.raises(InputError, match=message):
            preview(tmp_path / name)


@given(
    st.sampled_from(sorted(SAMPLES.iterdir())),
    st.integers(0, 3000),
    st.integers(0, 30),
    st.binary(max_size=6),
)
def test_a_damaged_file_is_read_whole_or_refused(path, start, length, junk):
    data = path.read_bytes()
    start %= len(data)
    with suppress(InputError):
        file = previews_of_bytes(data[:start] + junk + data[start + length :], path, {}, Hints())[0]
        assert all(row.ms >= 0 for row in file.rows)
        assert json.dumps([row.values for row in file.rows], ensure_ascii=False).encode()
