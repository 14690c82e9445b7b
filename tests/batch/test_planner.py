import pytest

from imported import SAMPLES, written
from touchline.batch import plan

EVENTS, LINEUPS = ((SAMPLES / name).read_text("utf-8") for name in ("anchors.csv", "lineups.csv"))
CONTENT = {".csv": EVENTS, ".json": '{"annotations": []}', ".txt": "Bring the cones."}


def planned(folder, names):
    for name in names.split(", "):
        path = folder / name
        text = (
            LINEUPS if "xi" in name else '{"segments": {}}' if "asr" in name else CONTENT.get(path.suffix, "")
        )
        written(path, text)
    found = plan(folder, folder / "out")
    files = {
        m.name: " ".join(p.name for p in (*m.videos, *m.events, *m.lineups, *m.transcripts))
        for m in found.matches
    }
    return files, [path.name for path, _ in found.unused]


@pytest.mark.parametrize(
    ("names", "matches"),
    [
        (
            "m/2_720p.mkv, m/1_720p.mkv, m/Labels-v2.json, m/1_asr.json",
            {"m": "1_720p.mkv 2_720p.mkv Labels-v2.json 1_asr.json"},
        ),
        (
            "m/GX010013.MP4, m/GX020012.MP4, m/GX010012.MP4, m/log.csv, m/xi.csv",
            {"m": "GX010012.MP4 GX020012.MP4 GX010013.MP4 log.csv xi.csv"},
        ),
        ("m/GP010007.MP4, m/GOPR0007.MP4", {"m": "GOPR0007.MP4 GP010007.MP4"}),
        ("m/DCIM/100GOPRO/GH010001.MP4, m/log.csv", {"m": "GH010001.MP4 log.csv"}),
        ("m/second half/a.mp4, m/first half/a.mov, m/log.csv", {"m": "a.mov a.mp4 log.csv"}),
        ("cup part10.mp4, cup part2.mp4, cup.csv", {"cup": "cup part2.mp4 cup part10.mp4 cup.csv"}),
        ("cup_1.mp4, cup_2.mp4, cup.csv", {"cup": "cup_1.mp4 cup_2.mp4 cup.csv"}),
        (
            "round_1.mp4, round_2.mp4, round_1.csv, round_2.csv",
            {"round_1": "round_1.mp4 round_1.csv", "round_2": "round_2.mp4 round_2.csv"},
        ),
        (
            "game1.mp4, game2.mp4, game1_events.csv, game2_events.csv",
            {"game1": "game1.mp4 game1_events.csv", "game2": "game2.mp4 game2_events.csv"},
        ),
        (
            "Reds H2.mp4, Reds H1.mp4, Reds 2nd half.csv, Reds 1st half.csv, Reds xi.csv, "
            "Blues.mp4, Blues.csv",
            {
                "Reds": "Reds H1.mp4 Reds H2.mp4 Reds 1st half.csv Reds 2nd half.csv Reds xi.csv",
                "Blues": "Blues.mp4 Blues.csv",
            },
        ),
        ("a.mp4, a.csv, b.csv", {"a": "a.mp4 a.csv", "b": "b.csv"}),
        ("videos/a.mp4, videos/b.mp4, events/b.csv, events/a.csv", {"a": "a.mp4 a.csv", "b": "b.mp4 b.csv"}),
        ("x/m/log.csv, y/m/log.csv, out/old.csv, x/m/._log.csv", {"x - m": "log.csv", "y - m": "log.csv"}),
        (
            "m/GH010001.MP4, m/GH020001.MP4, m/GH010002.MP4, m/GH010001.csv, m/GH010002.csv",
            {
                "m - GH010001": "GH010001.MP4 GH020001.MP4 GH010001.csv",
                "m - GH010002": "GH010002.MP4 GH010002.csv",
            },
        ),
    ],
)
def test_files_are_joined_and_paired(tmp_path, names, matches):
    assert planned(tmp_path, names) == (matches, [])


def test_what_belongs_nowhere_is_listed(tmp_path):
    assert planned(tmp_path, "a.mp4, b.mp4, events.csv, notes.txt")[1] == ["notes.txt", "events.csv"]


def test_two_copies_of_a_half_are_not_joined(tmp_path):
    written(tmp_path / "m" / "1_720p.mkv", "larger")
    assert planned(tmp_path, "m/1_224p.mkv") == ({"m": "1_720p.mkv"}, ["1_224p.mkv"])


def test_the_corpus_exports_are_one_match_each(corpus):
    found = plan(corpus / "events")
    assert all(len(match.events) == 1 + ("dartfish" in match.name) for match in found.matches)
    assert (len(found.matches), found.unused) == (20, [])
