import json
from dataclasses import replace

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from touchline.match.events import EVIDENCE, Event
from touchline.match.facts import Fact
from touchline.match.players import Candidate, Evidence, Ranking
from touchline.match.speech import Transcript, Utterance
from touchline_app.dialogs.export import ExportDialog
from touchline_app.review.players import Crop
from touchline_app.review.rows import row_flag


def suggest(library, match, *moments):
    events = [
        Event(ms, (Fact("type", kind, "spotter", 0.72),), status="suggested", confidence=0.72)
        for ms, kind in moments
    ]
    heard = [replace(event, labels=((EVIDENCE, "Heard: <b>a corner</b>"),)) for event in events]
    return [event.id for event in library.save_events(match.id, heard)]


def test_one_key_decides_a_suggestion_and_plays_the_next(launch, library, match, tmp_path):
    ids = suggest(
        library, match, (16_000, "corner"), (25_000, "offside"), (38_000, "foul"), (55_000, "penalty")
    )
    ids = [ids[3], *ids[:3]]  # The penalty comes first.
    user = launch()
    user.open(match.id)
    user.settle()
    session, panel = user.session, user.workspace.commentary
    assert panel.review.text() == "Review 4" and row_flag(session.snapshot.by_id[ids[0]]) == "Suggested 72%"
    assert not session.snapshot.by_id[ids[0]].moment.counted

    user.press("T")
    assert (
        session.selected_id == ids[0] and user.playback.playing and 38_000 < user.playback.position < 55_000
    )
    shown = user.words_in(user.workspace.inspector.line)
    assert "Heard: <b>a corner</b>" in shown and session.selected.description in shown
    user.press("Del", "Ctrl+Z", "Return", "Del", "S")
    decided = [(event.status, event.type) for event in map(user.stored, ids)]
    assert decided[:3] == [("confirmed", "penalty"), ("rejected", "corner"), ("confirmed", "shot")]
    assert session.selected_id == ids[3] and len(library.events(match.id)) == 9

    user.press("Esc", "Space", "X")
    assert user.stored().type == "cross" and user.stored(ids[3]).status == "suggested"
    user.press(*["Ctrl+Z"] * 4)
    user.settle()
    assert panel.review.text() == "Review 4" and user.stored(ids[2]).type == "offside"

    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    user.click(
        dialog.suggested, dialog.suggested.rect().adjusted(0, 0, -dialog.suggested.width() + 16, 0).center()
    )
    dialog.path.setText(str(tmp_path / "out.json"))
    user.click(dialog.main_button)
    user.closed()
    assert len(json.loads((tmp_path / "out.json").read_text("utf-8"))["events"]) == 9
    user.settle()

    user.press("T", "Return", "Return", "Down", "Return", "Return")
    assert not user.workspace.reviewer.active and not user.playback.playing
    user.settle(lines=False)
    assert not panel.review.isVisible() and user.stored(ids[0]).status == "confirmed"


def test_a_tag_key_tags_again_once_the_playhead_has_left_the_suggestion(launch, library, match):
    [guess] = suggest(library, match, (7000, "foul"))
    user = launch()
    user.open(match.id)
    user.press("T", "Shift+Right", "Shift+Right", "S")
    assert user.stored().type == "shot" and user.stored(guess).status == "suggested"


def test_the_review_goes_on_when_analysis_withdraws_a_suggestion(launch, library, match):
    first, second = suggest(library, match, (16_000, "corner"), (38_000, "foul"))
    user = launch()
    user.open(match.id)
    user.press("Ctrl+F")
    user.click(user.button("Review 2"))
    user.press("Space")
    library.delete_events([first])
    user.until(lambda: user.session.selected_id == second)
    user.press("Return")
    assert user.stored(second).status == "confirmed"


def test_speech_proposes_a_mark_s_type_and_names_its_player(launch, library, match):
    [mark] = library.save_events(match.id, [Event(54_000)])
    said = (
        (54, "The flag is up, and Ivy Jones is offside."),
        (57, "Offside against Jones, no doubt about it."),
    )
    heard = [Utterance(second * 1000, second * 1000 + 2500, text) for second, text in said]
    library.save_transcript(match.id, Transcript("a.srt", "a"), heard)
    user = launch()
    user.open(match.id)
    user.settle()
    user.select(mark.id)
    assert row_flag(user.session.selected).startswith("Offside? ") and user.stored().type is None
    assert not user.workspace.top.warnings.isVisible()
    user.press("T", "Return", "Esc")
    user.settle()
    user.select(mark.id)
    user.press("F5")
    assert (user.stored().type, user.stored().player, user.stored().side) == ("offside", "Ivy Jones", "away")


def jpeg():
    image, buffer = QImage(30, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill("red")
    image.save(buffer, "JPEG")
    return bytes(buffer.data())


def test_one_key_confirms_a_player_on_offer(launch, library, match):
    guessed = (
        Fact("type", "foul"),
        Fact("player", "Gia Hart", "identity", 0.97),
        Fact("team", "away", "identity", 0.99),
    )
    [foul] = library.save_events(match.id, [Event(52_000, guessed)])
    seen = Evidence("number", "Number 4 on a red shirt", 53_000, jpeg())
    offered = (
        Candidate(match.squad[3], 0.9, (seen,)),
        Candidate(match.squad[0], 0.07),
        Candidate(match.squad[4], 0.02),
    )
    library.save_ranking(foul.id, "", Ranking(offered, 0.97))
    user = launch()
    user.window.scheduler.lines.submit = lambda job: None  # The ranking above is to stand.
    user.open(match.id)
    user.press("Z")
    page = user.workspace.inspector.line
    assert user.session.selected_id == foul.id and row_flag(user.session.selected) == "Worked out"
    assert all(words in user.words_in(page) for words in ("Gia Hart\n90%", seen.words, "not yet confirmed"))
    assert page.findChild(Crop).image.height() == 40
    user.press("F6")
    assert (user.stored().player, user.stored().side) == ("Ada Brook", "home")
    user.settle(lines=False)
    user.press("F5")
    assert user.stored().player == "Ada Brook" and not row_flag(user.session.selected)
    user.press("Ctrl+Z")
    assert user.stored().best["player"].source == "identity"
