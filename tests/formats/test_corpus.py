"""Real exports. The true scores are the published results of these matches."""

import pytest

from imported import assert_nothing_lost, goal_scores, report_of
from touchline.exporting import export
from touchline.importing import CodeRule, import_previews, save_codes
from touchline.importing.previews import previews
from touchline.match.match import Match

SCORES = {
    "statsbomb/events/8658.json": "1-0 1-1 2-1 3-1 4-1 4-2",
    "statsbomb/events/7581.json": "0-1 1-1",
    "statsbomb/events/15986.json": "1-0 1-1 1-2 2-2",
    "opta/f24-*": "1-0 1-1 2-1",
    "opta/*ma3.json": "1-0 1-1 2-1",
    "wyscout/*v2.json": "1-0 2-0 2-1 3-1 3-2",
    "metrica/*3_events.json": "0-1 0-2",
    "metrica/*.csv": "1-0 1-1 2-1 3-1",
    "instat-xml/*": "0-1 0-2 1-2 2-2 2-3",
    "soccernet-caption/*/*/*Liverpool/*": "0-1 0-2",
    "soccernet-caption/*/*/*Swansea*/*": "0-1 1-1 2-1",
    "soccernet-caption/*/*/*Chelsea*/*": "0-1 1-1 1-2",
}


@pytest.mark.parametrize("pattern", SCORES)
def test_the_score_at_every_goal(library, corpus, pattern):
    (path,) = (corpus / "events").glob(pattern)
    report = report_of(library, path)
    assert " ".join(f"{home}-{away}" for home, away in goal_scores(report)) == SCORES[pattern]
    assert report.score == goal_scores(report)[-1]
    if len(report.counted) > 1000:
        assert 30 <= sum(entry.event.narrated for entry in report.counted) <= 150


def test_every_other_file_imports(library, corpus):
    folder = corpus / "events"
    scored = {path for pattern in SCORES for path in folder.glob(pattern)}
    for path in sorted(path for path in set(folder.rglob("*")) - scored if path.is_file()):
        imported = import_previews(library, Match(), previews(path)[:1])
        assert imported.added or len(imported.match.squad) >= 22, path


def test_dartfish_halves_with_a_mapping(library, corpus):
    sides = {"AA": "home", "DA": "home", "AD": "away", "DD": "away"}
    save_codes(library, {phase: CodeRule(team=side) for phase, side in sides.items()})
    report = report_of(library, *sorted((corpus / "events" / "dartfish").iterdir()))
    assert [entry.moment.clock.period for entry in report.counted if entry.moment.scores] == [1, 1, 2, 2]
    assert report.score == (0, 4)


@pytest.mark.parametrize("pattern", ["sportscode/XML*", "instat-xml/*"])
def test_real_sportscode_files_come_back_whole(library, corpus, tmp_path, pattern):
    (path,) = (corpus / "events").glob(pattern)
    export(report_of(library, path), tmp_path / "out.xml")
    assert_nothing_lost(path, tmp_path / "out.xml")


def test_a_statsbomb_feed_stands_without_its_line_up_file(library, corpus, tmp_path):
    alone = tmp_path / "feed.json"
    alone.write_bytes((corpus / "events/statsbomb/events/8658.json").read_bytes())
    assert report_of(library, alone).score == (4, 2)


@pytest.mark.parametrize(
    ("pattern", "goals"),
    [
        ("statsbombpy-*", {"Newcastle United": 2, "Southampton": 2}),
        ("understat-*", {"Southampton": 3, "Bournemouth": 3}),
        ("whoscored-*.json", {"Liverpool": 7, "Man Utd": 0}),
        ("whoscored-*.csv", {"Valladolid": 0, "Barcelona": 3}),
        ("wyscout-*", {"Morocco": 0, "Iran": 1}),
    ],
)
def test_other_tools_files_end_on_their_true_scores(library, corpus, pattern, goals):
    (path,) = (corpus / "sheets").glob(pattern)
    report = report_of(library, path)
    assert dict(zip((report.match.home, report.match.away), report.score, strict=True)) == goals
