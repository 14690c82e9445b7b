from PIL import Image
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from touchline.library.clubs import club
from touchline.match.match import Match
from touchline_app.dialogs.set_up import SetUpDialog


def set_up(user):
    user.window.commands["setup"].trigger()
    return user.dialog(SetUpDialog)


def save(user, dialog):
    user.click(dialog.main_button)
    user.closed()
    user.settle(lines=False)
    return user.session.match


def paste(user, dialog, side, text):
    dialog.tabs.setCurrentWidget(dialog.line_ups)
    QApplication.clipboard().setText(text)
    user.click(user.button(f"Paste the {side} team's sheet", dialog))


def test_a_club_set_up_once_is_there_at_its_next_match(user, library, tmp_path):
    Image.new("RGB", (900, 600), "navy").save(tmp_path / "crest.jpg")
    first, dialog = user.session.match, set_up(user)
    dialog.kits["home"].choose(QColor("#c8102e"))
    dialog.teams["home"].choose_crest()
    user.choose_file(tmp_path / "crest.jpg")
    user.until(lambda: dialog.teams["home"].crest)
    user.activate(dialog)
    user.fill(dialog.competition, "County Cup")
    dialog.language.choose("de")
    dialog.team_size.choose(7)
    dialog.pitch[0].setValue(55)
    user.click(dialog.main_button)
    assert "wider than it is long" in dialog.banner.message.text()
    dialog.pitch[1].setValue(37)
    paste(user, dialog, "home", "9 Ada Brook\n9 Kim Lowe")
    assert "both wear 9" in dialog.banner.message.text()
    paste(user, dialog, "home", "Brook\n1 Kim Lowe (GK)\nSubs:\nFrost")
    saved = save(user, dialog)
    assert (saved.competition, saved.language, saved.team_size, saved.pitch_m) == (
        "County Cup",
        "de",
        7,
        (55, 37),
    )
    assert [(p.name, p.number, p.starter) for p in saved.squad if p.side == "home"] == [
        ("Ada Brook", 9, True), ("Kim Lowe", 1, True), ("Eve Frost", 14, False),
    ]  # fmt: skip

    user.open(library.save_match(Match()).id)
    dialog = set_up(user)
    user.fill(dialog.names["home"], "Northfield U18")
    user.fill(dialog.names["away"], "northfield FC")
    assert dialog.teams["away"].crest and not dialog.teams["home"].crest
    assert [(p.side, p.starter) for p in dialog.line_ups.squad()] == [("away", None)] * 3
    paste(user, dialog, "away", "9 Mia Nash\nLowe")
    assert save(user, dialog).colours == {"away": "#c8102e"}

    user.open(first.id)
    save(user, set_up(user))
    assert [player.name for player in club(library, "Northfield").players] == [
        "Mia Nash",
        "Kim Lowe",
        "Eve Frost",
    ]
